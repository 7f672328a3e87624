foreach(part core validate timing report signals pictures emulator gpu openmp ranks cli teach)
  add_subdirectory(${part})
endforeach()
