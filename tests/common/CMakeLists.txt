fftbook_add_test(test_core SOURCES core.cpp drafts.cpp layout.cpp messages.cpp process.cpp turns.cpp
                 LINK fftbook_protocol fftbook_timing)
target_compile_definitions(test_core PRIVATE FFTBOOK_ROOT="${PROJECT_SOURCE_DIR}")

if(TARGET fftbook_device_emulated)
  fftbook_add_test(test_uploads SOURCES uploads.cpp LINK fftbook_device_emulated)
  target_link_options(test_uploads PRIVATE -Wl,--wrap=cudaMemcpy)
endif()

set(solutions ch01_solution_optimised ch02_solution_optimised ch04_solution_optimised)
if(TARGET ch01_solution_optimised AND TARGET ch02_solution_optimised AND TARGET ch04_solution_optimised)
  fftbook_add_test(test_accuracy SOURCES accuracy.cpp LINK ${solutions} fftbook_reference DATA_SUITE)
  target_include_directories(test_accuracy PRIVATE "${PROJECT_SOURCE_DIR}/chapters")
endif()
