# Chapter.cmake links these to the drivers of each chapter that needs MPI.
if(NOT TARGET fftbook::mpi)
  return()
endif()

fftbook_add_library(fftbook_ranks SOURCES launch.cpp world.cpp LINK fftbook_support fftbook::mpi)
target_compile_definitions(fftbook_ranks PRIVATE FFTBOOK_MPIEXEC="${MPIEXEC_EXECUTABLE}")
fftbook_add_library(fftbook_mpi_tests SOURCES jobs.cpp job_server.cpp world_guard.cpp LINK fftbook_ranks fftbook_validate)
fftbook_add_library(fftbook_mpi_program SOURCES rank_program.cpp LINK fftbook_ranks)
fftbook_add_library(fftbook_mpi_bench SOURCES rank_bench.cpp LINK fftbook_ranks fftbook_bench_main)
fftbook_link_if_found(fftbook_mpi_bench fftw_mpi)
