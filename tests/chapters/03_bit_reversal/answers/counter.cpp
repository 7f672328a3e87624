// Bits are reversed with masks, and the permutation keeps a counter that carries from the top down.
#include <cstdint>
#include <utility>

#include "bit_reversal.hpp"

namespace fftbook::ch03 {

std::size_t reverse_bits(std::size_t index, int bits) {
  auto word = static_cast<std::uint32_t>(index);
  word = (word & 0x55555555) << 1 | (word >> 1 & 0x55555555);
  word = (word & 0x33333333) << 2 | (word >> 2 & 0x33333333);
  word = (word & 0x0f0f0f0f) << 4 | (word >> 4 & 0x0f0f0f0f);
  word = (word & 0x00ff00ff) << 8 | (word >> 8 & 0x00ff00ff);
  word = word << 16 | word >> 16;
  return std::uint64_t{word} >> (32 - bits);
}

void permute(std::span<Complex> data) {
  for (std::size_t i = 1, j = 0; i < data.size(); ++i) {
    std::size_t bit = data.size() / 2;
    for (; (j & bit) != 0; bit /= 2) j ^= bit;
    j |= bit;
    if (j > i) std::swap(data[i], data[j]);
  }
}

void fill_by_symmetry(std::span<std::size_t> table, const Reversal& reverse) {
  // The even indices of the first half are asked for. Their mirror images are the odd indices of the second half.
  const std::size_t last = table.size() - 1;
  const std::size_t half = table.size() / 2;
  for (std::size_t i = 0; i < half; i += 2) {
    table[i] = reverse(i);
    table[half + i] = table[i] + 1;
  }
  for (std::size_t i = 1; i <= last; i += 2) table[i] = last - table[last - i];
}

}  // namespace fftbook::ch03
