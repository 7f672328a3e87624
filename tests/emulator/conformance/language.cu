// The ways of writing launches and declarations that the rewriter must follow.
#include <doctest/doctest.h>

#include <memory>
#include <numeric>
#include <string>

#include "device_array.hpp"
#include "reverse.cuh"

namespace {

namespace inner {

template <class T, int factor = 1>
__global__ void __launch_bounds__(128) fill(T* out, T value) {
  out[threadIdx.x] = factor * value;
}

}  // namespace inner

__global__ void store(int* out, long long value, int times = 1) { *out = static_cast<int>(value) * times; }
__global__ void overloaded(int* out) { *out = 1; }
__global__ void overloaded(int* out, float) { *out = 2; }

struct Affine {
  int slope, offset;
  __host__ __device__ int operator()(int x) const { return slope * x + offset; }
};

template <class Function>
__global__ void tabulate(int* __restrict__ out, Function function) {
  out[threadIdx.x] = function(threadIdx.x);
}

__global__ void locate(int* out) {
  const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  const unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  const unsigned i = block * blockDim.x * blockDim.y * blockDim.z + thread;
  out[i] = i;
}

__global__ void transpose_and_sum(int* out) {
  __shared__ int tile[4][4 + 1], total;
  extern __shared__ __align__(16) unsigned char raw[];
  int* const doubled = reinterpret_cast<int*>(raw);
  const int t = threadIdx.y * 4 + threadIdx.x;
  tile[threadIdx.y][threadIdx.x] = t;
  doubled[t] = 2 * t;
  if (t == 0) total = 100;
  __syncthreads();
  int sum = total;
#pragma unroll
  for (int i = 0; i < 16; ++i) sum += doubled[i];
  out[t] = sum + tile[threadIdx.x][threadIdx.y];
}

__constant__ int coefficients[3];
__constant__ int preset[2] = {10, 20};
__device__ int calls = 5;

__global__ void polynomial(int* out) {
  constexpr int squares[] = {0, 1, 4, 9};
  const int x = threadIdx.x;
  out[x] = coefficients[2] * squares[x] + coefficients[1] * x + coefficients[0] + preset[x % 2];
  atomicAdd(&calls, 1);
}

#define LAUNCH_ONE(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)

}  // namespace

TEST_CASE("launches with templates, defaults, overloads, pointers and macros") {
  const DeviceArray<int> out(1);
  const auto result = [&] { return out.download()[0]; };
  // clang-format off
  inner::fill<int,
              (8 >> 2)>
      <<<dim3(1, 1),
         4 >> 2>>>
      (out.get(), 21);
  CHECK(result() == 42);
  // As Visual Studio formats it.
  inner::fill<int, 3> << <1, 4 >> 2 >> > (out.get(), 5);
  // clang-format on
  CHECK(result() == 15);
  inner::fill<<<1, 1, 0, nullptr>>>(out.get(), 7);
  CHECK(result() == 7);
  store<<<1, 1>>>(out.get(), 3, 2);
  CHECK(result() == 6);
  store<<<1, 1>>>(out.get(), 4);
  CHECK(result() == 4);
  overloaded<<<1, 1>>>(out.get(), 0.5F);
  CHECK(result() == 2);
  LAUNCH_ONE(overloaded, out.get());
  CHECK(result() == 1);
  CHECK(std::string("k<<<1, 1>>>()").size() == 13);

  // The launch must take the pointer's value now, though the kernel runs later.
  const DeviceArray<int> pair(2);
  void (*const table[])(int*, int) = {inner::fill<int, 2>, inner::fill<int, 3>};
  for (int i = 0; i < 2; ++i) table[i]<<<1, 1>>>(pair.get() + i, 5);
  CHECK(pair.download() == std::vector<int>{10, 15});
}

TEST_CASE("arguments are copied at the launch") {
  const DeviceArray<int> out(3);
  auto line = std::make_shared<Affine>(Affine{2, 1});
  tabulate<<<1, 3>>>(out.get(), *line);
  line->slope = 100;
  line.reset();
  CHECK(out.download() == std::vector<int>{1, 3, 5});
}

TEST_CASE("grids and blocks of three dimensions") {
  std::vector<int> expected(2 * 3 * 4 * 5 * 3 * 2);
  std::iota(expected.begin(), expected.end(), 0);
  const DeviceArray<int> out(expected.size());
  locate<<<dim3(2, 3, 4), dim3(5, 3, 2)>>>(out.get());
  CHECK(out.download() == expected);
}

TEST_CASE("static and dynamic shared memory, in kernels and in a header's templates") {
  const DeviceArray<int> out(16);
  transpose_and_sum<<<1, dim3(4, 4), 16 * sizeof(int)>>>(out.get());
  CHECK(out.download()[1] == 100 + 240 + 4);

  const DeviceArray<int> three({1, 2, 3});
  const DeviceArray<double> two(std::vector<double>{0.5, 1.5});
  reverse_on_device<3>(three.get());
  reverse_on_device<2>(two.get());
  CHECK(three.download() == std::vector<int>{3, 2, 1});
  CHECK(two.download() == std::vector<double>{1.5, 0.5});
}

TEST_CASE("__constant__ and __device__ variables") {
  const int values[] = {1, 2, 3};
  CHECK(cudaMemcpyToSymbol(coefficients, values, sizeof(int)) == cudaSuccess);
  CHECK(cudaMemcpyToSymbol(coefficients, values + 1, 2 * sizeof(int), sizeof(int)) == cudaSuccess);
  const DeviceArray<int> out(4);
  polynomial<<<1, 4>>>(out.get());
  CHECK(out.download() == std::vector<int>{11, 26, 27, 54});
  int count = 0;
  CHECK(cudaMemcpyFromSymbol(&count, calls, sizeof(int)) == cudaSuccess);
  CHECK(count == 9);
}
