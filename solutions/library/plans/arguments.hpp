/// @file
/// The checks that every plan makes of what it is given. Each throws std::invalid_argument, and names the cause.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "core/lengths.hpp"

namespace fftbook::library {

/// Such as "480 × 640".
std::string to_string(const Lengths& shape);

/// The elements in `batch` arrays of `shape`.
/// @throws std::invalid_argument if there is no axis, no element, or more than 2⁴⁰.
std::size_t checked_size(const Lengths& shape, std::size_t batch);

[[noreturn]] void refuse(const std::string& cause);
[[noreturn]] void refuse_size(const char* array, std::size_t size, std::size_t wanted);
[[noreturn]] void refuse_overlap(const char* remedy);
[[noreturn]] void refuse_moved_plan();

inline void check_size(const char* array, std::size_t size, std::size_t wanted) {
  if (size != wanted) refuse_size(array, size, wanted);
}

template <typename First, typename Second>
bool overlap(std::span<First> a, std::span<Second> b) {
  const auto first = reinterpret_cast<std::uintptr_t>(a.data()), second = reinterpret_cast<std::uintptr_t>(b.data());
  return first < second + b.size_bytes() && second < first + a.size_bytes();
}

/// What a plan points to.
/// @throws std::logic_error if the plan has been moved from.
template <typename Pointer>
auto& parts_of(const Pointer& parts) {
  if (!parts) refuse_moved_plan();
  return *parts;
}

}  // namespace fftbook::library
