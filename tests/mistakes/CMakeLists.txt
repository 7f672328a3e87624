# A test for each right answer in ../answers, and for each mistake in the lists here. README.md says how to add one.

add_executable(mistakes_harness harness.cpp planted.cpp)
target_link_libraries(mistakes_harness PRIVATE fftbook_core fftbook::json)
target_compile_definitions(mistakes_harness PRIVATE FFTBOOK_COMMAND="$<TARGET_FILE:fftbook>"
                           FFTBOOK_ROOT="${PROJECT_SOURCE_DIR}" FFTBOOK_BUILD_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(mistakes_harness fftbook)
add_dependencies(fftbook_selftest mistakes_harness)

function(fftbook_add_verdict_test kind folder name)
  string(SUBSTRING ${folder} 0 2 number)
  add_test(NAME ${kind}.${number}.${name} COMMAND mistakes_harness ${kind} ${folder} ${ARGN})
  set_tests_properties(${kind}.${number}.${name} PROPERTIES LABELS ${kind}s SKIP_RETURN_CODE 77 TIMEOUT 600)
endfunction()

file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/chapters" "${PROJECT_SOURCE_DIR}/chapters/[0-9]*")
foreach(folder IN LISTS folders)
  string(SUBSTRING ${folder} 0 2 number)
  if(NOT TARGET ch${number}_tests_checked AND NOT TARGET ch${number}_tests_emulated)
    continue()
  endif()

  # The harness builds nothing, since each test would then wait its turn at the build folder.
  if(TARGET ch${number}_tests_checked)
    add_dependencies(mistakes_harness ch${number}_tests_checked)
  else()
    add_dependencies(mistakes_harness ch${number}_tests_emulated)
  endif()

  file(GLOB answers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tests/answers/${folder}/*.c*")
  foreach(answer IN LISTS answers)
    cmake_path(GET answer STEM name)
    fftbook_add_verdict_test(answer ${folder} ${name} "${answer}" emulator)
    if(TARGET ch${number}_tests_gpu)
      fftbook_add_verdict_test(answer ${folder} ${name}.gpu "${answer}" gpu)
      set_property(TEST answer.${number}.${name}.gpu APPEND PROPERTY LABELS gpu)
    endif()
  endforeach()

  file(GLOB list CONFIGURE_DEPENDS ${folder}.txt)
  if(list)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${list}")
    file(STRINGS "${list}" headings REGEX "^== " ENCODING UTF-8)
    list(TRANSFORM headings REPLACE "^== " "" OUTPUT_VARIABLE names)
    foreach(name IN LISTS names)
      fftbook_add_verdict_test(mistake ${folder} ${name} ${name})
    endforeach()
  endif()
endforeach()
