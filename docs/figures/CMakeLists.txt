# `cmake --build build --target fftbook_figures` draws the figures again, into chapters/*/figures/ and this folder.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(fftbook_draw EXCLUDE_FROM_ALL ${sources})
target_link_libraries(fftbook_draw PRIVATE fftbook_reference fftbook_chart fftbook::json)
target_compile_definitions(fftbook_draw PRIVATE FFTBOOK_ROOT="${PROJECT_SOURCE_DIR}")
add_custom_target(fftbook_figures COMMAND fftbook_draw "${PROJECT_SOURCE_DIR}/chapters" VERBATIM)
