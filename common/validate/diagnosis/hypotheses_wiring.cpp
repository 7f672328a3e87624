#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "validate/diagnosis/hypotheses.hpp"
#include "validate/diagnosis/models.hpp"

namespace fftbook::hypothesis {

Explanation halves_not_transformed(const Response& response) {
  if (!response.has_stages()) return std::nullopt;
  const std::size_t half = response.n / 2;
  Signal in_time(response.n), in_frequency(response.n);
  for (std::size_t k = 0; k < half; ++k) {
    const Complex twiddle = response.twiddle(k, response.n);
    in_time[k] = response.input[2 * k];
    in_time[k + half] = response.input[2 * k + 1];
    butterfly(in_time[k], in_time[k + half], Decimation::time, twiddle);
    in_frequency[2 * k] = response.input[k];
    in_frequency[2 * k + 1] = response.input[k + half];
    butterfly(in_frequency[2 * k], in_frequency[2 * k + 1], Decimation::frequency, twiddle);
  }
  if (!alike(response.output(), in_time) && !alike(response.output(), in_frequency)) return std::nullopt;
  return "Only the stage of length N is done: the two halves are joined without having been transformed. Either the "
         "recursive calls are missing, or their results are not the ones that you use.";
}

Explanation only_last_pass(const Response& response) {
  if (!response.has_stages()) return std::nullopt;
  // Stockham's last pass joins the two halves of its array, with twiddles in time and with none in frequency.
  for (const bool has_twiddles : {true, false}) {
    Signal data = response.input;
    run_stage(data, response, Decimation::time, response.n, [&](Complex& top, Complex& bottom, const Wing& wing) {
      butterfly(top, bottom, wing.decimation, has_twiddles ? wing.twiddle : 1);
    });
    if (!alike(response.output(), data)) continue;
    return "Only one stage takes effect, and it works on the input as it came. Each stage must start from the results "
           "of the one before.";
  }
  return std::nullopt;
}

Explanation stages_out_of_order(const Response& response) {
  if (!response.has_stages()) return std::nullopt;
  for (const Decimation decimation : both_decimations) {
    for (const bool reorders_first : {true, false}) {
      Signal data = reorders_first ? in_bit_reversed_order(response.input, response.n) : response.input;
      const std::vector<std::size_t> lengths = stage_lengths(response.n, decimation);
      for (auto length = lengths.rbegin(); length != lengths.rend(); ++length) {
        run_stage(data, response, decimation, *length, [](Complex& top, Complex& bottom, const Wing& wing) {
          butterfly(top, bottom, wing.decimation, wing.twiddle);
        });
      }
      if (!alike(response.output(), reorders_first ? data : in_bit_reversed_order(data, response.n))) continue;
      return "The order of your stages does not suit your butterfly. One that multiplies by the twiddle first needs "
             "stages that grow from length 2 to N. One that multiplies the difference needs stages that shrink from N "
             "to 2.";
    }
  }
  return std::nullopt;
}

Explanation too_few_stages(const Response& response) {
  if (!response.has_stages() || !response.is_short() || !response.is_complex_linear()) return std::nullopt;
  // However the stages are wired, each doubles the number of outputs that a sample reaches, and keeps its size.
  std::vector<std::size_t> bins_reached(response.n), samples_met(response.n);
  for (std::size_t j = 0; j < response.n; ++j) {
    const Signal output = response.of_impulse(j);
    for (std::size_t k = 0; k < response.n; ++k) {
      if (output[k] == 0.0) continue;
      if (!(std::abs(std::abs(output[k]) - 1) < 1e-4)) return std::nullopt;
      ++bins_reached[j];
      ++samples_met[k];
    }
  }
  const std::size_t reach = bins_reached.front();
  const std::vector<std::size_t> all_alike(response.n, reach);
  if (bins_reached != all_alike || samples_met != all_alike) return std::nullopt;
  if (reach < 2 || reach == response.n || !std::has_single_bit(reach)) return std::nullopt;
  return fmt::format(
      "At N = {}, each sample reaches only {} of the bins, as it would after {} stages where {} are needed.",
      response.n, reach, std::countr_zero(reach), std::countr_zero(response.n));
}

}  // namespace fftbook::hypothesis
