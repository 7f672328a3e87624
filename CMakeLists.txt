cmake_minimum_required(VERSION 3.22...4.0)
project(fftbook VERSION 0.2.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

option(FFTBOOK_WERROR "Treat warnings as errors, except in the files that students edit" OFF)
option(FFTBOOK_CUDA "Build for a real GPU when the CUDA toolkit is installed" ON)
option(FFTBOOK_UNITY "Compile each tool as one file, which is quicker but hides the others from an editor" ON)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/common/cmake")
include(Dependencies)
include(Cuda)
include(Targets)
include(Chapter)

enable_testing()
add_subdirectory(common)

file(GLOB manifests CONFIGURE_DEPENDS chapters/*/chapter.json)
foreach(manifest IN LISTS manifests)
  cmake_path(GET manifest PARENT_PATH home)
  cmake_path(GET home FILENAME folder)
  fftbook_add_chapter(${folder})
endforeach()
# A challenge may build on any chapter, so those come first.
file(GLOB manifests CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/chapters" chapters/*/challenge/challenge.json)
foreach(manifest IN LISTS manifests)
  cmake_path(GET manifest PARENT_PATH folder)
  fftbook_add_chapter(${folder})
endforeach()

# A hand-out has the library only once the solutions that it is built from are released.
file(GLOB library CONFIGURE_DEPENDS solutions/library/CMakeLists.txt)
if(library)
  add_subdirectory(solutions/library)
endif()

add_subdirectory(tests)
add_subdirectory(docs)
include(Install)
