// Chooses among the tables when the program runs, so that one binary is right and fast on any machine.

#include <algorithm>
#include <vector>

#include "kernels.hpp"

namespace fftbook::library {
namespace {

template <typename Real>
std::vector<const Kernels<Real>*> runnable_tables() {
  std::vector<const Kernels<Real>*> tables;
#ifdef __x86_64__
  __builtin_cpu_init();  // A plan may be made before main() begins.
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    if (__builtin_cpu_supports("avx512f")) tables.push_back(&kernels_of<Real, 64>());
    tables.push_back(&kernels_of<Real, 32>());
  }
#endif
  tables.push_back(&kernels_of<Real, 16>());
  if constexpr (sizeof(Real) == 4) tables.push_back(&kernels_of<Real, 8>());
  return tables;
}

}  // namespace

template <typename Real>
Widths<Real> widths_up_to(std::size_t most_bits) {
  static const std::vector<const Kernels<Real>*> tables = runnable_tables<Real>();
  const Kernels<Real>* widest = &widest_within<Real>(tables, most_bits / (8 * sizeof(std::complex<Real>)));
  return {std::ranges::find(tables, widest), tables.end()};
}

template <typename Real>
const Kernels<Real>& widest_within(Widths<Real> widths, std::size_t columns) {
  while (widths.size() > 1 && widths.front()->lanes > columns) widths = widths.subspan(1);
  return *widths.front();
}

template Widths<float> widths_up_to(std::size_t);
template Widths<double> widths_up_to(std::size_t);
template const Kernels<float>& widest_within(Widths<float>, std::size_t);
template const Kernels<double>& widest_within(Widths<double>, std::size_t);

}  // namespace fftbook::library
