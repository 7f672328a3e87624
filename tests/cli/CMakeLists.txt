# Tests of the command, each on a copy of the workbook. They make their own starters, and so need every solution.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(test_cli ${sources})
target_link_libraries(test_cli PRIVATE fftbook_test_main fftbook_support fftbook::json)
target_compile_definitions(test_cli PRIVATE FFTBOOK_COMMAND="$<TARGET_FILE:fftbook>" FFTBOOK_ROOT="${PROJECT_SOURCE_DIR}"
                                            FFTBOOK_BUILD_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(test_cli fftbook fftbook_speed fftbook_why)
add_dependencies(fftbook_selftest test_cli)

foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  if(name MATCHES "^grading|^handouts|^scratch" AND NOT TARGET fftbook::archive)
    fftbook_add_skipped_test(cli.${name})
  elseif(NOT name STREQUAL "copy")
    add_test(NAME cli.${name} COMMAND test_cli --source-file=*/${name}.cpp)
    set_tests_properties(cli.${name} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77)
    if(name MATCHES "^scratch|^(authoring|challenges|other_files|speed|upgrade|why)$"
       OR (name MATCHES "^grading_" AND NOT name STREQUAL "grading_cheats"))
      # Each builds another workbook from scratch, compiles exercises by the dozen, or waits for a time-out.
      set_tests_properties(cli.${name} PROPERTIES LABELS slow)
    endif()
  endif()
endforeach()
fftbook_compile_as_one(test_cli)
