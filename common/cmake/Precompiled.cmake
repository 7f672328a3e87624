# Reading the standard headers takes a third of most compilations here, so GCC reads them once. Where a file's flags do
# not suit the precompiled form, GCC reads the text instead. Clang would stop with an error, and so goes without.
#
# target_precompile_headers is no use for this: the commands that ./fftbook runs cannot share its result, and clangd trips over it.
include_guard(GLOBAL)

set(FFTBOOK_PRECOMPILED_DIR "${PROJECT_BINARY_DIR}/precompiled")

# fftbook_precompile(<target> HEADERS <header>... [FLAGS <flag>...] LEVELS <-O flag>...)
# Sets <target>_FLAGS to the flags with which a file includes the headers. They are precompiled once for each level:
# by <target> for the first, and by <target><level> for any other.
function(fftbook_precompile target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;FLAGS;LEVELS")
  set(outputs "")
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    set(header "${FFTBOOK_PRECOMPILED_DIR}/${target}.hpp")
    list(JOIN arg_HEADERS ">\n#include <" names)
    file(CONFIGURE OUTPUT "${header}" CONTENT "#include <${names}>\n")
    file(MAKE_DIRECTORY "${header}.gch")
    foreach(level IN LISTS arg_LEVELS)
      set(output "${header}.gch/level${level}")
      add_custom_command(OUTPUT "${output}" COMMAND ${FFTBOOK_CXX} ${arg_FLAGS} ${level} -x c++-header "${header}" -o "${output}"
                                 -MD -MF "${header}${level}.d"
                         DEPENDS "${header}" "${CMAKE_CXX_COMPILER}" DEPFILE "${header}${level}.d"
                         COMMENT "Building precompiled headers" VERBATIM)
      if(outputs)
        add_custom_target(${target}${level} DEPENDS "${output}")
      else()
        set(outputs "${output}")
      endif()
    endforeach()
    set(${target}_FLAGS -I "${FFTBOOK_PRECOMPILED_DIR}" -include${target}.hpp PARENT_SCOPE)
  endif()
  add_custom_target(${target} DEPENDS ${outputs})
endfunction()
