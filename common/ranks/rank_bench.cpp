#include "ranks/rank_bench.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <memory>

#include "core/aligned.hpp"
#include "core/error.hpp"
#include "ranks/launch.hpp"
#include "validate/protocol/channel.hpp"

#ifdef FFTBOOK_HAS_FFTW_MPI
#include <fftw3-mpi.h>
#endif

namespace fftbook {
namespace {

std::size_t ranks_wanted() {
  const char* chosen = std::getenv("FFTBOOK_RANKS");
  if (chosen == nullptr) return std::max<std::size_t>(2, usable_cores());
  char* end = nullptr;
  const std::size_t ranks = std::strtoull(chosen, &end, 10);
  if (*end != '\0' || ranks == 0 || ranks > 256) throw Error("FFTBOOK_RANKS must be a whole number from 1 to 256.");
  return ranks;
}

}  // namespace

void bench_on_ranks(const Bench& bench, const std::function<void()>& work) {
  if (std::getenv(launch_mark) != nullptr) {
    // mpirun passes on the standard streams alone, so messages go out by one of those.
    dup2(STDOUT_FILENO, message_descriptor);
    const World world;
    if (rank_in(MPI_COMM_WORLD) != 0) dup2(open("/dev/null", O_WRONLY), message_descriptor);
    return work();
  }
  const std::string key = message::make_key();
  Command command = on_ranks(ranks_wanted(), {bench.scope() == Bench::Scope::full ? "full" : "quick"});
  command.environment.push_back(message::key_setting(key));
  const Outcome outcome = run_process(command);
  bool has_said_why = false;
  for (const message::Received& each : message::read(outcome.out, key)) {
    each.forward();
    has_said_why = each.as<message::Failure>() || each.as<message::Unavailable>();
  }
  if (outcome.succeeded()) return;
  if (!has_said_why)
    message::send(message::Failure{"A rank stopped early. ./fftbook check may say why.\n" + trim(outcome.err)});
  std::_Exit(1);
}

Timer timer_of_ranks(const std::function<void()>& prepare, const std::function<void()>& work) {
  return [=](int repeats) {
    double seconds = 0;
    for (int i = 0; i < repeats; ++i) {
      prepare();
      MPI_Barrier(MPI_COMM_WORLD);
      const double start = MPI_Wtime();
      work();
      seconds += combined(MPI_Wtime() - start, MPI_MAX);
    }
    return seconds;
  };
}

#ifdef FFTBOOK_HAS_FFTW_MPI
namespace {

/// The arguments after the lengths are FFTW's functions for one precision.
template <typename Real>
Timer fftw_mpi_timer_in(std::size_t x, std::size_t y, std::size_t z, auto start, auto local_size, auto make,
                        auto execute, auto destroy) {
  start();
  std::ptrdiff_t planes = 0, first = 0, planes_out = 0, first_out = 0;
  const std::size_t room = local_size(x, y, z, MPI_COMM_WORLD, &planes, &first, &planes_out, &first_out);
  const auto data = std::make_shared<AlignedVector<std::complex<Real>>>(room);
  auto* const array = reinterpret_cast<Real(*)[2]>(data->data());
  auto* const made = make(x, y, z, array, array, MPI_COMM_WORLD, FFTW_FORWARD, FFTW_MEASURE | FFTW_MPI_TRANSPOSED_OUT);
  const std::shared_ptr<std::remove_pointer_t<decltype(made)>> plan(made, destroy);
  return timer_of_ranks(
      [data, input = converted<Real>(random_signal(room, first))] { std::ranges::copy(input, data->begin()); },
      [plan, execute] { execute(plan.get()); });
}

}  // namespace

Timer fftw_mpi_timer(std::size_t x, std::size_t y, std::size_t z, Precision precision) {
  if (precision == Precision::float32) {
    return fftw_mpi_timer_in<float>(x, y, z, fftwf_mpi_init, fftwf_mpi_local_size_3d_transposed, fftwf_mpi_plan_dft_3d,
                                    fftwf_execute, fftwf_destroy_plan);
  }
  return fftw_mpi_timer_in<double>(x, y, z, fftw_mpi_init, fftw_mpi_local_size_3d_transposed, fftw_mpi_plan_dft_3d,
                                   fftw_execute, fftw_destroy_plan);
}
#else
Timer fftw_mpi_timer(std::size_t /*x*/, std::size_t /*y*/, std::size_t /*z*/, Precision /*precision*/) {
  message::send(
      message::Unavailable{"Its peer is FFTW-MPI. On Debian or Ubuntu: sudo apt-get install libfftw3-mpi-dev"});
  MPI_Barrier(MPI_COMM_WORLD);
  std::_Exit(1);
}
#endif

}  // namespace fftbook
