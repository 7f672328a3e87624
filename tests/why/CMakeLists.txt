fftbook_add_test(test_edits SOURCES edits.cpp LINK fftbook_search)
target_compile_definitions(test_edits PRIVATE FFTBOOK_ROOT="${PROJECT_SOURCE_DIR}")

# A benchmark, which takes too long for a test.
add_executable(score_slips score_slips.cpp)
target_link_libraries(score_slips PRIVATE fftbook_planted fftbook::json)
target_compile_definitions(score_slips PRIVATE FFTBOOK_COMMAND="$<TARGET_FILE:fftbook>")
add_dependencies(score_slips mistakes_harness fftbook_why)
add_dependencies(fftbook_selftest_slow score_slips)
