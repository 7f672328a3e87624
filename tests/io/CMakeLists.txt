fftbook_add_test(test_signals
  SOURCES arrays_test.cpp choices_test.cpp detrend_test.cpp encoding_test.cpp prediction_test.cpp property_test.cpp
          refusals_test.cpp tables_test.cpp times_test.cpp
  LINK fftbook_signals)

# Real measurements are not ours to publish, so these tests read them from FFTBOOK_DATA_DIR.
fftbook_add_test(test_signals_real_data SOURCES real_data_test.cpp LINK fftbook_signals fftbook::fftw)

foreach(test test_signals test_signals_real_data)
  target_compile_definitions(${test} PRIVATE SAMPLES_DIR="${CMAKE_CURRENT_SOURCE_DIR}/samples")
endforeach()

if(TARGET fftbook::sndfile)
  target_sources(test_signals PRIVATE audio_test.cpp)
  target_compile_definitions(test_signals_real_data PRIVATE FFTBOOK_HAS_SNDFILE)
else()
  target_sources(test_signals PRIVATE no_audio_test.cpp)
  fftbook_add_skipped_test(test_signals.audio)
endif()
set_target_properties(test_signals PROPERTIES UNITY_BUILD ${FFTBOOK_UNITY})
