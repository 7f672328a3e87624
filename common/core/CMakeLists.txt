fftbook_add_library(fftbook_core
  SOURCES draft.cpp family.cpp files.cpp format.cpp process.cpp processor.cpp record.cpp table.cpp
          text.cpp todo.cpp
  LINK fftbook::fmt)
set_target_properties(fftbook_core PROPERTIES UNITY_BUILD ${FFTBOOK_UNITY})

# Apart from the rest, so that only the programs that read people's text link to ICU.
fftbook_add_library(fftbook_encoding SOURCES encoding.cpp LINK fftbook_core fftbook::icu)
