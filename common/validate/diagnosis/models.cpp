#include "validate/diagnosis/models.hpp"

#include <algorithm>
#include <bit>

#include "core/lengths.hpp"

namespace fftbook {

Complex true_product(Complex value, Complex twiddle) { return value * twiddle; }

void butterfly(Complex& top, Complex& bottom, Decimation decimation, Complex twiddle, const Product& product) {
  if (decimation == Decimation::time) bottom = product(bottom, twiddle);
  const Complex difference = top - bottom;
  top += bottom;
  bottom = decimation == Decimation::time ? difference : product(difference, twiddle);
}

std::vector<std::size_t> stage_lengths(std::size_t n, Decimation decimation) {
  Lengths lengths = powers_of_two(2, n);
  if (decimation == Decimation::frequency) std::reverse(lengths.begin(), lengths.end());
  return lengths;
}

void run_stage(Signal& data, const Response& response, Decimation decimation, std::size_t length,
               const Butterfly& each) {
  for (std::size_t start = 0; start < data.size(); start += length) {
    for (std::size_t k = 0; k < length / 2; ++k) {
      each(data[start + k], data[start + k + length / 2], {decimation, length, start, k, response.twiddle(k, length)});
    }
  }
}

Signal run_model(const Response& response, Decimation decimation, const Butterfly& each) {
  Signal data = decimation == Decimation::time ? in_bit_reversed_order(response.input, response.n) : response.input;
  for (const std::size_t length : stage_lengths(response.n, decimation)) {
    if (length != response.absent_stage) run_stage(data, response, decimation, length, each);
  }
  return decimation == Decimation::time ? data : in_bit_reversed_order(data, response.n);
}

bool is_made_of(const Response& response, const Butterfly& each) {
  return response.has_stages() && (alike(response.output(), run_model(response, Decimation::time, each)) ||
                                   alike(response.output(), run_model(response, Decimation::frequency, each)));
}

Signal run_sums(const Response& response, const std::function<Complex(std::size_t steps)>& twiddle,
                const Product& product) {
  Signal sums(response.n);
  for (std::size_t k = 0; k < response.n; ++k) {
    for (std::size_t j = 0; j < response.n; ++j) sums[k] += product(response.input[j], twiddle(k * j));
  }
  return sums;
}

bool multiplies_with(const Response& response, const Product& product) {
  if (!response.is_short()) return false;
  const Signal sums = run_sums(
      response, [&](std::size_t steps) { return response.twiddle(steps, response.n); }, product);
  return alike(response.output(), sums) || is_made_of(response, [&](Complex& top, Complex& bottom, const Wing& wing) {
           butterfly(top, bottom, wing.decimation, wing.twiddle, product);
         });
}

std::optional<std::vector<Signal>> measured_twiddles(const Response& response) {
  if (!response.has_stages() || !response.is_short()) return std::nullopt;
  for (const Decimation decimation : both_decimations) {
    // In time, an impulse at N/length is in an odd half only once, in the stage of that length, and comes out as its
    // twiddles. Decimation in frequency is the same network run backwards, so there inputs and bins change places.
    std::vector<Signal> stages;
    for (const std::size_t length : powers_of_two(2, response.n)) {
      Signal& twiddles = stages.emplace_back();
      for (std::size_t k = 0, place = response.n / length; k < length / 2; ++k) {
        twiddles.push_back(decimation == Decimation::time ? response.of_impulse(place)[k]
                                                          : response.of_impulse(k)[place]);
      }
    }
    const Signal model = run_model(response, decimation, [&](Complex& top, Complex& bottom, const Wing& wing) {
      butterfly(top, bottom, decimation, stages[std::countr_zero(wing.length) - 1][wing.k]);
    });
    if (alike(response.output(), model)) return stages;
  }
  return std::nullopt;
}

}  // namespace fftbook
