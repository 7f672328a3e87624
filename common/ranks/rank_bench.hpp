/// @file
/// Benchmarks that run on MPI ranks, and FFTW-MPI as their peer.
#pragma once

#include "ranks/world.hpp"
#include "timing/bench.hpp"

namespace fftbook {

/// Runs `work` in every rank, and passes on what rank 0 reports. There is a rank for each core, but at least two,
/// unless `FFTBOOK_RANKS` gives another number.
void bench_on_ranks(const Bench& bench, const std::function<void()>& work);

/// Times `work` by its slowest rank, after an untimed `prepare`. All ranks get the same answer, so they stay in step.
Timer timer_of_ranks(const std::function<void()>& prepare, const std::function<void()>& work);

/// FFTW-MPI's forward transform of random numbers, in place, planned with `FFTW_MEASURE`. It leaves the first two axes
/// exchanged (`FFTW_MPI_TRANSPOSED_OUT`), which spares it a second round of messages.
Timer fftw_mpi_timer(std::size_t x, std::size_t y, std::size_t z, Precision precision = Precision::float64);

}  // namespace fftbook
