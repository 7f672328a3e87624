#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "core/lengths.hpp"
#include "support/text.hpp"
#include "validate/diagnosis/hypotheses.hpp"
#include "validate/diagnosis/models.hpp"

namespace fftbook::hypothesis {
namespace {

/// What the code uses for e^(∓2πik/N), from k = 0 up, if that can be seen from outside.
std::optional<Signal> longest_twiddles(const Response& response) {
  if (response.transform.method == Method::direct) {
    if (!response.is_complex_linear()) return std::nullopt;
    return response.of_impulse(1);
  }
  const auto stages = measured_twiddles(response);
  return stages ? std::optional(stages->back()) : std::nullopt;
}

/// Whether twiddle k is `model(k)`, for every k from `first` on.
bool follows(const Signal& twiddles, std::size_t first, const std::function<Complex(std::size_t k)>& model) {
  Signal expected = twiddles;
  for (std::size_t k = first; k < expected.size(); ++k) expected[k] = model(k);
  return alike(twiddles, expected);
}

bool are_powers_of(const Signal& twiddles, Complex root) {
  return follows(twiddles, 0, [&](std::size_t k) { return std::pow(root, static_cast<int>(k)); });
}

bool has_only_real_twiddles(const Response& response) {
  if (!response.is_short() || !response.is_complex_linear()) return false;
  for (std::size_t place = 0; place < response.n; ++place) {
    const Signal output = response.of_impulse(place);
    if (!follows(output, 0, [&](std::size_t k) { return output[k].real() < 0 ? -1 : 1; })) return false;
  }
  return true;
}

bool has_twiddles_of_one(const Response& response) {
  if (response.transform.method == Method::direct) {
    return alike(response.output(), run_sums(response, [](std::size_t /*steps*/) { return 1; }));
  }
  return is_made_of(
      response, [](Complex& top, Complex& bottom, const Wing& wing) { butterfly(top, bottom, wing.decimation, 1); });
}

/// A float rounds 2³² − k to a whole number of turns until k is in the hundreds. Only then does it differ from a
/// fraction that was rounded down to 0.
bool long_twiddles_are_real(const Response& response) {
  const Response longer(response.transform, response.transform.method == Method::direct ? 256 : 512,
                        response.direction);
  const Signal output = longer.of(real_parts(longer.input));
  return relative_error(output, real_parts(output)) < nearly_right;
}

/// Whether a sum from the definition uses those twiddles for every sample, with k·j taken mod N or not.
bool sums_with_these(const Response& response, const Signal& twiddles) {
  const auto reduced = [&](std::size_t steps) { return twiddles[steps % response.n]; };
  const auto unreduced = [&](std::size_t steps) {
    return twiddles[0] * std::pow(twiddles[1] / twiddles[0], static_cast<int>(steps));
  };
  return alike(response.output(), run_sums(response, reduced)) ||
         alike(response.output(), run_sums(response, unreduced));
}

/// A number on the unit circle that is not a simple fraction of a turn.
bool is_wild(Complex root, std::size_t n) {
  return std::abs(std::abs(root) - 1) < 1e-4 && std::abs(std::pow(root, static_cast<int>(2 * n)) - 1.0) > 1e-2;
}

}  // namespace

Explanation whole_turns(const Response& response) {
  if (!response.is_short() || !has_twiddles_of_one(response)) return std::nullopt;
  // The sine of 0 is exactly 0, and that of a rounded 2π is not.
  const auto is_real = [](Complex twiddle) { return twiddle.imag() == 0; };
  if (std::ranges::all_of(response.of_impulse(1), is_real) || !long_twiddles_are_real(response)) return std::nullopt;
  return "Every twiddle is 1 but for rounding, so every angle is a whole number of turns. It should be k/N of a turn.";
}

Explanation integer_division(const Response& response) {
  if (!response.is_short()) return std::nullopt;
  // Every twiddle is then 1, or −1 where the whole number counts half turns.
  const auto half_turns = [&](std::size_t steps) { return 2 * steps / response.n % 2 == 0 ? 1 : -1; };
  const bool are_half_turns =
      response.transform.method == Method::direct && alike(response.output(), run_sums(response, half_turns));
  if ((!are_half_turns && !has_twiddles_of_one(response)) || !long_twiddles_are_real(response)) return std::nullopt;
  if (are_half_turns) {
    return "Every angle is rounded down to whole half turns, as 2k/N is in integers. Convert to floating point before "
           "you divide.";
  }
  return "Every twiddle acts as 1. Either a fraction such as k/N is computed in integers, which rounds it down to 0, "
         "or the twiddles are not applied, or twiddle 0 is used for them all.";
}

Explanation unsigned_negation(const Response& response) {
  const auto twiddles = longest_twiddles(response);
  if (!twiddles || twiddles->size() < 3 || !alike({twiddles->front()}, {1})) return std::nullopt;
  const Complex second = (*twiddles)[1];
  const double half_turn = std::numbers::pi / static_cast<double>(response.n);

  // Once rounded, 0 − k is the same huge number whatever k is, so all twiddles but the first are the same.
  const bool all_one_root = is_wild(second, response.n) && follows(*twiddles, 1, [&](std::size_t) { return second; });
  const bool rounded_to_turns = has_only_real_twiddles(response) && !long_twiddles_are_real(response);
  // A double holds 2³² − 2k exactly, so that each twiddle is turned by the same amount.
  const Complex turn = std::polar(1.0, 0x1p32 * half_turn);
  const bool all_turned = std::abs(turn - 1.0) > nearly_right &&
                          follows(*twiddles, 1, [&](std::size_t k) { return turn * response.twiddle(k, response.n); });
  // In -2 / n it is the −2 that wraps round, and the twiddles are the powers of what results.
  const bool wild_step = are_powers_of(*twiddles, std::polar(1.0, 0x1p64 * half_turn));
  if (!all_one_root && !rounded_to_turns && !all_turned && !wild_step) return std::nullopt;
  return "The first twiddle is right, and the others come from huge, meaningless angles. That happens when a minus "
         "sign meets an unsigned number, as in -2 * k: the result wraps round to a huge positive one. Convert to "
         "floating point first, as in -2.0 * k.";
}

Explanation short_pi(const Response& response) {
  const double ratio = std::arg(response.of_impulse(1)[1]) / std::arg(response.twiddle(1, response.n));
  if (!response.is_short() || !(std::abs(ratio - 1) < 0.05) || ratio == 1) return std::nullopt;
  const auto twiddle = [&](std::size_t k, std::size_t length) {
    const double sign = response.direction == Direction::forward ? -1 : 1;
    return std::polar(1.0, sign * 2 * ratio * std::numbers::pi * static_cast<double>(k) / static_cast<double>(length));
  };
  std::vector<Signal> models{
      run_sums(response, [&](std::size_t steps) { return twiddle(steps % response.n, response.n); }),
      run_sums(response, [&](std::size_t steps) { return twiddle(steps, response.n); })};
  for (const Decimation decimation : both_decimations) {
    if (!response.has_stages()) break;
    models.push_back(run_model(response, decimation, [&](Complex& top, Complex& bottom, const Wing& wing) {
      butterfly(top, bottom, wing.decimation, twiddle(wing.k, wing.length));
    }));
  }
  // The error may be far below what alike() can see, so a model must account for nearly all of it too.
  const Signal output = response.output();
  const double error = relative_error(output, response.truth(response.input));
  const auto fits = [&](const Signal& model) {
    return alike(output, model) && relative_error(output, model) < error / 10;
  };
  if (std::ranges::none_of(models, fits)) return std::nullopt;
  const int digits = std::min(3 - static_cast<int>(std::log10(std::abs(ratio - 1))), 14);
  return fmt::format("Your angles are those of π = {:.{}g}, which is too few digits. Use std::numbers::pi.",
                     ratio * std::numbers::pi, digits);
}

Explanation wrong_steps(const Response& response) {
  const auto stages = measured_twiddles(response);
  if (!stages) return std::nullopt;
  Strings wrong;
  std::string example;
  for (const Signal& twiddles : *stages) {
    const std::size_t length = 2 * twiddles.size();
    const auto steps_in = [&](std::size_t parts) {
      return are_powers_of(twiddles, reference_twiddle(1, parts, response.direction));
    };
    if (steps_in(length)) continue;
    const Lengths candidates = powers_of_two(1, response.n * response.n);
    const auto parts = std::ranges::find_if(candidates, steps_in);
    if (parts == candidates.end()) return std::nullopt;
    wrong.push_back(std::to_string(length));
    if (example.empty() || length == 8) {
      example = fmt::format("The stage of length {} divides the circle into {} where it needs {} parts.", length,
                            *parts, length);
    }
  }
  if (wrong.empty()) return std::nullopt;
  return fmt::format("The butterflies are joined up correctly, but at N = {} the twiddles are wrong in the {} {}. {}",
                     response.n, wrong.size() == 1 ? "stage of length" : "stages of length", join(wrong, ", "),
                     example);
}

Explanation angle_unit(const Response& response) {
  const auto twiddles = longest_twiddles(response);
  if (!twiddles) return std::nullopt;
  const auto angles_are_times = [&](double ratio) {
    return are_powers_of(*twiddles, std::polar(1.0, ratio * std::arg(response.twiddle(1, response.n))));
  };
  const bool is_on_gpu = response.transform.precision == Precision::float32;
  const std::string units = is_on_gpu ? "sincospif takes half turns, and multiplies by π itself. sincosf and __sincosf "
                                        "take radians, of which a turn has 2π."
                                      : "Sines and cosines take radians, of which a turn has 2π.";
  constexpr double pi = std::numbers::pi;
  if (angles_are_times(pi)) return "Every angle is π times too large. " + units;
  if (angles_are_times(1 / pi)) return "Every angle lacks a factor of π. " + units;
  if (angles_are_times(0.5 / pi)) return "Every angle lacks a factor of 2π. " + units;
  return std::nullopt;
}

Explanation odd_twiddles(const Response& response) {
  const auto twiddles = longest_twiddles(response);
  if (!twiddles) return std::nullopt;
  if (response.transform.method == Method::direct && !sums_with_these(response, *twiddles)) return std::nullopt;
  const auto truth = [&](std::size_t k) { return response.twiddle(k, response.n); };
  const Complex i{0, 1};
  if (response.has_stages() && follows(*twiddles, 0, [&](std::size_t k) { return -truth(k); })) {
    return "Each butterfly acts as if its twiddle were negated, as it would with its sum and difference exchanged, or "
           "with its difference the wrong way round.";
  }
  if (follows(*twiddles, 0, [&](std::size_t k) { return truth(k + 1); })) {
    return "Your twiddle k is the true twiddle k + 1. The first should be 1.";
  }
  for (const Complex turn : {i, -i}) {
    if (follows(*twiddles, 0, [&](std::size_t k) { return turn * std::conj(truth(k)); }) ||
        follows(*twiddles, 0, [&](std::size_t k) { return turn * truth(k); })) {
      return "Your twiddles have the sine where the cosine belongs, and the cosine where the sine does.";
    }
  }
  const Complex step = (*twiddles)[1];
  const double ratio = std::arg(step) / std::arg(truth(1));
  if (std::abs(std::abs(ratio) - 1) < nearly_right || !are_powers_of(*twiddles, std::polar(1.0, std::arg(step)))) {
    return std::nullopt;
  }
  return fmt::format("At N = {} your twiddles are {:.4g} of a turn apart, where 1/N = {:.4g} is right.", response.n,
                     std::abs(ratio) / static_cast<double>(response.n), 1 / static_cast<double>(response.n));
}

}  // namespace fftbook::hypothesis
