# Finds the CUDA toolkit. Sets FFTBOOK_HAVE_CUDA, FFTBOOK_NVCC (the compile command, less its files) and
# FFTBOOK_GPU_VARIANTS (the ways in which CUDA code can be built and run here).
#
# CUDA is deliberately not enabled as a CMake language. That takes seconds on every first run, and stops the whole
# configuration when nvcc dislikes the host compiler, though chapters 01 to 05 need neither.

set(FFTBOOK_GPU_VARIANTS "")
if(TARGET fftbook::boost_context)
  list(APPEND FFTBOOK_GPU_VARIANTS emulated)
endif()

set(FFTBOOK_HAVE_CUDA OFF)
if(NOT FFTBOOK_CUDA)
  return()
endif()

find_package(CUDAToolkit 12 QUIET)
if(CUDAToolkit_NVCC_EXECUTABLE)
  fftbook_record(nvcc "${CUDAToolkit_NVCC_EXECUTABLE}")
endif()
if(NOT CUDAToolkit_FOUND OR NOT TARGET CUDA::cudart OR NOT TARGET CUDA::cufft OR NOT CUDAToolkit_NVCC_EXECUTABLE)
  return()
endif()
set(FFTBOOK_HAVE_CUDA ON)
list(APPEND FFTBOOK_GPU_VARIANTS gpu)

set(FFTBOOK_CUDA_ARCHITECTURE "" CACHE STRING "Compute capability to compile for, such as 86; empty asks the card")
set(FFTBOOK_CUDA_HOST_COMPILER "${CMAKE_CXX_COMPILER}" CACHE FILEPATH "The host compiler that nvcc uses")
fftbook_record(cuda "${CUDAToolkit_VERSION}")
fftbook_record(cuda_host_compiler "${FFTBOOK_CUDA_HOST_COMPILER}")

set(architecture "${FFTBOOK_CUDA_ARCHITECTURE}")
if(NOT architecture)
  # With no card, or one newer than the toolkit, code for 7.5 carries PTX that any later card compiles on loading.
  set(architecture 75)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader OUTPUT_VARIABLE card ERROR_QUIET)
  execute_process(COMMAND "${CUDAToolkit_NVCC_EXECUTABLE}" --list-gpu-code OUTPUT_VARIABLE supported ERROR_QUIET)
  if(card MATCHES "^([0-9]+)\\.([0-9])")
    set(card "${CMAKE_MATCH_1}${CMAKE_MATCH_2}")
    if(supported MATCHES "sm_${card}\n")
      set(architecture ${card})
    endif()
  endif()
endif()

set(nvcc "${CUDAToolkit_NVCC_EXECUTABLE}" -std=c++20 -O3 -lineinfo -ccbin "${FFTBOOK_CUDA_HOST_COMPILER}"
         --expt-relaxed-constexpr --extended-lambda)
set(FFTBOOK_NVCC ${nvcc} -arch=sm_${architecture})
if(NOT TARGET CUDA::nvrtc)
  list(APPEND FFTBOOK_NVCC -DFFTBOOK_NO_NVRTC)
endif()
# For common/interpreter/: plain PTX, and host code whose stack shows the line of each launch.
set(FFTBOOK_NVCC_TO_PTX ${nvcc} --no-compress -DFFTBOOK_MODELLED -Xcompiler=-O0,-g1)
message(STATUS "CUDA ${CUDAToolkit_VERSION}, compiling for sm_${architecture}")
