# Tests of the finished plans of chapters 10 to 14, which are held to more than a student's are.

foreach(number IN ITEMS 10 11 12 13 14)
  if(NOT TARGET ch${number}_solution_optimised)
    fftbook_add_skipped_test(test_plans)
    return()
  endif()
endforeach()

add_library(plan_test_settings INTERFACE)
target_include_directories(plan_test_settings INTERFACE "${PROJECT_SOURCE_DIR}/chapters")
target_include_directories(plan_test_settings SYSTEM INTERFACE "${FFTBOOK_GENERATED_DIR}")
target_link_libraries(plan_test_settings INTERFACE fftbook_test_main fftbook_reference)

# These run at every vector width.
add_library(vector_tests OBJECT ../chapters/14_simd/solution/vectors.cpp)
target_link_libraries(vector_tests PUBLIC plan_test_settings)

fftbook_add_test(test_plans DATA_SUITE
                 SOURCES accuracy.cpp ../chapters/11_butterfly_generator/solution/butterflies.cpp
                         ../chapters/14_simd/solution/planner.cpp ../chapters/14_simd/solution/saved_plans.cpp
                 LINK vector_tests plan_test_settings ch14_solution_optimised ch12_solution_optimised)
add_dependencies(test_plans ch11_generated)

# Builds chapter 14 with other flags. The test is skipped on a processor whose /proc/cpuinfo lacks `feature`.
function(fftbook_add_width_test name feature)
  set(target test_vectors_${name})
  add_library(${target}_kernels OBJECT "${PROJECT_SOURCE_DIR}/solutions/14_simd/simd.cpp")
  target_include_directories(${target}_kernels PRIVATE "${PROJECT_SOURCE_DIR}/chapters/14_simd")
  target_link_libraries(${target}_kernels PRIVATE plan_test_settings)
  target_compile_options(${target}_kernels PRIVATE -O1 -DFFTBOOK_CHECKED -ffp-contract=fast ${ARGN})
  set_target_properties(${target}_kernels PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_dependencies(${target}_kernels ch11_generated)

  add_executable(${target} $<TARGET_OBJECTS:${target}_kernels>)
  target_link_libraries(${target} PRIVATE vector_tests ch14_given ch13_solution_optimised)
  add_dependencies(fftbook_selftest ${target})
  add_test(NAME ${target} COMMAND sh -c [[grep -qw "$1" /proc/cpuinfo || exit 77; exec "$0"]] $<TARGET_FILE:${target}> ${feature})
  set_tests_properties(${target} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  fftbook_add_width_test(sse2 sse2)
  fftbook_add_width_test(avx2 avx2 -mavx2 -mfma)
  fftbook_add_width_test(avx512 avx512f -mavx512f -mfma)
endif()

foreach(backend IN LISTS FFTBOOK_GPU_VARIANTS)
  set(target test_butterflies_${backend})
  add_executable(${target})
  target_link_libraries(${target} PRIVATE fftbook_reference fftbook_device_${backend})
  fftbook_add_cuda_sources(${target} ${backend} INCLUDES "${FFTBOOK_GENERATED_DIR}"
                           SOURCES ../chapters/11_butterfly_generator/solution/butterflies_in_threads.cu)
  add_dependencies(${target} ch11_generated)
  fftbook_add_backend_test(${target} ${backend})
endforeach()
