# The instructors' commands. Without libarchive there is only init.
add_executable(fftbook_teach course_files.cpp init.cpp main.cpp)
target_link_libraries(fftbook_teach PRIVATE fftbook_cli)
set_target_properties(fftbook_teach PROPERTIES UNITY_BUILD ${FFTBOOK_UNITY} UNITY_BUILD_BATCH_SIZE 0)
add_dependencies(fftbook_selftest fftbook_teach)

if(TARGET fftbook::archive)
  target_sources(fftbook_teach PRIVATE
    autograde.cpp candidates.cpp class_list.cpp container.cpp earlier_grades.cpp grade.cpp gradebook.cpp gradescope.cpp
    marker.cpp marks.cpp pages.cpp pool.cpp publish.cpp roster.cpp scheme.cpp settings.cpp similarity.cpp submission.cpp
    verdicts.cpp)
  target_link_libraries(fftbook_teach PRIVATE fftbook::archive fftbook::icu)
  target_compile_definitions(fftbook_teach PRIVATE FFTBOOK_CAN_GRADE)
endif()
