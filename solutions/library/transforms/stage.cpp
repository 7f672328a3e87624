#include "stage.hpp"

#include <algorithm>

#include "core/roots.hpp"

namespace fftbook::library {

std::vector<std::size_t> digit_reversal(const Lengths& radices) {
  std::vector<std::size_t> places{0};
  for (std::size_t stage = 1; stage < radices.size(); ++stage) {
    std::vector<std::size_t> longer;
    for (const std::size_t place : places) {
      for (std::size_t leg = 0; leg < radices[stage]; ++leg) longer.push_back(leg * places.size() + place);
    }
    places = std::move(longer);
  }
  return places;
}

template <typename Real>
Stage<Real>::Stage(const Kernels<Real>& kernels, std::size_t radix, std::size_t columns, std::size_t groups,
                   Across across, Real scale)
    : kernel(kernels.radix[radix].twiddled[across == Across::bins][groups > 1]),
      radix_(radix),
      columns_(columns),
      lanes_(kernels.lanes),
      is_ragged_(columns % lanes_ != 0) {
  const std::size_t bins = across == Across::bins ? columns : 1, vectors = round_up(columns, lanes_) / lanes_;
  const std::size_t for_lanes = across == Across::bins ? vectors * lanes_ * (radix - 1) : 0;
  const std::size_t for_groups = groups > 1 ? groups * (radix - 1) : 0;
  const std::size_t size =
      round_up(for_lanes + for_groups + 1, per_line<Real>);  // A kernel may read one real too many.
  twiddles_.resize(2 * size);

  const ManyRoots roots(bins * groups * radix);
  Number* next = twiddles_.data();
  const auto add = [&](std::size_t power, long double factor) {
    const std::complex<long double> w = roots.power<long double>(power);
    next[size] = Number(std::conj(w) * factor);
    *next++ = Number(w);
  };
  for (std::size_t v = 0; for_lanes > 0 && v < vectors; ++v) {
    const std::size_t first = std::min(v * lanes_, columns - lanes_);
    for (std::size_t leg = 1; leg < radix; ++leg) {
      for (std::size_t lane = 0; lane < lanes_; ++lane) add(leg * (first + lane), groups > 1 ? 1 : scale);
    }
  }
  for (std::size_t group = 0; for_groups > 0 && group < groups; ++group) {
    for (std::size_t leg = 1; leg < radix; ++leg) add(leg * group * bins, scale);
  }

  for (std::size_t way = 0; way < 2; ++way) {
    passes_[way] = {.vectors = vectors,
                    .groups = groups,
                    .of_lanes = twiddles_.data() + way * size,
                    .of_groups = twiddles_.data() + way * size + for_lanes,
                    .sign = Real(way == 0 ? 1 : -1),
                    .scale = way == 0 ? 1 : scale};
  }
}

template <typename Real>
void Stage<Real>::pack(std::size_t blocks, std::size_t in_ahead, std::size_t out_ahead) {
  for (Pass<Real>& pass : passes_) {
    const std::size_t length = columns_ * pass.groups;
    pass.blocks = blocks;
    pass.in = pass.out = {.leg = length, .group = columns_, .block = length * radix_, .last = columns_ - lanes_};
    pass.in.ahead = in_ahead;
    pass.out.ahead = out_ahead;
  }
}

template class Stage<float>;
template class Stage<double>;

}  // namespace fftbook::library
