// Another right answer, whose threads share memory and put their uses of it in order: by a barrier, a lock, an atomic
// counter and tasks.
#include <omp.h>

#include <algorithm>
#include <mutex>

#include "given/model_cache.hpp"
#include "multidimensional.hpp"

namespace fftbook::ch18 {

template <typename Value>
void transpose(View<Value> from, View<Value> to) {
  static const std::vector<std::size_t> sides{8};  // Whichever thread comes first makes it.
  for (std::size_t top = 0; top < from.rows; top += sides[0]) {
    for (std::size_t c = 0; c < from.columns; ++c) {
      for (std::size_t r = top; r < std::min(top + sides[0], from.rows); ++r) to(c, r) = from(r, c);
    }
  }
}

template <typename Real>
void transform_rows(std::span<const std::complex<Real>> in, std::span<std::complex<Real>> out, Team<Real>& team,
                    Direction direction) {
  const std::size_t n = team[0].length(), rows = in.size() / n;
  std::vector<std::complex<Real>> results(in.size());
  std::size_t next = 0;
#pragma omp parallel num_threads(team.size())
  {
#pragma omp for schedule(guided)
    for (std::size_t turn = 0; turn < rows; ++turn) {
      std::size_t row = 0;
#pragma omp critical
      row = next++;
      const std::vector<std::complex<Real>> line(&in[row * n], &in[row * n] + n);
      team[omp_get_thread_num()].transform(line, std::span(results).subspan(row * n, n), direction);
    }
#pragma omp for
    for (std::size_t row = 0; row < rows; ++row) std::copy_n(&results[row * n], n, &out[row * n]);
  }
}

template <typename Real>
void transform_columns(std::span<std::complex<Real>> data, std::size_t columns, Team<Real>& team, Direction direction) {
  constexpr std::size_t most = 8;
  const std::size_t n = team[0].length(), strips = (columns + most - 1) / most,
                    all = data.size() / n / columns * strips;
  std::size_t next = 0;
  std::mutex mutex;
  std::vector<std::size_t> done;
#pragma omp parallel num_threads(team.size())
  {
    Worker<Real>& mine = team[omp_get_thread_num()];
    for (;;) {
      std::size_t turn = 0;
#pragma omp atomic capture
      turn = next++;
      if (turn >= all) break;
      const std::size_t left = turn % strips * most, width = std::min(most, columns - left);
      const View<std::complex<Real>> strip{data.subspan(turn / strips * n * columns + left), n, width, columns};
      transpose(strip, mine.tile(width));
      transpose(mine.transform_tile(width, direction), strip);
      const std::lock_guard lock(mutex);
      done.push_back(turn);
    }
  }
}

template <typename Real>
void Plan<Real>::transform(std::span<const Number> in, std::span<Number> out, Direction direction) {
#pragma omp parallel num_threads(teams_[0].size())
#pragma omp single
#pragma omp taskloop num_tasks(4)
  for (std::size_t i = 0; i < size(); ++i) out[i] = in[i];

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
