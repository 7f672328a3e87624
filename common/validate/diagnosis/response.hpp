/// @file
/// A transform at one length, as something to ask questions of.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "reference/transform.hpp"

namespace fftbook {

/// Whether two signals are the same but for rounding.
bool alike(const Signal& yours, const Signal& model);

/// If each of `values` is found in `pool`, where. The pool's values must differ from each other, as random ones do.
std::optional<std::vector<std::size_t>> places_in(const Signal& pool, const Signal& values);

Signal real_parts(Signal signal);

/// Two different functions almost never agree on a random input, so one such input is enough to test a model.
struct Response {
  Response(const Transform& probed, std::size_t length, Direction way);

  Transform transform;
  std::size_t n;
  Direction direction;
  Signal input;                  ///< Random and complex.
  std::size_t absent_stage = 0;  ///< The length of a stage that the code is supposed to lack, so that models do too.

  /// The output for any input, with the inverse's 1/N taken out. No input is run twice.
  std::function<Signal(const Signal&)> of;

  [[nodiscard]] Signal output() const { return of(input); }
  [[nodiscard]] Signal of_impulse(std::size_t place) const;

  /// What `of` should give.
  [[nodiscard]] Signal truth(const Signal& signal) const;

  /// The input that would make output() right.
  [[nodiscard]] Signal implied_input() const;

  /// The true twiddle number `k` of a circle in `length` parts, where `length` divides n.
  [[nodiscard]] Complex twiddle(std::size_t k, std::size_t length) const { return roots_[k * (n / length) % n]; }

  [[nodiscard]] bool is_right() const { return alike(output(), truth(input)); }

  /// F(ix) = iF(x), as it is whenever all the complex arithmetic is sound.
  [[nodiscard]] bool is_complex_linear() const;

  /// F(x) is made of what its parts give, in proportion. Clipping, rounding or an added constant would spoil that.
  [[nodiscard]] bool adds_up() const;

  /// Whether it may be made of radix-2 stages.
  [[nodiscard]] bool has_stages() const;

  /// Whether there is time to ask it about every impulse, and to try many models.
  [[nodiscard]] bool is_short() const { return n <= 64; }

 private:
  Signal roots_;
};

}  // namespace fftbook
