# The settings that all of the workbook's own targets share.

include(Precompiled)
include(Commands)

set(FFTBOOK_WARNINGS -Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${FFTBOOK_WERROR}>:-Werror>)

# Headers are named from common/, as in "core/types.hpp".
add_library(fftbook_settings INTERFACE)
target_include_directories(fftbook_settings INTERFACE "${PROJECT_SOURCE_DIR}/common")
target_compile_options(fftbook_settings INTERFACE ${FFTBOOK_WARNINGS})

# Emulated kernels go without, since they must be compiled just as ./fftbook compiles them.
set(fmt_flags "${FFTBOOK_fmt_INCLUDE_DIR}")
list(REMOVE_ITEM fmt_flags ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
list(TRANSFORM fmt_flags PREPEND -isystem)
fftbook_precompile(fftbook_standard LEVELS -O0 -O2 FLAGS ${fmt_flags}
                   HEADERS algorithm array complex filesystem functional map memory optional set span string vector
                           fmt/format.h)
if(fftbook_standard_FLAGS)
  target_compile_options(fftbook_settings INTERFACE
                         "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:FFTBOOK_HAS_KERNELS>>>:${fmt_flags};${fftbook_standard_FLAGS}>")
endif()
add_dependencies(fftbook_settings fftbook_standard)

function(fftbook_optimise target)
  target_compile_options(${target} PRIVATE -O2)
  if(TARGET fftbook_standard-O2)
    add_dependencies(${target} fftbook_standard-O2)
  endif()
endfunction()

# These build everything that `./fftbook test` runs, the second being the part that needs a card. They hold no student's
# file, so they work in a half-solved checkout.
add_custom_target(fftbook_selftest)
add_custom_target(fftbook_selftest_gpu)

# Makes `target`, which is built for `variant`, a part of one of those two.
function(fftbook_add_to_selftest variant target)
  if(variant STREQUAL "gpu")
    add_dependencies(fftbook_selftest_gpu ${target})
  else()
    add_dependencies(fftbook_selftest ${target})
  endif()
endfunction()

# fftbook_add_backend_test(<target> <emulated|gpu> [<argument>...]): a test of CUDA code, labelled with its backend.
function(fftbook_add_backend_test target backend)
  fftbook_add_to_selftest(${backend} ${target})
  add_test(NAME ${target} COMMAND ${target} ${ARGN})
  set_tests_properties(${target} PROPERTIES LABELS ${backend} SKIP_RETURN_CODE 77)
endfunction()

# One translation unit reads the heavy headers once, which halves the time to build.
function(fftbook_compile_as_one target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${FFTBOOK_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# Links `target` to those of the optional libraries that are there, and defines FFTBOOK_HAS_<NAME> for each.
function(fftbook_link_if_found target)
  foreach(library IN LISTS ARGN)
    if(TARGET fftbook::${library})
      string(TOUPPER ${library} name)
      target_link_libraries(${target} PUBLIC fftbook::${library})
      target_compile_definitions(${target} PRIVATE FFTBOOK_HAS_${name})
    endif()
  endforeach()
endfunction()

# fftbook_add_library(<name> SOURCES <file>... [LINK <target>...] [OPTIMISE <flag>])
# Tooling is unoptimised by default, since a student waits longer for it to build than to run.
function(fftbook_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "OPTIMISE" "SOURCES;LINK")
  add_library(${name} STATIC ${arg_SOURCES})
  target_link_libraries(${name} PUBLIC fftbook_settings ${arg_LINK})
  target_compile_options(${name} PRIVATE ${arg_OPTIMISE})
  list(LENGTH arg_SOURCES files)
  if(files GREATER 2)
    fftbook_compile_as_one(${name})
  endif()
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
