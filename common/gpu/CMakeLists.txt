# Each library is built once for each way of running CUDA code here: `emulated`, `gpu`, or both.
set(runtime_emulated fftbook_emulator)
set(runtime_gpu CUDA::cudart CUDA::cufft)
foreach(variant IN LISTS FFTBOOK_GPU_VARIANTS)
  fftbook_add_library(fftbook_device_${variant} LINK fftbook_reference ${runtime_${variant}} OPTIMISE -O1
    SOURCES check.cpp device.cpp ../reference/transfer.cpp ../timing/peers.cpp ../timing/instruments_${variant}.cpp)
endforeach()

# For a program that is no CUDA chapter's, and uses a GPU only when it is asked to. The emulated one is for tests.
if(FFTBOOK_HAVE_CUDA)
  fftbook_add_library(fftbook_offload SOURCES offload.cpp LINK fftbook_device_gpu OPTIMISE -O2)
else()
  fftbook_add_library(fftbook_offload SOURCES offload_absent.cpp)
endif()
if(TARGET fftbook_device_emulated)
  fftbook_add_library(fftbook_offload_emulated SOURCES offload.cpp LINK fftbook_device_emulated)
endif()
