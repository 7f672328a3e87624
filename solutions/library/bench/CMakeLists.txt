# `./fftbook bench NN --library` builds and runs fftbook_library_bench_NN, whose source is chNN.cpp.

function(fftbook_add_library_bench number)
  add_executable(fftbook_library_bench_${number} EXCLUDE_FROM_ALL ch${number}.cpp)
  target_link_libraries(fftbook_library_bench_${number} PRIVATE ${ARGN} fftbook_bench_main fftbook_cpu_bench fftbook::fft)
  target_include_directories(fftbook_library_bench_${number} PRIVATE .. "${PROJECT_SOURCE_DIR}/chapters")
  fftbook_optimise(fftbook_library_bench_${number})
endfunction()

fftbook_add_library_bench(14 ch14_solution_optimised ${CMAKE_DL_LIBS})
target_sources(fftbook_library_bench_14 PRIVATE ideas.cpp mkl_peer.cpp)
find_library(FFTBOOK_MKL_LIBRARY NAMES mkl_rt libmkl_rt.so.2 HINTS ENV MKLROOT ENV CONDA_PREFIX ENV VIRTUAL_ENV PATH_SUFFIXES lib)
if(FFTBOOK_MKL_LIBRARY)
  set_source_files_properties(mkl_peer.cpp PROPERTIES COMPILE_DEFINITIONS FFTBOOK_MKL_LIBRARY="${FFTBOOK_MKL_LIBRARY}")
endif()

if(TARGET fftbook::openmp)
  fftbook_add_library_bench(18 fftbook_fftw_threads fftbook::openmp)
endif()
if(TARGET fftbook::mpi AND TARGET ch19)
  fftbook_add_library_bench(19 fftbook_mpi_bench fftbook::fft_mpi)
endif()
