#include "emulator/runtime/threads/grid.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "emulator/runtime/counts/counts.hpp"
#include "emulator/runtime/counts/requests.hpp"
#include "emulator/runtime/counts/sampling.hpp"
#include "emulator/runtime/faults/findings.hpp"
#include "emulator/runtime/threads/mode.hpp"

namespace fftbook::emulator {

uint3 thread_index, block_index, block_size, grid_size;

namespace {

int barrier_votes = 0;
bool is_abandoned = false;

void run_thread(Thread& thread) {
  timeline.thread = &thread - block_threads;
  thread_index = thread.index;
  if (thread.fiber == nullptr) thread.fiber = start_fiber(running_launch->closure.run, running_launch->closure.data);
  just_returned = false;
  charge_for_turn();
  mode = Mode::kernel;
  const bool finished = resume_fiber(thread.fiber);
  mode = Mode::emulator;
  if (!finished) return;
  thread.fiber = nullptr;
  thread.state = just_returned ? State::returned : State::ended;
}

/// Runs a warp until each of its lanes has exited or reached __syncthreads.
void run_warp(std::span<Thread> lanes, unsigned warp) {
  do {
    for (Thread& thread : lanes) {
      if (thread.state == State::ready) run_thread(thread);
      if (is_abandoned) return;
    }
    if (counting) close_requests();
  } while (release_lanes(lanes, warp));
}

bool same_place(detail::Where a, detail::Where b) {
  return a.line == b.line && (a.file == b.file || std::strcmp(a.file, b.file) == 0);
}

/// Lets the block through the barrier that it has reached. Returns false if every thread has exited instead.
bool release_block(std::span<Thread> threads) {
  const auto first = std::find_if(threads.begin(), threads.end(), [](const Thread& t) { return !t.has_exited(); });
  if (first == threads.end()) return false;
  barrier_votes = 0;
  for (Thread& thread : threads) {
    // A thread that says `return` leaves on purpose. One that runs off the end has gone round the barrier.
    if (thread.state == State::returned) continue;
    if (thread.state == State::ended || !same_place(thread.where, first->where)) found_divergence(*first, thread);
    if (thread.state == State::ended) continue;
    barrier_votes += static_cast<int>(thread.offer);
    thread.state = State::ready;
  }
  if (counting) count_barrier(first->where);
  pass_block_barrier();
  return true;
}

void run_block(std::span<Thread> threads, std::size_t number) {
  block_index = coordinates(number, grid_size);
  begin_block(number);
  for (Thread& thread : threads) thread.state = State::ready;
  for (bool more = true; more;) {
    for (std::size_t first = 0; first < threads.size(); first += warp_size) {
      run_warp(threads.subspan(first, std::min<std::size_t>(warp_size, threads.size() - first)), first / warp_size);
      if (is_abandoned) return;
    }
    more = release_block(threads);
    report_races();
  }
  end_sampled_block();
}

/// Appends to a fixed buffer, since a signal handler may neither allocate nor call printf.
struct SafeText {
  char text[256];
  std::size_t length;

  void add(const char* more) {
    while (*more != '\0' && length + 1 < sizeof(text)) text[length++] = *more++;
    text[length] = '\0';
  }

  void add(unsigned number) {
    if (number >= 10) add(number / 10);
    const char digit[] = {static_cast<char>('0' + number % 10), '\0'};
    add(digit);
  }

  void add(uint3 index) { add_all("(", index.x, ", ", index.y, ", ", index.z, ")"); }

  template <class... Parts>
  void add_all(Parts... parts) {
    (add(parts), ...);
  }
};

}  // namespace

void run_grid(Launch& launch) {
  grid_size = launch.configuration.grid;
  block_size = launch.configuration.block;
  const std::span<Thread> threads(block_threads, block_size.x * block_size.y * block_size.z);
  for (std::size_t i = 0; i < threads.size(); ++i) threads[i].index = coordinates(i, block_size);
  const std::size_t blocks = std::size_t{grid_size.x} * grid_size.y * grid_size.z;
  if (counting) count_launch(launch.configuration.name, blocks * threads.size());

  running_launch = &launch;
  const OmittedBlocks omitted = begin_sampled_launch(launch.configuration.name, blocks);
  for (std::size_t block = 0; block < omitted.first && !is_abandoned; ++block) run_block(threads, block);
  for (std::size_t block = omitted.last; block < blocks && !is_abandoned; ++block) run_block(threads, block);
  if (std::exchange(is_abandoned, false)) {
    // A fiber that has stopped in the middle of a kernel can never be used again.
    for (Thread& thread : threads) thread.fiber = nullptr;
  }
  end_sampled_launch();
  report_remaining_findings();
  running_launch = nullptr;
}

void abandon_launch() {
  is_abandoned = true;
  suspend_fiber();
  std::abort();
}

void wait_at(State state, detail::Where where) {
  running_thread().state = state;
  running_thread().where = where;
  suspend_fiber();
}

const char* running_kernel() {
  static SafeText description;
  if (running_launch == nullptr) return nullptr;
  description.length = 0;
  description.add_all("kernel ", running_launch->configuration.name, ", block ", block_index, ", thread ",
                      thread_index);
  return description.text;
}

int detail::block_barrier(bool vote, Where where) {
  require_kernel("__syncthreads", where);
  running_thread().offer = vote ? 1 : 0;
  wait_at(State::at_barrier, where);
  return barrier_votes;
}

void detail::enter(const char* parameters, unsigned most_block_threads, unsigned /*blocks*/, unsigned /*cluster*/) {
  require_kernel("A __global__ function", {});
  running_launch->parameters = parameters;
  running_launch->most_block_threads = most_block_threads;
}

void detail::note_return() { just_returned = true; }

void detail::fence(bool beyond_block) {
  require_kernel("__threadfence", {});
  pass_fence(beyond_block);
}

}  // namespace fftbook::emulator
