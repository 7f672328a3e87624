/// @file
/// Test signals, and how far apart two of them are.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/types.hpp"

namespace fftbook {

using Signal = std::vector<Complex>;

enum class Precision { float32, float64 };

template <typename Real>
inline constexpr Precision precision_of = sizeof(Real) == sizeof(float) ? Precision::float32 : Precision::float64;

/// "float" or "double".
constexpr const char* name_of(Precision precision) { return precision == Precision::float64 ? "double" : "float"; }

/// The same complex numbers, with parts of type `Real`.
template <typename Real, typename Numbers>
std::vector<std::complex<Real>> converted(const Numbers& numbers) {
  return std::vector<std::complex<Real>>(numbers.begin(), numbers.end());
}

/// The relative error under which a result is correct.
constexpr double tolerance(Precision precision) { return precision == Precision::float64 ? 1e-9 : 1e-4; }

/// u·√max(1, log₂N), where u is the largest relative error of one rounding. A good FFT's error is about one of these.
double accuracy_unit(Precision precision, std::size_t n);

/// What outputs are filled with before a call. It is finite and huge, so that it survives `+=` and can be told from a
/// NaN that the code computed.
inline constexpr Complex poison{0x1p100, 0x1p100};

/// Whether `value` is the poison, or was computed from it.
bool is_poisoned(Complex value);

/// Random parts in [−1, 1), the same for a seed on every machine. In float32 they are rounded to floats.
Signal random_signal(std::size_t n, std::uint64_t seed, Precision precision = Precision::float64);

/// The real parts of random_signal().
std::vector<double> random_samples(std::size_t n, std::uint64_t seed);

/// 1, 2, 3, …, n, which can be followed on paper. If `complex`, the imaginary parts count down from n.
Signal counting_signal(std::size_t n, bool complex);

/// ‖yours − expected‖ ÷ ‖expected‖. It is infinite when the sizes differ or `yours` holds a NaN.
double relative_error(std::span<const Complex> yours, std::span<const Complex> expected);

/// The real factor c that brings c·expected nearest to `yours`.
double best_scale(std::span<const Complex> yours, std::span<const Complex> expected);

Signal scaled(Signal signal, Complex factor);
Signal conjugated(Signal signal);
Signal to_signal(std::span<const double> values);

}  // namespace fftbook
