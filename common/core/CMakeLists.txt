fftbook_add_library(fftbook_core SOURCES todo.cpp)
