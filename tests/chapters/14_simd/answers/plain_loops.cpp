// One nest of loops that twiddles every leg, twist() by rows, and a planner that takes the median of three.
#include "simd.hpp"

#include <algorithm>

#include "11_butterfly_generator/butterflies.hpp"
#include "core/todo.hpp"
#include "given/four_step.hpp"

namespace fftbook::ch14 {

template <typename Real>
Complexes<Real> operator*(const Complexes<Real>& a, const Complexes<Real>& b) {
  return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

template <typename Real>
void multiply(std::span<const std::complex<Real>> a, std::span<const std::complex<Real>> b,
              std::span<std::complex<Real>> out) {
  const std::size_t whole = a.size() / lanes<Real> * lanes<Real>;
  for (std::size_t i = whole; i < a.size(); ++i) out[i] = b[i] * a[i];
  for (std::size_t i = 0; i < whole; i += lanes<Real>) {
    interleaved(&out[i]).store(0, 0, interleaved(&a[i]).load(0, 0) * interleaved(&b[i]).load(0, 0));
  }
}

/// W butterflies at once. Leg j is multiplied by `twiddles[j]` first, unless the section is one that needs none.
template <std::size_t Radix, bool Twiddled, typename Real, Format From, Format To>
FFTBOOK_INLINE void butterflies(Walk<Real, From> legs, Walk<Real, To> outputs, const std::complex<Real>* twiddles) {
  Vector<Real> reals[Radix], imaginaries[Radix];
  for (std::size_t leg = 0; leg < Radix; ++leg) {
    const Complexes<Real> turned = broadcast(twiddles[leg]) * legs.read();
    reals[leg] = turned.re, imaginaries[leg] = turned.im;
  }
  ch11::generated::butterfly<Real>(reals, imaginaries);
  for (std::size_t leg = 0; leg < Radix; ++leg) outputs.write({reals[leg], imaginaries[leg]});
}

template <std::size_t Radix, typename Real, Format From, Format To>
[[gnu::noinline]] void stage_of_radix(const Stage<Real>& stage, Matrix<Real, From> in, Matrix<Real, To> out,
                                      std::size_t width) {
  for (std::size_t c = 0; c < width; c += lanes<Real>) {
    for (std::size_t i = 0; i < stage.sections * stage.butterflies; ++i) {
      const std::size_t section = i / stage.butterflies, signal = i % stage.butterflies;
      butterflies<Radix, true>(in.walk(section * Radix * stage.butterflies + signal, c, stage.butterflies),
                               out.walk(i, c, stage.sections * stage.butterflies), &stage.twiddles[section * Radix]);
    }
  }
}

template <typename Real, Format From, Format To>
void run_stage(const Stage<Real>& stage, Matrix<Real, From> in, Matrix<Real, To> out, std::size_t width) {
  Radices::dispatch(stage.radix, [&]<std::size_t Radix>() { stage_of_radix<Radix>(stage, in, out, width); });
}

template <Direction direction, typename Real>
void twist(Split<Real> tile, std::size_t first, std::size_t width, const Twiddles<Real>& twiddles, Split<Real> middle) {
  for (std::size_t top = 0; top < twiddles.rows; top += lanes<Real>) {
    for (std::size_t left = 0; left < width; left += lanes<Real>) {
      Complexes<Real> block[lanes<Real>];
      std::size_t row = top, place = first + left;
      for (Complexes<Real>& line : block) {
        line = twiddles.template at<direction>(row, place) * tile.load(mirrored<direction>(row, twiddles.rows), left);
        ++row;
      }
      transpose(block);
      for (const Complexes<Real>& line : block) middle.store(mirrored<direction>(place++, twiddles.columns), top, line);
    }
  }
}

template <typename Real>
template <Direction direction>
void FourStep<Real>::transform(Interleaved<Real> in, Split<Real> middle, Interleaved<Real> out) {
  for (std::size_t c = 0; c < columns_; c += lanes<Real>) {
    const std::size_t some = std::min(lanes<Real>, columns_ - c);
    twist<direction>(transform_down(in.from(0, c), some), c, some, twiddles_, middle);
  }
  for (std::size_t k = 0; k < rows_; k += lanes<Real>) {
    transform_across(middle.from(0, k), out.from(0, k), std::min(lanes<Real>, rows_ - k));
  }
}

std::size_t fastest(std::size_t count, const std::function<double(std::size_t)>& time) {
  std::vector<std::vector<double>> timings(count);
  for (std::size_t i = 0; i < 3 * count; ++i) timings[i % count].push_back(time(i % count));
  for (std::vector<double>& three : timings) std::ranges::sort(three);
  return std::ranges::min_element(timings, {}, [](const std::vector<double>& three) { return three[1]; }) -
         timings.begin();
}

// Other files see only the header, so the templates are compiled here.
template void multiply(std::span<const std::complex<float>>, std::span<const std::complex<float>>,
                       std::span<std::complex<float>>);
template void multiply(std::span<const Complex>, std::span<const Complex>, std::span<Complex>);
template void run_stage(const Stage<float>&, Split<float>, Split<float>, std::size_t);
template void run_stage(const Stage<double>&, Split<double>, Split<double>, std::size_t);
template void twist<Direction::forward>(Split<float>, std::size_t, std::size_t, const Twiddles<float>&, Split<float>);
template void twist<Direction::inverse>(Split<float>, std::size_t, std::size_t, const Twiddles<float>&, Split<float>);
template class FourStep<float>;
template class FourStep<double>;

}  // namespace fftbook::ch14
