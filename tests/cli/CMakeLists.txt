# Tests of the command, each on a copy of the workbook. They make their own starters, and so need every solution.
if(NOT EXISTS "${PROJECT_SOURCE_DIR}/tests/answers")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(test_cli ${sources})
target_link_libraries(test_cli PRIVATE fftbook_test_main fftbook_core fftbook::json)
target_compile_definitions(test_cli PRIVATE FFTBOOK_COMMAND="$<TARGET_FILE:fftbook>" FFTBOOK_ROOT="${PROJECT_SOURCE_DIR}"
                                            FFTBOOK_BUILD_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(test_cli fftbook)
add_dependencies(fftbook_selftest test_cli)

foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  if(NOT name STREQUAL "copy" AND (TARGET fftbook::archive OR NOT name MATCHES "^grading|^handouts|^scratch"))
    add_test(NAME cli.${name} COMMAND test_cli --source-file=*/${name}.cpp)
    set_tests_properties(cli.${name} PROPERTIES TIMEOUT 900)
    if(name MATCHES "^scratch")
      # It builds another workbook from scratch.
      set_tests_properties(cli.${name} PROPERTIES LABELS scratch)
    endif()
  endif()
endforeach()
set_target_properties(test_cli PROPERTIES UNITY_BUILD ${FFTBOOK_UNITY} UNITY_BUILD_BATCH_SIZE 0)
