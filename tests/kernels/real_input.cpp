// Chapter 23's kernels at every length that they take.

#include "23_gpu_spectrogram/given/reference.hpp"
#include "support.hpp"

using namespace fftbook;

namespace {

std::vector<float> random_floats(std::size_t count, std::size_t seed) {
  const std::vector<double> samples = random_samples(count, seed);
  return {samples.begin(), samples.end()};
}

void check_real(std::size_t n) {
  CAPTURE(n);
  const std::size_t batch = pooled_batch(n);
  const std::vector<float> samples = random_floats(n * batch, n);
  const DeviceBuffer<float> in(samples.size());
  const DeviceBuffer<float2> out(batch * (n / 2 + 1));
  in.upload(samples.data());
  ch23::RealFft(static_cast<int>(n)).execute(in.data(), out.data(), static_cast<std::int64_t>(batch));
  CHECK(relative_error(download(out.data(), out.size()), ch23::half_spectra(ch23::as_signal(samples), n)) <=
        gpu_bound_at(n, Precision::float32));
}

}  // namespace

TEST_CASE("real transforms are accurate at every power of two") {
  for (const std::size_t n : powers_of_two(4, is_emulated ? 1 << 16 : ch23::RealFft::longest)) check_real(n);
}

TEST_CASE("spectrograms and Welch's estimate are accurate for every frame, with an odd hop") {
  for (const std::size_t n : ch23::FrameLengths::values) {
    CAPTURE(n);
    const std::vector<float> samples = random_floats(3 * n + 5, n);
    const std::vector<double> window = ch23::hann(n);
    const ch23::Spectra spectra(window, n / 2 - 1);
    const DeviceBuffer<float> in(samples.size());
    in.upload(samples.data());
    // A square has twice the relative error of its root.
    const double bound = 2 * gpu_bound_at(n, Precision::float32);

    const ch23::Frames padded = spectra.padded_frames(in.data(), std::ssize(in));
    const DeviceBuffer<float> power(padded.count * spectra.bins());
    spectra.spectrogram(padded, power.data());
    CHECK(relative_error(ch23::as_signal(ch23::fetch(power.data(), power.size())),
                         ch23::powers_on_host(samples, window, padded)) <= bound);

    const ch23::Frames whole = spectra.whole_frames(in.data(), std::ssize(in));
    const DeviceBuffer<double> density(spectra.bins());
    spectra.welch(whole, 8, density.data());
    CHECK(relative_error(ch23::as_signal(ch23::fetch(density.data(), density.size())),
                         scaled(ch23::one_sided_sum(ch23::powers_on_host(samples, window, whole), n),
                                spectra.density_scale(whole, 8))) <= bound);
  }
}

TEST_SUITE("t4") {
  TEST_CASE("with 64 KB of shared memory, a real transform takes two passes sooner") {
    for (const std::size_t n : powers_of_two(1 << 13, 1 << 16)) check_real(n);
  }
}
