// Chapter 25's fluid, against what is known exactly.

#include "25_gpu_flow/given/fields.hpp"
#include "25_gpu_flow/gpu_flow.hpp"
#include "support.hpp"
#include "support/skip.hpp"

using namespace fftbook;

namespace {

Signal after(const ch25::Fluid& fluid, double time, int steps) {
  for (int step = 0; step < steps; ++step) fluid.step(time / steps);
  return fluid.vorticity();
}

}  // namespace

TEST_CASE("Taylor and Green's vortices decay at their exact rate") {
  for (const int n : is_emulated ? std::vector{16} : std::vector{16, 96, 1024}) {
    CAPTURE(n);
    constexpr double viscosity = 0.05;
    const ch25::Modes modes = ch25::modes_for(n);
    const int k = 2, steps = 2 * n;
    const Signal start = taylor_green(modes, k), end = after({modes, start, viscosity}, 2, steps);
    // Each step multiplies twice by one rounded factor, so those errors add up.
    CHECK(relative_error(end, scaled(start, std::exp(-2 * viscosity * k * k * 2))) <= 4 * steps * 0x1p-24);
  }
}

TEST_CASE("with no viscosity, halving the step cuts the errors as a scheme of order 4 should") {
  const ch25::Modes modes = ch25::modes_for(is_emulated ? 16 : 64);
  const Signal start = eddies(modes, modes.greatest / 2.0, 1);
  const double time = 8.0 / modes.greatest;
  const auto at = [&](int steps) { return after({modes, start, 0}, time, steps); };
  const Signal coarse = at(16), fine = at(32), finest = at(128);
  const auto drift = [&](const Signal& end) { return std::abs(energy(modes, end) / energy(modes, start) - 1); };
  MESSAGE("The energy drifts by ", drift(coarse), ", ", drift(fine), " and ", drift(finest), ".");
  REQUIRE(relative_error(finest, start) > 0.5);
  CHECK(drift(fine) <= drift(coarse) / 16);
  CHECK(drift(finest) <= 1e-6);
  CHECK(std::log2(relative_error(coarse, finest) / relative_error(fine, finest)) == doctest::Approx(4).epsilon(0.1));
}

#ifndef FFTBOOK_EMULATED
TEST_CASE("the last array of a batch of over 2³¹ points is right") {
  for (const Lengths& shape : {Lengths{1295}, {64, 64}, {512, 512}, {1 << 18}}) {
    const std::size_t n = product(shape), batch = (1UL << 31) / n + 2;
    if (skipped_without(free_device_bytes() >= 3 * n * batch * sizeof(float2), "more memory on the card")) break;
    CAPTURE(n);
    const DeviceBuffer<float2> data(n * batch);
    float2* const last = data.data() + n * (batch - 1);
    const Signal input = random_signal(n, n, Precision::float32);
    CUDA_CHECK(cudaMemcpy(last, to_float2(input).data(), n * sizeof(float2), cudaMemcpyHostToDevice));
    ch25::Plan<float2>(shape, static_cast<std::int64_t>(batch)).execute(data.data(), data.data(), Direction::forward);
    CHECK(relative_error(download(last, n), reference_transform(input, {.n = n, .axes = shape})) <=
          gpu_bound_at(n, Precision::float32));
  }
}
#endif
