# Tests of the chapters' programs, as built with the solutions. A chapter's own are in its program/ folder of tests.
set(sources smallest_runs.cpp)
set(libraries fftbook_pictures fftbook::json)
file(GLOB files CONFIGURE_DEPENDS ../chapters/*/program/*.cpp)
foreach(file IN LISTS files)
  string(REGEX REPLACE ".*/(..)_[^/]*/program/[^/]*$" "ch\\1" chapter "${file}")
  if(TARGET ${chapter}_program_optimised OR TARGET ${chapter}_program_emulated)
    list(APPEND sources "${file}")
  endif()
endforeach()
if(NOT TARGET fftbook::png OR NOT TARGET fftbook::jpeg OR NOT TARGET fftbook::exif)
  list(FILTER sources EXCLUDE REGEX "/pictures.cpp$")
  fftbook_add_skipped_test(test_programs.pictures)
endif()
fftbook_add_test(test_programs SOURCES ${sources} LINK ${libraries} DATA_SUITE)
target_compile_definitions(test_programs PRIVATE FFTBOOK_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
                                                 FFTBOOK_ROOT="${PROJECT_SOURCE_DIR}")
fftbook_compile_as_one(test_programs)

# Chapter 19's program with the emulator for its GPU, so that `--device gpu` is tested on every machine.
if(TARGET ch19_solution_optimised AND TARGET fftbook_offload_emulated)
  add_executable(ch19_mpi_on_emulator $<TARGET_OBJECTS:ch19_program_optimised_objects>)
  target_link_libraries(ch19_mpi_on_emulator PRIVATE ch19_solution_optimised fftbook_mpi_program fftbook_offload_emulated
                                                     fftbook_report)
  add_dependencies(test_programs ch19_mpi_on_emulator)
endif()
