# Optimised, unlike most of the tooling, since a recording may have ten million rows.
fftbook_add_library(fftbook_signals
  SOURCES arrays.cpp audio.cpp binary.cpp cells.cpp columns.cpp dates.cpp detrend.cpp dialect.cpp grid.cpp headings.cpp
          labels.cpp layout.cpp lines.cpp metadata.cpp names.cpp prediction.cpp recording.cpp series.cpp source.cpp
          stack.cpp text_table.cpp timeline.cpp units.cpp
  LINK fftbook_core fftbook_encoding fftbook::fmt fftbook::icu
  OPTIMISE -O3)
set_target_properties(fftbook_signals PROPERTIES UNITY_BUILD ${FFTBOOK_UNITY} UNITY_BUILD_BATCH_SIZE 0)

if(TARGET fftbook::sndfile)
  target_link_libraries(fftbook_signals PUBLIC fftbook::sndfile)
  target_compile_definitions(fftbook_signals PRIVATE FFTBOOK_HAS_SNDFILE)
endif()
