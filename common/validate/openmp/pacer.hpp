/// @file
/// Keeps the threads of a parallel region abreast. Otherwise, where they take work as it comes, the first to start
/// could do all of a small case, and a race would show on some runs only.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <limits>
#include <mutex>
#include <utility>
#include <vector>

namespace fftbook::openmp {

/// The caller of each member holds one and the same mutex.
class Pacer {
 public:
  /// How far a thread has come: the barriers that it has passed, and its strides since the last.
  using Position = std::pair<std::size_t, std::size_t>;
  static constexpr std::size_t end = std::numeric_limits<std::size_t>::max();

  void start(std::size_t threads) { runners_.assign(threads, {}); }

  /// Counts one access. At the end of each of the first few strides, it waits until the others have come as far.
  void step(std::size_t thread, std::unique_lock<std::mutex>& lock);

  /// For a thread that arrives at a barrier, leaves it, or has done its part of the region.
  void move(std::size_t thread, Position position);

  /// Nobody waits for a thread while it waits for a lock.
  void set_blocked(std::size_t thread, bool is_blocked);

 private:
  struct Runner {
    Position position;
    std::size_t accesses = 0;
    bool is_blocked = false;
  };

  std::vector<Runner> runners_;
  std::condition_variable moved_;
};

}  // namespace fftbook::openmp
