#include "validate/openmp/shadow.hpp"

#include <algorithm>

namespace fftbook::openmp {
namespace {

bool races(const Access& earlier, const Access& later, const Clock& now) {
  return (earlier.bytes & later.bytes) != 0 && (earlier.is_write || later.is_write) &&
         !(earlier.is_atomic && later.is_atomic) && earlier.time > now[earlier.thread];
}

}  // namespace

std::optional<Access> Shadow::record(std::uintptr_t address, std::size_t size, Access access, const Clock& now) {
  for (const std::uintptr_t end = address + size; address < end;) {
    auto& page = pages_[address / page_bytes];
    do {
      const std::size_t offset = address % word_bytes, count = std::min(word_bytes - offset, end - address);
      access.bytes = ((1U << count) - 1) << offset;
      Word& word = page[address % page_bytes / word_bytes];
      for (const Access* earlier : {&word.write, &word.read, &word.other_read}) {
        if (races(*earlier, access, now)) return *earlier;
      }
      if (!access.is_write && word.read.thread != access.thread) word.other_read = word.read;
      (access.is_write ? word.write : word.read) = access;
      address += count;
    } while (address < end && address % page_bytes != 0);
  }
  return std::nullopt;
}

void Shadow::forget(std::uintptr_t address, std::size_t size) {
  for (std::uintptr_t at = address; at < address + size; at += word_bytes) {
    const auto page = pages_.find(at / page_bytes);
    if (page != pages_.end()) page->second[at % page_bytes / word_bytes] = {};
  }
}

}  // namespace fftbook::openmp
