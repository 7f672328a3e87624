#include <fmt/format.h>

#include <algorithm>

#include "core/lengths.hpp"
#include "support/format.hpp"
#include "support/text.hpp"
#include "validate/diagnosis/hypotheses.hpp"
#include "validate/diagnosis/models.hpp"

namespace fftbook::hypothesis {
namespace {

void right_butterfly(Complex& top, Complex& bottom, const Wing& wing) {
  butterfly(top, bottom, wing.decimation, wing.twiddle);
}

/// Undoes right_butterfly().
void reverse_butterfly(Complex& top, Complex& bottom, const Wing& wing) {
  const Decimation other = wing.decimation == Decimation::time ? Decimation::frequency : Decimation::time;
  butterfly(top, bottom, other, std::conj(wing.twiddle));
  top /= 2;
  bottom /= 2;
}

void sum_first(Complex& top, Complex& bottom, const Wing& wing) {
  const bool in_time = wing.decimation == Decimation::time;
  top += in_time ? wing.twiddle * bottom : bottom;
  bottom = in_time ? top - wing.twiddle * bottom : (top - bottom) * wing.twiddle;
}

void difference_first(Complex& top, Complex& bottom, const Wing& wing) {
  const bool in_time = wing.decimation == Decimation::time;
  bottom = in_time ? top - wing.twiddle * bottom : (top - bottom) * wing.twiddle;
  top += in_time ? wing.twiddle * bottom : bottom;
}

/// The same, with the twiddle applied in a statement of its own.
void difference_first_apart(Complex& top, Complex& bottom, const Wing& wing) {
  if (wing.decimation == Decimation::time) bottom *= wing.twiddle;
  bottom = top - bottom;
  top += bottom;
  if (wing.decimation == Decimation::frequency) bottom *= wing.twiddle;
}

Butterfly skipping(const std::function<bool(const Wing&)>& is_skipped) {
  return [is_skipped](Complex& top, Complex& bottom, const Wing& wing) {
    if (!is_skipped(wing)) right_butterfly(top, bottom, wing);
  };
}

/// The twiddles of the stage of that length, if they alone can be blamed. The other stages are run from both ends,
/// which leaves what this one must have been given and what it must have made of it.
std::optional<Signal> implied_twiddles(const Response& response, Decimation decimation, std::size_t length) {
  const bool in_time = decimation == Decimation::time;
  Signal before = in_time ? in_bit_reversed_order(response.input, response.n) : response.input;
  Signal after = in_time ? response.output() : in_bit_reversed_order(response.output(), response.n);
  const Lengths lengths = stage_lengths(response.n, decimation);
  for (auto stage = lengths.begin(); *stage != length; ++stage) {
    run_stage(before, response, decimation, *stage, right_butterfly);
  }
  for (auto stage = lengths.rbegin(); *stage != length; ++stage) {
    run_stage(after, response, decimation, *stage, reverse_butterfly);
  }

  const std::size_t half = length / 2;
  Signal twiddles(half);
  for (std::size_t k = 0; k < half; ++k) {
    twiddles[k] =
        in_time ? (after[k] - before[k]) / before[k + half] : after[k + half] / (before[k] - before[k + half]);
  }
  run_stage(before, response, decimation, length, [&](Complex& top, Complex& bottom, const Wing& wing) {
    butterfly(top, bottom, decimation, twiddles[wing.k]);
  });
  // A value that was dropped, scaled or added to can be blamed on the twiddles too, but not on twiddles of size 1.
  const auto is_unit = [](Complex twiddle) { return std::abs(std::abs(twiddle) - 1) < 1e-2; };
  return alike(after, before) && std::ranges::all_of(twiddles, is_unit) ? std::optional(twiddles) : std::nullopt;
}

}  // namespace

Explanation butterfly_overwrite(const Response& response) {
  for (const auto slip : {sum_first, difference_first, difference_first_apart}) {
    if (!is_made_of(response, slip)) continue;
    return "Your butterfly stores its first result and then uses it, in place of the old value, for the second. Read "
           "both inputs into variables before you write either output.";
  }
  return std::nullopt;
}

Explanation short_loop(const Response& response) {
  const auto says = [](const char* what) { return fmt::format("A loop stops short: {} is never done.", what); };
  if (is_made_of(response, skipping([](const Wing& wing) { return wing.k + 1 == wing.length / 2; }))) {
    return says("the last butterfly of each group");
  }
  if (is_made_of(response, skipping([&](const Wing& wing) { return wing.start + wing.length == response.n; }))) {
    return says("the last group of butterflies in each stage");
  }
  if (is_made_of(response, skipping([&](const Wing& wing) { return wing.start / 2 + wing.k + 1 == response.n / 2; }))) {
    return says("the last butterfly of each stage");
  }
  if (is_made_of(response, skipping([](const Wing& wing) { return wing.start > 0; }))) {
    return "A loop stops short: each stage does only its first group of butterflies.";
  }
  if (is_made_of(response, skipping([](const Wing& wing) { return wing.k == 0; }))) {
    return "A loop starts late: butterfly 0 of each group is never done.";
  }
  // Threads come in warps. Half the length had enough of them, or it would have failed first.
  for (std::size_t threads = std::max<std::size_t>(response.n / 4, 32); threads < response.n / 2 && threads <= 1024;
       threads += 32) {
    if (!is_made_of(response, skipping([&](const Wing& wing) { return wing.start / 2 + wing.k >= threads; }))) continue;
    return fmt::format(
        "At N = {0}, only the first {1} of each stage's {2} butterflies are done. With {1} threads, each must loop "
        "over several.",
        response.n, threads, response.n / 2);
  }
  return std::nullopt;
}

Explanation missing_stages(const Response& response) {
  if (!response.has_stages()) return std::nullopt;
  // Lengths are powers of two, so a set of them is a mask of bits. With every stage missing there is no FFT to mend.
  Lengths masks = powers_of_two(2, response.n);
  for (std::size_t mask = 6; response.is_short() && mask < 2 * response.n - 2; mask += 2) masks.push_back(mask);
  for (const std::size_t mask : masks) {
    if (!is_made_of(response, skipping([mask](const Wing& wing) { return (wing.length & mask) != 0; }))) continue;
    Strings missing;
    for (const std::size_t length : powers_of_two(2, response.n)) {
      if ((length & mask) != 0) missing.push_back(std::to_string(length));
    }
    return fmt::format("At N = {}, the {} for transforms of length {} {} missing. Check {}.", response.n,
                       missing.size() == 1 ? "stage" : "stages", join(missing, ", "),
                       missing.size() == 1 ? "is" : "are",
                       response.transform.method == Method::recursive ? "where the recursion starts and stops"
                                                                      : "where the loop over stages starts and stops");
  }
  return std::nullopt;
}

Explanation twiddles_run_on(const Response& response) {
  const auto running_on = [](Complex& top, Complex& bottom, const Wing& wing) {
    butterfly(top, bottom, wing.decimation, wing.start / wing.length % 2 == 0 ? wing.twiddle : -wing.twiddle);
  };
  if (!is_made_of(response, running_on)) return std::nullopt;
  return "In every second group of butterflies the twiddles are negated: they go on round the circle from where the "
         "group before stopped. Each group starts again from twiddle 0, which is 1.";
}

Explanation inner_stages_reversed(const Response& response) {
  const auto reversed = [&](Complex& top, Complex& bottom, const Wing& wing) {
    butterfly(top, bottom, wing.decimation, wing.length == response.n ? wing.twiddle : std::conj(wing.twiddle));
  };
  if (!is_made_of(response, reversed)) return std::nullopt;
  return "Only the stage of length N turns the right way. In the shorter ones the twiddle's sign is flipped, as when a "
         "recursive call is not given the direction.";
}

Explanation last_stage_lost(const Response& response) {
  if (!response.has_stages()) return std::nullopt;
  // Code that moves its values from stage to stage, as Stockham's does, leaves them in an order of its own.
  for (const Decimation decimation : both_decimations) {
    const std::size_t last = stage_lengths(response.n, decimation).back();
    const Signal model =
        run_model(response, decimation, skipping([last](const Wing& wing) { return wing.length == last; }));
    if (!places_in(response.output(), model)) continue;
    return fmt::format(
        "At N = {}, your output is one stage short of finished. Either the first or the last stage is missing, or the "
        "last one's result is left in another array.",
        response.n);
  }
  return std::nullopt;
}

Explanation one_wrong_stage(const Response& response) {
  if (!response.has_stages() || !response.is_complex_linear()) return std::nullopt;
  for (const Decimation decimation : both_decimations) {
    for (const std::size_t length : stage_lengths(response.n, decimation)) {
      const auto twiddles = implied_twiddles(response, decimation, length);
      for (std::size_t k = 0; twiddles && k < twiddles->size(); ++k) {
        const Complex yours = (*twiddles)[k];
        const Complex truth = response.twiddle(k, length);
        if (std::abs(yours - truth) < nearly_right) continue;
        return fmt::format(
            "At N = {}, every stage is right but the one for transforms of length {}. Its twiddle {} acts as {}, and "
            "should be {}.",
            response.n, length, k, format_complex(yours.real(), yours.imag()),
            format_complex(truth.real(), truth.imag()));
      }
    }
  }
  return std::nullopt;
}

}  // namespace fftbook::hypothesis
