// What device functions return: maths, bits, atomics, votes and shuffles.
#include <cuComplex.h>
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "device_array.hpp"

namespace {

constexpr unsigned all_lanes = 0xffffffff;

// Inputs come from memory, so that neither compiler can work the answers out for itself.
__global__ void bits(const int* in, long long* out) {
  const int zero = in[0], twelve = in[1], minus_three = in[2];
  const long long results[] = {__brev(twelve),
                               static_cast<long long>(__brevll(twelve) >> 56),
                               __clz(twelve),
                               __clz(zero),
                               __clzll(twelve),
                               __ffs(twelve),
                               __ffs(zero),
                               __ffsll(twelve * (1LL << 40)),
                               __popc(minus_three),
                               __popcll(minus_three),
                               __mulhi(minus_three, twelve),
                               __umulhi(minus_three, twelve),
                               __mul24(minus_three, twelve),
                               min(minus_three, 5U),
                               max(minus_three, twelve),
                               __float_as_uint(twelve),
                               __float_as_int(__uint_as_float(twelve)),
                               __double_as_longlong(twelve),
                               __float2int_rn(twelve + 0.5F),
                               __float2int_rd(minus_three / 2.0F),
                               __float2int_ru(minus_three / 2.0F),
                               __float2int_rz(twelve * 1e20F),
                               __ldg(in + 1)};
  int i = 0;
  for (const long long result : results) out[i++] = result;
}

__global__ void wide_and_rare(const int* in, long long* out) {
  const int twelve = in[0], minus_three = in[1];
  const float sides[] = {3.0F, twelve / 3.0F};
  const long long results[] = {static_cast<long long>(ullmax(minus_three, twelve)),
                               static_cast<long long>(ullmin(minus_three, twelve)),
                               llmax(minus_three, twelve),
                               llmin(minus_three, twelve),
                               __mul64hi(minus_three * (1LL << 40), twelve * (1LL << 30)),
                               __funnelshift_l(0xf0000000, 1, twelve - 8),
                               __funnelshift_r(0x10, 1, twelve + 24),
                               __byte_perm(0x33221100, 0x77665544, 0x7100 + twelve / 3),
                               __float2uint_rz(minus_three),
                               __float2uint_rn(twelve + 1.5F),
                               __float2int_rn(normf(2, sides)),
                               __float2int_rn(100 * rhypotf(sides[0], sides[1])),
                               sizeof(rsqrt(sides[0])),
                               warpSize};
  int i = 0;
  for (const long long result : results) out[i++] = result;
}

__global__ void circle(const float* turns, float2* single, double2* full) {
  const int i = threadIdx.x;
  sincospif(turns[i], &single[i].y, &single[i].x);
  sincospi(static_cast<double>(turns[i]), &full[i].y, &full[i].x);
}

__global__ void maths(const float* in, float* out) {
  const float x = in[0];
  float sine = 0, cosine = 0;
  __sincosf(x, &sine, &cosine);
  const cuComplex a = make_cuComplex(x, 2), b = make_cuComplex(3, -4);
  const float results[] = {sine,
                           cosine,
                           rsqrtf(x),
                           cospif(x),
                           __fdividef(1, x),
                           __saturatef(x + 1),
                           __fmaf_rn(x, 2, 3),
                           __expf(x),
                           cuCmulf(a, b).x,
                           cuCmulf(a, b).y,
                           cuCdivf(a, b).x,
                           cuCdivf(a, b).y,
                           cuCabsf(b),
                           cuConjf(a).y,
                           std::numbers::pi_v<float> * x};
  int i = 0;
  for (const float result : results) out[i++] = result;
}

struct Totals {
  int sum, lowest, highest;
  unsigned ring, countdown, flags, winners, lock;
  unsigned long long widest;
  float single;
  double full;
};

__global__ void gather_totals(Totals* totals) {
  __shared__ int block_sum;
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x == 0) block_sum = 0;
  __syncthreads();
  atomicAdd(&block_sum, i);
  atomicMin(&totals->lowest, 7 - i);
  atomicMax(&totals->highest, i);
  atomicInc(&totals->ring, 9);
  atomicDec(&totals->countdown, 9);
  atomicOr(&totals->flags, 1U << i % 5);
  if (atomicCAS(&totals->lock, 0, 1) == 0) atomicAdd(&totals->winners, 1);
  atomicMax(&totals->widest, static_cast<unsigned long long>(i) << 40);
  atomicAdd(&totals->single, 0.5F);
  atomicAdd(&totals->full, 0.25);
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(&totals->sum, block_sum);
}

struct Exchanged {
  int from, up, down, across;
  double wide;
};

__global__ void shuffles(Exchanged* out, int operand, int width) {
  const int t = threadIdx.y * blockDim.x + threadIdx.x;
  out[t] = {__shfl_sync(all_lanes, t, operand, width), __shfl_up_sync(all_lanes, t, operand, width),
            __shfl_down_sync(all_lanes, t, operand, width), __shfl_xor_sync(all_lanes, t, operand, width),
            __shfl_xor_sync(all_lanes, t + 0.1, 1)};
}

__global__ void votes(unsigned* out) {
  const int t = threadIdx.x;
  const unsigned results[] = {static_cast<unsigned>(__syncthreads_count(t % 3 == 0)),
                              __syncthreads_or(t == 39) != 0,
                              __syncthreads_and(t != 39) != 0,
                              __syncthreads_and(t < 40) != 0,
                              __ballot_sync(all_lanes, t % 2),
                              __any_sync(all_lanes, t == 5) != 0,
                              __all_sync(all_lanes, t >= 32) != 0,
                              __match_any_sync(all_lanes, t / 4),
                              __activemask()};
  int i = 0;
  for (const unsigned result : results) out[t * 9 + i++] = result;
}

}  // namespace

TEST_CASE("bit and conversion intrinsics") {
  const std::vector<long long> expected{0x30000000, 0x30, 28, 32,         60, 3,  0,          43, 31,
                                        63,         -1,   11, -36,        5,  12, 0x41400000, 12, 0x4028000000000000,
                                        12,         -2,   -1, 2147483647, 12};
  const DeviceArray<int> in({0, 12, -3});
  const DeviceArray<long long> out(expected.size());
  bits<<<1, 1>>>(in.get(), out.get());
  const std::vector<long long> results = out.download();
  for (std::size_t i = 0; i < expected.size(); ++i) CHECK_MESSAGE(results[i] == expected[i], "result ", i);
}

TEST_CASE("sincospi is exact at quarter turns, and accurate at any size") {
  const std::vector<float> turns{0, 0.5F, 1, -0.5F, 4097, 1e30F, 0.25F, -0.3F, 1.9F, 100000.125F};
  const DeviceArray<float> in(turns);
  const DeviceArray<float2> single(turns.size());
  const DeviceArray<double2> full(turns.size());
  circle<<<1, turns.size()>>>(in.get(), single.get(), full.get());
  for (std::size_t i = 0; i < turns.size(); ++i) {
    const long double angle = std::numbers::pi_v<long double> * std::fmod(turns[i], 2.0F);
    const auto error = [&](auto point) {
      if (i < 6) return std::hypot(point.x - std::round(std::cos(angle)), point.y - std::round(std::sin(angle)));
      return std::hypot(point.x - std::cos(angle), point.y - std::sin(angle));
    };
    CHECK(error(single.download()[i]) <= (i < 6 ? 0 : 1.2e-7));
    CHECK(error(full.download()[i]) <= (i < 6 ? 0 : 3e-16));
  }
}

TEST_CASE("floating-point and complex functions") {
  const std::vector<double> expected{std::sin(0.25), std::cos(0.25), 2, std::sqrt(0.5), 4,    1, 3.5,
                                     std::exp(0.25), 8.75,           5, -0.29,          0.28, 5, -2,
                                     std::atan(1.0)};
  const DeviceArray<float> in(1, 0.25F), out(expected.size());
  maths<<<1, 1>>>(in.get(), out.get());
  const std::vector<float> results = out.download();
  for (std::size_t i = 0; i < expected.size(); ++i) CHECK(results[i] == doctest::Approx(expected[i]).epsilon(1e-6));
}

TEST_CASE("atomics") {
  const DeviceArray<Totals> totals(1, Totals{});
  gather_totals<<<3, 48>>>(totals.get());
  const Totals result = totals.download()[0];
  CHECK(result.sum == 143 * 144 / 2);
  CHECK(result.lowest == 7 - 143);
  CHECK(result.highest == 143);
  CHECK(result.ring == 4);
  CHECK(result.countdown == 6);
  CHECK(result.flags == 31);
  CHECK(result.winners == 1);
  CHECK(result.widest == 143ULL << 40);
  CHECK(result.single == 72);
  CHECK(result.full == 36);
}

TEST_CASE("shuffles stay within segments of a warp, and warps run along x first") {
  const DeviceArray<Exchanged> out(64);
  for (const int width : {32, 8}) {
    for (const int operand : {0, 3, 11}) {
      shuffles<<<1, dim3(16, 4)>>>(out.get(), operand, width);
      const std::vector<Exchanged> results = out.download();
      for (int t = 0; t < 64; ++t) {
        const int first = t / width * width, last = first + width - 1;
        CHECK(results[t].from == first + operand % width);
        CHECK(results[t].up == (t - operand >= first ? t - operand : t));
        CHECK(results[t].down == (t + operand <= last ? t + operand : t));
        CHECK(results[t].across == ((t ^ operand) <= last ? t ^ operand : t));
        CHECK(results[t].wide == (t ^ 1) + 0.1);
      }
    }
  }
}

TEST_CASE("votes of a block, of a whole warp and of a part of one") {
  const DeviceArray<unsigned> out(40 * 9);
  votes<<<1, 40>>>(out.get());
  const std::vector<unsigned> results = out.download();
  const auto of_thread = [&](int t) {
    return std::vector<unsigned>(results.begin() + t * 9, results.begin() + t * 9 + 9);
  };
  CHECK(of_thread(6) == std::vector<unsigned>{14, 1, 0, 1, 0xaaaaaaaa, 1, 0, 0xf0, all_lanes});
  CHECK(of_thread(33) == std::vector<unsigned>{14, 1, 0, 1, 0xaa, 0, 1, 0x0f, 0xff});
}

TEST_CASE("64-bit minima and maxima, funnel shifts, byte permutations and norms") {
  const DeviceArray<int> in(std::vector<int>{12, -3});
  const DeviceArray<long long> out(14);
  wide_and_rare<<<1, 1>>>(in.get(), out.get());
  CHECK(out.download() ==
        std::vector<long long>{-3, 12, 12, -3, -36 * 64, 0x1f, 0x10000001, 0x77110044, 0, 14, 5, 20, 4, 32});
}
