# Everything that the workbook can use, for a machine on which you are not root. nvcc predicts a kernel's time with no GPU.
name: fftbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - binutils
  - cmake >=3.22
  - ninja
  - fftw=*=mpi_openmpi*
  - fmt
  - doctest
  - cli11
  - nlohmann_json
  - icu
  - libsndfile
  - libboost-devel
  - libpng
  - libjpeg-turbo
  - libexif
  - openmpi
  - libarchive
  - yaml-cpp
  - bubblewrap
  - gnuplot
  - gdb
  - valgrind
  - cuda-nvcc-tools
  - cuda-nvcc-impl
  - cuda-nvrtc-dev
  - libcufft-dev
  - doxygen
  - mathjax 2.*
