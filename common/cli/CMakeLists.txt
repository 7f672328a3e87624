file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(fftbook ${sources})
target_link_libraries(fftbook PRIVATE fftbook_check fftbook_options)
fftbook_compile_as_one(fftbook)
# A first check needs this too, and a second core would otherwise stand idle while the checker compiles.
add_dependencies(fftbook fftbook_validate)
add_dependencies(fftbook_selftest fftbook)
