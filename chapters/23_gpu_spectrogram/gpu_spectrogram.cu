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
  FFTBOOK_TODO("unpack");
  return {};
  // END STEP
}

/// Copies values `From` to E − 1 into `data.memory`, each to its own index in the FFT, for other threads to read. When
/// the threads arrive, some may still be reading shared memory.
template <int From = 0, int N, int E>
FFTBOOK_IN_REGISTERS void publish(const ThreadData<float2, N, E>& data) {
  // STEP publish: write the values, and make that safe on both sides.
  FFTBOOK_TODO("publish");
  // END STEP
}

/// `batch` real transforms. `in` has M packed points for each, and `out` gets M + 1 bins. The launch is chapter 15's.
template <int M, int E = points_for_half(M)>
__global__ void __launch_bounds__(ch15::BlockLayout<float2>(M, E).threads())
    real_kernel(const float2* in, float2* out, std::int64_t batch) {
  // STEP real: transform the packed points, and unpack each bin on its way out.
  FFTBOOK_TODO("real");
  // END STEP
}

/// Which of a matrix's `columns` is in `place` of tile `number`, where a tile has `width` places. Each column is in one
/// place of one tile. Column b is in the place opposite to that of column `columns` − b, as the first is to the last.
/// Columns 0 and `columns`/2 have no such partner, and are opposite each other.
__device__ inline unsigned column_in(unsigned number, unsigned place, unsigned width, unsigned columns) {
  // STEP mirror: fill the tile's first half from the left of the matrix, and its second half from the right.
  FFTBOOK_TODO("mirror");
  return {};
  // END STEP
}

/// The second and last pass of a transform of M = R·`columns` points, whose first pass chapter 16 has done. It merges
/// the transforms of length `columns` that lie end to end in `in`, and unpacks the result into `out`.
template <int R, int E = ch16::points_for<float2>(R)>
__global__ void __launch_bounds__(ch16::most_threads<float2>(E))
    last_pass_kernel(const float2* in, float2* out, unsigned columns) {
  // STEP long: do this thread's part of one column's butterfly, and unpack its bins with those of the partner column.
  FFTBOOK_TODO("long");
  // END STEP
}

/// Loads frame 2·`pair` as the real parts, and the next frame as the imaginary parts, both under the window. `pair` may
/// be beyond the last.
template <int N, int E>
FFTBOOK_IN_REGISTERS void load_frames(ThreadData<float2, N, E>& data, const Frames& frames, std::int64_t pair) {
  // STEP frames: give each value its two samples and its weight. Nothing outside the recording may be read.
  FFTBOOK_TODO("frames");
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
  FFTBOOK_TODO("spectrogram");
  // END STEP
}

/// Adds to each of the N/2 + 1 elements of `sums` `scale` times that bin's one-sided power, summed over all frames.
/// A block is as in chapter 15, but there may be far fewer FFTs in the grid than there are pairs of frames.
template <int N, int E = points_for_frame(N)>
__global__ void __launch_bounds__(ch15::BlockLayout<float2>(N, E).threads(), least_blocks(N) * 2 / 3)
    welch_kernel(Frames frames, double scale, double* sums) {
  // STEP welch: sum the powers of many pairs in registers, and add them to `sums` only at the end.
  FFTBOOK_TODO("welch");
  // END STEP
}

}  // namespace fftbook::ch23
