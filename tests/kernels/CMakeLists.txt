# Tests of the finished kernels of chapters 15 to 17, which are held to more than a student's are.

foreach(backend IN LISTS FFTBOOK_GPU_VARIANTS)
  if(NOT TARGET ch17_solution_${backend} OR NOT TARGET ch16_solution_${backend} OR NOT TARGET ch15_solution_${backend})
    continue()
  endif()
  set(target test_kernels_${backend})
  add_executable(${target} accuracy.cpp limits.cpp)
  target_include_directories(${target} PRIVATE .. "${PROJECT_SOURCE_DIR}/chapters")
  target_link_libraries(${target} PRIVATE ch17_solution_${backend} fftbook_device_main_${backend})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${FFTBOOK_UNITY})
  fftbook_add_backend_test(${target} ${backend} --test-suite-exclude=t4)
endforeach()

if(TARGET test_kernels_emulated)
  add_test(NAME test_kernels_emulated.t4 COMMAND test_kernels_emulated --test-suite=t4)
  set_tests_properties(test_kernels_emulated.t4 PROPERTIES ENVIRONMENT FFTBOOK_EMULATOR_DEVICE=sharedMemPerBlockOptin=65536)
endif()
