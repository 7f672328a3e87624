/// @file
/// The code that launches the exercise's kernel: the convolver, and then the three plans that are built on it.
/// The build compiles this after the exercise, in the same translation unit.
#pragma once

#include "17_gpu_fusion/given/convolver.cuh"
#include "17_gpu_fusion/given/plans.cuh"
