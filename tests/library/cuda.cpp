// The library's plan for the GPU, on a card or in the emulator. Its kernels have their own chapters' tests.

#include "fftbook/fft_cuda.hpp"
#include "gpu/device.hpp"
#include "plans/bounds.hpp"
#include "reference/transfer.hpp"

using namespace fftbook;

namespace {

template <typename Real>
std::vector<Real> reals_of(const Signal& signal) {
  std::vector<Real> reals;
  for (const Complex value : signal) reals.push_back(static_cast<Real>(value.real()));
  return reals;
}

/// A stream that does not wait for the default one.
struct Stream {
  Stream() { CUDA_CHECK(cudaStreamCreateWithFlags(&handle, cudaStreamNonBlocking)); }
  ~Stream() { cudaStreamDestroy(handle); }
  cudaStream_t handle = nullptr;
};

template <typename Point>
void check_shape(const Lengths& shape, Effort effort = Effort::estimate) {
  constexpr Precision precision = BatchOf<Point>::precision;
  const std::size_t n = product(shape), batch = is_emulated ? (255 + n) / n : pooled_batch(n);
  cuda::Plan<Point> made(shape, {.batch = batch, .effort = effort});
  cuda::Plan<Point> plan = std::move(made);
  const Signal input = random_signal(plan.size(), n, precision);
  const DeviceBuffer<Point> in(plan.size()), out(plan.size());
  in.upload(to_points<Point>(input).data());
  const Stream stream;
  plan.execute(in, out, Direction::forward, stream.handle);
  plan.execute(in.data(), in.data(), Direction::inverse, stream.handle);

  INFO(plan.method());
  const double bound = 4 * accuracy_unit(precision, n);
  CHECK(relative_error(download(out.data(), out.size()),
                       reference_transform(input, {n, batch, Direction::forward, shape})) <= bound);
  CHECK(relative_error(download(in.data(), in.size()),
                       reference_transform(input, {n, batch, Direction::inverse, shape})) <= bound);
}

template <typename Real>
void check_real_shape(const Lengths& shape, std::size_t batch = 3) {
  using Point = typename cuda::RealPlan<Real>::Point;
  const std::size_t n = product(shape), last = shape.back();
  cuda::RealPlan<Real> plan(shape, {.batch = batch});
  const std::vector<Real> samples = reals_of<Real>(random_signal(plan.size(), n));
  const Signal input(samples.begin(), samples.end()),
      whole = reference_transform(input, {n, batch, Direction::forward, shape});
  Signal expected;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    if (i % last <= last / 2) expected.push_back(whole[i]);
  }
  const DeviceBuffer<Real> in(plan.size()), back(plan.size());
  const DeviceBuffer<Point> bins(plan.bins());
  in.upload(samples.data());
  const Stream stream;
  plan.forward(in, bins, stream.handle);
  INFO(plan.method());
  const double bound = 4 * accuracy_unit(precision_of<Real>, n);
  CHECK(relative_error(download(bins.data(), bins.size()), expected) <= bound);

  expected[0] += Complex(0, 0.5);  // No real samples could cause that.
  const std::vector<Point> given = to_points<Point>(expected);
  bins.upload(given.data());
  plan.inverse(bins, back, stream.handle);
  CHECK(download(bins.data(), bins.size()) == to_signal(given));
  std::vector<Real> result(back.size());
  back.download(result.data());
  CHECK(relative_error(Signal(result.begin(), result.end()), input) <= bound);
}

/// The device memory that `work` leaves in use.
template <typename Work>
double bytes_held_by(const Work& work) {
  const std::size_t before = free_device_bytes();
  [[maybe_unused]] const auto kept = work();
  return static_cast<double>(before) - static_cast<double>(free_device_bytes());
}

}  // namespace

// The emulator has kernels for the lengths 4 and 6 along any axis. So there 24 and 96 are long axes, and 11 is a long
// prime.
TEST_CASE("each kind of shape meets the bound, out of place and in place") {
  for (const std::size_t n : {1, 2, 7, 11, 96, 1009, 1024, 1 << 15}) check_shape<float2>({n});
  for (const std::size_t n : {1, 11, 64, 78, 1 << 14}) check_shape<double2>({n});
  for (const Lengths& shape : {Lengths{6, 8}, {4, 1, 6}, {11, 6}, {24, 96}, {24, 24, 24}}) {
    check_shape<float2>(shape);
    check_shape<double2>(shape);
  }
  check_shape<float2>({6}, Effort::measure);
  if (is_emulated) return;
  for (const Lengths& shape : {Lengths{2809},
                               {4093},
                               {5000},
                               {44100},
                               {2 * 3 * 2003},
                               {1'000'003},
                               {1 << 22},
                               {480, 640},
                               {37, 101, 53},
                               {10007, 6},
                               {3, 20011},
                               {30000, 2}}) {
    check_shape<float2>(shape);
    check_shape<double2>(shape);
  }
  check_shape<float2>({1295}, Effort::measure);
  check_shape<double2>({1 << 20}, Effort::measure);
}

TEST_CASE("real samples of each kind of shape meet the bound, there and back") {
  for (const Lengths& shape :
       {Lengths{1}, {2}, {4}, {7}, {11}, {12}, {48}, {256}, {6, 8}, {4, 11}, {24, 6, 12}, {6, 1}}) {
    check_real_shape<float>(shape);
    check_real_shape<double>(shape);
  }
  if (is_emulated) return;
  for (const Lengths& shape :
       {Lengths{1001}, {44100}, {3 * 3 * 5 * 5 * 7 * 7 * 11}, {100'003}, {1 << 17}, {480, 640}, {5000, 35}}) {
    check_real_shape<float>(shape);
    check_real_shape<double>(shape, 1);
  }
}

TEST_CASE("a plan holds at most as much as its data, or 12 times one transform where a long prime needs that") {
  // A card hands out its memory in pieces of 2 MB, and a kernel's code takes some too.
  const double slack = is_emulated ? 2048 : 12 << 20;
  const std::vector<Lengths> shapes =
      is_emulated ? std::vector<Lengths>{{24, 96}, {1013}, {864}}
                  : std::vector<Lengths>{{1 << 26}, {14348907}, {8192, 8192}, {10'000'019}, {5000, 4095}};
  for (Lengths shape : shapes) {
    const DeviceBatch data(static_cast<int>(product(shape)) + 1, 2, 1);
    // A real plan's data is its samples and its bins, which together take as much as complex samples do.
    const auto most = [&] {
      return (is_smooth(product(shape)) ? 1 : 12) * static_cast<double>(product(shape) * sizeof(float2)) + slack;
    };
    INFO("N = ", product(shape));
    CHECK(bytes_held_by([&] {
            cuda::Plan<float2> plan(shape);
            plan.execute(data.in.data(), data.in.data(), Direction::forward);
            return plan;
          }) <= most());
    // An even real length is done as a complex one of half that, which must be one that the emulator has kernels for.
    if (is_emulated && shape.back() % 2 == 0) shape.back() *= 2;
    CHECK(bytes_held_by([&] {
            cuda::RealPlan<float> plan(shape);
            plan.forward(reinterpret_cast<float*>(data.in.data()), data.out.data());
            plan.inverse(data.out.data(), reinterpret_cast<float*>(data.in.data()));
            return plan;
          }) <= most());
  }
}

TEST_CASE("a plan that is too large for the card says so") {
  CHECK_THROWS_WITH_AS(cuda::RealPlan<double>({6, 4}, {.batch = 1UL << 33}),
                       doctest::Contains("the GPU is out of memory"), Error);
  check_shape<float2>({6});
}

TEST_CASE("a bad shape, size, pointer or overlap is named") {
  using Bad = std::invalid_argument;
  CHECK_THROWS_WITH_AS(cuda::Plan<float2>({0}), "the shape 0 has a length below 1", Bad);
  CHECK_THROWS_AS(cuda::Plan<float2>({1UL << 31}), Bad);
  CHECK_THROWS_AS(cuda::RealPlan<double>({4, (1UL << 29) + 1}), Bad);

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

  cuda::RealPlan<float> real({4});
  auto* const reals = reinterpret_cast<float*>(data.data());
  CHECK_THROWS_WITH_AS(real.forward(reals + 1, data.data() + 4), "the array of samples is not aligned to 8 bytes", Bad);
  CHECK_THROWS_WITH_AS(real.inverse(data.data() + 1, reals), "the input and the output overlap: they must lie apart",
                       Bad);
  CHECK_THROWS_WITH_AS(real.forward(DeviceBuffer<float>(4), data), "the size of the bins is 9, and the plan is for 3",
                       Bad);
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
