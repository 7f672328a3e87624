# Optimised, unlike most of the tooling, since a recording may have ten million rows.
file(GLOB sources CONFIGURE_DEPENDS *.cpp arrays/*.cpp audio/*.cpp resampling/*.cpp tables/*.cpp)
fftbook_add_library(fftbook_signals SOURCES ${sources} LINK fftbook_encoding OPTIMISE -O3)
fftbook_link_if_found(fftbook_signals sndfile)

fftbook_add_library(fftbook_pictures SOURCES pictures/jpeg_segments.cpp pictures/orientation.cpp pictures/picture.cpp
                    LINK fftbook_support)
fftbook_link_if_found(fftbook_pictures png jpeg exif)
