#include <fmt/format.h>

#include "given/reference.hpp"
#include "given/separate.hpp"
#include "timing/gpu_bench.hpp"
#include "timing/rivals/races.hpp"
#include "timing/rivals/rivals.hpp"

namespace fftbook {
namespace {

using ch23::as_signal;
using ch23::fetch;
using ch23::Frames;

/// Random samples on the device.
struct Samples {
  explicit Samples(std::int64_t its_length) : length(its_length), pairs(2, static_cast<int>(its_length / 4 + 1), 1) {}
  [[nodiscard]] const float* data() const { return reinterpret_cast<const float*>(pairs.in.data()); }

  std::int64_t length;
  DeviceBatch pairs;
};

std::size_t bytes_for(const Bench& bench) { return bench.scope() == Bench::Scope::full ? full_batch_bytes : 1 << 27; }

void race_real(const Bench& bench, Races& races, std::size_t n) {
  const std::size_t batch = batch_filling(std::min(bytes_for(bench), free_device_bytes() / 8), n, sizeof(float)),
                    bins = n / 2 + 1;
  const Samples samples(static_cast<std::int64_t>(n * batch));
  const DeviceBuffer<float2> out(batch * bins);
  ch23::RealFft plan(static_cast<int>(n));
  const auto error = [&] {
    return relative_error(download(out.data() + (batch - 1) * bins, bins),
                          ch23::half_spectra(as_signal(fetch(samples.data() + (batch - 1) * n, n)), n));
  };
  races.run({"r2c", n, batch, Precision::float32, [&] { plan.execute(samples.data(), out.data(), batch); }, error,
             out.data(), out.bytes()},
            {{"cufft", cufft_transform({n}, batch, false, true, samples.data(), out.data())},
             {"vkfft", races.is_thorough() ? vkfft_transform({n}, batch, true, samples.data(), out.data()) : nullptr}});
}

/// What the peers' device code needs to know, beside the constants in its text.
struct Pointers {
  const float *samples, *window;
  float* power;
};
constexpr const char* with_pointers =
    "struct P { const float *samples, *window; float* power; }; const P& p = *static_cast<const P*>(info);";

/// A recording that is cut with a hop of a quarter of a frame, and the arrays that cuFFT needs for it.
struct Framed {
  Framed(const Bench& bench, int its_n, bool is_padded)
      : n(its_n),
        samples(static_cast<std::int64_t>(std::min(bytes_for(bench), free_device_bytes() / 4) / 16)),
        window(ch23::hann(n)),
        spectra(window, n / 4),
        frames(is_padded ? spectra.padded_frames(samples.data(), samples.length)
                         : spectra.whole_frames(samples.data(), samples.length)) {}

  [[nodiscard]] std::function<void()> cut_and_transform() const {
    return [this, transform = cufft_transform(Lengths(1, n), frames.count, false, true, cut.data(), bins.data())] {
      ch23::cut_frames(frames, n, cut.data());
      transform();
    };
  }

  /// cuFFT, with a callback that cuts the frames, and with `to_power` one that stores only the powers.
  [[nodiscard]] std::function<void()> with_callbacks(bool to_power) const {
    const Pointers values{frames.samples, frames.window, power.data()};
    pointers.upload(&values);
    std::vector<Callback> callbacks{
        {Callback::Kind::load_real,
         fmt::format("{} const unsigned j = unsigned(i) % {}, place = unsigned(i) / {} * {} + j + {};"
                     "return place < {}u ? __ldg(p.samples + place) * __ldg(p.window + j) : 0;",
                     with_pointers, n, n, frames.hop, frames.first, frames.length),
         pointers.data()}};
    if (to_power) {
      callbacks.push_back({Callback::Kind::store_complex,
                           fmt::format("{} p.power[i] = value.x * value.x + value.y * value.y;", with_pointers),
                           pointers.data()});
    }
    const auto plan = std::make_shared<std::optional<CufftPlan>>(
        plan_with_callbacks(Lengths(1, n), CUFFT_R2C, static_cast<int>(frames.count), callbacks));
    if (!*plan) return nullptr;
    return [this, plan] { CUFFT_CHECK(cufftExecR2C((*plan)->handle(), cut.data(), bins.data())); };
  }

  /// The solution's method, with cuFFTDx's transform in place of chapter 15's.
  [[nodiscard]] std::function<void()> with_cufftdx() const {
    const std::string body = fmt::format(
        R"(const int start = {first} + 2 * int(fft_id) * {hop} + t;
           for (int e = 0; e < E; ++e) {{
             const unsigned a = start + e * T, b = a + {hop};
             const float w = window[t + e * T];
             values[e] = Value(a < {length}u ? w * samples[a] : 0, b < {length}u ? w * samples[b] : 0);
           }}
           forward();
           __syncthreads();
           for (int e = 0; e < E; ++e) if (e == 0 || e >= E / 2) memory[t + e * T] = {{values[e].x, values[e].y}};
           __syncthreads();
           float* out = power + 2 * fft_id * (N / 2 + 1) + t;
           for (int e = 0; e <= E / 2; ++e) {{
             if (e == E / 2 && t > 0) break;
             const float2 z = {{values[e].x, values[e].y}}, m = memory[unsigned(N - t - e * T) % N];
             out[e * T] = 0.25f * ((z.x + m.x) * (z.x + m.x) + (z.y - m.y) * (z.y - m.y));
             if (2 * fft_id + 1 < {count}) out[e * T + N / 2 + 1] = 0.25f * ((z.x - m.x) * (z.x - m.x) + (z.y + m.y) * (z.y + m.y));
           }})",
        fmt::arg("first", frames.first), fmt::arg("hop", frames.hop), fmt::arg("length", frames.length),
        fmt::arg("count", frames.count));
    return cufftdx_kernel(
        n, frames.pairs(),
        "const float* __restrict__ samples, const float* __restrict__ window, float* __restrict__ power", body,
        {frames.samples, frames.window, power.data()});
  }

  int n;
  Samples samples;
  std::vector<double> window;
  ch23::Spectra spectra;
  Frames frames;
  DeviceBuffer<float> cut{static_cast<std::size_t>(frames.count * n)},
      power{static_cast<std::size_t>(frames.count * spectra.bins())};
  DeviceBuffer<float2> bins{power.size()};
  DeviceBuffer<Pointers> pointers{1};
};

/// The first few frames, which are all that the host has time for.
Frames first_few(Frames frames) {
  frames.count = std::min<std::int64_t>(frames.count, 9);
  return frames;
}

void race_spectrogram(const Bench& bench, Races& races, int n) {
  const Framed job(bench, n, true);
  const auto error = [&] {
    const Signal expected = ch23::powers_on_host(fetch(job.samples.data(), 4 * n), job.window, first_few(job.frames));
    return relative_error(as_signal(fetch(job.power.data(), expected.size())), expected);
  };
  const auto separate = [&, start = job.cut_and_transform()] {
    start();
    ch23::take_powers(job.bins.data(), std::ssize(job.power), job.power.data());
  };
  races.run(
      {"spectrogram", job.window.size(), static_cast<std::size_t>(job.frames.count), Precision::float32,
       [&] { job.spectra.spectrogram(job.frames, job.power.data()); }, error, job.power.data(), job.power.bytes()},
      {{"cufft", separate},
       {"cufft-callbacks", races.is_thorough() ? job.with_callbacks(true) : nullptr},
       {"cufftdx", races.is_thorough() ? job.with_cufftdx() : nullptr}});
}

void race_welch(const Bench& bench, Races& races, int n) {
  const Framed job(bench, n, false);
  const DeviceBuffer<double> density(job.spectra.bins());
  const auto error = [&] {
    const Frames few = first_few(job.frames);
    job.spectra.welch(few, 1, density.data());
    const Signal sums = ch23::one_sided_sum(ch23::powers_on_host(fetch(job.samples.data(), 4 * n), job.window, few), n);
    return relative_error(as_signal(fetch(density.data(), density.size())),
                          scaled(sums, job.spectra.density_scale(few, 1)));
  };
  const auto then_sum = [&](const std::function<void()>& start) -> std::function<void()> {
    if (!start) return nullptr;
    return [&, start] {
      start();
      ch23::sum_powers(job.bins.data(), job.frames.count, n, job.spectra.density_scale(job.frames, 1), density.data());
    };
  };
  races.run({"welch", job.window.size(), static_cast<std::size_t>(job.frames.count), Precision::float32,
             [&] { job.spectra.welch(job.frames, 1, density.data()); }, error, density.data(), density.bytes(), true},
            {{"cufft", then_sum(job.cut_and_transform())},
             {"cufft-callbacks", then_sum(races.is_thorough() ? job.with_callbacks(false) : nullptr)}});
}

WorkloadRun real_workload(const std::shared_ptr<ch23::RealFft>& plan, int n, int batch) {
  const auto samples = std::make_shared<Samples>(std::int64_t{n} * batch);
  const auto out = std::make_shared<DeviceBuffer<float2>>(static_cast<std::size_t>(n / 2 + 1) * batch);
  const auto call = [=] { plan->execute(samples->data(), out->data(), batch); };
  return {call, [=] {
            return relative_error(download(out->data(), n / 2 + 1),
                                  ch23::half_spectra(as_signal(fetch(samples->data(), n)), n)) <
                   tolerance(Precision::float32);
          }};
}

/// `batch` frames, a quarter of a frame apart.
WorkloadRun framed_workload(int n, int batch, bool is_welch) {
  const auto samples = std::make_shared<Samples>(std::int64_t{batch + 3} * (n / 4));
  const auto spectra = std::make_shared<ch23::Spectra>(ch23::hann(n), n / 4);
  const auto out = std::make_shared<DeviceBuffer<double>>(static_cast<std::size_t>(spectra->bins()) *
                                                          (is_welch ? 1 : batch / 2 + 1));
  return [=] {
    const Frames frames = spectra->whole_frames(samples->data(), samples->length);
    is_welch ? spectra->welch(frames, 1, out->data())
             : spectra->spectrogram(frames, reinterpret_cast<float*>(out->data()));
  };
}

}  // namespace

void benchmark(const Bench& bench) {
  start_device();
  if (is_emulated)
    return send_counts(bench, real_workload(std::make_shared<ch23::RealFft>(2048), 2048, 2),
                       "2 transforms of 2048 reals");
  Races races(bench);
  for (const std::size_t n : bench.lengths(powers_of_two(64, 1 << 22))) {
    if (ch23::RealFft::can_do(n)) race_real(bench, races, n);
  }
  races.summarise("Real input");
  for (const std::size_t n : powers_of_two(256, 4096)) race_spectrogram(bench, races, static_cast<int>(n));
  races.summarise("Spectrogram");
  for (const std::size_t n : powers_of_two(256, 4096)) race_welch(bench, races, static_cast<int>(n));
  races.summarise("Welch's estimate");
}

std::vector<Workload> workloads() {
  const auto real = [](int n, int batch) {
    return WorkloadRun(real_workload(std::make_shared<ch23::RealFft>(n), n, batch).call);
  };
  const auto in_passes = [](int n, int batch) {
    return WorkloadRun(
        real_workload(std::make_shared<ch23::RealFft>(ch23::TwoPasses{{1, 32, 8}, {32, 64, 16}}), n, batch).call);
  };
  return {{.name = "spectrogram",
           .usual = {256, 1024, 4096},
           .rule = power_of_two_up_to(4096, 64),
           .points = full_batch_points,
           .bytes_per_point = 3,
           .prepare = [](int n, int batch) { return framed_workload(n, batch, false); }},
          {.name = "r2c",
           .usual = {2048},
           .rule = power_of_two_up_to(1 << 22, 4),
           .points = full_batch_points,
           .bytes_per_point = 8,
           .prepare = real},
          {.name = "welch",
           .audience = Audience::counts,
           .usual = {256},
           .points = 1 << 14,
           .bytes_per_point = 1,
           .prepare = [](int n, int batch) { return framed_workload(n, batch, true); }},
          {.name = "r2c in two passes",
           .audience = Audience::counts,
           .usual = {4096},
           .bytes_per_point = 8,
           .prepare = in_passes}};
}

}  // namespace fftbook
