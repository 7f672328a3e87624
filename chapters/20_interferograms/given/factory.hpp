/// @file
/// Sets up what run_pipeline() is given.
#pragma once

#include <algorithm>
#include <memory>

#include "20_interferograms/interferograms.hpp"

namespace fftbook::ch20 {

/// Pinned memory and lanes for one job.
struct Factory {
  /// One for each of the copy in, the kernels and the copy out.
  static constexpr std::size_t lane_count = 3;

  /// More would only add buffers: ten threads already read and check as fast as the bus can carry.
  static ThreadPool pool_for(const Job& job, std::size_t threads) {
    const std::size_t readers = std::clamp<std::size_t>(5 * threads / 8, 1, 10),
                      writers = std::clamp<std::size_t>(threads / 3, 1, 6);
    return {readers, writers, std::min(readers + lane_count + writers + 1, job.batches + 1)};
  }

  /// `shared` is memory that several jobs use in turn. It must have room for the pool's buffers.
  Factory(const Job& its_job, std::size_t threads, const std::shared_ptr<PinnedBuffer<double>>& shared = nullptr)
      : job(its_job),
        pool(pool_for(job, threads)),
        pinned(shared ? shared : std::make_shared<PinnedBuffer<double>>(pool.room_for(job))) {
    while (lanes.size() < std::min(lane_count, job.batches)) lanes.emplace_back(job);
  }

  /// Nothing may still be on its way to the memory when that is freed, even after an error.
  ~Factory() { cudaDeviceSynchronize(); }

  void run() {
    Conveyor conveyor(job, pool, memory.span());
    run_pipeline(conveyor, lanes);
  }

  const Job& job;
  const ThreadPool pool;
  const std::shared_ptr<PinnedBuffer<double>> pinned;
  const PinnedBuffer<double>& memory = *pinned;
  std::deque<Lane> lanes;
};

}  // namespace fftbook::ch20
