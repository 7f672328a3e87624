#include "validate/openmp/races.hpp"

#include <fmt/format.h>
#include <omp.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <map>

#include "validate/openmp/pacer.hpp"
#include "validate/openmp/shadow.hpp"
#include "validate/trial.hpp"

// AddressSanitizer's library, which the tests link to.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" void __sanitizer_symbolize_pc(const void* code, const char* format, char* text, std::size_t size);
extern "C" int __sanitizer_install_malloc_and_free_hooks(void (*on_malloc)(const volatile void*, std::size_t),
                                                         void (*on_free)(const volatile void*));
// NOLINTEND(bugprone-reserved-identifier)

namespace fftbook::openmp {
namespace {

using CallStack = std::vector<const void*>;

/// What the threads of the current parallel region share.
struct Region {
  std::mutex mutex;
  std::size_t number = 0;
  std::size_t threads = 0;  ///< 0 until the first has joined.
  bool is_followed = false;
  std::atomic<bool> has_tasks = false;
  Shadow shadow;
  Pacer pacer;
  std::map<Key, Clock> released;
  std::unordered_map<std::uint64_t, CallStack> stacks;
} region;

thread_local struct Thread {
  std::size_t region_number = 0;  ///< The latest that it has joined.
  std::size_t number = 0;
  int level = 0;
  std::size_t barriers = 0;
  Clock clock;
  CallStack calls;                      ///< Those inside the region. Empty while it is outside.
  const void* private_stack = nullptr;  ///< Below this address lie the frames of what the region calls.
  bool holds_mutex = false;
} self;

/// Runs `work` under the region's mutex, if the calling thread is being followed.
template <typename Work>
void in_region(const Work& work) {
  if (self.calls.empty() || self.holds_mutex) return;
  std::unique_lock lock(region.mutex);
  self.holds_mutex = true;  // What we allocate ourselves comes back here through the hook on malloc.
  if (region.is_followed) work(lock);
  self.holds_mutex = false;
}

void merge(Clock& into, const Clock& from) {
  into.resize(from.size());
  std::ranges::transform(into, from, into.begin(), [](auto a, auto b) { return std::max(a, b); });
}

void give_up() {
  region.is_followed = false;
  for (std::size_t thread = 0; thread < region.threads; ++thread) region.pacer.set_blocked(thread, true);
}

/// The innermost line of the stack that is in no header.
Diagnosis line_of(const Access& access) {
  const CallStack& stack = region.stacks.at(access.stack);
  for (auto code = stack.rbegin(); code != stack.rend(); ++code) {
    std::array<char, 16384> places{};  // One for each inlined call, and then an empty one.
    __sanitizer_symbolize_pc(*code, "%l %s", places.data(), places.size());
    for (const char* place = places.data(); *place != '\0'; place += std::string_view(place).size() + 1) {
      char* after_line = nullptr;
      const auto line = static_cast<int>(std::strtol(place, &after_line, 10));
      const std::string file = trim(after_line);
      if (line > 0 && !file.ends_with(".hpp") && !contains(file, "/include/c++/")) return {.file = file, .line = line};
    }
  }
  return {};
}

void report(const Access& earlier, const Access& later) {
  give_up();
  // The write comes first, whichever thread got there first.
  const Access& write = earlier.is_write ? earlier : later;
  const Access& other = earlier.is_write ? later : earlier;
  Diagnosis race = line_of(write);
  race.id = "shared-race";
  race.message = fmt::format(
      "One thread writes on line {}, and another {} the same memory on line {}. Nothing puts the two in order, so "
      "either may happen first. Threads share all that is declared outside the parallel region, or is static.",
      race.line, other.is_write ? "writes" : "reads", line_of(other).line);
  trial().fail(fmt::format("{} has a race. The result might be right today, and not tomorrow.", trial().latest()),
               race);
}

void forget_allocation(const volatile void* address, std::size_t size) {
  in_region([&](auto&) { region.shadow.forget(reinterpret_cast<std::uintptr_t>(address), size); });
}

void join_region() {
  self.region_number = region.number;
  self.number = omp_get_thread_num();
  self.level = omp_get_level();
  self.barriers = 0;
  self.clock.assign(omp_get_num_threads(), 0);
  self.clock[self.number] = 1;
  const std::lock_guard lock(region.mutex);
  if (region.threads == 0) region.pacer.start(region.threads = self.clock.size());
}

}  // namespace

void begin_region() {
  [[maybe_unused]] static const int is_hooked =
      __sanitizer_install_malloc_and_free_hooks(forget_allocation, [](const volatile void*) {});
  if (omp_in_parallel() != 0) return;
  ++region.number;
  region.threads = 0;
  region.is_followed = !trial().has_failed();
  region.has_tasks = false;
  region.shadow.clear();
  region.released.clear();
}

void enter_function(const void* caller, const void* frame) {
  if (self.calls.empty()) {
    if (omp_get_active_level() != 1) return;
    if (self.region_number != region.number) join_region();
    self.private_stack = frame;
  }
  self.calls.push_back(caller);
  if (region.has_tasks) acquire(new_tasks);
}

void leave_function() {
  if (self.calls.empty()) return;
  if (region.has_tasks) release(finished_tasks);
  if (self.calls.size() == 1) in_region([](auto&) { region.pacer.move(self.number, {Pacer::end, Pacer::end}); });
  self.calls.pop_back();
}

void note_access(const void* code, const volatile void* address, std::size_t size, Use use) {
  if (std::less()(__builtin_frame_address(0), address) && std::less()(address, self.private_stack)) return;
  in_region([&](std::unique_lock<std::mutex>& lock) {
    Access access{.stack = reinterpret_cast<std::uintptr_t>(code),
                  .time = self.clock[self.number],
                  .thread = static_cast<std::uint8_t>(self.number),
                  .is_write = use == Use::write || use == Use::atomic_write,
                  .is_atomic = use == Use::atomic_read || use == Use::atomic_write};
    for (const void* call : self.calls) access.stack = access.stack * 0x100000001b3 + std::hash<const void*>()(call);
    if (const auto [entry, is_new] = region.stacks.try_emplace(access.stack, self.calls); is_new) {
      entry->second.push_back(code);
    }
    const auto earlier = region.shadow.record(reinterpret_cast<std::uintptr_t>(address), size, access, self.clock);
    if (earlier) return report(*earlier, access);
    region.pacer.step(self.number, lock);
  });
}

void release(Key key) {
  in_region([&](auto&) {
    merge(region.released[key], self.clock);
    ++self.clock[self.number];
  });
}

void acquire(Key key) {
  in_region([&](auto&) {
    if (region.released.contains(key)) merge(self.clock, region.released[key]);
  });
}

void set_blocked(bool is_blocked) {
  in_region([&](auto&) { region.pacer.set_blocked(self.number, is_blocked); });
}

void arrive_at_barrier() {
  if (omp_get_level() != self.level) return;  // That of a nested region.
  release(first_barrier + self.barriers);
  in_region([](auto&) { region.pacer.move(self.number, {self.barriers, Pacer::end}); });
}

void leave_barrier() {
  if (omp_get_level() != self.level) return;
  acquire(first_barrier + self.barriers++);
  acquire(finished_tasks);
  in_region([](auto&) { region.pacer.move(self.number, {self.barriers, 0}); });
}

void expect_tasks() {
  in_region([](auto&) { region.has_tasks = true; });
}

void stop_following() {
  in_region([](auto&) { give_up(); });
}

}  // namespace fftbook::openmp
