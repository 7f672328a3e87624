/// @file
/// A transform under test, in the one form that checks and diagnoses work with.
#pragma once

#include <functional>
#include <string>

#include "reference/reference.hpp"

namespace fftbook {

/// How a transform goes about its work, which decides the mistakes that it can make.
enum class Method {
  direct,      ///< Sums from the definition, at any length.
  recursive,   ///< Butterflies, with no reordering of its own.
  reordering,  ///< Butterflies and a bit reversal.
  planned      ///< Whatever its plan chooses, so no model of radix-2 stages applies.
};

struct Transform {
  std::string name;
  Method method = Method::reordering;
  Precision precision = Precision::float64;
  std::function<Signal(const Signal& input, const Shape& shape)> run;
  bool is_helper = false;  ///< The student's function does only part of the work, and none of the scaling.
  bool reorders = true;    ///< If not, the test does the bit reversal, so that cannot be at fault.
};

using InPlace = std::function<void(std::span<Complex> data, Direction direction)>;
using OutOfPlace = std::function<void(std::span<const Complex> in, std::span<Complex> out, Direction direction)>;

Transform in_place(const std::string& name, Method method, const InPlace& function);

/// The output is poisoned before each call.
Transform out_of_place(const std::string& name, Method method, const OutOfPlace& function);

/// The transform by a plan that `make(n)` gives, and that has `execute(in, out, direction)` on numbers of type `Real`.
/// Each call makes a new plan, which does the whole batch.
template <typename Real, typename Make>
Transform planned(const std::string& name, Make make) {
  return {name, Method::planned, precision_of<Real>, [make](const Signal& input, const Shape& shape) {
            auto plan = make(shape.n);
            Signal output;
            for (std::size_t b = 0; b < shape.batch; ++b) {
              const auto in = converted<Real>(std::span(input).subspan(b * shape.n, shape.n));
              auto out = converted<Real>(Signal(shape.n, poison));
              plan.execute(in, out, shape.direction);
              output.insert(output.end(), out.begin(), out.end());
            }
            return output;
          }};
}

/// The same, for a plan that is made from its length alone.
template <template <typename> class Plan, typename Real>
Transform planned(const std::string& name) {
  return planned<Real>(name + " in " + name_of(precision_of<Real>), [](std::size_t n) { return Plan<Real>(n); });
}

}  // namespace fftbook
