// Greatest radix first, each stage as plain sums with no butterfly, a copy at the end, and the inverse by conjugation.
#include "stockham.hpp"

#include <algorithm>
#include <numbers>

#include "core/roots.hpp"
#include "core/todo.hpp"

namespace fftbook::ch10 {

Lengths factorise(std::size_t n) {
  Lengths found;
  while (n > 1) {
    std::size_t divisor = 13;
    while (!Radices::has(divisor) || n % divisor != 0) --divisor;
    found.push_back(divisor);
    n /= divisor;
  }
  return found;
}

template <typename Real>
std::vector<std::complex<Real>> stage_twiddles(std::size_t radix, std::size_t sections) {
  std::vector<std::complex<Real>> table;
  for (std::size_t i = 0; i < radix * sections; ++i) {
    const std::size_t section = i / radix;
    const auto steps = static_cast<double>(section * (i % radix));
    table.emplace_back(std::polar(1.0, -2 * std::numbers::pi * steps / static_cast<double>(radix * sections)));
  }
  return table;
}

template <typename Real>
void butterfly(std::span<std::complex<Real>> values, std::span<const std::complex<Real>> roots) {
  FFTBOOK_TODO("butterfly");
}

template <std::size_t Radix, typename Real>
void stage_of_radix(const Stage<Real>& stage, std::span<const std::complex<Real>> in,
                    std::span<std::complex<Real>> out) {
  for (std::size_t place = 0; place < out.size(); ++place) {
    const std::size_t signal = place % stage.butterflies, bin = place / stage.butterflies;
    const std::size_t row = bin % stage.sections * Radix, turns = bin / stage.sections;
    out[place] = 0;
    for (std::size_t leg = 0; leg < Radix; ++leg) {
      out[place] +=
          in[(row + leg) * stage.butterflies + signal] * stage.twiddles[row + leg] * stage.roots[leg * turns % Radix];
    }
  }
}

template <typename Real>
void run_stage(const Stage<Real>& stage, std::span<const std::complex<Real>> in, std::span<std::complex<Real>> out) {
  Radices::dispatch(stage.radix, [&]<std::size_t Radix>() { stage_of_radix<Radix>(stage, in, out); });
}

template <typename Real>
void Plan<Real>::execute(std::span<const Number> in, std::span<Number> out, Direction direction) {
  const bool back = direction == Direction::inverse;
  std::ranges::transform(in, out.begin(), [&](Number sample) { return back ? std::conj(sample) : sample; });
  for (const Stage<Real>& each : stages_) {
    run_stage<Real>(each, out, spare_);
    std::ranges::copy(spare_, out.begin());
  }
  if (back)
    std::ranges::transform(out, out.begin(), [&](Number bin) { return std::conj(bin) / static_cast<Real>(size()); });
}

template <typename Real>
std::vector<Stage<Real>> make_stages(const Lengths& radices) {
  std::vector<Stage<Real>> stages;
  std::size_t sections = 1;
  for (const std::size_t radix : radices) {
    stages.push_back({radix, sections, product(radices) / (sections * radix), stage_twiddles<Real>(radix, sections),
                      roots_of_unity<Real>(radix, radix)});
    sections *= radix;
  }
  return stages;
}

// Other files see only the header, so the templates are compiled here for both precisions.
template std::vector<std::complex<float>> stage_twiddles(std::size_t, std::size_t);
template std::vector<std::complex<double>> stage_twiddles(std::size_t, std::size_t);
template void butterfly(std::span<Complex>, std::span<const Complex>);
template void run_stage(const Stage<double>&, std::span<const Complex>, std::span<Complex>);
template std::vector<Stage<float>> make_stages(const Lengths&);
template std::vector<Stage<double>> make_stages(const Lengths&);
template class Plan<float>;
template class Plan<double>;

}  // namespace fftbook::ch10
