/// @file
/// The kernels by which the tests reach one step at a time. They are compiled after the exercise.
#pragma once

#include "core/dispatch.hpp"

namespace fftbook::ch24 {

/// `Rows` rows, in which split() or merge() does the passes `R`.
template <int Rows, typename All, typename R = All, int Used = 0, Lanes lanes = Lanes::along>
struct RowTest {
  using L = Layout<float2, Factors<1, All::span, 1>, All, BlockSize<Rows, 32>, Padding<1, 0, 0, lanes>>;
  using Passes = R;
  static constexpr int used = Used > 0 ? Used : All::span;

  static RowCase row_case() {
    const std::vector<int> radices = values_of(All());
    return {Rows, radices, static_cast<int>(radices.size() - values_of(R()).size()), Used};
  }
};

using RowTests = Fixed<RowTest<1, Radices<4>>, RowTest<1, Radices<2, 4>>, RowTest<1, Radices<2, 3, 2>, Radices<3, 2>>,
                       RowTest<11, Radices<9, 5>, Radices<9, 5>, 0, Lanes::across>,
                       RowTest<2, Radices<4, 3>, Radices<4, 3>, 7>, RowTest<2, Radices<8>, Radices<8>, 5>>;

template <typename Test>
__global__ void rows_test_kernel(RowStep step, const float2* in, float2* out, const Twiddle<float2>* twiddles) {
  using L = typename Test::L;
  using R = typename Test::Passes;
  // A slot that is not used is left unwritten, so that the emulator sees any read of it.
  const int loaded = step == RowStep::merge ? L::slots : Test::used,
            stored = step == RowStep::split ? L::slots : Test::used;
  for (int i = threadIdx.x; i < L::rows * L::slots; i += L::threads) {
    if (i % L::slots < loaded) L::row(i / L::slots)(i % L::slots) = in[i];
  }
  __syncthreads();
  if (step == RowStep::split) split<L, R, Test::used>(twiddles);
  if (step == RowStep::merge) merge<L, R, Test::used>(twiddles);
  if (step == RowStep::convolve) {
    round_trip<L, R, Test::used>(twiddles, [](auto& bins, typename L::RowView /*row*/, unsigned b) {
      for (int q = 0; q < R::innermost; ++q) bins[q] = bins[q] * (1.0f + b * R::innermost + q);
    });
  }
  for (int i = L::rows * L::slots - 1 - threadIdx.x; i >= 0; i -= L::threads)
    out[i] = i % L::slots < stored ? L::row(i / L::slots)(i % L::slots) : float2{0, 0};
}

template <typename... Tests>
std::vector<RowCase> cases_of(Fixed<Tests...> /*list*/) {
  return {Tests::row_case()...};
}

std::vector<RowCase> row_cases() { return cases_of(RowTests()); }

template <typename Test>
void run_row_test(RowStep step, const float2* in, float2* out) {
  const DeviceTables<float2> tables(
      Recipe{.middle = Test::Passes::span, .radices = values_of(typename Test::Passes())});
  const std::size_t bytes = recipe_of<typename Test::L>().shared_elements() * sizeof(float2);
  rows_test_kernel<Test><<<1, Test::L::threads, bytes>>>(step, in, out, tables.pointers().rows);
  CUDA_CHECK(cudaDeviceSynchronize());
}

template <typename... Tests>
void run_one_of(Fixed<Tests...> /*list*/, RowStep step, const RowCase& rows, const float2* in, float2* out) {
  ((Tests::row_case() == rows ? run_row_test<Tests>(step, in, out) : void()), ...);
}

void run_on_rows(RowStep step, const RowCase& rows, const float2* in, float2* out) {
  run_one_of(RowTests(), step, rows, in, out);
}

using RaderOfFive = Rader<Layout<float2, Factors<1, 5, 1>, Radices<4>, BlockSize<1, 32>>>;

__global__ void rader_test_kernel(const float2* in, float2* out, Tables<float2> tables) {
  if (threadIdx.x < 5) RaderOfFive::row(0)(threadIdx.x) = in[threadIdx.x];
  __syncthreads();
  RaderOfFive::transform(tables);
  if (threadIdx.x < 5) out[threadIdx.x] = RaderOfFive::row(0)(threadIdx.x);
}

void run_rader_row(const float2* in, float2* out) {
  const DeviceTables<float2> tables(recipe_of<RaderOfFive>(), [](int, int, std::uint16_t*, std::uint16_t*) {});
  rader_test_kernel<<<1, RaderOfFive::threads, 5 * sizeof(float2)>>>(in, out, tables.pointers());
  CUDA_CHECK(cudaDeviceSynchronize());
}

/// A method for P = 3 that moves its samples or its bins on by a slot, or doubles those of index 1.
template <Hook hook>
struct TestMethod : Small<float2, 2, 3, 4, 3> {
  static __device__ unsigned sample_slot(const Tables<float2>& /*tables*/, unsigned p) {
    return hook == Hook::sample_slot ? (p + 1) % 3 : p;
  }
  static __device__ unsigned bin_slot(const Tables<float2>& /*tables*/, unsigned k) {
    return hook == Hook::bin_slot ? (k + 1) % 3 : k;
  }
  static __device__ float2 weighted(const Tables<float2>& /*tables*/, unsigned index, float2 value) {
    return hook == Hook::weighted && index == 1 ? 2.0f * value : value;
  }
  static __device__ void transform(const Tables<float2>& tables) {
    for (int r = rows - 1 - threadIdx.x; r >= 0; r -= threads) {
      const auto unweighted = [](int index, float2 value) {
        return hook == Hook::weighted && index == 1 ? 0.5f * value : value;
      };
      float2 legs[3];
      for (int p = 0; p < 3; ++p) legs[p] = unweighted(p, row(r)(sample_slot(tables, p)));
      butterfly(legs);
      for (int k = 0; k < 3; ++k) row(r)(bin_slot(tables, k)) = unweighted(k, legs[k]);
    }
    __syncthreads();
  }
};

void run_outer(Hook hook, const float2* in, float2* out, int batch) {
  const Recipe recipe = recipe_of<TestMethod<Hook::none>>();
  const DeviceTables<float2> tables(recipe);
  Choices<0, 1, 2, 3>::dispatch(static_cast<std::size_t>(hook), [&]<std::size_t Number>() {
    using Hooked = TestMethod<static_cast<Hook>(Number)>;
    fft_kernel<Hooked, Rows<float2>>
        <<<grid_for(batch, recipe.ffts), recipe.threads, recipe.shared_elements() * sizeof(float2)>>>(
            Rows<float2>{in, out, {}, {}}, tables.pointers(), batch);
  });
  CUDA_CHECK(cudaDeviceSynchronize());
}

std::vector<std::uint16_t> run_rader_slots(int p, int g) {
  std::vector<std::uint16_t> slots(2 * p, 65535);
  rader_slots(p, g, slots.data(), slots.data() + p);
  return slots;
}

}  // namespace fftbook::ch24
