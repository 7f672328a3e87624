// The CUDA listings of the lessons and the appendices.

#include <doctest/doctest.h>

#include <vector>

#include "17_gpu_fusion/given/ends.hpp"
#include "24_gpu_any_length/given/layout.cuh"
#include "gpu/check.hpp"
#include "gpu/cufft_plan.hpp"
#include "gpu/device_buffer.hpp"

using namespace fftbook;

namespace {

void count_up(int* numbers, int count) {
  for (int index = 0; index < count; ++index) numbers[index] = index;
}

__global__ void count_up_kernel(int* numbers, int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) numbers[index] = index;
}

__global__ void reverse_kernel(float2* data, int count) {
  extern __shared__ float2 memory[];
  for (int i = threadIdx.x; i < count; i += blockDim.x) memory[i] = data[i];
  __syncthreads();
  for (int i = threadIdx.x; i < count; i += blockDim.x) data[i] = memory[count - 1 - i];
}

__global__ void swap_parts_kernel(ch17::Circular ends) {
  const int b = blockIdx.x, i = threadIdx.x;
  const float2 sample = ends.load(b, i);  // Sample i of convolution number b.
  ends.store(b, i, float2{sample.y, sample.x});
}

template <typename L>
__global__ void doubling_kernel(float2* data) {
  L::row(threadIdx.x / L::slots)(threadIdx.x % L::slots) = data[threadIdx.x];
  __syncthreads();
  L::template for_each_in_rows<2>([&](typename L::RowView row, unsigned b) {
    for (int j = 0; j < 2; ++j) row(2 * b, j) = 2 * row(2 * b, j);
  });
  __syncthreads();
  data[threadIdx.x] = L::row(threadIdx.x / L::slots)(threadIdx.x % L::slots);
}

/// The numbers 0, 1, 2 and so on, on the device.
struct Ramp {
  explicit Ramp(int count) : buffer(count) {
    std::vector<float2> host(count);
    for (int i = 0; i < count; ++i) host[i].x = static_cast<float>(i);
    buffer.upload(host.data());
  }

  [[nodiscard]] float2 at(int i) const {
    std::vector<float2> host(buffer.size());
    buffer.download(host.data());
    return host[i];
  }

  DeviceBuffer<float2> buffer;
};

}  // namespace

TEST_CASE("chapter 06's kernel does what its loop does, in any stream") {
  const int count = 10, blocks = 3, threads_per_block = 4;
  std::vector<int> expected(count), found(count);
  count_up(expected.data(), count);
  const DeviceBuffer<int> buffer(count);
  int* numbers = buffer.data();
  count_up_kernel<<<blocks, threads_per_block>>>(numbers, count);
  buffer.download(found.data());
  CHECK(found == expected);

  CUDA_CHECK(cudaMemset(numbers, 0, buffer.bytes()));
  CUDA_CHECK(cudaDeviceSynchronize());
  const PinnedBuffer<int> pinned(count);
  int* host = pinned.data();
  const std::size_t threads = threads_per_block, bytes = buffer.bytes();
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaStreamCreate(&stream));
  count_up_kernel<<<blocks, threads, 0, stream>>>(numbers, count);
  CUDA_CHECK(cudaMemcpyAsync(host, numbers, bytes, cudaMemcpyDeviceToHost, stream));
  CUDA_CHECK(cudaStreamSynchronize(stream));  // Waits for this stream alone.
  CHECK(std::vector(host, host + count) == expected);
  CUDA_CHECK(cudaStreamDestroy(stream));
}

TEST_CASE("chapter 08's kernel reverses more elements than it has threads") {
  const int count = 100, blocks = 1, threads = 32, shared_bytes = count * sizeof(float2);
  const Ramp ramp(count);
  float2* data = ramp.buffer.data();
  reverse_kernel<<<blocks, threads, count * sizeof(float2)>>>(data, count);
  CHECK(ramp.at(0).x == 99);

  cudaStream_t stream = nullptr;
  reverse_kernel<<<blocks, threads, shared_bytes, stream>>>(data, count);
  CUDA_CHECK(cudaGetLastError());
  CHECK(ramp.at(99).x == 99);
}

TEST_CASE("chapter 09's first plan") {
  const Ramp ramp(1000);
  float2* data = ramp.buffer.data();
  CufftPlan plan;
  CUFFT_CHECK(cufftPlan1d(plan.receive(), 1000, CUFFT_C2C, 1));  // receive() is where the handle goes.
  CUFFT_CHECK(cufftExecC2C(plan.handle(), data, data, CUFFT_FORWARD));
  CHECK(ramp.at(0).x == doctest::Approx(999 * 500));
}

TEST_CASE("chapter 09's plan for the columns of a table") {
  const int rank = 1, in_stride = 16, in_distance = 1, out_stride = 16, out_distance = 1, batch = 12;
  int lengths[] = {5}, in_embed[] = {5}, out_embed[] = {5};
  cufftHandle handle = 0;
  const cufftResult result = cufftPlanMany(&handle, rank, lengths, in_embed, in_stride, in_distance, out_embed,
                                           out_stride, out_distance, CUFFT_C2C, batch);
  CUFFT_CHECK(result);
  const Ramp ramp(5 * 16);
  CUFFT_CHECK(cufftExecC2C(handle, ramp.buffer.data(), ramp.buffer.data(), CUFFT_FORWARD));
  CHECK(ramp.at(11).x == doctest::Approx(11 + 27 + 43 + 59 + 75));
  CHECK(ramp.at(12).x == 12);
  CUFFT_CHECK(cufftDestroy(handle));
}

TEST_CASE("chapter 17's ends") {
  const Ramp ramp(8);
  swap_parts_kernel<<<2, 4>>>(ch17::Circular{ramp.buffer.data(), ramp.buffer.data(), 4});
  CHECK(ramp.at(6).y == 6);
}

TEST_CASE("chapter 24's loop reaches each slot once") {
  using TwoRows = ch24::Layout<float2, ch24::Factors<1, 16, 1>, ch24::Radices<16>, ch24::BlockSize<2, 32>>;
  const Ramp ramp(32);
  doubling_kernel<TwoRows><<<1, 32, 32 * sizeof(float2)>>>(ramp.buffer.data());
  for (int i = 0; i < 32; ++i) CHECK(ramp.at(i).x == 2 * i);
}
