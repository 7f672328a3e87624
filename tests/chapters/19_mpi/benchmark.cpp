#include <fmt/format.h>

#include <algorithm>

#include "given/known_array.hpp"
#include "mpi.hpp"
#include "ranks/rank_bench.hpp"
#include "timing/fftw_plan.hpp"

namespace fftbook {
namespace {

void race_cube(const Bench& bench, std::size_t side) {
  const ch19::Extents extents{side, side, side};
  ch19::Slabs plan(extents, MPI_COMM_WORLD, ch19::on_cpu(extents, ch14::Effort::measure));
  const ch19::KnownArray samples(extents, side);
  AlignedVector<Complex> input(plan.room());
  samples.fill(plan.samples(), input);
  AlignedVector<Complex> data = input;
  plan.execute(data, Direction::forward);
  bench.run({.name = "slabs",
             .n = extents.size(),
             .error = samples.transformed().error_of(plan.bins(), data),
             .subject = timer_of_ranks([&] { std::ranges::copy(input, data.begin()); },
                                       [&] { plan.execute(data, Direction::forward); }),
             .peer_name = "fftw-mpi",
             .peer = fftw_mpi_timer(side, side, side),
             .rounds = 31});
}

}  // namespace

void benchmark(const Bench& bench) {
  bench_on_ranks(bench, [&] {
    const bool is_full = bench.scope() == Bench::Scope::full;
    for (const std::size_t side : is_full ? Lengths{64, 128, 256} : Lengths{16, 32, 64}) race_cube(bench, side);
    bench.note(fmt::format(
        "N is the number of elements in a cube. Both sides work in place, and leave the bins in the order y, x, z. "
        "Ranks: {}, which FFTBOOK_RANKS sets. FFTW is {}.",
        size_of(MPI_COMM_WORLD), FftwPlan::version(Precision::float64)));
  });
}

}  // namespace fftbook
