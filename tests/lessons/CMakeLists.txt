# What the lessons and the manual print is held to the code. The examples_* files run their listings.
foreach(needed IN ITEMS ch05_solution_optimised ch19_solution_optimised ch17_solution_emulated ch09_solution_emulated
                        ch07_solution_emulated ch23_solution_emulated ch25_solution_emulated)
  if(NOT TARGET ${needed})
    fftbook_add_skipped_test(test_lessons)
    return()
  endif()
endforeach()

add_library(lesson_test_settings INTERFACE)
target_compile_definitions(lesson_test_settings INTERFACE FFTBOOK_ROOT="${PROJECT_SOURCE_DIR}"
                                                          FFTBOOK_GENERATED_DIR="${FFTBOOK_GENERATED_DIR}")
target_include_directories(lesson_test_settings INTERFACE "${PROJECT_SOURCE_DIR}/chapters")
target_include_directories(lesson_test_settings SYSTEM INTERFACE "${FFTBOOK_GENERATED_DIR}")
target_link_libraries(lesson_test_settings INTERFACE fftbook_reference fftbook::doctest)

fftbook_add_test(test_lessons SOURCES examples_cpu.cpp examples_ranks.cpp listings.cpp worked_cpu.cpp
                                      worked_spectrograms.cpp
                 LINK lesson_test_settings fftbook::json ch22_solution_optimised
                      ch05_solution_optimised ch11_solution_optimised ch19_solution_optimised fftbook_ranks)
set_target_properties(test_lessons PROPERTIES UNITY_BUILD ${FFTBOOK_UNITY})
add_dependencies(test_lessons ch11_generated)

foreach(backend IN LISTS FFTBOOK_GPU_VARIANTS)
  set(target test_lessons_${backend})
  add_executable(${target} worked_any_shape.cpp worked_kernels.cpp)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${FFTBOOK_UNITY})
  add_dependencies(${target} ch11_generated)
  target_link_libraries(${target} PRIVATE lesson_test_settings fftbook_device_main_${backend} ch07_solution_${backend}
                                          ch09_solution_${backend} ch17_solution_${backend} ch23_solution_${backend}
                                          ch25_solution_${backend} ch24_solution_${backend})
  fftbook_add_cuda_sources(${target} ${backend} SOURCES examples_kernels.cu
                           INCLUDES "${PROJECT_SOURCE_DIR}/chapters" "${FFTBOOK_GENERATED_DIR}" ${FFTBOOK_DOCTEST_INCLUDES})
  fftbook_add_backend_test(${target} ${backend})
endforeach()

# So that editors and the linter have its flags.
add_library(private_test OBJECT EXCLUDE_FROM_ALL private_test.cpp)
target_include_directories(private_test PRIVATE "${PROJECT_SOURCE_DIR}/chapters/04_danielson_lanczos")
target_link_libraries(private_test PRIVATE lesson_test_settings)
