/// @file
/// The threads that read batches ahead of the GPU, and write them behind it.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <span>
#include <thread>

#include "job.hpp"

namespace fftbook::ch20 {

/// How many threads read and write, and how many buffers they share.
struct ThreadPool {
  std::size_t readers = 1;
  std::size_t writers = 1;
  std::size_t buffers = 1;  ///< How many batches can be on their way at once.

  /// The doubles that those buffers hold.
  [[nodiscard]] std::size_t room_for(const Job& job) const {
    return buffers * job.capacity * (job.recipe.samples + job.recipe.bins());
  }
};

/// Bounded queues between the readers, the GPU and the writers. Each of a fixed number of buffers goes to a reader, to
/// you, to a writer, and back to a reader. A stage that gets ahead runs out of buffers and waits, so the memory that is
/// needed does not grow with the job.
class Conveyor {
 public:
  /// Starts the threads. `memory` has pool.room_for(job) elements, and should be pinned.
  Conveyor(const Job& its_job, ThreadPool pool, std::span<double> memory);

  /// Waits until all that was handed over has been written.
  ~Conveyor();

  /// Waits for a batch that has been read, which may be any of them. Returns null once they have all been taken.
  /// @throws Error if you hold every buffer, since none would ever come.
  Batch* take();

  /// Passes a batch to the writers, who read its spectra at once. It is no longer yours.
  /// @throws Error unless it is one that you hold.
  void hand_over(Batch* batch);

  /// How many have been taken and not handed over.
  [[nodiscard]] std::size_t held() const { return held_.size(); }

  const Job& job;
  std::function<void(const Batch&)> on_hand_over = [](const Batch& /*batch*/) {};  ///< For tests.

 private:
  /// Batches that are waiting for their next owner.
  class Queue {
   public:
    void push(Batch* batch);
    Batch* pop();  ///< Waits for one. Returns null if the queue is closed and empty.
    void close();

   private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Batch*> batches_;
    bool is_closed_ = false;
  };

  void keep_reading();
  void keep_writing();

  std::vector<Batch> buffers_;
  std::vector<Batch*> held_;
  std::size_t taken_ = 0;
  std::atomic<std::size_t> next_to_read_ = 0;
  Queue empty_, read_, finished_;
  std::vector<std::thread> threads_;
};

}  // namespace fftbook::ch20
