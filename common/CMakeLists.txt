# Ninja starts on the targets in this order. The checker takes the longest to compile, so it comes first.
foreach(part check cli core support reference io emulator gpu validate timing report ranks teach)
  add_subdirectory(${part})
endforeach()
