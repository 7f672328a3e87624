// The library's slabs against the reference. The program starts itself again on 1, 2 and 5 ranks.

#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <iostream>

#include "fftbook/fft_mpi.hpp"
#include "plans/bounds.hpp"
#include "ranks/launch.hpp"
#include "ranks/world.hpp"

using namespace fftbook;

namespace {

/// Of what all the ranks hold together.
template <typename Real>
double error_of(const std::vector<std::complex<Real>>& data, const Signal& expected) {
  double wrong = 0, whole = 0;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    wrong += std::norm(Complex(data[i]) - expected[i]);
    whole += std::norm(expected[i]);
  }
  wrong = combined(wrong, MPI_SUM);
  return std::sqrt(wrong / combined(whole, MPI_SUM));
}

}  // namespace

TEST_CASE_TEMPLATE("slabs meet the bound both ways, also where some ranks hold nothing", Real, float, double) {
  auto transport = mpi::Transport::fastest;
  SUBCASE("through shared memory") {}
  SUBCASE("by messages") { transport = mpi::Transport::messages; }
  for (const Lengths& shape :
       {Lengths{16, 16, 16}, {3, 2, 500}, {23, 10, 21}, {1, 46, 60}, {70, 40, 1}, {2, 1, 1024}, {40, 48, 64}}) {
    const std::size_t n = product(shape), area = shape[1] * shape[2];
    INFO(shape[0], " × ", shape[1], " × ", shape[2]);
    const Signal input = random_signal(n, n, precision_of<Real>),
                 output = reference_transform(input, {.n = n, .axes = shape});
    mpi::Plan<Real> made(shape, MPI_COMM_WORLD, {}, transport);
    mpi::Plan<Real> plan = std::move(made);
    const Signal samples(input.begin() + plan.samples().begin * area, input.begin() + plan.samples().end * area);
    Signal bins;
    for (std::size_t y = plan.bins().begin; y < plan.bins().end; ++y) {
      for (std::size_t x = 0; x < shape[0]; ++x)
        std::copy_n(&output[x * area + y * shape[2]], shape[2], std::back_inserter(bins));
    }
    CHECK(combined(static_cast<double>(samples.size() + bins.size()), MPI_SUM) == static_cast<double>(2 * n));

    for (const Direction direction : {Direction::forward, Direction::inverse, Direction::forward}) {
      auto data = converted<Real>(direction == Direction::forward ? samples : bins);
      data.resize(plan.room(), std::complex<Real>(poison));
      plan.execute(data, direction);
      CHECK(error_of(data, direction == Direction::forward ? bins : samples) <= bound_at(n, precision_of<Real>));
    }
  }
}

TEST_CASE("the manual's example") {
  const std::size_t nx = 6, ny = 5, nz = 4;
  fftbook::mpi::Plan<double> plan({nx, ny, nz}, MPI_COMM_WORLD);
  // The planes from plan.samples().begin up to plan.samples().end, in the order x, y, z. Here every sample is 1.
  fftbook::AlignedVector<std::complex<double>> data(plan.room(), 1);
  plan.execute(data, fftbook::Direction::forward);
  // Now data has the planes of plan.bins(), in the order y, x, z.
  CHECK(data[0].real() == doctest::Approx(plan.bins().begin == 0 ? 120 : 0));
}

TEST_CASE("a bad shape, option or size is named on every rank") {
  using Bad = std::invalid_argument;
  CHECK_THROWS_WITH_AS(mpi::Plan<float>({8, 8}, MPI_COMM_WORLD),
                       "a plan over MPI needs a shape of three axes, not 8 × 8", Bad);
  CHECK_THROWS_AS(mpi::Plan<float>({8, 8, 8}, MPI_COMM_WORLD, {.batch = 2}), Bad);
  const std::size_t rank = rank_in(MPI_COMM_WORLD);
  if (size_of(MPI_COMM_WORLD) > 1) {
    CHECK_THROWS_AS(mpi::Plan<float>({8, 8, rank}, MPI_COMM_WORLD), Bad);
    CHECK_THROWS_AS(mpi::Plan<float>({8, 8, 8}, MPI_COMM_WORLD, {.threads = 1 + rank}), Bad);
    CHECK_THROWS_AS(
        mpi::Plan<float>({8, 8, 8}, MPI_COMM_WORLD, {}, rank == 0 ? mpi::Transport::messages : mpi::Transport::fastest),
        Bad);
  }
  mpi::Plan<double> plan({10, 10, 10}, MPI_COMM_WORLD);
  Signal data(plan.room() - (rank == 0 ? 1 : 0));
  CHECK_THROWS_AS(plan.execute(data, Direction::forward), Bad);
}

int main() {
  if (is_rank()) {
    const World world;
    return doctest::Context().run();
  }
  for (const std::size_t ranks : {1, 2, 5}) {
    const Outcome outcome = run_process(on_ranks(ranks, {}));
    std::cout << outcome.out << outcome.err;
    if (!outcome.succeeded()) return 1;
  }
  return 0;
}
