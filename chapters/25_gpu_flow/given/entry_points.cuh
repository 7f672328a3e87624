/// @file
/// The code that launches the exercise's kernels. The build compiles this after the exercise, in the same translation
/// unit.
#pragma once

#include "25_gpu_flow/given/plan.cuh"
#include "25_gpu_flow/given/solvers.cuh"
