find_package(Threads REQUIRED)
fftbook_add_library(fftbook_cli
  SOURCES backups.cpp builder.cpp card.cpp comparison.cpp comparison_html.cpp comparison_views.cpp compile.cpp
          compiler_errors.cpp crash.cpp html.cpp judge.cpp link.cpp machine.cpp measurement.cpp progress.cpp recipes.cpp
          sandbox.cpp selection.cpp setup.cpp
          stacks.cpp starter.cpp step_run.cpp symbols.cpp terminal.cpp verdict.cpp verdict_json.cpp verdict_text.cpp workbook.cpp
          emulator_messages.cpp zip.cpp
  LINK fftbook_encoding fftbook_options fftbook_chart fftbook::json Threads::Threads)

add_executable(fftbook
  main.cpp mutants.cpp program_files.cpp
  commands/bench.cpp commands/check.cpp commands/compare.cpp commands/debug.cpp commands/doctor.cpp commands/hint.cpp
  commands/list.cpp commands/maintain.cpp commands/mutate.cpp commands/reset.cpp commands/run.cpp commands/submit.cpp
  commands/watch.cpp)
target_link_libraries(fftbook PRIVATE fftbook_cli)
# One translation unit reads the heavy headers once, which halves the wait before a student's first verdict.
set_target_properties(fftbook_cli fftbook PROPERTIES UNITY_BUILD ${FFTBOOK_UNITY} UNITY_BUILD_BATCH_SIZE 0)
add_dependencies(fftbook_selftest fftbook)
