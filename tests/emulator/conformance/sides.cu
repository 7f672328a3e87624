// Code that asks which side it is compiled for must get nvcc's answer on each.
#include <doctest/doctest.h>

#include "device_array.hpp"
#include "sides.hpp"

#ifdef __CUDA_ARCH__
#define WAIT_FOR_BLOCK() __syncthreads()
#else
#define WAIT_FOR_BLOCK()
#endif

#define IS_VOLTA_OR_LATER (__CUDA_ARCH__ >= 700)

namespace {

#ifdef __CUDA_ARCH__
__device__ int defined_twice() { return 1; }
#else
[[maybe_unused]] __device__ int defined_twice() { return 2; }
#endif

/// The branches open a brace each, and share the one that closes it.
template <class T>
__host__ __device__ T sum_below(T n) {
  T sum = 0;
#ifdef __CUDA_ARCH__
  for (T i = 0; i < n; ++i) {
#else
  for (T i = 0; i < 2 * n; ++i) {
#endif
    sum += i;
  }
  return sum;
}

__global__ void ask(int* out) {
  __shared__ int terms[2];
  terms[threadIdx.x] = 10 + threadIdx.x;
  WAIT_FOR_BLOCK();
  if (threadIdx.x != 0) return;
  out[0] = terms[0] + terms[1];
  out[1] = Side{}.number();
  out[2] = sum_below(3);
  out[3] = defined_twice();
#if IS_VOLTA_OR_LATER
  out[4] = 1;
#else
  out[4] = 2;
#endif
}

template <class Body>
__global__ void store_result(int* out, Body body) {
  *out = body();
}

int side_of_launcher(int* out) {
  store_result<<<1, 1>>>(out, [] __device__ {
#ifdef __CUDA_ARCH__
    return 1;
#else
    return 2;
#endif
  });
#ifdef __CUDA_ARCH__
  return 1;
#else
  return 2;
#endif
}

}  // namespace

TEST_CASE("__CUDA_ARCH__ is defined in device code alone, even within one function") {
  const DeviceArray<int> out(5);
  ask<<<1, 2>>>(out.get());
  CHECK(out.download() == std::vector<int>{21, 1, 3, 1, 1});
  CHECK(Side{}.number() == 2);
  CHECK(sum_below(3) == 15);

  CHECK(side_of_launcher(out.get()) == 2);
  CHECK(out.download()[0] == 1);
}
