# Everything that the workbook can use. The GPU chapters run in the emulator, and nvcc predicts their times.
FROM mambaorg/micromamba:latest AS toolkit
USER root
RUN micromamba create -y -p /opt/cuda -c conda-forge cuda-nvcc-tools cuda-nvcc-impl cuda-nvrtc-dev libcufft-dev

FROM debian:12-slim
RUN apt-get update && apt-get install -y --no-install-recommends \
      ca-certificates git g++ cmake ninja-build clangd gdb valgrind gnuplot-nox doxygen libjs-mathjax \
      libfftw3-dev libfmt-dev doctest-dev libcli11-dev nlohmann-json3-dev libsndfile1-dev libboost-context-dev \
      libicu-dev libarchive-dev libyaml-cpp-dev similarity-tester bubblewrap libpng-dev libturbojpeg0-dev libexif-dev \
      libopenmpi-dev openmpi-bin libfftw3-mpi-dev \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --create-home --shell /bin/bash student
COPY --from=toolkit /opt/cuda /opt/cuda
ENV LANG=C.UTF-8 PATH=$PATH:/opt/cuda/bin
