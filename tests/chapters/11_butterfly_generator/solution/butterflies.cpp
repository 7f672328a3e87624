// The generated header, as a compiler reads it: on plain numbers, and on vectors.

#include "11_butterfly_generator/butterflies.hpp"

#include <utility>

#include "plans/bounds.hpp"

using namespace fftbook;

namespace {

using Pair [[gnu::vector_size(16)]] = double;

// Each is a function of its own, which keeps the compiler's work in proportion to their number.
template <std::size_t Radix>
[[gnu::noinline]] void check_on_floats() {
  CAPTURE(Radix);
  Signal data = random_signal(Radix * pooled_batch(Radix), Radix, Precision::float32);
  const Signal expected = reference_transform(data, {Radix, pooled_batch(Radix)});
  for (std::size_t start = 0; start < data.size(); start += Radix) {
    float re[Radix], im[Radix];
    for (std::size_t j = 0; j < Radix; ++j) re[j] = data[start + j].real(), im[j] = data[start + j].imag();
    ch11::generated::butterfly<float>(re, im);
    for (std::size_t j = 0; j < Radix; ++j) data[start + j] = {re[j], im[j]};
  }
  CHECK(relative_error(data, expected) <= bound_at(Radix, Precision::float32));
}

}  // namespace

TEST_CASE("every generated butterfly is accurate") {
  []<std::size_t... Index>(std::index_sequence<Index...>) { (check_on_floats<Index + 1>(), ...); }
  (std::make_index_sequence<32>());
}

TEST_CASE("a generated butterfly works on each lane of a vector") {
  constexpr std::size_t radix = 31;
  Signal data = random_signal(2 * radix, 1);
  const Signal expected = reference_transform(data, {radix, 2});
  Pair re[radix], im[radix];
  for (std::size_t j = 0; j < data.size(); ++j) {
    re[j % radix][j / radix] = data[j].real();
    im[j % radix][j / radix] = data[j].imag();
  }
  ch11::generated::butterfly<double>(re, im);
  for (std::size_t j = 0; j < data.size(); ++j) data[j] = {re[j % radix][j / radix], im[j % radix][j / radix]};
  CHECK(relative_error(data, expected) <= bound_at(radix, Precision::float64));
}
