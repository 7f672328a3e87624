# These loop over every element, so they are optimised. gpu/ compiles transfer.cpp, once for each backend.
fftbook_add_library(fftbook_reference SOURCES network.cpp reference.cpp signal.cpp transform.cpp
                    LINK fftbook_support fftbook::fftw OPTIMISE -O1)
