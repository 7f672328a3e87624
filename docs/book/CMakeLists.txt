# `./fftbook book` builds the target fftbook_book, which writes build/book/.
add_executable(fftbook_markdown_filter EXCLUDE_FROM_ALL markdown_filter.cpp lesson.cpp markdown.cpp)
target_link_libraries(fftbook_markdown_filter PRIVATE fftbook_support)
set_target_properties(fftbook_markdown_filter PROPERTIES UNITY_BUILD ${FFTBOOK_UNITY})
add_executable(fftbook_search_index EXCLUDE_FROM_ALL search_index.cpp)
target_link_libraries(fftbook_search_index PRIVATE fftbook_support)

set(strict NO)
if(FFTBOOK_WERROR)
  set(strict FAIL_ON_WARNINGS)
endif()
configure_file(Doxyfile.in Doxyfile @ONLY)

# The filter is found on the PATH because Doxygen hands its name to a shell, where a space in a folder would split it.
set(book "${PROJECT_BINARY_DIR}/book")
add_custom_target(fftbook_book
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${book}"
  COMMAND sh -c [[PATH="$0:$PATH" doxygen "$1"]] "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" "${CMAKE_CURRENT_BINARY_DIR}/Doxyfile"
  COMMAND "${CMAKE_COMMAND}" "-DBOOK=${book}" "-DMATHJAX=${FFTBOOK_MATHJAX_DIR}"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/Finish.cmake"
  COMMAND fftbook_search_index "${book}"
  DEPENDS fftbook_markdown_filter
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  VERBATIM)

add_custom_target(fftbook_pdf
  COMMAND "${CMAKE_COMMAND}" "-DBOOK=${book}" "-DPDF=${PROJECT_BINARY_DIR}/fft-workbook.pdf" -P "${CMAKE_CURRENT_SOURCE_DIR}/Print.cmake"
  VERBATIM)
add_dependencies(fftbook_pdf fftbook_book)
