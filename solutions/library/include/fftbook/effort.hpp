/// @file
/// How hard a plan looks for a fast factorisation.
#pragma once

namespace fftbook {

enum class Effort {
  estimate,  ///< Choose by a model of the cost. The plan is ready at once, and is the same every time.
  measure    ///< Time the promising factorisations, for about a second for each axis.
};

}  // namespace fftbook
