#include "validate/openmp/pacer.hpp"

#include <algorithm>
#include <chrono>

namespace fftbook::openmp {

void Pacer::step(std::size_t thread, std::unique_lock<std::mutex>& lock) {
  constexpr std::size_t accesses_in_stride = 64, paced_strides = 32;
  Runner& runner = runners_[thread];
  if (++runner.accesses % accesses_in_stride != 0 || runner.position.second > paced_strides) return;
  const auto [barriers, strides] = runner.position;
  move(thread, {barriers, strides + 1});
  const auto is_abreast = [&](const Runner& other) { return other.is_blocked || other.position >= runner.position; };
  // The time limit is for a thread that waits for this one in some way that we do not see.
  if (!moved_.wait_for(lock, std::chrono::seconds(2), [&] { return std::ranges::all_of(runners_, is_abreast); })) {
    move(thread, {barriers, end});
  }
}

void Pacer::move(std::size_t thread, Position position) {
  runners_[thread].position = position;
  moved_.notify_all();
}

void Pacer::set_blocked(std::size_t thread, bool is_blocked) {
  runners_[thread].is_blocked = is_blocked;
  moved_.notify_all();
}

}  // namespace fftbook::openmp
