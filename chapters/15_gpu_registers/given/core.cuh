/// @file
/// What chapters 16 and 17 include to get `ch15::transform`: the finished exercise.
#pragma once

// The build puts the solution there or, in a hand-out that has none, your own file.
#include "finished/gpu_registers.cu"
