if(NOT TARGET ch05_solution_optimised)
  return()
endif()
add_executable(test_book commands.cpp pages.cpp ../cli/copy.cpp)
target_include_directories(test_book PRIVATE "${PROJECT_SOURCE_DIR}/chapters")
target_link_libraries(test_book PRIVATE fftbook_test_main fftbook::json ch05_solution_optimised)
target_compile_definitions(test_book PRIVATE FFTBOOK_BOOK="${PROJECT_BINARY_DIR}/book" FFTBOOK_COMMAND="$<TARGET_FILE:fftbook>"
                           FFTBOOK_ROOT="${PROJECT_SOURCE_DIR}" FFTBOOK_BUILD_DIR="${PROJECT_BINARY_DIR}"
                           FFTBOOK_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
add_dependencies(fftbook_selftest_slow test_book)

# This makes the book and tests it. It needs Doxygen, MathJax and Chromium.
add_custom_target(fftbook_check_book COMMAND test_book --source-file=*/pages.cpp VERBATIM)
add_dependencies(fftbook_check_book fftbook_book)

# A test for the commands that the README prints, and one for those of each lesson with its challenge's brief.
file(GLOB homes RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/chapters/[0-9]*")
foreach(home IN LISTS homes ITEMS .)
  set(name readme)
  if(home MATCHES "/(..)_")
    set(name ${CMAKE_MATCH_1})
  endif()
  if(TARGET ch${name}_bench_modelled)
    add_dependencies(test_book ch${name}_bench_modelled)
  endif()
  add_test(NAME printed_commands.${name} COMMAND test_book --source-file=*/commands.cpp --subcase=${home})
  set_tests_properties(printed_commands.${name} PROPERTIES LABELS slow TIMEOUT 900)
endforeach()
