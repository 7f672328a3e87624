/// @file
/// A plain header with a function for both sides, which does something else on each.
#pragma once

struct Side {
  __host__ __device__ int number() const {
#ifdef __CUDA_ARCH__
    return 1;
#else
    return 2;
#endif
  }
};
