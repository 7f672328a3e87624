/// @file
/// A tile of a long real transform's last pass.
#pragma once

#include "16_gpu_large/given/tile.cuh"
#include "23_gpu_spectrogram/given/shapes.hpp"

namespace fftbook::ch23 {

using ch15::ThreadData;

/// As in chapter 16, `threadIdx.x` picks one of the tile's `blockDim.x` columns, and `threadIdx.y` is t.
struct Tile {
  std::int64_t fft_id;  ///< Its transform's number in the batch.
  unsigned number;      ///< Its own number among that transform's tiles.
};

/// This block's tile, when each transform has that many `columns`.
__device__ inline Tile tile_of(unsigned columns) {
  const unsigned tiles = columns / blockDim.x;
  return {blockIdx.x / tiles, blockIdx.x % tiles};
}

}  // namespace fftbook::ch23
