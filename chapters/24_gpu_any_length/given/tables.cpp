#include "24_gpu_any_length/given/tables.hpp"

#include <algorithm>

#include "core/roots.hpp"

namespace fftbook::ch24 {
namespace {

void add_twiddles(std::vector<Complex>& numbers, int count, int n) {
  const ManyRoots roots(n);
  for (int k = 0; k < count; ++k) numbers.insert(numbers.end(), {roots.power<double>(k), roots.power<double>(4 * k)});
}

/// The passes that the kernel makes, in double, so that each bin ends in the slot where the kernel will have it.
void split_on_host(std::vector<Complex>& row, const std::vector<int>& radices) {
  const std::size_t slots = row.size();
  const ManyRoots exact(slots);
  std::vector<Complex> roots(slots);
  for (std::size_t k = 0; k < slots; ++k) roots[k] = exact.power<double>(k);
  std::size_t span = slots;
  for (const std::size_t radix : radices) {
    const std::size_t stride = span / radix;
    std::vector<Complex> legs(radix), small_roots(radix * radix);
    for (std::size_t i = 0; i < small_roots.size(); ++i)
      small_roots[i] = roots[i / radix * (i % radix) % radix * (slots / radix)];
    for (std::size_t b = 0; b < slots / radix; ++b) {
      const std::size_t k = b % stride, start = b / stride * span + k;
      for (std::size_t j = 0; j < radix; ++j) legs[j] = row[start + j * stride];
      for (std::size_t q = 0; q < radix; ++q) {
        Complex sum = 0;
        for (std::size_t j = 0; j < radix; ++j) sum += legs[j] * small_roots[q * radix + j];
        row[start + q * stride] = sum * roots[q * k * (slots / span)];
      }
    }
    span = stride;
  }
}

/// The filter's spectrum ÷ M, with output q of all the innermost butterflies side by side, for each q in turn.
void add_spectrum(std::vector<Complex>& numbers, std::vector<Complex> filter, const std::vector<int>& radices) {
  split_on_host(filter, radices);
  const std::size_t innermost = radices.back();
  for (std::size_t q = 0; q < innermost; ++q) {
    for (std::size_t slot = q; slot < filter.size(); slot += innermost)
      numbers.push_back(filter[slot] / static_cast<double>(filter.size()));
  }
}

/// Entry q is the root of unity to the power g^(−q).
std::vector<Complex> rader_filter(int p, int g) {
  const ManyRoots roots(p);
  std::vector<Complex> filter(p - 1);
  for (int q = 0, power = 1; q < p - 1; ++q, power = power * g % p)
    filter[(p - 1 - q) % (p - 1)] = roots.power<double>(power);
  return filter;
}

std::vector<Complex> chirp_of(std::size_t p) {
  const ManyRoots roots(2 * p);
  std::vector<Complex> chirp(p);
  for (std::size_t j = 0; j < p; ++j) chirp[j] = roots.power<double>(j * j);
  return chirp;
}

std::vector<Complex> bluestein_filter(const std::vector<Complex>& chirp, std::size_t slots) {
  std::vector<Complex> filter(slots);
  for (std::size_t lag = 0; lag < chirp.size(); ++lag)
    filter[lag] = filter[(slots - lag) % slots] = std::conj(chirp[lag]);
  return filter;
}

}  // namespace

int primitive_root(int p) {
  for (int g = 1;; ++g) {
    int order = 1;
    for (int power = g; power != 1; power = power * g % p) ++order;
    if (order == p - 1) return g;
  }
}

int reversed_digits(int k, const std::vector<int>& radices) {
  int slot = 0;
  for (const int radix : radices) {
    slot = slot * radix + k % radix;
    k /= radix;
  }
  return slot;
}

HostTables::HostTables(const Recipe& recipe, RaderSlots rader_slots) : slots(2 * recipe.middle) {
  const int p = recipe.middle;
  add_twiddles(numbers, p * recipe.last, recipe.n());
  last = numbers.size();
  add_twiddles(numbers, p, p * recipe.last);
  rows = numbers.size();
  int span = recipe.slots();
  for (const int radix : recipe.radices) {
    add_twiddles(numbers, span / radix, span);
    span /= radix;
  }
  spectrum = chirp = numbers.size();

  if (recipe.method == Method::mixed_radix) {
    for (int k = 0; k < p; ++k) slots[p + k] = reversed_digits(k, recipe.radices);
  } else if (recipe.method == Method::rader) {
    const int g = primitive_root(p);
    rader_slots(p, g, slots.data(), slots.data() + p);
    add_spectrum(numbers, rader_filter(p, g), recipe.radices);
  } else {
    const std::vector<Complex> its_chirp = chirp_of(p);
    add_spectrum(numbers, bluestein_filter(its_chirp, recipe.slots()), recipe.radices);
    chirp = numbers.size();
    numbers.insert(numbers.end(), its_chirp.begin(), its_chirp.end());
  }
}

}  // namespace fftbook::ch24
