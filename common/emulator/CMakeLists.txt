if(NOT TARGET fftbook::boost_context)
  return()
endif()

# Every access of every kernel passes through these, so they alone are worth the wait for the optimiser.
add_library(fftbook_emulator_hot OBJECT
  runtime/fibers.cpp runtime/grid.cpp runtime/hooks.cpp runtime/maths.cpp runtime/ordering.cpp runtime/regions.cpp
  runtime/requests.cpp runtime/sampling.cpp runtime/shadow.cpp runtime/warp.cpp)
target_link_libraries(fftbook_emulator_hot PRIVATE fftbook_settings fftbook::boost_context)
target_include_directories(fftbook_emulator_hot PRIVATE include)
target_compile_options(fftbook_emulator_hot PRIVATE -O2)

fftbook_add_library(fftbook_emulator
  SOURCES runtime/bulk.cpp runtime/canvas.cpp runtime/copies.cpp runtime/counts.cpp runtime/cufft_exec.cpp
          runtime/cufft_plan.cpp runtime/device.cpp runtime/faults.cpp runtime/findings.cpp runtime/host_hooks.cpp
          runtime/launch.cpp runtime/memory.cpp runtime/queue.cpp runtime/shared_memory.cpp runtime/side.cpp
          runtime/sites.cpp runtime/source_lines.cpp runtime/strays.cpp runtime/streams.cpp runtime/trace.cpp
          runtime/trace_picture.cpp runtime/local_arrays.cpp $<TARGET_OBJECTS:fftbook_emulator_hot>
  LINK fftbook::boost_context fftbook::fftw fftbook::fmt)
set_target_properties(fftbook_emulator fftbook_emulator_hot PROPERTIES UNITY_BUILD ${FFTBOOK_UNITY} UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(fftbook_emulator PUBLIC include)
target_compile_definitions(fftbook_emulator PRIVATE FFTBOOK_ADDR2LINE="${CMAKE_ADDR2LINE}")

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS toolkit_names.txt)
file(STRINGS toolkit_names.txt names REGEX "^[^/]")
list(JOIN names " " names)
file(CONFIGURE OUTPUT toolkit_names.inc CONTENT "\" ${names} \"\n")

add_executable(fftbook_rewrite
  rewrite/architecture.cpp rewrite/conditions.cpp rewrite/edits.cpp rewrite/host_variables.cpp rewrite/library.cpp
  rewrite/main.cpp rewrite/outline.cpp rewrite/program.cpp rewrite/rules.cpp rewrite/support.cpp rewrite/syntax.cpp
  rewrite/local_arrays.cpp rewrite/tokens.cpp rewrite/translate.cpp)
set_target_properties(fftbook_rewrite PROPERTIES UNITY_BUILD ${FFTBOOK_UNITY} UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(fftbook_rewrite PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(fftbook_rewrite PRIVATE fftbook_settings)
