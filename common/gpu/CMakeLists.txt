# Each library is built once for each way of running CUDA code here: `emulated`, `gpu`, or both.
foreach(variant IN LISTS FFTBOOK_GPU_VARIANTS)
  if(variant STREQUAL "emulated")
    set(runtime fftbook_emulator)
    set(method_checks huge_batch.cpp method.cpp)
  else()
    set(runtime CUDA::cudart CUDA::cufft)
    set(method_checks "")
  endif()

  set(device fftbook_device_${variant})
  fftbook_add_library(${device} SOURCES check.cpp device.cpp peers.cpp transfer.cpp instruments_${variant}.cpp
                      LINK fftbook_validate ${runtime} OPTIMISE -O1)
  fftbook_add_library(fftbook_device_tests_${variant} SOURCES calls.cpp backend_${variant}.cpp ${method_checks}
                      LINK ${device} fftbook_checks)
  fftbook_add_library(fftbook_device_program_${variant} SOURCES gpu_program.cpp LINK ${device} fftbook_report fftbook_timing)
  fftbook_add_library(fftbook_device_bench_${variant} SOURCES gpu_bench.cpp LINK ${device} fftbook_bench_main)
  set_target_properties(${device} fftbook_device_tests_${variant} PROPERTIES UNITY_BUILD ${FFTBOOK_UNITY})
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
