fftbook_add_library(fftbook_support LINK fftbook_core fftbook::fmt
  SOURCES draft.cpp files.cpp format.cpp html.cpp paths.cpp process.cpp process_tree.cpp processor.cpp scratch.cpp svg.cpp
          table.cpp terminal.cpp text.cpp zip.cpp)

# Apart from the rest, so that only the programs that read people's text link to ICU.
fftbook_add_library(fftbook_encoding SOURCES encoding.cpp LINK fftbook_support fftbook::icu)
