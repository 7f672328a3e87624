/// @file
/// What lets the emulator check the arrays that are local to a thread.
#pragma once

#include <cstddef>
#include <type_traits>

namespace fftbook::emulator::detail {

inline constexpr std::size_t fence_bytes = 512;

/// A local array that has `fence_bytes` of unused stack on each side. A thread's live ones make a list.
struct Fences {
  const char* name;
  const void* data;
  std::size_t bytes, element_bytes;
  const Fences* outer;
};

/// The running thread's latest.
extern const Fences* innermost_fences;

/// Fills `place` from `initial`, and adds it to the list. Neither function counts as the kernel's own work.
/// `initial` is not const, or g++ would warn of each array that has no first values.
void open_fences(Fences& fences, const char* name, void* place, void* initial, std::size_t bytes,
                 std::size_t element_bytes) noexcept;
void close_fences(const Fences& fences) noexcept;

/// The rewriter turns `T a[N];` into `T b[N]; Fenced<decltype(b)> c(b, "a"); auto& a = c.array(b);`, so that the
/// compiler works out the type and the first values.
template <class Array, bool = std::is_trivially_copyable_v<Array>>
class Fenced {
 public:
  Fenced(Array& initial, const char* name) {
    open_fences(fences_, name, memory_ + fence_bytes, const_cast<std::remove_cv_t<Array>*>(&initial), sizeof(Array),
                sizeof(std::remove_all_extents_t<Array>));
  }
  ~Fenced() { close_fences(fences_); }
  Fenced(const Fenced&) = delete;
  Fenced& operator=(const Fenced&) = delete;

  Array& array(Array& /*initial*/) { return *reinterpret_cast<Array*>(memory_ + fence_bytes); }

 private:
  alignas(16) alignas(Array) unsigned char memory_[sizeof(Array) + 2 * fence_bytes];
  Fences fences_;
};

/// An array that cannot be moved stays where it is.
template <class Array>
class Fenced<Array, false> {
 public:
  Fenced(Array& /*initial*/, const char* /*name*/) {}
  Array& array(Array& initial) { return initial; }
};

/// Reports that an index equals its array's `length`, or returns it if the access's own hook will. It is declared to
/// have no effects, so that the loads and stores around it are optimised, and counted, as they would be without it.
[[gnu::const]] std::size_t found_index_at_end(std::size_t length, const char* file, int line) noexcept;

/// -fsanitize=bounds allows a reference to the element just past the end, and to assign a float2 is to pass such a
/// reference. So the rewriter puts each index of an element through this.
template <class Array, class Index>
[[gnu::always_inline]] constexpr Index within(Index index, [[maybe_unused]] const char* file = __builtin_FILE(),
                                              [[maybe_unused]] int line = __builtin_LINE()) {
  if constexpr (std::rank_v<Array> == 1 && std::extent_v<Array> != 0 && std::is_integral_v<Index>) {
    if (static_cast<std::size_t>(index) == std::extent_v<Array>) {
      return static_cast<Index>(found_index_at_end(std::extent_v<Array>, file, line));
    }
  }
  return index;
}

/// Reports an index beyond a std::array that is on the running thread's stack.
void found_bad_subscript(const void* container, std::size_t index, std::size_t size) noexcept;

}  // namespace fftbook::emulator::detail

// std::array's operator[] returns a reference too. libstdc++ has a place for a check of its own there, so this must
// come before <array>.
#if __has_include(<debug/assertions.h>)
#include <debug/assertions.h>
#undef __glibcxx_requires_subscript
// NOLINTNEXTLINE(bugprone-reserved-identifier): this is the library's name.
#define __glibcxx_requires_subscript(index)                                      \
  if ((index) >= this->size()) {                                                 \
    ::fftbook::emulator::detail::found_bad_subscript(this, index, this->size()); \
  }
#endif
