# fftbook_add_backend_test(<target> <emulated|gpu> [<argument>...]): a test of CUDA code, labelled with its backend.
function(fftbook_add_backend_test target backend)
  fftbook_add_to_selftest(${backend} ${target})
  add_test(NAME ${target} COMMAND ${target} ${ARGN})
  set_tests_properties(${target} PROPERTIES LABELS ${backend} SKIP_RETURN_CODE 77)
endfunction()

# fftbook_add_test(<name> SOURCES <file>... [LINK <target>...] [DATA_SUITE]): a doctest program for `./fftbook test`.
# With DATA_SUITE, its suite "data" is a test of its own, which is skipped unless FFTBOOK_DATA_DIR is set.
function(fftbook_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "DATA_SUITE" "" "SOURCES;LINK")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE fftbook_test_main ${arg_LINK})
  add_dependencies(fftbook_selftest ${name})
  if(arg_DATA_SUITE)
    add_test(NAME ${name} COMMAND ${name} --test-suite-exclude=data)
    add_test(NAME ${name}.data COMMAND sh -c [[test -n "$FFTBOOK_DATA_DIR" || exit 77; exec "$0" --test-suite=data]]
                                       $<TARGET_FILE:${name}>)
    set_tests_properties(${name}.data PROPERTIES SKIP_RETURN_CODE 77)
  else()
    add_test(NAME ${name} COMMAND ${name})
  endif()
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

# Stands for tests that cannot be built here, so that CTest lists them as skipped.
function(fftbook_add_skipped_test name)
  add_test(NAME ${name} COMMAND sh -c "exit 77")
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

fftbook_add_library(fftbook_test_main SOURCES main.cpp LINK fftbook::doctest)
target_include_directories(fftbook_test_main PUBLIC .)

# nvcc knows nothing of CMake's targets, so it is told where doctest is.
set(FFTBOOK_DOCTEST_INCLUDES "${FFTBOOK_doctest_INCLUDE_DIR}")
list(REMOVE_ITEM FFTBOOK_DOCTEST_INCLUDES ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
foreach(backend IN LISTS FFTBOOK_GPU_VARIANTS)
  fftbook_add_library(fftbook_device_main_${backend} SOURCES device_main.cpp LINK fftbook_device_${backend} fftbook::doctest)
  target_include_directories(fftbook_device_main_${backend} PUBLIC .)
endforeach()

file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part IN LISTS parts)
  cmake_path(GET part PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
