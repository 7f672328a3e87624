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
# What only the tests that are labelled slow need.
add_custom_target(fftbook_selftest_slow)

# Makes `target`, which is built for `variant`, a part of one of the first two. The tests of the model build their own.
function(fftbook_add_to_selftest variant target)
  if(variant STREQUAL "gpu")
    add_dependencies(fftbook_selftest_gpu ${target})
  elseif(NOT variant STREQUAL "modelled")
    add_dependencies(fftbook_selftest ${target})
  endif()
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
