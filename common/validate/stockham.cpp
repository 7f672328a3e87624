#include "validate/stockham.hpp"

#include <fmt/format.h>

namespace fftbook {
namespace {

/// The transforms of `length` points down each column, when `samples` is taken as a matrix with that many rows.
Signal column_transforms(const Signal& samples, std::size_t length) {
  const std::size_t columns = samples.size() / length;
  return reference_transform(samples, {.n = length, .batch = columns, .stride = columns, .distance = 1});
}

/// What a stage gives with these twiddles, if its outputs go to their proper places, or else to those of its inputs.
Signal model_of_stage(const StageShape& shape, const Signal& input, const Signal& twiddles, bool sorts) {
  const std::size_t run = shape.radix * shape.butterflies;
  Signal output(input.size());
  for (std::size_t k = 0; k < shape.sections; ++k) {
    Signal section(run);
    for (std::size_t i = 0; i < run; ++i) section[i] = input[k * run + i] * twiddles[(k * run + i) / shape.butterflies];
    section = column_transforms(section, shape.radix);
    for (std::size_t i = 0; i < run; ++i) {
      const std::size_t sorted =
          (i / shape.butterflies * shape.sections + k) * shape.butterflies + i % shape.butterflies;
      output[sorts ? sorted : k * run + i] = section[i];
    }
  }
  return output;
}

}  // namespace

Signal reference_stage_twiddles(const StageShape& shape) {
  const std::size_t n = shape.radix * shape.sections;
  Signal twiddles(n);
  for (std::size_t i = 0; i < n; ++i) {
    twiddles[i] = reference_twiddle(i / shape.radix * (i % shape.radix), n, Direction::forward);
  }
  return twiddles;
}

Case stockham_case(const StageShape& shape, const Signal& samples, const std::function<Signal(const Signal&)>& run) {
  const Signal input = column_transforms(samples, shape.sections);
  const Signal twiddles = reference_stage_twiddles(shape);
  Signal by_columns(twiddles.size());
  for (std::size_t i = 0; i < twiddles.size(); ++i) {
    by_columns[i] = twiddles[i % shape.radix * shape.sections + i / shape.radix];
  }
  const auto lookalike = [&](const Signal& used, bool sorts, const char* id, const char* message) {
    return Lookalike{model_of_stage(shape, input, used, sorts), {{id, message}}};
  };
  return {
      .name = "run_stage",
      .where =
          fmt::format("radix = {}, sections = {}, butterflies = {}", shape.radix, shape.sections, shape.butterflies),
      .run = [=] { return run(input); },
      .expected = column_transforms(samples, shape.radix * shape.sections),
      .input = input,
      .lookalikes = {
          lookalike(twiddles, false, "layout",
                    "Each output is stored where its leg was read. The legs of a butterfly are neighbouring signals, "
                    "but its outputs are bins that lie `sections` apart."),
          lookalike(Signal(twiddles.size(), 1), true, "wrong-stage",
                    "Every leg is multiplied by 1. Either the twiddles are left out, or only those of section 0 or of "
                    "leg 0 are used."),
          lookalike(conjugated(twiddles), true, "wrong-sign",
                    "The twiddles are conjugated. A stage is always forward."),
          lookalike(by_columns, true, "wrong-stage",
                    "The table is read by columns. The twiddle of leg j in section k is entry k·radix + j.")}};
}

}  // namespace fftbook
