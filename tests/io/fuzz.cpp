// The libFuzzer target, which fuzz.sh builds and runs. The first byte of an input picks the flags. With FUZZ_NPY the
// rest follows NumPy's signature, so that every input reaches that reader.
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "invariants.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  std::string bytes(data + 1, data + size);
#ifdef FUZZ_NPY
  bytes.insert(0, "\x93NUMPY");
#endif
  const std::string problem = fftbook::testing::broken_invariant(bytes, fftbook::testing::options_from_bits(data[0]));
  if (problem.empty()) return 0;
  std::fprintf(stderr, "%s\n", problem.c_str());
  std::abort();
}
