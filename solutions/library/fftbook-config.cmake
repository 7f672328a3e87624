# find_package(fftbook) reads this. It always gives fftbook::fft. It also gives fftbook::fft_cuda and fftbook::fft_mpi,
# where they were built and their toolkits are found. Name `cuda` or `mpi` among the COMPONENTS to insist on one.

include("${CMAKE_CURRENT_LIST_DIR}/base.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/fft.cmake")

if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/fft_cuda.cmake")
  find_package(CUDAToolkit QUIET)
  if(TARGET CUDA::cudart AND TARGET CUDA::nvrtc)
    include("${CMAKE_CURRENT_LIST_DIR}/fft_cuda.cmake")
  endif()
endif()

if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/fft_mpi.cmake")
  find_package(MPI QUIET COMPONENTS CXX)
  if(TARGET MPI::MPI_CXX)
    include("${CMAKE_CURRENT_LIST_DIR}/fft_mpi.cmake")
  endif()
endif()

foreach(fftbook_part IN LISTS fftbook_FIND_COMPONENTS)
  if(TARGET fftbook::fft_${fftbook_part})
    set(fftbook_${fftbook_part}_FOUND TRUE)
  elseif(fftbook_FIND_REQUIRED_${fftbook_part})
    set(fftbook_FOUND FALSE)
    set(fftbook_NOT_FOUND_MESSAGE
        "There is no fftbook::fft_${fftbook_part}. The components are cuda and mpi, and each needs its toolkit both here and where the library was built.")
  endif()
endforeach()
