# Each part links only to those before it.
foreach(part core support reference io emulator gpu validate timing report ranks check cli teach)
  add_subdirectory(${part})
endforeach()
