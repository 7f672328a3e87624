fftbook_add_library(fftbook_catalogue SOURCES catalogue.cpp score.cpp LINK fftbook_profile fftbook_planted)
target_include_directories(fftbook_catalogue PUBLIC ..)
add_executable(record_times record_times.cpp)
target_link_libraries(record_times PRIVATE fftbook_catalogue)
fftbook_add_to_selftest(gpu record_times)

fftbook_add_test(test_profile SOURCES model.cpp cards.cpp steps.cpp LINK fftbook_profile)
set(environment "FFTBOOK_ROOT=${PROJECT_SOURCE_DIR}" "FFTBOOK_BUILD_DIR=${PROJECT_BINARY_DIR}")
set_tests_properties(test_profile PROPERTIES ENVIRONMENT "${environment}")

if(NOT FFTBOOK_HAVE_CUDA)
  fftbook_add_skipped_test(profile.interpreter)
  fftbook_add_skipped_test(profile.accuracy)
  return()
endif()
# The tests of the command profile this chapter.
add_dependencies(fftbook_selftest ch08_bench_modelled)

add_executable(test_interpreter interpreter.cpp)
fftbook_add_cuda_sources(test_interpreter modelled SOURCES interpreter_kernels.cu)
target_link_libraries(test_interpreter PUBLIC fftbook_test_main fftbook_device_modelled)
add_dependencies(fftbook_selftest test_interpreter)
add_test(NAME profile.interpreter COMMAND test_interpreter)

# It builds what else it needs, so it runs by itself.
add_executable(test_predictions accuracy.cpp)
target_link_libraries(test_predictions PRIVATE fftbook_catalogue fftbook_test_main)
add_dependencies(fftbook_selftest_slow test_predictions)
add_test(NAME profile.accuracy COMMAND test_predictions)
set_tests_properties(profile.accuracy PROPERTIES ENVIRONMENT "${environment}" LABELS slow RUN_SERIAL ON TIMEOUT 1800)
