/// @file
/// The GPU in this machine, as its driver describes it.
#pragma once

#include <optional>
#include <string>

namespace fftbook {

struct Card {
  std::string name;
  int capability = 0;  ///< 86 for compute capability 8.6.
  std::string driver;  ///< "580.65.06"
};

/// The first card, if `nvidia-smi` is there and lists one.
const std::optional<Card>& installed_card();

/// The processor and the card, for the top of a table of times.
std::string describe_machine();

}  // namespace fftbook
