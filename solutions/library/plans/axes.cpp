#include "axes.hpp"

#include "arguments.hpp"

namespace fftbook::library {

PlanOptions checked_options(PlanOptions options, std::size_t size) {
  constexpr std::size_t most_threads = 1024, least_share = 2048;
  if (options.threads < 1 || options.threads > most_threads) {
    refuse("threads must be from 1 to 1024, and is " + to_string(Lengths{options.threads}));
  }
  if (options.vector_bits != 128 && options.vector_bits != 256 && options.vector_bits != 512) {
    refuse("vector_bits must be 128, 256 or 512, and is " + std::to_string(options.vector_bits));
  }
  options.threads = std::clamp<std::size_t>(size / least_share, 1, options.threads);
  return options;
}

template <typename Real>
Axes<Real>::Axes(const Lengths& shape, std::size_t batch, Planner<Real>& planner) {
  const std::size_t size = batch * product(shape);
  std::size_t columns = shape.back();
  for (auto rows = shape.rbegin() + 1; rows != shape.rend(); columns *= *rows++) {
    if (*rows == 1) continue;
    // A plane's columns are done straight after its rows.
    const std::size_t matrices = size / (*rows * columns);
    axes_.push_back({matrices, *rows, columns, planner.columns(*rows, columns, matrices, axes_.empty())});
    needs.table_bytes += axes_.back().transform->needs.table_bytes;
    needs.scratch = std::max(needs.scratch, axes_.back().transform->needs.scratch);
  }
}

template <typename Real>
void Axes<Real>::run(std::span<const Axis> axes, const Number* in, Number* out, std::size_t threads,
                     const Scratch<Real>& scratch, Direction direction) {
  for (const Axis& axis : axes) {
    const std::size_t tiles = axis.transform->tiles.count();
    // The matrices and their tiles are shared out as one, since either may be too few to give every thread a turn.
    share_out(axis.matrices * tiles, threads, [&](std::size_t first, std::size_t last, std::size_t share) {
      for (std::size_t job = first; job < last; ++job) {
        const std::size_t start = job / tiles * axis.rows * axis.columns;
        axis.transform->run(job % tiles, {in + start, axis.columns}, {out + start, axis.columns}, scratch.of(share),
                            direction);
      }
    });
    in = out;
  }
}

template class Axes<float>;
template class Axes<double>;

}  // namespace fftbook::library
