# `cmake --build build --target fftbook_check_book` makes the book and tests it. It needs Doxygen, MathJax and Chromium.
if(NOT TARGET ch05_solution_optimised)
  return()
endif()
add_executable(test_book EXCLUDE_FROM_ALL commands.cpp pages.cpp ../cli/copy.cpp)
target_include_directories(test_book PRIVATE "${PROJECT_SOURCE_DIR}/chapters")
target_link_libraries(test_book PRIVATE fftbook_test_main fftbook::json ch05_solution_optimised)
target_compile_definitions(test_book PRIVATE FFTBOOK_BOOK="${PROJECT_BINARY_DIR}/book" FFTBOOK_COMMAND="$<TARGET_FILE:fftbook>"
                           FFTBOOK_ROOT="${PROJECT_SOURCE_DIR}" FFTBOOK_BUILD_DIR="${PROJECT_BINARY_DIR}"
                           FFTBOOK_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

# A target for each half, so that they run side by side.
add_custom_target(fftbook_check_book)
foreach(half IN ITEMS commands pages)
  add_custom_target(fftbook_check_book_${half} COMMAND test_book --source-file=*/${half}.cpp VERBATIM)
  add_dependencies(fftbook_check_book fftbook_check_book_${half})
endforeach()
add_dependencies(fftbook_check_book_commands fftbook_selftest)
add_dependencies(fftbook_check_book_pages fftbook_book)
