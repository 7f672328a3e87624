// One table of kernels. The build compiles this file once for each precision and width of vector.

#include "whole.hpp"

namespace fftbook::library {
namespace {

void multiply(const Number* a, const Number* b, Number* out, std::size_t count) {
  for (std::size_t j = 0; j < count; j += lanes) store(out + j, times(load(a + j), factors_at(b + j)));
}

void unpack(const Number* in, Number* out, const Number* weights, std::size_t half, std::size_t first,
            std::size_t count, Real sign) {
  const Vector conjugate = broadcast(1, -1), turn = turn_for(sign);
  for (std::size_t k = first; k < first + count; k += lanes) {
    const std::size_t mirror = half - k - (lanes - 1);
    const Vector low = load(in + k), high = reversed(load(in + mirror));
    const Factor weight = factors_at(weights + k - 1);
    const Vector difference = low - conjugate * high, crossed = swap_parts(difference), turned = weight.im * turn;
    const Vector bin = conjugate * high + weight.re * difference + turned * crossed;
    store(out + k, bin);
    store(out + mirror, reversed(conjugate * (low - bin) + high));
  }
}

template <std::size_t R>
constexpr RadixKernels<Real> kernels_of_radix() {
  RadixKernels<Real> kernels{.instructions = instructions<R>};
  kernels.twiddled[0][0] = twiddled_pass<R, false, false>;
  kernels.twiddled[1][0] = twiddled_pass<R, true, false>;
  if constexpr (R <= greatest_factored_radix) {
    kernels.twiddled[0][1] = twiddled_pass<R, false, true>;
    kernels.twiddled[1][1] = twiddled_pass<R, true, true>;
  }
  if constexpr (R >= lanes) kernels.transposing = transposing_pass<R>;
  if constexpr (R >= lanes && R <= greatest_factored_radix) kernels.in_lanes = in_lanes<R>;
  return kernels;
}

/// A matrix must be at least a vector each way. With over 64 vectors, too many would wait on the stack. The narrowest
/// tables, which wider processors fall back on, have only the lengths that are too short for wider vectors.
template <std::size_t Rows, std::size_t Columns>
constexpr ShortKernel<Real> short_kernel() {
  if constexpr (lanes > 1 && Rows >= lanes && Columns >= lanes &&
                Rows * Columns <= (FFTBOOK_BYTES > 16 ? 64 : 16) * lanes) {
    return {Rows, Columns, in_registers<Rows, Columns>};
  } else {
    return {};
  }
}

template <std::size_t... I>
constexpr Kernels<Real> all_kernels(std::index_sequence<I...> /*of_radices*/) {
  Kernels<Real> kernels{
      .lanes = lanes,
      .registers = FFTBOOK_BYTES == 64 ? 32 : 16,
      .short_kernels = {short_kernel<2, 2>(), short_kernel<4, 2>(), short_kernel<4, 4>(), short_kernel<8, 4>(),
                        short_kernel<8, 8>(), short_kernel<8, 16>(), short_kernel<16, 16>(), short_kernel<6, 2>(),
                        short_kernel<4, 5>(), short_kernel<4, 6>(), short_kernel<4, 10>(), short_kernel<12, 4>(),
                        short_kernel<4, 15>(), short_kernel<8, 10>(), short_kernel<8, 12>(), short_kernel<10, 10>(),
                        short_kernel<8, 15>()},
      .multiply = multiply,
      .unpack = unpack};
  ((kernels.radix[all_radices[I]] = kernels_of_radix<all_radices[I]>()), ...);
  return kernels;
}

}  // namespace

template <>
const Kernels<Real>& kernels_of<Real, FFTBOOK_BYTES>() {
  static constexpr Kernels<Real> kernels =
      all_kernels(std::make_index_sequence<sizeof(all_radices) / sizeof(*all_radices)>());
  return kernels;
}

}  // namespace fftbook::library
