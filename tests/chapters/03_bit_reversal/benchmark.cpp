#include <algorithm>

#include "bit_reversal.hpp"
#include "timing/bench.hpp"

// The peer is a plain copy, which moves the same bytes in the easiest order.
void fftbook::benchmark(const Bench& bench) {
  for (const std::size_t n : bench.lengths(powers_of_two(16, 1 << 22, 4))) {
    const Signal input = random_signal(n, n);
    Signal data = input;
    ch03::permute(data);
    bench.run({.name = "permute",
               .n = n,
               .error = relative_error(data, in_bit_reversed_order(input, n)),
               .subject = cpu_timer([&] { ch03::permute(data); }),
               .peer_name = "copy",
               .peer = cpu_timer([&] { std::ranges::copy(input, data.begin()); })});
  }
}
