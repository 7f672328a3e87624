/// @file
/// Stands in for CUDA's header of this name: where the running thread is in its launch.
#pragma once

#include "vector_types.h"

// The scheduler sets these whenever it switches threads, so each thread sees constants.
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
// To nvcc this is no constant expression, so it cannot give the length of an array.
extern const int warpSize;
