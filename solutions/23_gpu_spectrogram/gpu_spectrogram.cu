// Chapter 23: real input and spectrograms. README.md is the lesson, and gpu_spectrogram.hpp says what the finished
// functions do.
#include "23_gpu_spectrogram/given/tile.cuh"
#include "23_gpu_spectrogram/gpu_spectrogram.hpp"
#include "core/todo.hpp"

namespace fftbook::ch23 {

// Z is the transform of N real samples that are packed in pairs, so it has M = N/2 bins. X is the transform of the
// samples themselves. All the threads of a block call each function together.

/// X[k], from `z` = Z[k], `mirror` = Z[(M − k) mod M] and `w` = e^(−2πik/N).
__device__ inline float2 unpack(float2 z, float2 mirror, float2 w) {
  // STEP unpack: find the bins of the even samples and of the odd ones, and join them.
  const float2 even = z + conjugate(mirror), i_odd = z - conjugate(mirror);  // Each is twice too great.
  return 0.5f * (even + w * float2{i_odd.y, -i_odd.x});
  // END STEP
}

/// Copies values `From` to E − 1 into `data.memory`, each to its own index in the FFT, for other threads to read. When
/// the threads arrive, some may still be reading shared memory.
template <int From = 0, int N, int E>
FFTBOOK_IN_REGISTERS void publish(const ThreadData<float2, N, E>& data) {
  // STEP publish: write the values, and make that safe on both sides.
  __syncthreads();  // Other threads may still be reading the transform's last exchange.
  FFTBOOK_UNROLL
  for (int e = From; e < E; ++e) data.memory[data.t + e * data.threads_per_fft] = data.values[e];
  __syncthreads();  // Each thread is about to read what others wrote.
  // END STEP
}

/// `batch` real transforms. `in` has M packed points for each, and `out` gets M + 1 bins. The launch is chapter 15's.
template <int M, int E = points_for_half(M)>
__global__ void __launch_bounds__(ch15::BlockLayout<float2>(M, E).threads())
    real_kernel(const float2* in, float2* out, std::int64_t batch) {
  // STEP real: transform the packed points, and unpack each bin on its way out.
  ThreadData<float2, M, E> data = ch15::make_thread_data<float2, M, E>();
  const std::int64_t fft_id = std::int64_t{blockIdx.x} * blockDim.y + threadIdx.y;
  const float2* points = in + std::min(fft_id, batch - 1) * M + data.t;
  FFTBOOK_UNROLL
  for (int e = 0; e < E; ++e) data.values[e] = points[e * data.threads_per_fft];
  ch15::transform(data);
  publish(data);
  if (fft_id >= batch) return;

  float2* bins = out + fft_id * (M + 1) + data.t;
  // Bin t + e·T has this root times one that depends only on e, which the compiler works out.
  const float2 w = ch15::root(data.t * (0.5f / M));
  FFTBOOK_UNROLL
  for (int e = 0; e < E; ++e) {
    const float2 mirror = data.memory[(M - data.t - e * data.threads_per_fft) % M];
    bins[e * data.threads_per_fft] = unpack(data.values[e], mirror, w * ch15::root(e * (0.5f / E)));
  }
  if (data.t == 0) bins[M] = unpack(data.values[0], data.values[0], {-1, 0});
  // END STEP
}

/// Which of a matrix's `columns` is in `place` of tile `number`, where a tile has `width` places. Each column is in one
/// place of one tile. Column b is in the place opposite to that of column `columns` − b, as the first is to the last.
/// Columns 0 and `columns`/2 have no such partner, and are opposite each other.
__device__ inline unsigned column_in(unsigned number, unsigned place, unsigned width, unsigned columns) {
  // STEP mirror: fill the tile's first half from the left of the matrix, and its second half from the right.
  const unsigned half = width / 2;
  if (place < half) return number * half + place;
  const unsigned partner = number * half + (width - 1 - place);
  return partner == 0 ? columns / 2 : columns - partner;
  // END STEP
}

/// The second and last pass of a transform of M = R·`columns` points, whose first pass chapter 16 has done. It merges
/// the transforms of length `columns` that lie end to end in `in`, and unpacks the result into `out`.
template <int R, int E = ch16::points_for<float2>(R)>
__global__ void __launch_bounds__(ch16::most_threads<float2>(E))
    last_pass_kernel(const float2* in, float2* out, unsigned columns) {
  // STEP long: do this thread's part of one column's butterfly, and unpack its bins with those of the partner column.
  ThreadData<float2, R, E> data = ch16::thread_data_of<float2, R, E>(threadIdx.x, threadIdx.y);
  const Tile tile = tile_of(columns);
  const unsigned m = R * columns, b = column_in(tile.number, threadIdx.x, blockDim.x, columns);
  const unsigned k = b + data.t * columns, step = data.threads_per_fft * columns;  // values[e] is element k + e·step.
  const float2* points = in + tile.fft_id * m + k;
  FFTBOOK_UNROLL
  for (int e = 0; e < E; ++e) data.values[e] = points[e * step];

  const float turns = static_cast<float>(b) / static_cast<float>(m);
  ch15::twiddle(data.values, turns * data.threads_per_fft);
  const float2 common = ch15::root(turns * data.t);
  FFTBOOK_UNROLL
  for (int e = 0; e < E; ++e) data.values[e] = data.values[e] * common;
  ch15::transform(data);
  publish(data);

  // Row q of a column mirrors row R − 1 − q of its partner. In column 0 it mirrors row R − q, round the circle.
  const unsigned place = 2 * b % columns == 0 ? threadIdx.x : blockDim.x - 1 - threadIdx.x;
  const float2* partner = ch16::thread_data_of<float2, R, E>(place, 0).memory;
  const unsigned row = (b == 0 ? R : R - 1) - data.t;
  float2* bins = out + tile.fft_id * (m + 1) + k;
  const float2 w = ch15::root(static_cast<float>(k) / static_cast<float>(2 * m));
  FFTBOOK_UNROLL
  for (int e = 0; e < E; ++e) {
    const float2 mirror = partner[(row - e * data.threads_per_fft) % R];
    bins[e * step] = unpack(data.values[e], mirror, w * ch15::root(e * (0.5f / E)));
  }
  if (k == 0) bins[m] = unpack(data.values[0], data.values[0], {-1, 0});
  // END STEP
}

/// Loads frame 2·`pair` as the real parts, and the next frame as the imaginary parts, both under the window. `pair` may
/// be beyond the last.
template <int N, int E>
FFTBOOK_IN_REGISTERS void load_frames(ThreadData<float2, N, E>& data, const Frames& frames, std::int64_t pair) {
  // STEP frames: give each value its two samples and its weight. Nothing outside the recording may be read.
  const std::int64_t start = frames.first + 2 * pair * frames.hop;
  // Nearly every pair lies wholly inside the recording. One test here saves two for each of its samples.
  if (start >= 0 && start + frames.hop + N <= frames.length && 2 * pair + 1 < frames.count) {
    const float *first = frames.samples + start + data.t, *second = first + frames.hop;
    FFTBOOK_UNROLL
    for (int e = 0; e < E; ++e) data.values[e] = {first[e * data.threads_per_fft], second[e * data.threads_per_fft]};
  } else {
    const auto sample = [&](int which, int i) {
      const std::int64_t place = start + which * frames.hop + i;
      return 2 * pair + which < frames.count && place >= 0 && place < frames.length ? frames.samples[place] : 0.0f;
    };
    FFTBOOK_UNROLL
    for (int e = 0; e < E; ++e) {
      const int i = data.t + e * data.threads_per_fft;
      data.values[e] = {sample(0, i), sample(1, i)};
    }
  }
  const float* weights = frames.window + data.t;
  FFTBOOK_UNROLL
  for (int e = 0; e < E; ++e) data.values[e] = data.values[e] * weights[e * data.threads_per_fft];
  // END STEP
}

/// |a|².
__device__ inline float power_of(float2 a) { return a.x * a.x + a.y * a.y; }

/// `power` gets the squared magnitudes of bins 0 to N/2 of each frame, frame after frame. The launch is chapter 15's,
/// with an FFT for each pair of frames.
template <int N, int E = points_for_frame(N)>
__global__ void __launch_bounds__(ch15::BlockLayout<float2>(N, E).threads(), least_blocks(N))
    spectrogram_kernel(Frames frames, float* power) {
  // STEP spectrogram: transform two frames at once, and take their bins apart as you store them.
  ThreadData<float2, N, E> data = ch15::make_thread_data<float2, N, E>();
  const std::int64_t pair = std::int64_t{blockIdx.x} * blockDim.y + threadIdx.y;
  load_frames(data, frames, pair);
  ch15::transform(data);
  publish<E / 2>(data);  // Only the lower half of the bins is stored, and their mirrors are in the upper half.
  if (pair >= frames.pairs()) return;

  float* first = power + 2 * pair * (N / 2 + 1) + data.t;
  const bool has_second = 2 * pair + 1 < frames.count;
  const auto store = [&](int offset, float2 z, float2 mirror) {
    first[offset] = 0.25f * power_of(z + conjugate(mirror));
    if (has_second) first[offset + N / 2 + 1] = 0.25f * power_of(z - conjugate(mirror));
  };
  FFTBOOK_UNROLL
  for (int e = 0; e < E / 2; ++e) {
    const int offset = e * data.threads_per_fft;
    store(offset, data.values[e], e == 0 && data.t == 0 ? data.values[0] : (data.memory + N - data.t)[-offset]);
  }
  if (data.t == 0) store(N / 2, data.values[E / 2], data.values[E / 2]);
  // END STEP
}

/// Adds to each of the N/2 + 1 elements of `sums` `scale` times that bin's one-sided power, summed over all frames.
/// A block is as in chapter 15, but there may be far fewer FFTs in the grid than there are pairs of frames.
template <int N, int E = points_for_frame(N)>
__global__ void __launch_bounds__(ch15::BlockLayout<float2>(N, E).threads(), least_blocks(N) * 2 / 3)
    welch_kernel(Frames frames, double scale, double* sums) {
  // STEP welch: sum the powers of many pairs in registers, and add them to `sums` only at the end.
  ThreadData<float2, N, E> data = ch15::make_thread_data<float2, N, E>();
  float powers[E] = {};
  // The loop goes by the block's first pair, so that all its threads reach each barrier the same number of times.
  for (std::int64_t first = blockIdx.x * blockDim.y; first < frames.pairs(); first += gridDim.x * blockDim.y) {
    load_frames(data, frames, first + threadIdx.y);
    ch15::transform(data);
    FFTBOOK_UNROLL
    for (int e = 0; e < E; ++e) powers[e] += power_of(data.values[e]);
  }
  // |Z[k]|² + |Z[N − k]|² is twice the two frames' power in bin k, which is just what a one-sided spectrum needs.
  FFTBOOK_UNROLL
  for (int e = 0; e < E; ++e) {
    const int k = data.t + e * data.threads_per_fft;
    atomicAdd(&sums[std::min(k, N - k)], scale * powers[e]);
  }
  // END STEP
}

}  // namespace fftbook::ch23
