// The library on every core, against threaded FFTW: `./fftbook bench 18 --library`.

#include <fmt/format.h>
#include <omp.h>

#include "fftbook/fft.hpp"
#include "timing/plans.hpp"

namespace fftbook {
namespace {

template <typename Real>
void race_shapes(const Bench& bench, std::size_t threads) {
  std::vector<Lengths> shapes{{64, 64, 64}, {1024, 1024}};
  if (bench.scope() == Bench::Scope::full) shapes.insert(shapes.end(), {{4096, 4096}, {256, 256, 256}});
  std::vector<double> speedups;
  for (const Lengths& shape : shapes) {
    const Signal input = random_signal(product(shape), shape.front(), precision_of<Real>);
    const Trialled ours =
        try_plan<Real>(Plan<Real>(shape, {.threads = threads, .effort = Effort::measure}), input, shape);
    const FftwPlan fftw(input, precision_of<Real>, FftwPlan::Search::unlimited, shape);
    speedups.push_back(bench.run({fmt::format("c2c-{}d", shape.size()), input.size(), 1, precision_of<Real>, ours.error,
                                  ours.timer, "fftw", fftw.timer(), 31}));
  }
  bench.summarise(fmt::format("In {}", name_of(precision_of<Real>)), speedups);
}

}  // namespace

void benchmark(const Bench& bench) {
  const std::size_t threads = omp_get_max_threads();
  use_fftw_threads(threads);
  race_shapes<float>(bench, threads);
  race_shapes<double>(bench, threads);
  bench.note(
      fmt::format("N is the number of elements in a square or a cube. Both sides have {} threads, which "
                  "OMP_NUM_THREADS sets. FFTW is {}.",
                  threads, FftwPlan::version(Precision::float64)));
}

std::vector<Workload> workloads() { return {}; }

}  // namespace fftbook
