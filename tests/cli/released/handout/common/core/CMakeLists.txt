fftbook_add_library(fftbook_core
  SOURCES draft.cpp family.cpp files.cpp format.cpp process.cpp processor.cpp record.cpp table.cpp
          text.cpp todo.cpp
  LINK fftbook::fmt)
set_target_properties(fftbook_core PROPERTIES UNITY_BUILD ${FFTBOOK_UNITY})
