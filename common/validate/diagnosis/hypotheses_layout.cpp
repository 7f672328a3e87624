#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"
#include "validate/describe.hpp"
#include "validate/diagnosis/hypotheses.hpp"

namespace fftbook::hypothesis {
namespace {

/// Whether the output is the input transformed in another shape, whatever its scale.
bool reads_as(const Evidence& evidence, const Shape& other) {
  if (other.extent() > evidence.input.size()) return false;
  Signal model = reference_transform(evidence.input, other);
  if (model.size() != evidence.yours.size()) return false;
  // The scale is that of the elements which are transformed. The rest are left as they were.
  Signal changes = model;
  for (std::size_t i = 0; i < model.size(); ++i) changes[i] = model[i] == evidence.input[i] ? 0 : model[i];
  const double factor = best_scale(evidence.yours, changes);
  for (std::size_t i = 0; i < model.size(); ++i) model[i] += (factor - 1) * changes[i];
  return factor > 0 && alike(evidence.yours, model);
}

bool run_is_right(const Evidence& evidence, std::size_t yours_start, std::size_t true_start, std::size_t count) {
  if (yours_start + count > evidence.yours.size()) return false;
  const auto run = [&](const Signal& signal, std::size_t start) {
    return Signal(signal.data() + start, signal.data() + start + count);
  };
  return alike(run(evidence.yours, yours_start), run(evidence.expected, true_start));
}

/// Any other way of filling in a plan with the numbers that describe the layout.
Explanation numbers_mixed_up(const Evidence& evidence) {
  const Shape& shape = *evidence.shape;
  const std::size_t numbers[] = {shape.n, shape.batch, shape.stride, shape.distance};
  for (int choice = 0; choice < 256 && evidence.input.size() <= 256; ++choice) {
    const Shape other{numbers[choice % 4], numbers[choice / 4 % 4],  shape.direction,
                      shape.axes,          numbers[choice / 16 % 4], numbers[choice / 64]};
    if (other.n < 2 || !reads_as(evidence, other)) continue;
    return fmt::format(
        "Your plan acts as if it had length {}, batch {}, stride {} and distance {}. This layout has length {}, batch "
        "{}, stride {} and distance {}.",
        other.n, other.batch, other.stride, other.distance, shape.n, shape.batch, shape.stride, shape.distance);
  }
  return std::nullopt;
}

}  // namespace

Explanation batch_offset(const Evidence& evidence) {
  if (evidence.batch < 2) return std::nullopt;
  if (evidence.shape && reads_as(evidence, {.n = evidence.input.size(), .direction = evidence.shape->direction})) {
    return "You transform the whole batch as one long signal. Each run of N elements is a transform of its own.";
  }
  const std::size_t run = evidence.expected.size() / evidence.batch;
  for (std::size_t b = 0; b < evidence.batch; ++b) {
    if (run_is_right(evidence, b * run, b * run, run) != (b == 0)) return std::nullopt;
  }
  const auto later = [&](const Signal& all) { return Signal(all.data() + run, all.data() + all.size()); };
  if (alike(later(evidence.yours), scaled(later(evidence.expected), static_cast<double>(evidence.n())))) {
    return "Only the first transform of the batch is divided by N. The scaling must cover all of them.";
  }
  const bool is_in_place =
      evidence.input.size() == evidence.yours.size() && later(evidence.yours) == later(evidence.input);
  if (is_in_place || std::ranges::all_of(later(evidence.yours), is_poisoned)) {
    return "Only the first transform of the batch is done. Nothing is stored for the others.";
  }
  for (std::size_t b = 1; b < evidence.batch; ++b) {
    if (!run_is_right(evidence, b * run, 0, run)) return std::nullopt;
  }
  return "Every transform of the batch gives the result of the first. Each must read its own part of the input.";
}

Explanation right_only_alone(const Evidence& evidence) {
  if (evidence.batch < 2 || !evidence.transform || evidence.error < nearly_right) return std::nullopt;
  if (!Response(*evidence.transform, evidence.n(), evidence.direction).is_right()) return std::nullopt;
  return "One transform of this length is right by itself, and a batch of them is not.";
}

Explanation axes_swapped(const Evidence& evidence) {
  if (!evidence.shape || evidence.shape->axes.size() < 2) return std::nullopt;
  Shape other = *evidence.shape;
  std::ranges::sort(other.axes);
  do {
    if (other.axes == evidence.shape->axes || !reads_as(evidence, other)) continue;
    Strings lengths;
    for (const std::size_t length : other.axes) lengths.push_back(std::to_string(length));
    return fmt::format("Yours is the transform of a {} array: the axes are exchanged. The slowest axis comes first.",
                       join(lengths, " × "));
  } while (std::next_permutation(other.axes.begin(), other.axes.end()));
  return std::nullopt;
}

Explanation axes_ignored(const Evidence& evidence) {
  if (!evidence.shape || evidence.shape->axes.size() < 2) return std::nullopt;
  const Shape& shape = *evidence.shape;
  if (reads_as(evidence, {shape.n, 1, shape.direction})) {
    return "You transform the array as one long signal. It needs a transform along each of its axes.";
  }
  const std::size_t row = shape.axes.back();
  if (!reads_as(evidence, {row, shape.n / row, shape.direction})) return std::nullopt;
  return "You transform only the rows. The array needs a transform along each of its axes.";
}

Explanation other_layout(const Evidence& evidence) {
  if (!evidence.shape || evidence.shape->batch < 2) return std::nullopt;
  const Shape& shape = *evidence.shape;
  if (evidence.quantity == Quantity::half_spectra) {
    const std::size_t bins = shape.n / 2 + 1;
    for (const std::size_t distance : {shape.n, shape.n / 2}) {
      const std::size_t shared = std::min(bins, distance) - 1;
      if (distance == bins || shared < 2 || !run_is_right(evidence, distance + 1, bins + 1, shared)) continue;
      return fmt::format("Your spectra lie {} bins apart, but each has N/2 + 1 = {} bins.", distance, bins);
    }
  }
  if (shape.stride == 1) return std::nullopt;
  // A mere wrong scale also reads as any layout that happens to be the same as the right one.
  if (reads_as(evidence, shape)) return std::nullopt;
  if (reads_as(evidence, {shape.n, shape.batch, shape.direction, shape.axes, shape.distance, shape.stride})) {
    return "Stride and distance are exchanged. The stride parts two elements of one signal; the distance parts the "
           "first elements of two signals.";
  }
  if (reads_as(evidence, {shape.n, shape.batch, shape.direction, shape.axes})) {
    return "The signals were read end to end, as if no stride or distance had been given. cuFFT ignores both when the "
           "embed arguments are null.";
  }
  if (reads_as(evidence, {shape.n, shape.batch, shape.direction, shape.axes, shape.batch, shape.distance})) {
    return "Your stride is the number of signals, but a row is longer than that. The stride is the length of a row.";
  }
  if (reads_as(evidence, {shape.n, shape.stride, shape.direction, shape.axes, shape.stride, shape.distance})) {
    return "You transform every column, even those that are not in use. The batch is the number of signals.";
  }
  for (const std::size_t length : {shape.batch, shape.stride}) {
    if (!reads_as(evidence, {length, shape.n, shape.direction, shape.axes, shape.distance, shape.stride})) continue;
    return "You transform the rows. A signal runs down a column, so its elements are a whole row apart.";
  }
  const std::vector<std::size_t> places = wrong_places(evidence);
  const auto is_spare = [&](std::size_t place) { return place % shape.stride >= shape.batch; };
  if (shape.distance == 1 && !places.empty() && std::ranges::all_of(places, is_spare)) {
    return "The columns in use are right, but you also change the others, which must not be touched.";
  }
  return numbers_mixed_up(evidence);
}

Explanation plan_of_bins(const Evidence& evidence) {
  const bool is_forward = evidence.quantity == Quantity::half_spectra;
  if (!evidence.shape || evidence.batch > 1 || (!is_forward && evidence.quantity != Quantity::reals))
    return std::nullopt;
  const std::size_t n = evidence.shape->n;
  for (const std::size_t length : {n / 2 + 1, n / 2}) {
    if (length < 3) continue;
    Signal whole(evidence.input.data(), evidence.input.data() + length);
    for (std::size_t k = length / 2 + 1; k < length && !is_forward; ++k) whole[k] = std::conj(whole[length - k]);
    Signal model = reference_transform(whole, {.n = length, .direction = evidence.shape->direction});
    model = is_forward ? Signal(model.data(), model.data() + length / 2 + 1) : real_parts(model);
    const Signal written(evidence.yours.data(), evidence.yours.data() + model.size());
    const double factor = best_scale(written, model);
    if (!(factor > 0) || !alike(written, scaled(model, factor))) continue;
    return fmt::format(
        "Your plan has length {}. In both directions, a real transform is planned with the number of "
        "samples, N = {}, and not the number of bins.",
        length, n);
  }
  return std::nullopt;
}

Explanation scaled_columns(const Evidence& evidence) {
  if (!evidence.shape || evidence.shape->stride == 1 || !reads_as(evidence, *evidence.shape)) return std::nullopt;
  const double factor = (evidence.yours.front() / evidence.expected.front()).real();
  if (std::abs(factor - 1) < 1e-3) return std::nullopt;
  return fmt::format(
      "Every value in use is the true one times {}. Only the inverse is scaled, and it divides by N = {} once.",
      name_factor(factor, evidence.n()), evidence.n());
}

Explanation other_direction(const Evidence& evidence) {
  // Below three points the two directions differ only in scale.
  if (!evidence.shape || evidence.shape->n < 3) return std::nullopt;
  Shape other = *evidence.shape;
  other.direction = other.direction == Direction::forward ? Direction::inverse : Direction::forward;
  if (!reads_as(evidence, other)) return std::nullopt;
  return "Yours is the transform in the other direction: the twiddle's sign is flipped.";
}

}  // namespace fftbook::hypothesis
