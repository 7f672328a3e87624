// The library's plan for the GPU, on a card or in the emulator. Its kernels have their own chapters' tests.

#include "fftbook/fft_cuda.hpp"
#include "gpu/device.hpp"
#include "plans/bounds.hpp"
#include "reference/transfer.hpp"

using namespace fftbook;

namespace {

template <typename Point>
void check_length(std::size_t n, Effort effort = Effort::estimate) {
  constexpr Precision precision = BatchOf<Point>::precision;
  const std::size_t batch = pooled_batch(n);
  cuda::Plan<Point> made({n}, {.batch = batch, .effort = effort});
  cuda::Plan<Point> plan = std::move(made);
  const Signal input = random_signal(plan.size(), n, precision);
  const DeviceBuffer<Point> in(plan.size()), out(plan.size());
  in.upload(to_points<Point>(input).data());
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  plan.execute(in, out, Direction::forward, stream);
  plan.execute(in.data(), in.data(), Direction::inverse, stream);
  CUDA_CHECK(cudaStreamSynchronize(stream));
  CUDA_CHECK(cudaStreamDestroy(stream));

  INFO("N = ", n);
  const double bound = 4 * accuracy_unit(precision, n);
  CHECK(relative_error(download(out.data(), out.size()), reference_transform(input, {n, batch})) <= bound);
  CHECK(relative_error(download(in.data(), in.size()), reference_transform(input, {n, batch, Direction::inverse})) <=
        bound);
}

}  // namespace

TEST_CASE("each kind of length meets the bound, out of place and in place") {
  for (const std::size_t n : {1, 2, 101, 360, 1024, 1 << 15}) check_length<float2>(n);
  for (const std::size_t n : {1, 64, 1000, 1 << 14}) check_length<double2>(n);
  if (is_emulated) return;
  for (const std::size_t n : {3, 4093, 5000, 1'000'003, 1 << 22}) check_length<float2>(n);
  check_length<double2>(1 << 20, Effort::measure);
}

TEST_CASE("a bad shape, size, pointer or overlap is named") {
  using Bad = std::invalid_argument;
  CHECK_THROWS_WITH_AS(cuda::Plan<float2>({0}), "the shape 0 has a length below 1", Bad);
  CHECK_THROWS_WITH_AS(cuda::Plan<float2>({4, 4}), "the GPU's plan takes one length, not the shape 4 × 4", Bad);
  CHECK_THROWS_AS(cuda::Plan<float2>({1UL << 31}), Bad);
  CHECK_THROWS_AS(cuda::Plan<double2>({101}), Bad);

  cuda::Plan<float2> plan({8});
  const DeviceBuffer<float2> data(9);
  float2 on_host[8]{};
  CHECK_THROWS_WITH_AS(plan.execute(data, data, Direction::forward),
                       "the size of the input is 9, and the plan is for 8", Bad);
  CHECK_THROWS_WITH_AS(plan.execute(data.data(), on_host, Direction::forward),
                       "the output is not memory that the GPU can reach", Bad);
  CHECK_THROWS_WITH_AS(plan.execute(nullptr, data.data(), Direction::forward),
                       "the input is not memory that the GPU can reach", Bad);
  CHECK_THROWS_WITH_AS(plan.execute(data.data(), data.data() + 1, Direction::forward),
                       "the input and the output overlap: they must be the same array, or lie apart", Bad);
}

TEST_CASE("a buffer can be moved, and keeps its contents") {
  std::vector<DeviceBuffer<int>> buffers;
  const int seven = 7;
  buffers.emplace_back(1).upload(&seven);
  buffers.emplace_back(5);
  buffers[1] = std::move(buffers[0]);
  int value = 0;
  buffers[1].download(&value);
  CHECK(value == 7);
  CHECK(buffers[1].size() == 1);
  CHECK(buffers[0].data() == nullptr);
}
