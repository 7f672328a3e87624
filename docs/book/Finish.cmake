# Puts beside Doxygen's pages what they need: cmake -DBOOK=DIR -DMATHJAX=DIR -P Finish.cmake
set(root "${CMAKE_CURRENT_LIST_DIR}/../..")

file(GLOB figures "${root}/chapters/*/figures/*.svg" "${root}/chapters/*/figures/*.png" "${root}/docs/figures/*.svg")
file(COPY ${figures} "${root}/docs/interactive" "${root}/docs/interactive/theme.css" "${root}/docs/interactive/theme.js"
     "${CMAKE_CURRENT_LIST_DIR}/search.html" "${CMAKE_CURRENT_LIST_DIR}/search.js" "${CMAKE_CURRENT_LIST_DIR}/outline.js"
     DESTINATION "${BOOK}")

# The book can be copied anywhere, so it holds the parts of MathJax that it loads.
foreach(part IN ITEMS MathJax.js extensions/* jax/element/* jax/input/TeX/* jax/output/SVG/config.js jax/output/SVG/jax.js
                      jax/output/SVG/autoload/* jax/output/SVG/fonts/TeX/*)
  cmake_path(GET part PARENT_PATH folder)
  file(GLOB entries "${MATHJAX}/${part}")
  foreach(entry IN LISTS entries)
    file(REAL_PATH "${entry}" entry)
    file(COPY "${entry}" DESTINATION "${BOOK}/mathjax/${folder}" NO_SOURCE_PERMISSIONS)
  endforeach()
endforeach()

# The chapters, for outline.js.
file(GLOB lessons RELATIVE "${BOOK}" "${BOOK}/page_chapters_*.html")
list(FILTER lessons EXCLUDE REGEX _challenge_)
file(WRITE "${BOOK}/chapters.js" "window.chapters = [\n")
foreach(lesson IN LISTS lessons)
  file(READ "${BOOK}/${lesson}" html)
  string(REGEX MATCH "<div class=\"title\">([^<\n]*)" title "${html}")
  string(REGEX REPLACE "([\"\\\\])" "\\\\\\1" title "${CMAKE_MATCH_1}")
  file(APPEND "${BOOK}/chapters.js" "  [\"${lesson}\", \"${title}\"],\n")
endforeach()
file(APPEND "${BOOK}/chapters.js" "];\n")

file(GLOB pages "${BOOK}/page_*.html")
foreach(page IN LISTS pages)
  file(READ "${page}" html)
  # In a listing, Doxygen links a local variable to whatever else has its name.
  string(REGEX REPLACE "<a class=\"code[^>]*>([^<]*)</a>" "\\1" html "${html}")
  # It keeps the backslash that protects a bar in a table's code.
  string(REGEX REPLACE "([A-Za-z])\\\\[|]" "\\1|" html "${html}")
  # A browser would break a flag at its dashes.
  string(REGEX REPLACE "([[ >])(--[a-z][a-z-]*)" "\\1<span class=\"unbroken\">\\2</span>" html "${html}")
  file(WRITE "${page}" "${html}")
endforeach()

# The interactive pages open from a checkout too, so they get their links to the book only here.
file(GLOB pages "${BOOK}/interactive/*.html")
foreach(page IN LISTS pages)
  file(READ "${page}" html)
  foreach(lesson IN LISTS lessons)
    string(REGEX MATCH "[0-9][0-9]" number "${lesson}")
    string(REPLACE "chapter ${number}" "<a href=\"../${lesson}\">chapter ${number}</a>" html "${html}")
  endforeach()
  string(REPLACE "<h1>" "<p><a href=\"../index.html\">FFT Workbook</a></p>\n<h1>" html "${html}")
  file(WRITE "${page}" "${html}")
endforeach()
