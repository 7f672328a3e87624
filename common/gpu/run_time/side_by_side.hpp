/// @file
/// Independent pieces of work, shared among the processor's cores.
#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace fftbook {

/// Calls `work(i)` for each i below `count`, and waits for them all. It passes on an exception from any of them.
template <typename Work>
void side_by_side(std::size_t count, const Work& work) {
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> threads(
      std::min<std::size_t>(count, std::max(1U, std::thread::hardware_concurrency())));
  for (std::future<void>& thread : threads) {
    thread = std::async(std::launch::async, [&] {
      for (std::size_t i = next++; i < count; i = next++) work(i);
    });
  }
  for (std::future<void>& thread : threads) thread.get();
}

}  // namespace fftbook
