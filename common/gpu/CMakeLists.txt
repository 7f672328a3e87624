# Each library is built once for each way of running CUDA code here: `emulated`, `gpu`, or both.
set(runtime_emulated fftbook_emulator)
set(runtime_gpu CUDA::cudart)
set(peer_gpu CUDA::cufft)
foreach(variant IN LISTS FFTBOOK_GPU_VARIANTS)
  # What the kernels' own code needs. Only their tests and their peers need FFTW.
  fftbook_add_library(fftbook_cuda_${variant} SOURCES check.cpp LINK fftbook_support ${runtime_${variant}})
  fftbook_add_library(fftbook_device_${variant} LINK fftbook_cuda_${variant} fftbook_reference ${peer_${variant}} OPTIMISE -O1
    SOURCES device.cpp ../reference/transfer.cpp ../timing/peers.cpp ../timing/instruments_${variant}.cpp)
endforeach()

if(FFTBOOK_HAVE_CUDA AND TARGET CUDA::nvrtc)
  fftbook_add_library(fftbook_run_time SOURCES run_time/cache.cpp run_time/compiler.cpp run_time/kernel.cpp
                      LINK fftbook_cuda_gpu CUDA::nvrtc OPTIMISE -O1)
  target_link_libraries(fftbook_device_gpu PUBLIC fftbook_run_time)
endif()

# For a program that is no CUDA chapter's, and uses a GPU only when it is asked to. The emulated one is for tests.
if(FFTBOOK_HAVE_CUDA)
  fftbook_add_library(fftbook_offload SOURCES offload.cpp LINK fftbook_device_gpu OPTIMISE -O2)
else()
  fftbook_add_library(fftbook_offload SOURCES offload_absent.cpp)
endif()
if(TARGET fftbook_device_emulated)
  fftbook_add_library(fftbook_offload_emulated SOURCES offload.cpp LINK fftbook_device_emulated)
endif()
