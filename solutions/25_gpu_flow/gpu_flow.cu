// Chapter 25: two and three dimensions, and a fluid. README.md is the lesson, and the .cuh files in given/ have the
// types. NVRTC compiles this file too, and has no standard library. Of that, use only std::min, std::max and the
// integer types.
#include "25_gpu_flow/given/long_axis.cuh"
#include "25_gpu_flow/given/spectral.cuh"
#include "core/todo.hpp"

namespace fftbook::ch25 {

using ch24::butterfly;
using ch24::twiddle;

template <typename Point>
__device__ std::int64_t Columns<Point>::index(std::int64_t fft_id, int i) const {
  // STEP columns: find the FFT's matrix and column, and go down to row i.
  const std::int64_t matrix = fft_id / width, column = fft_id - matrix * width;
  return matrix * height * width + column + i * width;
  // END STEP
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
  // STEP plane: split each row by the radix C1 in place, then finish each run of C2 on its way to global memory.
  constexpr int rows = P::planes * P::height;
  // Neighbouring threads take neighbouring rows, whose odd pitch puts them in different banks.
  P::template for_each<rows, P::c2, P::c1, Lanes::across>([&](unsigned r, unsigned k) {
    typename P::Point legs[P::c1];
    FFTBOOK_UNROLL
    for (int j = 0; j < P::c1; ++j) legs[j] = P::at(r, j, k);
    butterfly(legs);
    if constexpr (P::c2 > 1) twiddle(legs, job.along[k]);
    FFTBOOK_UNROLL
    for (int a = 0; a < P::c1; ++a) P::at(r, a, k) = legs[a];
  });
  __syncthreads();  // A run's elements come from C2 different threads.

  // Run a gives the bins a + C1·q, so neighbouring threads must take neighbouring runs of one row.
  P::template for_each<rows, P::c1, P::c2, Lanes::along>([&](unsigned r, unsigned a) {
    typename P::Point legs[P::c2];
    FFTBOOK_UNROLL
    for (int j = 0; j < P::c2; ++j) legs[j] = P::at(r, a, j);
    butterfly(legs);
    const std::int64_t matrix = std::int64_t{blockIdx.x} * P::planes + r / P::height;
    if (matrix >= job.count) return;
    const unsigned slot = r % P::height, true_row = slot / P::r2 + P::r1 * (slot % P::r2);
    typename P::Point* first = job.out + matrix * (P::height * P::width) + true_row * P::width + a;
    FFTBOOK_UNROLL
    for (int q = 0; q < P::c2; ++q) first[q * P::c1] = job.after(legs[q]);
  });
  // END STEP
}

template <typename P>
__global__ void __launch_bounds__(P::threads) plane_kernel(Planes<typename P::Point> job) {
  down_columns<P>(job);
  along_rows<P>(job);
}

__device__ inline void InverseLaplacian::store(std::int64_t c, int r, float2 bin) const {
  // STEP poisson: undo the two second derivatives of this wave, and store it.
  const int kx = wavenumber(static_cast<int>(c), n), ky = wavenumber(r, n), k2 = kx * kx + ky * ky;
  (data + c)[r * n] = k2 == 0 ? float2{0, 0} : bin * (-1 / static_cast<float>(k2));
  // END STEP
}

__device__ inline float2 Velocity::amplitude(int kx, int ky) const {
  // STEP velocity: go from the vorticity to the stream function, and from that to u + iv.
  const int k2 = kx * kx + ky * ky;
  // With no early return, the loads of all a thread's legs can go out together.
  const float2 omega = modes.keeps(kx) ? vorticity[modes.index(kx, ky)] : float2{0, 0};
  const float2 psi = omega * (k2 == 0 ? 0 : __fdividef(1, static_cast<float>(k2)));
  return psi * float2{static_cast<float>(kx), static_cast<float>(ky)};
  // END STEP
}

template <typename L>
__device__ void Squared<L>::transform(const ch24::Tables<float2>& tables) {
  // STEP product: square each value at the far end of a round trip.
  // The values are in a scrambled order there, which makes no difference to a square.
  ch24::round_trip<L, typename L::Passes>(tables.rows, [](auto& values, typename L::RowView /*row*/, unsigned /*b*/) {
    FFTBOOK_UNROLL
    for (float2& value : values) value = value * value;
  });
  // END STEP
}

__device__ inline void Stress::keep(int kx, int ky, float2 value) const {
  // STEP product: take both derivatives of the wave, and store it if it is one that the fluid keeps.
  // ∂x − i·∂y multiplies a wave by i·kx + ky. Each of the two factors also takes one n of the n².
  const float2 derivative = float2{static_cast<float>(ky), static_cast<float>(kx)} * (1 / static_cast<float>(modes.n));
  if (modes.keeps(kx)) result[modes.index(kx, ky)] = derivative * derivative * value;
  // END STEP
}

// The program keeps this file's text, to give it to NVRTC.
FFTBOOK_EMBED(flow_text, __FILE__);

}  // namespace fftbook::ch25
