// Chapter 23, with a root for each bin and with spare threads that work on zeros.
#include "23_gpu_spectrogram/given/tile.cuh"
#include "23_gpu_spectrogram/gpu_spectrogram.hpp"
#include "core/todo.hpp"

namespace fftbook::ch23 {

// Z is the transform of N real samples that are packed in pairs, so it has M = N/2 bins. X is the transform of the
// samples themselves. All the threads of a block call each function together.

/// X[k], from `z` = Z[k], `mirror` = Z[(M − k) mod M] and `w` = e^(−2πik/N).
__device__ inline float2 unpack(float2 z, float2 mirror, float2 w) {
  const float2 sum = z + conjugate(mirror);         // 2·E[k]
  const float2 difference = z - conjugate(mirror);  // 2i·O[k]
  const float2 odd = {difference.y, -difference.x};
  return 0.5f * (sum + w * odd);
}

/// Copies values `From` to E − 1 into `data.memory`, each to its own index in the FFT, for other threads to read. When
/// the threads arrive, some may still be reading shared memory.
template <int From = 0, int N, int E>
FFTBOOK_IN_REGISTERS void publish(const ThreadData<float2, N, E>& data) {
  __syncthreads();  // Nobody is still reading the last exchange.
  FFTBOOK_UNROLL
  for (int e = From; e < E; ++e) data.memory[data.t + e * data.threads_per_fft] = data.values[e];
  __syncthreads();  // Everybody has written.
}

/// `batch` real transforms. `in` has M packed points for each, and `out` gets M + 1 bins. The launch is chapter 15's.
template <int M, int E = points_for_half(M)>
__global__ void __launch_bounds__(ch15::BlockLayout<float2>(M, E).threads())
    real_kernel(const float2* in, float2* out, std::int64_t batch) {
  constexpr int T = M / E;
  auto data = ch15::make_thread_data<float2, M, E>();
  const std::int64_t id = std::int64_t{blockIdx.x} * blockDim.y + threadIdx.y;
  const bool active = id < batch;
  if (active) {
    FFTBOOK_UNROLL
    for (int e = 0; e < E; ++e) data.values[e] = in[id * M + data.t + e * T];
  }
  ch15::transform(data);
  publish(data);
  if (!active) return;  // There are no barriers after this.

  float2* bins = out + id * (M + 1);
  FFTBOOK_UNROLL
  for (int e = 0; e < E; ++e) {
    const int k = data.t + e * T;
    bins[k] = unpack(data.values[e], data.memory[(M - k) % M], ch15::root(k / (2.0f * M)));
  }
  if (data.t == 0) bins[M] = unpack(data.values[0], data.values[0], {-1, 0});
}

/// Which of a matrix's `columns` is in `place` of tile `number`, where a tile has `width` places. Each column is in one
/// place of one tile. Column b is in the place opposite to that of column `columns` − b, as the first is to the last.
/// Columns 0 and `columns`/2 have no such partner, and are opposite each other.
__device__ inline unsigned column_in(unsigned number, unsigned place, unsigned width, unsigned columns) {
  const unsigned half = width / 2;
  if (place < half) return number * half + place;
  const unsigned partner = number * half + (width - 1 - place);
  return partner == 0 ? columns / 2 : columns - partner;
}

/// The second and last pass of a transform of M = R·`columns` points, whose first pass chapter 16 has done. It merges
/// the transforms of length `columns` that lie end to end in `in`, and unpacks the result into `out`.
template <int R, int E = ch16::points_for<float2>(R)>
__global__ void __launch_bounds__(ch16::most_threads<float2>(E))
    last_pass_kernel(const float2* in, float2* out, unsigned columns) {
  constexpr int T = R / E;
  const Tile tile = tile_of(columns);
  const unsigned width = blockDim.x, place = threadIdx.x, t = threadIdx.y, m = R * columns;
  const unsigned b = column_in(tile.number, place, width, columns);
  auto data = ch16::thread_data_of<float2, R, E>(place, t);

  // Row t + eT needs w^(tb) times the e-th power of w^(Tb).
  const float2* points = in + tile.fft_id * m;
  const float2 first = ch15::root(static_cast<float>(t * b) / m);
  FFTBOOK_UNROLL
  for (int e = 0; e < E; ++e) data.values[e] = points[b + (t + e * T) * columns] * first;
  ch15::twiddle(data.values, static_cast<float>(T * b) / m);
  ch15::transform(data);
  publish(data);

  // Columns 0 and columns/2 hold their own mirrors.
  const bool alone = b == 0 || b == columns / 2;
  const float2* mirrors = ch16::thread_data_of<float2, R, E>(alone ? place : width - 1 - place, t).memory;
  float2* bins = out + tile.fft_id * (m + 1);
  FFTBOOK_UNROLL
  for (int e = 0; e < E; ++e) {
    const unsigned q = t + e * T, k = b + q * columns;
    const unsigned row = b == 0 ? (R - q) % R : R - 1 - q;
    bins[k] = unpack(data.values[e], mirrors[row], ch15::root(k / (2.0f * m)));
  }
  if (b == 0 && t == 0) bins[m] = unpack(data.values[0], data.values[0], {-1, 0});
}

/// Loads frame 2·`pair` as the real parts, and the next frame as the imaginary parts, both under the window. `pair` may
/// be beyond the last.
template <int N, int E>
FFTBOOK_IN_REGISTERS void load_frames(ThreadData<float2, N, E>& data, const Frames& frames, std::int64_t pair) {
  const std::int64_t frame = 2 * pair, start = frames.first + frame * frames.hop;

  // Nearly every pair lies wholly inside the recording, and needs no more tests.
  if (frame + 1 < frames.count && start >= 0 && start + frames.hop + N <= frames.length) {
    const float* a = frames.samples + start + data.t;
    const float* b = a + frames.hop;
    const float* window = frames.window + data.t;
    FFTBOOK_UNROLL
    for (int e = 0; e < E; ++e) {
      const int i = e * data.threads_per_fft;
      data.values[e] = {window[i] * a[i], window[i] * b[i]};
    }
    return;
  }

  const auto sample = [&](std::int64_t m, std::int64_t at) {
    return m < frames.count && at >= 0 && at < frames.length ? frames.samples[at] : 0.0f;
  };
  FFTBOOK_UNROLL
  for (int e = 0; e < E; ++e) {
    const int i = data.t + e * data.threads_per_fft;
    const float weight = frames.window[i];
    data.values[e] = {weight * sample(frame, start + i), weight * sample(frame + 1, start + frames.hop + i)};
  }
}

/// |a|².
__device__ inline float power_of(float2 a) { return a.x * a.x + a.y * a.y; }

/// `power` gets the squared magnitudes of bins 0 to N/2 of each frame, frame after frame. The launch is chapter 15's,
/// with an FFT for each pair of frames.
template <int N, int E = points_for_frame(N)>
__global__ void __launch_bounds__(ch15::BlockLayout<float2>(N, E).threads(), least_blocks(N))
    spectrogram_kernel(Frames frames, float* power) {
  constexpr int T = N / E, bins = N / 2 + 1;
  auto data = ch15::make_thread_data<float2, N, E>();
  const std::int64_t pair = std::int64_t{blockIdx.x} * blockDim.y + threadIdx.y;
  load_frames(data, frames, pair);
  ch15::transform(data);
  publish<E / 2>(data);
  if (pair >= frames.pairs()) return;

  // z ± conj(mirror) are 2A and 2iB.
  float* row = power + 2 * pair * bins;
  const bool has_second = 2 * pair + 1 < frames.count;
  const auto store = [&](int k, float2 z, float2 mirror) {
    row[k] = 0.25f * power_of(z + conjugate(mirror));
    if (has_second) row[bins + k] = 0.25f * power_of(z - conjugate(mirror));
  };
  FFTBOOK_UNROLL
  for (int e = 0; e < E / 2; ++e) {
    const int k = data.t + e * T;
    store(k, data.values[e], k == 0 ? data.values[0] : data.memory[N - k]);  // Bin 0 is not published.
  }
  if (data.t == 0) store(N / 2, data.values[E / 2], data.values[E / 2]);
}

/// Adds to each of the N/2 + 1 elements of `sums` `scale` times that bin's one-sided power, summed over all frames.
/// A block is as in chapter 15, but there may be far fewer FFTs in the grid than there are pairs of frames.
template <int N, int E = points_for_frame(N)>
__global__ void __launch_bounds__(ch15::BlockLayout<float2>(N, E).threads(), least_blocks(N) * 2 / 3)
    welch_kernel(Frames frames, double scale, double* sums) {
  constexpr int T = N / E;
  auto data = ch15::make_thread_data<float2, N, E>();
  float total[E] = {};

  // The loop's test is the same for the whole block. A pair beyond the last loads zeros, and adds nothing.
  const std::int64_t stride = std::int64_t{gridDim.x} * blockDim.y;
  for (std::int64_t base = std::int64_t{blockIdx.x} * blockDim.y; base < frames.pairs(); base += stride) {
    load_frames(data, frames, base + threadIdx.y);
    ch15::transform(data);
    FFTBOOK_UNROLL
    for (int e = 0; e < E; ++e) total[e] += power_of(data.values[e]);
  }

  // Bins k and N − k go to the same sum, which is what counts an inner bin twice.
  FFTBOOK_UNROLL
  for (int e = 0; e < E; ++e) {
    const int k = data.t + e * T;
    atomicAdd(&sums[k <= N / 2 ? k : N - k], scale * total[e]);
  }
}

}  // namespace fftbook::ch23
