#include <numbers>

#include "15_gpu_registers/given/call_fft.hpp"
#include "validate/cuda/calls.hpp"
#include "validate/cuda/huge_batch.hpp"
#include "validate/cuda/method.hpp"
#include "validate/step_test.hpp"

using namespace fftbook;
using ch15::call_fft;
using ch15::Pass;

namespace {

Signal input_of(std::size_t n) { return n <= 8 ? counting_signal(n, true) : trial().random(n, Precision::float32); }

Signal turned(Signal legs, double turns) {
  for (std::size_t j = 0; j < legs.size(); ++j)
    legs[j] *= std::polar(1.0, -2 * std::numbers::pi * turns * static_cast<double>(j));
  return legs;
}

Case twiddle_case(int radix, float turns) {
  const Signal input = input_of(radix);
  const auto call = [=](const float2* in, float2* out) { ch15::twiddle_legs(in, out, radix, turns); };
  return {.name = "twiddle",
          .where = fmt::format("Radix = {} and turns = {}", radix, turns),
          .run = [=] { return call_on_device(input, radix, call); },
          .expected = turned(input, turns),
          .precision = Precision::float32,
          .input = input,
          .lookalikes = {turned_backwards(turned(input, -turns), "root(turns) already has the minus sign"),
                         {turned(input, 2 * std::numbers::pi * turns),
                          {{"angle-unit", "The angles are 2π times too large. root() takes turns."}}}},
          .richer = [] { return twiddle_case(10, 0.07F); }};
}

bool twiddles(int radix, float turns) { return matches(twiddle_case(radix, turns)); }

/// Ways to get one pass's butterflies wrong.
enum class Slip { none, no_twiddles, k_from_thread, period_l, neighbouring_legs };

Signal after_butterflies(Signal values, Pass pass, Slip slip) {
  const int stride = pass.n / pass.points;
  for (int b = 0; b < pass.n / pass.radix; ++b) {
    const auto place = [&](int j) {
      return slip == Slip::neighbouring_legs ? b % stride + (b / stride * pass.radix + j) * stride
                                             : b + j * pass.n / pass.radix;
    };
    Signal legs;
    for (int j = 0; j < pass.radix; ++j) legs.push_back(values[place(j)]);
    const double k = slip == Slip::no_twiddles ? 0 : (slip == Slip::k_from_thread ? b % stride : b) % pass.l;
    legs = reference_transform(turned(legs, k / (slip == Slip::period_l ? pass.l : pass.l * pass.radix)));
    for (int q = 0; q < pass.radix; ++q) values[place(q)] = legs[q];
  }
  return values;
}

/// With `is_mixed_up`, output q of a thread's butterfly m is taken from values[m·Radix + q].
Signal after_exchange(const Signal& values, Pass pass, bool is_mixed_up = false) {
  const int stride = pass.n / pass.points;
  Signal result(values.size());
  for (int b = 0; b < pass.n / pass.radix; ++b) {
    for (int q = 0, k = b % pass.l; q < pass.radix; ++q) {
      const int from = is_mixed_up ? b % stride + (b / stride * pass.radix + q) * stride : b + q * pass.n / pass.radix;
      result[(b - k) * pass.radix + k + q * pass.l] = values[from];
    }
  }
  return result;
}

Case pass_case(const std::string& name, Pass pass, void (*function)(const float2*, float2*, Pass)) {
  const Signal input = input_of(pass.n);
  const int stride = pass.n / pass.points;
  return {.name = name,
          .where = fmt::format("N = {}, E = {}, Radix = {} and L = {}", pass.n, pass.points, pass.radix, pass.l),
          .run =
              [=] {
                return call_on_device(input, pass.n, [&](const float2* in, float2* out) { function(in, out, pass); });
              },
          .precision = Precision::float32,
          .input = input,
          .label = [stride](std::size_t i) { return fmt::format("t = {}, values[{}]", i % stride, i / stride); }};
}

Diagnosis legs_side_by_side() {
  return {"layout",
          "A butterfly's legs are taken to be side by side in `values`. They are E/Radix apart: leg j of a "
          "thread's butterfly m is values[m + j·E/Radix], and so is output j."};
}

Case butterflies_case(Pass pass) {
  Case test = pass_case("butterflies", pass, ch15::run_butterflies);
  const auto with = [&](Slip slip) { return after_butterflies(test.input, pass, slip); };
  test.expected = with(Slip::none);
  test.lookalikes = {
      {with(Slip::no_twiddles),
       {{"integer-division",
         "Every twiddle is 1. Either twiddle() is not called, or k / (L * Radix) is worked out in "
         "integers, which gives 0."}}},
      {with(Slip::k_from_thread),
       {{"wrong-stage", "Each of a thread's butterflies gets the twiddles of its first. k is (t + m·T) mod L."}}},
      {with(Slip::period_l),
       {{"wrong-stage", "The twiddles are roots of L. They must be roots of L·Radix, the new length."}}},
      {with(Slip::neighbouring_legs), {legs_side_by_side()}}};
  test.richer = [] { return butterflies_case({1000, 10, 10, 10}); };
  return test;
}

Case exchange_case(Pass pass) {
  Case test = pass_case("exchange", pass, ch15::run_exchange);
  test.expected = after_exchange(test.input, pass);
  test.lookalikes = {{test.input,
                      {{"layout",
                        "Every thread still has its old values. Either none are read back, or each is read from just "
                        "where it was written."}}},
                     {after_exchange(test.input, pass, true), {legs_side_by_side()}}};
  test.richer = [] { return exchange_case({512, 16, 2, 1}); };
  return test;
}

bool transforms_in_registers(int n) {
  const auto call = [n](const float2* in, float2* out) { ch15::run_transform(in, out, n); };
  const Signal input = input_of(n);
  return matches({.name = "transform",
                  .where = fmt::format("N = {} and E = {}", n, ch15::points_for(n)),
                  .run = [&] { return call_on_device(input, n, call); },
                  .expected = reference_transform(input),
                  .precision = Precision::float32,
                  .input = input});
}

template <typename Point>
Transform fft() {
  return on_device<Point>(fmt::format("fft in {}", name_of(BatchOf<Point>::precision)), Method::planned,
                          call_fft<Point>);
}

/// At a power of two, k/(L·R) is exact even in a float. So this takes a length where it is not.
bool keeps_double_precision() {
  const Signal input = trial().random(100), expected = reference_transform(input);
  const auto explain = [&](const Signal& yours) -> std::optional<Diagnosis> {
    if (relative_error(yours, expected) > tolerance(Precision::float32)) return std::nullopt;
    return Diagnosis{"low-precision",
                     "The error is that of a float. Look for one in a twiddle's angle, in butterflies "
                     "or twiddle: it must be a RealOf<Point>."};
  };
  return matches({.name = "fft in double",
                  .where = "N = 100",
                  .run = [&] { return fft<double2>().run(input, {.n = 100}); },
                  .expected = expected,
                  .explain = explain});
}

template <typename Point>
Lengths lengths_that_fit() {
  Lengths lengths(std::begin(ch15::KernelLengths::values), std::end(ch15::KernelLengths::values));
  std::erase_if(lengths, [](std::size_t n) { return !ch15::fits<Point>(n); });
  return lengths;
}

}  // namespace

STEP_TEST("twiddle", "short and long butterflies") {
  REQUIRE(twiddles(2, 0.125F));
  REQUIRE(twiddles(4, 0.125F));
  REQUIRE(twiddles(10, 0.07F));
  REQUIRE(twiddles(32, 0.03F));
}

STEP_TEST("butterflies", "first passes and later ones, with one butterfly to a thread and with several") {
  for (const Pass pass : ch15::tested_passes) REQUIRE(matches(butterflies_case(pass)));
}

STEP_TEST("exchange", "the same passes") {
  for (const Pass pass : ch15::tested_passes) REQUIRE(matches(exchange_case(pass)));
}

STEP_TEST("transform", "one pass, then several") {
  for (const int n : {2, 8, 12, 64, 360, 512, 1000}) REQUIRE(transforms_in_registers(n));
}

STEP_TEST("fft", "short transforms, alone and in batches that do not fill their last block") {
  REQUIRE(is_transform(fft<float2>(), {2, 4, 8, 64}));
  REQUIRE(is_transform(fft<float2>(), {4, 64}, 3));
  REQUIRE(is_transform(fft<float2>(), {64, 100}, 35));
}

#ifdef FFTBOOK_EMULATED

STEP_TEST("transform", "in few exchanges") {
  const auto call = [](const float2* in, float2* out, int n, int, Direction) { ch15::run_transform(in, out, n); };
  const Work work = observe("transform", call, 512, 1).work;
  // Each exchange makes as many requests as loading and storing do. Radix 8 needs two, and radix 4 would need four.
  const double trips = static_cast<double>(work.shared_requests) / static_cast<double>(work.global_requests);
  REQUIRE(holds(trips < 3.5, "wrong-method",
                fmt::format("The answer is right, but the data goes through shared memory {:.0f} times, where twice "
                            "would do. Use the greatest radix that divides E.",
                            trips)));
}

STEP_TEST("fft", "in one coalesced trip through global memory, on the caller's stream") {
  const Observation seen = observe("fft", call_fft<float2>, 1024, 2);
  REQUIRE(runs_in_kernels(seen));
  REQUIRE(crosses_memory_once(seen, 1024));
  REQUIRE(is_coalesced(seen, 12, "Neighbouring threads must take neighbouring elements."));
  REQUIRE(launches_long_batches("fft", call_fft<float2>));
  const auto on_stream = [](const DeviceBatch& data, cudaStream_t stream) {
    ch15::fft(data.in.data(), data.out.data(), data.n, data.batch, Direction::forward, stream);
  };
  REQUIRE(uses_its_stream("fft", on_stream, 64));
}

#endif

STEP_TEST("fft", "every length that fits, in both precisions") {
  REQUIRE(is_transform(fft<float2>(), lengths_that_fit<float2>(), 2));
  REQUIRE(keeps_double_precision());
  REQUIRE(is_transform(fft<double2>(), lengths_that_fit<double2>(), 2));
  if (!is_emulated) REQUIRE(is_transform(fft<float2>(), {2, 256}, 1001));
  REQUIRE(takes_huge_batch("fft", call_fft<float2>, 1024));
}

#ifdef FFTBOOK_EMULATED

STEP_TEST("fft", "both ends of batches of over 2³² elements, and of over 2³² transforms") {
  const auto at_length = [](int n, int counted) {
    return BatchedCall{.name = "fft",
                       .n = n,
                       .call = [n](const float2* in, float2* out,
                                   std::int64_t batch) { ch15::fft(in, out, n, batch, Direction::forward); },
                       .overflows = overflows_of_elements_and(counted)};
  };
  REQUIRE(reaches_both_ends({at_length(2, 2), at_length(16, 1)}));
}

#endif
