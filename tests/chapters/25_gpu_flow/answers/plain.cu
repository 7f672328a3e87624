// Chapter 25, written from the lesson alone.
#include "25_gpu_flow/given/long_axis.cuh"
#include "25_gpu_flow/given/spectral.cuh"
#include "core/todo.hpp"

namespace fftbook::ch25 {

using ch24::butterfly;
using ch24::twiddle;

template <typename Point>
__device__ std::int64_t Columns<Point>::index(std::int64_t fft_id, int i) const {
  const std::int64_t matrix = fft_id / width, column = fft_id % width;
  return (matrix * height + i) * width + column;
}

// P is a PlaneLayout. All the threads of a block call each of the next two functions together. The block's plane f is
// matrix number blockIdx.x·P::planes + f, and there may be no such matrix.

/// Transforms the columns, from `job.in` into shared memory. Row a·R2 + q of each plane there gets bin a + R1·q.
/// This one is written for you, as a model.
template <typename P>
FFTBOOK_IN_REGISTERS void down_columns(const Planes<typename P::Point>& job) {
  // Butterfly b of a plane has every R2-th element of one column, from row k down.
  P::template for_each<P::planes, P::r2 * P::width, P::r1, Lanes::along>([&](unsigned f, unsigned b) {
    const std::int64_t matrix = std::min(std::int64_t{blockIdx.x} * P::planes + f, job.count - 1);
    const typename P::Point* top = job.in + matrix * (P::height * P::width) + b;
    const unsigned k = b / P::width, c = b % P::width;
    typename P::Point legs[P::r1];
    FFTBOOK_UNROLL
    for (int j = 0; j < P::r1; ++j) legs[j] = job.before(top[j * P::r2 * P::width]);
    butterfly(legs);
    if constexpr (P::r2 > 1) twiddle(legs, job.down[k]);
    FFTBOOK_UNROLL
    for (int a = 0; a < P::r1; ++a) P::at(f * P::height + k + a * P::r2, c / P::c2, c % P::c2) = legs[a];
  });
  __syncthreads();  // The next pass's legs come from other threads.
  if constexpr (P::r2 > 1) {
    // Each run of R2 rows is now a short transform of its own. Neighbouring threads take neighbouring runs of columns.
    P::template for_each<P::planes * P::r1, P::width, P::r2, Lanes::along>([&](unsigned run, unsigned b) {
      typename P::Point legs[P::r2];
      FFTBOOK_UNROLL
      for (int j = 0; j < P::r2; ++j) legs[j] = P::at(run * P::r2 + j, b % P::c1, b / P::c1);
      butterfly(legs);
      FFTBOOK_UNROLL
      for (int q = 0; q < P::r2; ++q) P::at(run * P::r2 + q, b % P::c1, b / P::c1) = legs[q];
    });
    __syncthreads();  // A row's elements come from many threads.
  }
}

/// Transforms the rows that down_columns() left, and stores each bin through `job.after` in its place in `job.out`.
template <typename P>
FFTBOOK_IN_REGISTERS void along_rows(const Planes<typename P::Point>& job) {
  using Point = typename P::Point;
  constexpr int rows = P::planes * P::height;
  // Butterfly k of a row has element k of every run. Neighbouring rows start in different banks, so go across them.
  P::template for_each<rows, P::c2, P::c1, Lanes::across>([&](unsigned r, unsigned k) {
    Point legs[P::c1];
    FFTBOOK_UNROLL
    for (int j = 0; j < P::c1; ++j) legs[j] = P::at(r, j, k);
    butterfly(legs);
    twiddle(legs, job.along[k]);
    FFTBOOK_UNROLL
    for (int q = 0; q < P::c1; ++q) P::at(r, q, k) = legs[q];
  });
  __syncthreads();
  // Neighbouring runs give neighbouring bins, so the stores are coalesced.
  P::template for_each<rows, P::c1, P::c2, Lanes::along>([&](unsigned r, unsigned run) {
    const std::int64_t matrix = std::int64_t{blockIdx.x} * P::planes + r / P::height;
    if (matrix >= job.count) return;
    Point legs[P::c2];
    FFTBOOK_UNROLL
    for (int j = 0; j < P::c2; ++j) legs[j] = P::at(r, run, j);
    butterfly(legs);
    // Row a·R2 + q of the plane is row a + R1·q of the result.
    const unsigned in_plane = r % P::height;
    const unsigned out_row = in_plane / P::r2 + P::r1 * (in_plane % P::r2);
    Point* out = job.out + (matrix * P::height + out_row) * P::width;
    FFTBOOK_UNROLL
    for (int m = 0; m < P::c2; ++m) out[run + m * P::c1] = job.after(legs[m]);
  });
}

template <typename P>
__global__ void __launch_bounds__(P::threads) plane_kernel(Planes<typename P::Point> job) {
  down_columns<P>(job);
  along_rows<P>(job);
}

__device__ inline void InverseLaplacian::store(std::int64_t c, int r, float2 bin) const {
  const int kx = wavenumber(static_cast<int>(c), n), ky = wavenumber(r, n);
  const int k2 = kx * kx + ky * ky;
  const float factor = k2 == 0 ? 0.0f : -1.0f / k2;  // The mean is dropped.
  data[r * n + c] = {bin.x * factor, bin.y * factor};
}

__device__ inline float2 Velocity::amplitude(int kx, int ky) const {
  if (!modes.keeps(kx) || (kx == 0 && ky == 0)) return {0, 0};
  // psi = omega / k², and u + iv = (i·ky)·psi + i·(−i·kx)·psi = (kx + i·ky)·psi.
  const float k2 = kx * kx + ky * ky;
  return vorticity[modes.index(kx, ky)] * float2{kx / k2, ky / k2};
}

template <typename L>
__device__ void Squared<L>::transform(const ch24::Tables<float2>& tables) {
  ch24::round_trip<L, typename L::Passes>(tables.rows, [](auto& values, typename L::RowView, unsigned) {
    FFTBOOK_UNROLL
    for (float2& value : values) value = value * value;
  });
}

__device__ inline void Stress::keep(int kx, int ky, float2 value) const {
  if (!modes.keeps(kx) || !modes.keeps(ky)) return;
  // (∂x − i·∂y) multiplies the wave by ky + i·kx. Each of its two factors takes one of the divisions by n.
  const float n = modes.n;
  const float2 derivative{ky / n, kx / n};
  result[modes.index(kx, ky)] = derivative * derivative * value;
}

// The program keeps this file's text, to give it to NVRTC.
FFTBOOK_EMBED(flow_text, __FILE__);

}  // namespace fftbook::ch25
