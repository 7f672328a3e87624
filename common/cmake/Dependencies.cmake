# Finds the libraries. The names of those that are missing go to missing.txt in the build folder, from which
# common/cli/setup.sh installs the ones that a command needs.

set(missing "")

# Declares the imported target `fftbook::<name>` from a header and libraries that ship no dependable CMake package.
function(fftbook_find name header)
  find_path(FFTBOOK_${name}_INCLUDE_DIR ${header})
  set(found "${FFTBOOK_${name}_INCLUDE_DIR}")
  foreach(library IN LISTS ARGN)
    find_library(FFTBOOK_${library}_LIBRARY ${library})
    list(APPEND libraries "${FFTBOOK_${library}_LIBRARY}")
  endforeach()
  if("${found};${libraries}" MATCHES "-NOTFOUND")
    set(missing ${missing} ${name} PARENT_SCOPE)
    return()
  endif()
  add_library(fftbook::${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(fftbook::${name} INTERFACE "${found}")
  target_link_libraries(fftbook::${name} INTERFACE ${libraries})
endfunction()

fftbook_find(fftw fftw3.h fftw3 fftw3f fftw3l)
fftbook_find(fmt fmt/format.h fmt)
fftbook_find(doctest doctest/doctest.h)
fftbook_find(cli11 CLI/CLI.hpp)
fftbook_find(json nlohmann/json.hpp)
fftbook_find(icu unicode/ucsdet.h icui18n icuuc icudata)
set(missing_essentials ${missing})

# Without these, only audio files, pictures, the emulator and grading are out of reach.
fftbook_find(png png.h png)
fftbook_find(jpeg turbojpeg.h turbojpeg)
fftbook_find(exif libexif/exif-data.h exif)
fftbook_find(sndfile sndfile.h sndfile)
fftbook_find(boost_context boost/context/fiber.hpp boost_context)
fftbook_find(archive archive.h archive)

# What a manifest's "needs" may name, besides CUDA. A chapter that needs something missing is left out of the build.
# Each has the target `fftbook::<name>`, and FFTBOOK_FLAGS_<name> for the recipes.
fftbook_find(fftw_omp fftw3.h fftw3_omp fftw3f_omp)
find_package(OpenMP QUIET COMPONENTS CXX)
if(OpenMP_CXX_FOUND AND TARGET fftbook::fftw_omp)
  add_library(fftbook::openmp INTERFACE IMPORTED GLOBAL)
  separate_arguments(FFTBOOK_FLAGS_openmp NATIVE_COMMAND "${OpenMP_CXX_FLAGS}")
  target_compile_options(fftbook::openmp INTERFACE ${FFTBOOK_FLAGS_openmp})
  target_link_libraries(fftbook::openmp INTERFACE ${OpenMP_CXX_LIBRARIES})
else()
  list(APPEND missing openmp)
  # CMake would remember that it had looked.
  unset(OpenMP_CXX_FLAGS CACHE)
  unset(OpenMP_CXX_LIB_NAMES CACHE)
endif()

fftbook_find(fftw_mpi fftw3-mpi.h fftw3_mpi)
set(MPI_CXX_SKIP_MPICXX ON)
find_program(MPI_CXX_COMPILER mpicxx)
if(MPI_CXX_COMPILER)
  find_package(MPI QUIET COMPONENTS CXX)
endif()
if(MPI_CXX_FOUND AND MPIEXEC_EXECUTABLE)
  add_library(fftbook::mpi INTERFACE IMPORTED GLOBAL)
  target_link_libraries(fftbook::mpi INTERFACE MPI::MPI_CXX)
  list(TRANSFORM MPI_CXX_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE FFTBOOK_FLAGS_mpi)
  list(APPEND FFTBOOK_FLAGS_mpi -DOMPI_SKIP_MPICXX -DMPICH_SKIP_MPICXX)
else()
  list(APPEND missing mpi)
endif()

# The book typesets its mathematics with a local MathJax, so that it reads offline.
find_path(FFTBOOK_MATHJAX_DIR MathJax.js PATHS ${CMAKE_PREFIX_PATH} /usr PATH_SUFFIXES share/javascript/mathjax lib/mathjax)
if(NOT FFTBOOK_MATHJAX_DIR)
  list(APPEND missing mathjax)
endif()

list(JOIN missing "\n" lines)
file(WRITE "${PROJECT_BINARY_DIR}/missing.txt" "${lines}\n")
if(missing_essentials)
  list(JOIN missing_essentials ", " names)
  message(FATAL_ERROR "Libraries not found: ${names}. Run ./fftbook to install them, or set CMAKE_PREFIX_PATH.")
endif()
