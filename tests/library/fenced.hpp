/// @file
/// An array that shows any access beyond its end, and any store before its start.
#pragma once

#include <doctest/doctest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <span>

namespace fftbook {

/// It ends `slack` bytes before a page that may not be touched, so `slack` sets its alignment too.
template <typename Value>
class Fenced {
 public:
  Fenced(std::size_t size, std::size_t slack)
      : page_(sysconf(_SC_PAGESIZE)), open_((size * sizeof(Value) + slack + 2 * page_) / page_ * page_) {
    bytes_ = static_cast<unsigned char*>(
        mmap(nullptr, open_ + page_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    REQUIRE(mprotect(bytes_ + open_, page_, PROT_NONE) == 0);
    std::fill_n(bytes_, open_, filler);
    span = {reinterpret_cast<Value*>(bytes_ + open_ - slack) - size, size};
  }

  ~Fenced() {
    const auto is_filler = [](unsigned char byte) { return byte == filler; };
    auto* const first = reinterpret_cast<unsigned char*>(span.data());
    CHECK(std::all_of(bytes_, first, is_filler));
    CHECK(std::all_of(first + span.size_bytes(), bytes_ + open_, is_filler));
    munmap(bytes_, open_ + page_);
  }

  Fenced(const Fenced&) = delete;
  Fenced& operator=(const Fenced&) = delete;

  std::span<Value> span;

 private:
  static constexpr unsigned char filler = 0xff;  // A NaN, which spoils any result that reads it.

  std::size_t page_, open_;
  unsigned char* bytes_;
};

}  // namespace fftbook
