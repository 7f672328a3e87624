# The stand-in for the CUDA runtime and cuFFT that the `modelled` variant links to. It needs their headers, and no card.
if(NOT FFTBOOK_HAVE_CUDA)
  return()
endif()
add_library(fftbook_cuda_headers INTERFACE)
target_include_directories(fftbook_cuda_headers SYSTEM INTERFACE ${CUDAToolkit_INCLUDE_DIRS})

# Only the part that runs instructions is optimised. The two parts build side by side.
file(GLOB running CONFIGURE_DEPENDS run/*.cpp)
fftbook_add_library(fftbook_interpreter_core SOURCES ${running} LINK fftbook_support OPTIMISE -O2)
target_compile_options(fftbook_interpreter_core PRIVATE -frounding-math)
file(GLOB sources CONFIGURE_DEPENDS *.cpp api/*.cpp ptx/*.cpp sass/*.cpp)
list(FILTER sources EXCLUDE REGEX "/workloads.cpp$")
fftbook_add_library(fftbook_interpreter SOURCES ${sources} LINK fftbook_interpreter_core fftbook_protocol fftbook_cuda_headers)
find_program(FFTBOOK_PTXAS ptxas HINTS "${CUDAToolkit_BIN_DIR}")
target_compile_definitions(fftbook_interpreter PRIVATE FFTBOOK_PTXAS="${FFTBOOK_PTXAS}")

fftbook_add_library(fftbook_device_modelled LINK fftbook_reference fftbook_interpreter OPTIMISE -O1
  SOURCES ../gpu/check.cpp ../gpu/device.cpp ../reference/transfer.cpp ../timing/peers.cpp ../timing/instruments_gpu.cpp)
fftbook_add_library(fftbook_device_bench_modelled SOURCES ../timing/gpu_bench.cpp ../timing/rivals/absent.cpp
                    ../timing/rivals/races.cpp api/workloads.cpp
                    LINK fftbook_device_modelled fftbook_bench_main)
