#include <fmt/ranges.h>

#include <algorithm>

#include "23_gpu_spectrogram/given/reference.hpp"
#include "validate/cuda/calls.hpp"
#include "validate/cuda/huge_batch.hpp"
#include "validate/cuda/method.hpp"
#include "validate/step_test.hpp"

using namespace fftbook;
using ch23::as_signal;
using ch23::Frames;
using ch23::RealFft;

namespace {

Floats samples_of(std::size_t count) {
  Floats samples;
  for (const Complex value : count <= 16 ? counting_signal(count, false) : trial().random(count, Precision::float32))
    samples.push_back(static_cast<float>(value.real()));
  return samples;
}

/// The unpacking, or a mistaken form of it.
struct Unpacking {
  bool conjugates = true;
  Complex odd_factor{0, -1};
  Direction direction = Direction::forward;
  bool has_twiddle = true;

  [[nodiscard]] Signal of(const Signal& z) const {
    Signal bins;
    for (std::size_t k = 0; k < z.size(); ++k) {
      const Complex mirror = z[(z.size() - k) % z.size()], other = conjugates ? std::conj(mirror) : mirror;
      const Complex w = has_twiddle ? reference_twiddle(k, 2 * z.size(), direction) : 1;
      bins.push_back(0.5 * (z[k] + other + w * odd_factor * (z[k] - other)));
    }
    return bins;
  }
};

bool unpacks(int m) {
  const Signal z = trial().random(m, Precision::float32), expected = Unpacking{}.of(z);
  return matches(
      {.name = "unpack",
       .where = fmt::format("M = {}", m),
       .run =
           [&] { return call_on_device(z, m, [&](const float2* in, float2* out) { ch23::run_unpack(in, out, m); }); },
       .expected = expected,
       .precision = Precision::float32,
       .input = z,
       .lookalikes = {
           {Unpacking{.conjugates = false}.of(z),
            {{"missing-conjugate", "The mirror bin is used without its conjugate."}}},
           {scaled(expected, 2),
            {{"wrong-scale", "Every bin is twice too great. A sum and a difference each need a half."}}},
           {Unpacking{.odd_factor = {0, 1}}.of(z),
            {{"wrong-sign", "The odd samples' part has the wrong sign. To divide by i is to multiply by −i."}}},
           {Unpacking{.odd_factor = 1}.of(z),
            {{"complex-product", "The difference is i times the odd samples' bin, and has not been divided by i."}}},
           {Unpacking{.direction = Direction::inverse}.of(z),
            {{"wrong-sign", "The twiddle has been conjugated. `w` already turns the forward way."}}},
           {Unpacking{.has_twiddle = false}.of(z),
            {{"wrong-stage", "The odd samples' bin is not multiplied by `w`."}}}}});
}

bool publishes(int n, bool is_half) {
  const Signal input = counting_signal(n, true);
  const std::size_t count = is_half ? n / 2 : n;
  const auto call = [&](const float2* in, float2* out) { ch23::run_publish(in, out, n, is_half); };
  return matches(
      {.name = "publish",
       .where = fmt::format("N = {} and From = {}, with shared memory read backwards", n, is_half ? "E/2" : "0"),
       .run = [&] { return call_on_device(input, count, call); },
       .expected = Signal(input.rbegin(), input.rbegin() + count),
       .precision = Precision::float32,
       .input = input});
}

bool transforms(RealFft plan, std::size_t n, std::size_t batch, const std::string& how = "") {
  const Floats samples = samples_of(n * batch);
  const Signal expected = ch23::half_spectra(as_signal(samples), n);
  const std::size_t bins = n / 2 + 1;
  const auto call = [&](const float2* in, float2* out) {
    plan.execute(reinterpret_cast<const float*>(in), out, batch);
  };
  const auto explain = [&](const Signal& yours) -> std::optional<Diagnosis> {
    Signal mended = yours;
    for (std::size_t i = bins - 1; i < mended.size(); i += bins) mended[i] = expected[i];
    if (relative_error(mended, expected) < tolerance(Precision::float32))
      return Diagnosis{"one-sided-amplitude",
                       "Only bin M is wrong. No thread holds it, and it comes from Z[0], with w = −1."};
    const std::span first(yours.data(), bins - 1);
    if (batch > 1 && relative_error(first, std::span(expected).first(bins - 1)) < tolerance(Precision::float32))
      return Diagnosis{
          "layout",
          "The first transform is right, and a later one is not. Each has M points in `in`, and M + 1 in `out`."};
    return std::nullopt;
  };
  return matches({.name = "RealFft::execute",
                  .where = fmt::format("N = {}{} (batch of {})", n, how, batch),
                  .run = [&] { return call_on_device(paired(samples), expected.size(), call); },
                  .expected = expected,
                  .precision = Precision::float32,
                  .input = as_signal(samples),
                  .batch = batch,
                  .explain = explain});
}

bool transforms_in_passes(int columns, int radix, int width, std::size_t batch) {
  return transforms(RealFft({{1, columns, std::min(4, radix)}, {columns, radix, width}}), 2 * columns * radix, batch,
                    fmt::format(", in {} rows of {} columns, with tiles {} wide", radix, columns, width));
}

bool pairs_columns(int width, int columns) {
  const std::string where = fmt::format("{} columns, in tiles of {}", columns, width);
  const Signal found = trial().attempt("column_in", where, [&] {
    return call_on_device({0}, columns,
                          [&](const float2* /*in*/, float2* out) { ch23::run_column_in(out, width, columns); });
  });
  std::vector<long> order;
  for (const Complex value : found) order.push_back(std::lround(value.real()));
  const std::string shown = columns <= 16 ? fmt::format(" The tiles have the columns {}.", fmt::join(order, " ")) : "";
  for (int b = 0; b < columns; ++b) {
    const auto count = std::ranges::count(order, b);
    if (!holds(count == 1, "layout", fmt::format("Column {} is in {} places, and must be in one.{}", b, count, shown)))
      return false;
  }
  int neighbours = 0;
  for (int i = 0; i < columns; ++i) {
    const long b = order[i], opposite = order[i - i % width + width - 1 - i % width];
    const long partner = 2 * b % columns == 0 ? columns / 2 - b : columns - b;
    if (!holds(opposite == partner, "layout",
               fmt::format("Column {} is opposite {}, and must be opposite {}.{}", b, opposite, partner, shown)))
      return false;
    if (i % width > 0 && std::abs(b - order[i - 1]) == 1) ++neighbours;
  }
  return holds(
      neighbours >= columns / width * (width - 2) - 2, "wrong-method",
      "Each half of a tile must be neighbouring columns in order, so that its loads and stores are coalesced." + shown);
}

/// A recording and a window, on the host and on the device.
struct Setting {
  Setting(std::size_t n, std::size_t hop, std::size_t length)
      : samples(samples_of(length)),
        window(weights(n)),
        spectra(window, hop),
        where(fmt::format("N = {}, hop = {} and length = {}", n, hop, length)) {}

  /// With no symmetry to hide a mistake.
  static std::vector<double> weights(std::size_t n) {
    std::vector<double> window(n);
    for (std::size_t i = 0; i < n; ++i) window[i] = 1 + static_cast<double>(i % 3) + 8.0 * i / n;
    return window;
  }

  Frames frames(const float* on_device, bool is_padded) const {
    return is_padded ? spectra.padded_frames(on_device, std::ssize(samples))
                     : spectra.whole_frames(on_device, std::ssize(samples));
  }

  Floats samples;
  std::vector<double> window;
  ch23::Spectra spectra;
  std::string where;
};

bool loads(std::size_t n, std::size_t hop, std::size_t length, bool is_padded, int dropped = 0) {
  const Setting setting(n, hop, length);
  const Frames frames = setting.frames(nullptr, is_padded);
  // Frames are dropped so that the samples alone do not show where the frames end.
  const std::int64_t count = frames.count - dropped, pairs = (count + 1) / 2 + 1;
  const auto model = [&](const std::vector<double>& window, std::int64_t its_count, int first) {
    Signal cut = ch23::cut_on_host(setting.samples, window, {.hop = frames.hop, .first = first, .count = its_count}),
           both;
    cut.resize(2 * pairs * n);
    for (std::size_t i = 0; i < pairs * n; ++i)
      both.emplace_back(cut[i / n * n + i].real(), cut[i / n * n + n + i].real());
    return both;
  };
  const auto call = [&](const float* in, float* out) {
    Frames on_device = setting.frames(in, is_padded);
    on_device.count = count;
    ch23::run_load_frames(on_device, reinterpret_cast<float2*>(out), static_cast<int>(n), static_cast<int>(pairs));
  };
  return matches(
      {.name = "load_frames",
       .where = fmt::format("{}, with first = {} and count = {}", setting.where, frames.first, count),
       .run = [&] { return paired(call_on_floats(setting.samples, 2 * pairs * n, call)); },
       .expected = model(setting.window, count, frames.first),
       .precision = Precision::float32,
       .lookalikes =
           {{model(std::vector<double>(n, 1), count, frames.first), {{"wrong-window", "The window is left out."}}},
            {model(setting.window, 2 * pairs, frames.first),
             {{"frame-edges", "A frame from `count` on has samples in it. It must be all zeros, wherever it lies."}}},
            {model(setting.window, count, 0), {{"frame-edges", "Frame 0 starts at sample 0, and not at `first`."}}}},
       .label = [n](std::size_t i) { return fmt::format("pair {}, element {}", i / n, i % n); }});
}

bool draws(std::size_t n, std::size_t hop, std::size_t length) {
  const Setting setting(n, hop, length);
  const Signal expected = ch23::powers_on_host(setting.samples, setting.window, setting.frames(nullptr, true));
  const std::size_t bins = n / 2 + 1;
  const auto call = [&](const float* in, float* out) { setting.spectra.spectrogram(setting.frames(in, true), out); };
  Signal magnitudes = expected;
  for (Complex& value : magnitudes) value = std::sqrt(value);
  const auto scale = [&](double factor) {
    return Lookalike{
        scaled(expected, factor),
        {{"wrong-scale",
          fmt::format("Every power is {} times too great. A bin is half a sum, and is then squared.", factor)}}};
  };
  return matches(
      {.name = "Spectra::spectrogram",
       .where = setting.where,
       .run = [&] { return as_signal(call_on_floats(setting.samples, expected.size(), call)); },
       .expected = expected,
       .quantity = Quantity::reals,
       .precision = Precision::float32,
       .lookalikes = {scale(2),
                      scale(4),
                      {magnitudes, {{"wrong-magnitude", "These are the magnitudes, and not their squares."}}}},
       .label = [bins](std::size_t i) { return fmt::format("frame {}, bin {}", i / bins, i % bins); }});
}

bool estimates(std::size_t n, std::size_t hop, std::size_t length) {
  constexpr double rate = 3;
  const Setting setting(n, hop, length);
  const Frames frames = setting.frames(nullptr, false);
  const Signal sums = ch23::one_sided_sum(ch23::powers_on_host(setting.samples, setting.window, frames), n);
  const Signal expected = scaled(sums, setting.spectra.density_scale(frames, rate));
  const auto run = [&] {
    const DeviceBuffer<double> density(expected.size());
    call_on_floats(setting.samples, 1, [&](const float* in, float* /*out*/) {
      setting.spectra.welch(setting.frames(in, false), rate, density.data());
    });
    return as_signal(ch23::fetch(density.data(), density.size()));
  };
  const auto with_ends = [&](double inner, double ends) {
    Signal changed = scaled(expected, inner);
    changed.front() = ends * expected.front(), changed.back() = ends * expected.back();
    return changed;
  };
  return matches(
      {.name = "Spectra::welch",
       .where = setting.where,
       .run = run,
       .expected = expected,
       .quantity = Quantity::reals,
       .precision = Precision::float32,
       .lookalikes = {
           {sums, {{"wrong-scale", "The sums are not multiplied by `scale`."}}},
           {scaled(expected, 2),
            {{"wrong-scale", "Every bin is twice too great. Bins k and N − k together are the doubling."}}},
           {with_ends(1, 2), {{"one-sided-amplitude", "Bins 0 and N/2 are doubled. They are their own mirrors."}}},
           {with_ends(0.5, 1), {{"one-sided-amplitude", "The inner bins are not doubled for their mirrors."}}}}});
}

}  // namespace

STEP_TEST("unpack", "each bin from its two") {
  for (const int m : {4, 16}) REQUIRE(unpacks(m));
}

STEP_TEST("publish", "all the values, and the upper half") {
  for (const int n : {8, 256}) REQUIRE((publishes(n, false) && publishes(n, true)));
}

STEP_TEST("real", "alone, and in batches that do not fill their last block") {
  for (const std::size_t batch : {1, 2, 67}) {
    for (const int n : {8, 4, 64}) REQUIRE(transforms(RealFft(n), n, batch));
  }
  for (int n = 128; n <= (is_emulated ? 8192 : 1 << 15); n *= is_emulated ? 8 : 2) {
    if (ch15::fits<float2>(n / 2)) REQUIRE(transforms(RealFft(n), n, 2));
  }
}

STEP_TEST("mirror", "every column once, and opposite its partner") {
  for (const auto& [width, columns] : {std::pair{4, 8}, {2, 8}, {8, 8}, {8, 32}, {64, 256}})
    REQUIRE(pairs_columns(width, columns));
}

STEP_TEST("long", "one tile, several tiles, and a batch") {
  REQUIRE(transforms_in_passes(4, 8, 4, 1));
  REQUIRE(transforms_in_passes(8, 8, 4, 1));
  REQUIRE(transforms_in_passes(32, 8, 2, 3));
  REQUIRE(transforms_in_passes(32, 64, 8, 2));
  REQUIRE(transforms_in_passes(8, 256, 4, 1));
  for (int n = 1 << 16; n <= 1 << 20 && !is_emulated; n *= 4) REQUIRE(transforms(RealFft(n), n, 2));
}

STEP_TEST("frames", "inside the recording, beyond the last frame, and over both ends") {
  REQUIRE(loads(8, 2, 16, false, 1));
  REQUIRE(loads(8, 2, 14, false, 1));
  REQUIRE(loads(8, 2, 24, false, 4));
  for (const std::size_t hop : {2, 3, 8, 1}) REQUIRE(loads(8, hop, 13, true));
  for (const std::size_t length : {1, 200, 201}) REQUIRE(loads(64, 17, length, true));
}

STEP_TEST("frames", "that start beyond sample 2³²") {
  const Setting setting(8, 8, 8);
  const auto call = [&](const float* in, float* out) {
    Frames frames = setting.frames(in, false);
    frames.hop = 1 << 30;
    frames.count = 6;
    ch23::run_load_frames(frames, reinterpret_cast<float2*>(out), 8, 3);
  };
  Signal expected = ch23::cut_on_host(setting.samples, setting.window, setting.frames(nullptr, false));
  expected.resize(24);
  REQUIRE(
      matches({.name = "load_frames",
               .where = "N = 8, hop = 2³⁰ and length = 8, with count = 6",
               .run = [&] { return paired(call_on_floats(setting.samples, 48, call)); },
               .expected = expected,
               .precision = Precision::float32,
               .cause = Diagnosis{"index-overflow", "Smaller cases pass, so a sample's index is held in 32 bits."}}));
}

STEP_TEST("spectrogram", "an even and an odd number of frames, at any hop") {
  for (const std::size_t length : {16, 8, 1}) REQUIRE(draws(8, 8, length));
  for (const std::size_t hop : {2, 3, 1}) REQUIRE(draws(8, hop, 150));
  for (int n = 64; n <= 4096; n *= is_emulated ? 4 : 2) REQUIRE(draws(n, n / 2 - 1, n + 7));
}

STEP_TEST("welch", "one frame, a pair, and more pairs than the grid has FFTs") {
  for (const std::size_t length : {8, 12, 16}) REQUIRE(estimates(8, 4, length));
  REQUIRE(estimates(8, 3, 4000));
  for (int n = 64; n <= 4096; n *= is_emulated ? 8 : 2) REQUIRE(estimates(n, n / 4 + 1, (n <= 512 ? 20 : 4) * n));
}

#ifdef FFTBOOK_EMULATED

STEP_TEST("real", "in one coalesced trip through global memory") {
  constexpr int n = 2048, batch = 4;
  RealFft plan(n);
  const Floats samples = samples_of(n * batch);
  const auto call = [&](const float2* in, float2* out) {
    plan.execute(reinterpret_cast<const float*>(in), out, batch);
  };
  const Work work =
      observe_work("RealFft::execute", "N = 2048", [&] { call_on_device(paired(samples), batch * (n / 2 + 1), call); });
  REQUIRE(holds(work.global_bytes() <= 3 * n * batch * sizeof(float), "wrong-method",
                "Each sample must be loaded once and each bin stored once. Take the mirror bins from shared memory."));
  REQUIRE(holds(work.sectors_per_request() < 12, "wrong-method", "Neighbouring threads must store neighbouring bins."));
}

STEP_TEST("real", "both ends of batches of over 2³² bins") {
  constexpr std::size_t m = 32;
  RealFft plan(2 * m);
  // The two arrays are as long as the bins, so the input's last elements go unused, and the last transforms are of
  // zeros.
  const auto right = [](const Signal& points, bool is_start) {
    Signal samples;
    for (const Complex point : std::span(points).first(points.size() / (m + 1) * m))
      samples.insert(samples.end(), {point.real(), point.imag()});
    return scaled(ch23::half_spectra(samples, 2 * m), is_start ? 1 : 0);
  };
  REQUIRE(reaches_both_ends(
      {{.name = "RealFft::execute",
        .n = m + 1,
        .call = [&](const float2* in, float2* out,
                    std::int64_t batch) { plan.execute(reinterpret_cast<const float*>(in), out, batch); },
        .right = right,
        .where = [](std::int64_t batch) { return fmt::format("N = {} (batch of {})", 2 * m, batch); },
        .overflows = overflows_of_elements_and()}}));
}

STEP_TEST("welch", "with a few atomics for each thread, however many frames it does") {
  const Setting setting(64, 16, 64 + 16 * 127);
  const DeviceBuffer<double> density(33);
  const Work work = observe_work("Spectra::welch", setting.where, [&] {
    call_on_floats(setting.samples, 1, [&](const float* in, float* /*out*/) {
      setting.spectra.welch(setting.frames(in, false), 1, density.data());
    });
  });
  REQUIRE(
      holds(work.atomics <= work.threads * 2 * ch23::points_for_frame(64), "wrong-method",
            "There is an atomic for each pair of frames. Sum the powers in registers, and add them once at the end."));
}

#endif
