/// @file
/// Shadow memory: the latest accesses to each word, against which a new one is tested.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

namespace fftbook::openmp {

/// A vector clock. Entry t is the latest time of thread t that is known to come before the clock's owner.
using Clock = std::vector<std::uint32_t>;

struct Access {
  std::uint64_t stack = 0;  ///< A hash of the calls that led to it.
  std::uint32_t time = 0;   ///< By its own thread's clock.
  std::uint8_t thread = 0;
  std::uint8_t bytes = 0;  ///< A bit for each byte of the word that it touches.
  bool is_write = false;
  bool is_atomic = false;
};

class Shadow {
 public:
  /// Notes an access by a thread whose clock reads `now`. Returns an earlier one that it races with, if there is one.
  std::optional<Access> record(std::uintptr_t address, std::size_t size, Access access, const Clock& now);

  /// Memory that is allocated anew has no past.
  void forget(std::uintptr_t address, std::size_t size);

  void clear() { pages_.clear(); }

 private:
  static constexpr std::size_t word_bytes = 4, page_bytes = 1024;

  /// Two readers are enough, since a writer cannot be both of them.
  struct Word {
    Access write, read, other_read;
  };

  std::unordered_map<std::uintptr_t, std::array<Word, page_bytes / word_bytes>> pages_;
};

}  // namespace fftbook::openmp
