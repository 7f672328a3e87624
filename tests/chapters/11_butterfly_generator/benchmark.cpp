#include <fmt/format.h>

#include "butterfly_generator.hpp"
#include "core/error.hpp"
#include "given/reader.hpp"
#include "timing/bench.hpp"

// What matters of a generator is the cost of the code that it writes, not its own speed.
void fftbook::benchmark(const Bench& bench) {
  for (const std::size_t radix : {2, 3, 4, 5, 7, 8, 11, 13, 16, 31, 32}) {
    try {
      const auto cost = static_cast<double>(ch11::checked_butterfly(radix).cost.total());
      bench.count("Operations in a butterfly", fmt::format("radix {}", radix), cost);
    } catch (const ch11::BadCode& error) {
      throw Error(error.what());
    }
  }
}
