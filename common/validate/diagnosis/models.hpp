/// @file
/// Transforms with a known mistake put in, to set beside the student's.
///
/// Recursion, loops and Stockham's ordering all do the same butterflies on the same values. Only the decimation makes a
/// difference that shows from outside, so there are just two models of a radix-2 FFT.
#pragma once

#include <functional>
#include <optional>

#include "validate/diagnosis/response.hpp"

namespace fftbook {

enum class Decimation { time, frequency };

inline constexpr Decimation both_decimations[] = {Decimation::time, Decimation::frequency};

/// Which butterfly this is: number `k` of those that make the transform of `length` points at `start`.
struct Wing {
  Decimation decimation;
  std::size_t length;
  std::size_t start;
  std::size_t k;
  Complex twiddle;  ///< The true one.
};

using Butterfly = std::function<void(Complex& top, Complex& bottom, const Wing& wing)>;
using Product = std::function<Complex(Complex value, Complex twiddle)>;

Complex true_product(Complex value, Complex twiddle);

/// The butterfly of `decimation`, with the given twiddle and way of multiplying by it.
void butterfly(Complex& top, Complex& bottom, Decimation decimation, Complex twiddle,
               const Product& product = true_product);

/// The lengths of the stages, in the order that they run.
std::vector<std::size_t> stage_lengths(std::size_t n, Decimation decimation);

void run_stage(Signal& data, const Response& response, Decimation decimation, std::size_t length,
               const Butterfly& each);

/// What an FFT made of those butterflies gives for the response's input.
Signal run_model(const Response& response, Decimation decimation, const Butterfly& each);

/// Whether the response is that of an FFT made of those butterflies, in either decimation.
bool is_made_of(const Response& response, const Butterfly& each);

/// What a sum from the definition gives for the response's input, if it takes `twiddle(k·j)` for sample j of bin k.
Signal run_sums(const Response& response, const std::function<Complex(std::size_t steps)>& twiddle,
                const Product& product = true_product);

/// Whether the response is that of a sum, or an FFT, that is right but for multiplying with `product`.
bool multiplies_with(const Response& response, const Product& product);

/// The twiddles that each stage really uses, shortest stage first, if the code is a sound FFT apart from those.
std::optional<std::vector<Signal>> measured_twiddles(const Response& response);

}  // namespace fftbook
