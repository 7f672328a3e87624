file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/encoding.cpp$")
fftbook_add_library(fftbook_support SOURCES ${sources} LINK fftbook_core fftbook::fmt)

# Apart from the rest, so that only the programs that read people's text link to ICU.
fftbook_add_library(fftbook_encoding SOURCES encoding.cpp LINK fftbook_support fftbook::icu)
