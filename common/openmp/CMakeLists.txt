# Chapter.cmake links this to the tests of each chapter that needs OpenMP.
if(NOT TARGET fftbook::openmp)
  return()
endif()

# Every access of the exercise passes through it, so it is optimised.
fftbook_add_library(fftbook_openmp_tests SOURCES hooks.cpp pacer.cpp races.cpp shadow.cpp
                    LINK fftbook_checks fftbook::openmp OPTIMISE -O1)
set_target_properties(fftbook_openmp_tests PROPERTIES UNITY_BUILD ${FFTBOOK_UNITY})
# It declares the C library's locks with a signature of its own.
set_source_files_properties(hooks.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
