# Puts beside Doxygen's pages what they need: cmake -DBOOK=DIR -DMATHJAX=DIR -P Finish.cmake
set(root "${CMAKE_CURRENT_LIST_DIR}/../..")

file(GLOB figures "${root}/chapters/*/figures/*.svg" "${root}/docs/figures/*.svg")
file(COPY ${figures} "${root}/docs/interactive" "${root}/docs/interactive/theme.css" "${root}/docs/interactive/theme.js"
     "${CMAKE_CURRENT_LIST_DIR}/search.html" "${CMAKE_CURRENT_LIST_DIR}/search.js" DESTINATION "${BOOK}")
file(CREATE_LINK "${MATHJAX}" "${BOOK}/mathjax" SYMBOLIC)
