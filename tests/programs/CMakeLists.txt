# Tests of the chapters' programs, as built with the solutions.
set(sources smallest_runs.cpp spectrum_findings.cpp spectrum_outputs.cpp spectrum_real_data.cpp)
set(libraries fftbook_core fftbook::json)
if(TARGET ch18 AND TARGET fftbook::png AND TARGET fftbook::jpeg AND TARGET fftbook::exif)
  list(APPEND sources pictures.cpp)
  list(APPEND libraries fftbook_pictures)
endif()
if(TARGET ch19)
  list(APPEND sources ranks.cpp)
endif()
if(TARGET ch20_program_emulated)
  list(APPEND sources interferogram_results.cpp interferogram_files.cpp interferogram_faults.cpp)
endif()
fftbook_add_test(test_programs SOURCES ${sources} LINK ${libraries} DATA_SUITE)
target_compile_definitions(test_programs PRIVATE FFTBOOK_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
                                                 FFTBOOK_ROOT="${PROJECT_SOURCE_DIR}")
set_target_properties(test_programs PROPERTIES UNITY_BUILD ${FFTBOOK_UNITY} UNITY_BUILD_BATCH_SIZE 0)

# Chapter 19's program with the emulator for its GPU, so that `--device gpu` is tested on every machine.
if(TARGET ch19_solution_optimised AND TARGET fftbook_offload_emulated)
  add_executable(ch19_mpi_on_emulator $<TARGET_OBJECTS:ch19_program_optimised_objects>)
  target_link_libraries(ch19_mpi_on_emulator PRIVATE ch19_solution_optimised fftbook_mpi_program fftbook_offload_emulated
                                                     fftbook_report)
  add_dependencies(test_programs ch19_mpi_on_emulator)
endif()
