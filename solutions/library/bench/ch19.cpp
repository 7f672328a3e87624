// The library's slabs against FFTW-MPI: `./fftbook bench 19 --library`.

#include <fmt/format.h>

#include <algorithm>

#include "19_mpi/given/known_array.hpp"
#include "fftbook/fft_mpi.hpp"
#include "ranks/rank_bench.hpp"

namespace fftbook {
namespace {

template <typename Real>
double race_cube(const Bench& bench, std::size_t side, mpi::Transport transport) {
  mpi::Plan<Real> plan({side, side, side}, MPI_COMM_WORLD, {.effort = Effort::measure}, transport);
  const ch19::Range whole{0, side};
  const ch19::Box samples{{plan.samples().begin, plan.samples().end}, whole, whole};
  const ch19::Box bins{whole, {plan.bins().begin, plan.bins().end}, whole, ch19::Order::yxz};
  const ch19::KnownArray known({side, side, side}, side);
  Signal exact(plan.room());
  known.fill(samples, exact);
  const AlignedVector<std::complex<Real>> input(exact.begin(), exact.end());
  AlignedVector<std::complex<Real>> data = input;
  const auto forward = [&] { plan.execute(data, Direction::forward); };
  forward();
  return bench.run({.name = transport == mpi::Transport::fastest ? "slabs" : "messages",
                    .n = side * side * side,
                    .precision = precision_of<Real>,
                    .error = known.transformed().error_of(bins, converted<double>(data)),
                    .subject = timer_of_ranks([&] { std::ranges::copy(input, data.begin()); }, forward),
                    .peer_name = "fftw-mpi",
                    .peer = fftw_mpi_timer(side, side, side, precision_of<Real>),
                    .rounds = 31});
}

template <typename Real>
void race_cubes(const Bench& bench, mpi::Transport transport) {
  std::vector<double> speedups;
  for (const std::size_t side : bench.scope() == Bench::Scope::full ? Lengths{64, 128, 256} : Lengths{32, 64}) {
    speedups.push_back(race_cube<Real>(bench, side, transport));
  }
  bench.summarise(
      fmt::format("{} in {}", transport == mpi::Transport::fastest ? "Slabs" : "Messages", name_of(precision_of<Real>)),
      speedups);
}

}  // namespace

void benchmark(const Bench& bench) {
  bench_on_ranks(bench, [&] {
    for (const mpi::Transport transport : {mpi::Transport::fastest, mpi::Transport::messages}) {
      race_cubes<float>(bench, transport);
      race_cubes<double>(bench, transport);
    }
    bench.note(
        "Slabs go through shared memory if /dev/shm has the room. Messages are what several machines would need.");
    bench.note(fmt::format(
        "N is the number of elements in a cube. Both sides work in place, and leave the bins in the order y, x, z. "
        "Ranks: {}, which FFTBOOK_RANKS sets. FFTW is {}.",
        size_of(MPI_COMM_WORLD), FftwPlan::version(Precision::float64)));
  });
}

std::vector<Workload> workloads() { return {}; }

}  // namespace fftbook
