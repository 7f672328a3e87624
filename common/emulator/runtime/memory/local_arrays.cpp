#include "emulator/runtime/memory/local_arrays.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstring>

#include "emulator/runtime/faults/faults.hpp"
#include "emulator/runtime/faults/findings.hpp"
#include "emulator/runtime/threads/mode.hpp"

namespace fftbook::emulator {
namespace {

/// The layouts in which g++ and Clang describe a type and a subscript to the sanitizer's library.
struct TypeDescriptor {
  std::uint16_t kind;
  std::uint16_t info;  ///< For an integer, twice the logarithm of its width, plus 1 if it is signed.
  char name[1];
};

struct Subscript {
  const char* file;
  std::uint32_t line, column;
  const TypeDescriptor* array;
  const TypeDescriptor* index;
};

std::int64_t index_value(const TypeDescriptor& type, std::uintptr_t bits) {
  const bool is_signed_int = type.info == (5 << 1 | 1);
  return is_signed_int ? static_cast<std::int32_t>(bits) : static_cast<std::int64_t>(bits);
}

/// The 4 of 'float2 [4][8]', or 0.
std::size_t length_of(const TypeDescriptor& array) {
  const char* const name = array.name;
  const char* const after_template = std::strrchr(name, '>');
  const char* const bracket = std::strchr(after_template == nullptr ? name : after_template, '[');
  return bracket == nullptr ? 0 : std::strtoull(bracket + 1, nullptr, 10);
}

bool subscripts(const std::string& code, const std::string& name) {
  for (std::size_t at = code.find(name); at != std::string::npos; at = code.find(name, at + 1)) {
    const bool starts_word = at == 0 || (std::isalnum(code[at - 1] & 0xff) == 0 && code[at - 1] != '_');
    const std::size_t next = code.find_first_not_of(' ', at + name.size());
    if (starts_word && next != std::string::npos && code[next] == '[') return true;
  }
  return false;
}

/// Whether the subscript is of a shared array or a device variable. The access that follows has an address, so the
/// hooks can say more about it, and can let the run go on.
bool is_of_region(const SourceLine& where, std::size_t length) {
  const std::string code = code_at(where);
  bool found = false;
  for_each_region([&](const Region& region) {
    found |= !region.name.empty() && std::ranges::count(region.extents, length) != 0 && subscripts(code, region.name);
  });
  return found;
}

/// The access would damage the thread's stack, so the run cannot go on.
[[noreturn]] void found_overrun(const void* code, const std::string& deed) {
  found_at_site("out-of-bounds", site_at(code), deed);
  report_remaining_findings();
  stop_run();
}

std::string bad_index(std::int64_t index, std::size_t length) {
  return fmt::format("uses index {} of an array{}.", index,
                     length == 0 ? ", which is beyond its ends" : fmt::format(" that has {} elements", length));
}

void on_bad_subscript(const void* code, const char* file, int line, std::int64_t index, std::size_t length) {
  const Mode caller = mode;
  if (caller == Mode::emulator) return;
  const Unwatched unwatched;
  Site& site = site_at(code);
  if (site.memo.strayed) return;
  site.memo.strayed = is_of_region({file, line}, length);
  if (site.memo.strayed) return;
  const std::string deed = bad_index(index, length);
  if (caller == Mode::kernel) found_overrun(code, deed);
  report_at_caller("out-of-bounds", "Host code " + deed);
  stop_run();
}

}  // namespace

const detail::Fences* detail::innermost_fences = nullptr;

void detail::open_fences(Fences& fences, const char* name, void* place, void* initial, std::size_t bytes,
                         std::size_t element_bytes) noexcept {
  std::memcpy(place, initial, bytes);
  if (mode != Mode::kernel) return;  // A __host__ __device__ function is running on the host.
  fences = {name, place, bytes, element_bytes, innermost_fences};
  innermost_fences = &fences;
}

void detail::close_fences(const Fences& fences) noexcept {
  if (mode == Mode::kernel) innermost_fences = fences.outer;
}

void found_fence_access(const void* code, const detail::Fences& array, Address address, Use use) {
  const Unwatched unwatched;
  const auto size = static_cast<std::ptrdiff_t>(array.element_bytes);
  auto offset = static_cast<std::ptrdiff_t>(address - address_of(array.data));
  // A wide access can start inside the array, and end outside it.
  offset = offset < 0 ? offset - size + 1 : std::max(offset, static_cast<std::ptrdiff_t>(array.bytes));
  found_overrun(code, fmt::format("{} element {} of its local array `{}`, which has {} elements.", verb(use),
                                  offset / size, array.name, array.bytes / array.element_bytes));
}

std::size_t detail::found_index_at_end(std::size_t length, const char* file, int line) noexcept {
  on_bad_subscript(__builtin_return_address(0), file, line, static_cast<std::int64_t>(length), length);
  return length;
}

void detail::found_bad_subscript(const void* container, std::size_t index, std::size_t size) noexcept {
  if (mode != Mode::kernel || address_of(container) - stack_start >= stack_bytes) return;
  const Unwatched unwatched;
  found_overrun(__builtin_return_address(0), bad_index(static_cast<std::int64_t>(index), size));
}

// NOLINTNEXTLINE(bugprone-reserved-identifier): this is the sanitizer's name.
extern "C" void __ubsan_handle_out_of_bounds(void* data, void* index) {
  const Subscript& subscript = *static_cast<const Subscript*>(data);
  on_bad_subscript(__builtin_return_address(0), subscript.file, static_cast<int>(subscript.line),
                   index_value(*subscript.index, address_of(index)), length_of(*subscript.array));
}

}  // namespace fftbook::emulator
