fftbook_add_library(fftbook_test_main SOURCES main.cpp LINK fftbook::doctest)
target_include_directories(fftbook_test_main PUBLIC .)

# nvcc knows nothing of CMake's targets, so it is told where doctest is.
set(FFTBOOK_DOCTEST_INCLUDES "${FFTBOOK_doctest_INCLUDE_DIR}")
list(REMOVE_ITEM FFTBOOK_DOCTEST_INCLUDES ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
foreach(backend IN LISTS FFTBOOK_GPU_VARIANTS)
  fftbook_add_library(fftbook_device_main_${backend} SOURCES device_main.cpp LINK fftbook_device_${backend} fftbook::doctest)
  target_include_directories(fftbook_device_main_${backend} PUBLIC .)
endforeach()

file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part IN LISTS parts)
  cmake_path(GET part PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
