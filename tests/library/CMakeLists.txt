# Tests of solutions/library. It takes minutes to build, so that is a test too, which the others wait for. They are all
# labelled slow, and CI runs every one.
if(NOT TARGET fftbook_library)
  fftbook_add_skipped_test(library)
  return()
endif()

add_custom_target(fftbook_library_tests)
add_dependencies(fftbook_library_tests fftbook_library)
add_test(NAME library.build COMMAND ${CMAKE_COMMAND} --build "${PROJECT_BINARY_DIR}" --target fftbook_library_tests)
set_tests_properties(library.build PROPERTIES FIXTURES_SETUP library LABELS "slow;library" RUN_SERIAL ON TIMEOUT 1800)

# fftbook_add_library_program(<name> SOURCES <file>... LINK <target>...) declares test_library_<name>.
function(fftbook_add_library_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(test_library_${name} EXCLUDE_FROM_ALL ${arg_SOURCES})
  target_link_libraries(test_library_${name} PRIVATE ${arg_LINK} fftbook_reference)
  target_include_directories(test_library_${name} PRIVATE ..)
  fftbook_compile_as_one(test_library_${name})
  add_dependencies(fftbook_library_tests test_library_${name})
endfunction()

function(fftbook_add_library_test name)
  add_test(NAME library.${name} COMMAND ${ARGN})
  set_tests_properties(library.${name} PROPERTIES FIXTURES_REQUIRED library LABELS "slow;library" SKIP_RETURN_CODE 77 TIMEOUT 600)
endfunction()

fftbook_add_library_program(cpu SOURCES accuracy.cpp interface.cpp saved_plans.cpp LINK fftbook_test_main fftbook::fft)
foreach(bits IN ITEMS 128 256 512)
  fftbook_add_library_test(accuracy_${bits} test_library_cpu --source-file=*/accuracy.cpp)
  set_tests_properties(library.accuracy_${bits} PROPERTIES ENVIRONMENT FFTBOOK_TEST_BITS=${bits})
endforeach()
fftbook_add_library_test(interface test_library_cpu --source-file-exclude=*/accuracy.cpp)

if(TARGET fftbook::fft_mpi)
  fftbook_add_library_program(mpi SOURCES mpi.cpp LINK fftbook::doctest fftbook_ranks fftbook::fft_mpi)
  fftbook_add_library_test(mpi test_library_mpi)
else()
  fftbook_add_skipped_test(library.mpi)
endif()

set(cuda_emulated fftbook_fft_cuda_emulated)
set(cuda_gpu fftbook_fft_cuda)
foreach(backend IN ITEMS emulated gpu)
  if(TARGET ${cuda_${backend}})
    fftbook_add_library_program(${backend} SOURCES cuda.cpp LINK fftbook_device_main_${backend} ${cuda_${backend}})
    fftbook_add_library_test(cuda_${backend} test_library_${backend})
  else()
    fftbook_add_skipped_test(library.cuda_${backend})
  endif()
endforeach()

foreach(example IN ITEMS cpu gpu)
  fftbook_add_library_test(installed_${example} bash "${CMAKE_CURRENT_SOURCE_DIR}/installed.sh" ${example}
                           "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}" "${CMAKE_CXX_COMPILER}")
endforeach()

foreach(number IN ITEMS 14 18 19)
  if(TARGET fftbook_library_bench_${number})
    add_dependencies(fftbook_library_tests fftbook_library_bench_${number})
  endif()
endforeach()
add_dependencies(fftbook_library_tests fftbook fftbook_speed)
if(TARGET fftbook_library_bench_18)
  fftbook_add_library_test(bench fftbook bench 18 --library --quick --json)
  set_tests_properties(library.bench PROPERTIES PASS_REGULAR_EXPRESSION [=["case": "c2c-3d".*"peer": "fftw".*"skipped": \[\],.*"subject": "library"]=]
                       ENVIRONMENT "FFTBOOK_ROOT=${PROJECT_SOURCE_DIR};FFTBOOK_BUILD_DIR=${PROJECT_BINARY_DIR};FFTBOOK_PREBUILT=1")
endif()
