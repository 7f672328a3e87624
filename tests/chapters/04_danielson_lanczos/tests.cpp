#include "danielson_lanczos.hpp"
#include "validate/step_test.hpp"

using namespace fftbook;

namespace {

Signal twiddles_for(std::size_t length, Direction direction) {
  Signal twiddles(length / 2, poison);
  ch04::stage_twiddles(twiddles, direction);
  return twiddles;
}

Signal after_stage(Signal data, const Signal& twiddles, Direction /*direction*/) {
  ch04::butterfly_stage(data, twiddles);
  return data;
}

bool stage_matches(std::size_t n, std::size_t half, Direction direction) {
  const Signal input = n <= 4 ? counting_signal(n, true) : trial().random(n);
  const Signal twiddles = reference_twiddles(2 * half, direction);
  return matches({.name = "butterfly_stage",
                  .where = fmt::format("N = {} with half = {} ({} twiddles)", n, half, to_string(direction)),
                  .run = [&] { return after_stage(input, twiddles, direction); },
                  .expected = reference_stage(input, twiddles),
                  .input = input,
                  .transform = assemble("butterfly_stage", {.stage = after_stage}),
                  .direction = direction});
}

Transform fft() { return in_place("fft", Method::reordering, ch04::fft); }

}  // namespace

STEP_TEST("twiddles", "half a circle, each way") {
  for (const Direction direction : both_directions) {
    for (const std::size_t length : powers_of_two(2, 1024)) {
      REQUIRE(matches({.name = "stage_twiddles",
                       .where = fmt::format("half = {} ({})", length / 2, to_string(direction)),
                       .run = [&] { return twiddles_for(length, direction); },
                       .expected = reference_twiddles(length, direction),
                       .transform = assemble("stage_twiddles", {.twiddles = twiddles_for}),
                       .direction = direction,
                       .length = length}));
    }
  }
}

STEP_TEST("stage", "every stage of every short length") {
  for (const Direction direction : both_directions) {
    for (const std::size_t n : powers_of_two(2, 128)) {
      for (const std::size_t half : powers_of_two(1, n / 2)) REQUIRE(stage_matches(n, half, direction));
    }
  }
}

STEP_TEST("fft", "the transform and its inverse, in N log N work") {
  REQUIRE(is_transform(fft(), powers_of_two(1, 256)));
  REQUIRE(grows_like_n_log_n(fft()));
  REQUIRE(is_transform(fft(), {512, 1 << 13}));
}

STEP_TEST("accuracy", "the error hardly grows with N") {
  REQUIRE(is_accurate(fft(), {1 << 6, 1 << 12, 1 << 18}, student_accuracy));
  if (trial().settings.full) REQUIRE(is_accurate(fft(), {1 << 20, 1 << 22}, student_accuracy));
}
