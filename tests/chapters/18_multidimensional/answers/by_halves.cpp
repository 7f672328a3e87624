// Another right answer: a transpose by halving, threads that take work as it comes, and the first axis first.
#include <omp.h>

#include <algorithm>

#include "given/model_cache.hpp"
#include "multidimensional.hpp"

namespace fftbook::ch18 {

template <typename Value>
void transpose(View<Value> from, View<Value> to) {
  if (from.rows * from.columns <= 64) {
    for (std::size_t i = 0; i < from.rows * from.columns; ++i)
      to(i / from.rows, i % from.rows) = from(i % from.rows, i / from.rows);
    return;
  }
  const std::size_t down = from.rows >= from.columns ? from.rows / 2 : 0, across = down == 0 ? from.columns / 2 : 0;
  transpose<Value>({from.data, down > 0 ? down : from.rows, across > 0 ? across : from.columns, from.stride}, to);
  transpose<Value>(
      {from.data.subspan(down * from.stride + across), from.rows - down, from.columns - across, from.stride},
      {to.data.subspan(across * to.stride + down), 0, 0, to.stride});
}

template <typename Real>
void transform_rows(std::span<const std::complex<Real>> in, std::span<std::complex<Real>> out, Team<Real>& team,
                    Direction direction) {
  const std::size_t n = team[0].length();
#pragma omp parallel num_threads(team.size())
  for (std::size_t row = omp_get_thread_num(); row < in.size() / n; row += omp_get_num_threads()) {
    team[omp_get_thread_num()].transform(in.subspan(row * n, n), out.subspan(row * n, n), direction);
  }
}

template <typename Real>
void transform_columns(std::span<std::complex<Real>> data, std::size_t columns, Team<Real>& team, Direction direction) {
  constexpr std::size_t most = 8;
  const std::size_t n = team[0].length();
  for (; !data.empty(); data = data.subspan(n * columns)) {
#pragma omp parallel for schedule(dynamic) num_threads(team.size())
    for (std::size_t left = 0; left < columns; left += most) {
      Worker<Real>& mine = team[omp_get_thread_num()];
      const View<std::complex<Real>> strip{data.subspan(left), n, std::min(most, columns - left), columns};
      const auto tile = mine.tile(strip.columns);
      transpose(strip, tile);
      for (std::size_t i = 0; i < tile.rows; ++i) mine.transform(tile.row(i), tile.row(i), direction);
      transpose(tile, strip);
    }
  }
}

template <typename Real>
void Plan<Real>::transform(std::span<const Number> in, std::span<Number> out, Direction direction) {
  if (in.data() != out.data()) std::ranges::copy(in, out.begin());
  std::size_t width = size();
  for (std::size_t axis = 0; axis + 1 < shape_.size(); ++axis) {
    transform_columns(out, width /= shape_[axis], teams_[axis], direction);
  }
  transform_rows<Real>(out, out, teams_.back(), direction);
}

using Float = std::complex<float>;
template void transpose(View<Complex>, View<Complex>);
template void transpose(View<Watched>, View<Watched>);
template void transform_rows(std::span<const Float>, std::span<Float>, Team<float>&, Direction);
template void transform_rows(std::span<const Complex>, std::span<Complex>, Team<double>&, Direction);
template void transform_columns(std::span<Float>, std::size_t, Team<float>&, Direction);
template void transform_columns(std::span<Complex>, std::size_t, Team<double>&, Direction);
template class Plan<float>;
template class Plan<double>;

}  // namespace fftbook::ch18
