/// @file
/// From a radix that is known at run time to a template that needs it at compile time.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace fftbook {

/// The radices for which some template is compiled.
template <std::size_t... Radix>
struct Choices {
  static constexpr std::size_t values[sizeof...(Radix)] = {Radix...};

  static constexpr bool has(std::size_t radix) { return ((radix == Radix) || ...); }

  /// A `switch` with a case for each: `Choices<2, 3>::dispatch(radix, [&]<std::size_t Radix>() { stage<Radix>(); })`.
  /// @throws std::invalid_argument if `radix` is none of them.
  template <typename Function>
  static void dispatch(std::size_t radix, const Function& function) {
    const bool found = ((radix == Radix && (function.template operator()<Radix>(), true)) || ...);
    if (!found) refuse(radix);
  }

 private:
  [[noreturn, gnu::noinline]] static void refuse(std::size_t radix) {
    throw std::invalid_argument("there is no code for a radix of " + std::to_string(radix));
  }
};

}  // namespace fftbook
