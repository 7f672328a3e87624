/// @file
/// Stands in for CUDA's header of this name: the block, and tiles of a warp. Grids and clusters are not supported.
#pragma once

#include "device_launch_parameters.h"
#include "emulated/synchronise.hpp"

#define FFTBOOK_WHERE FFTBOOK_DETAIL::Where where = FFTBOOK_DETAIL::Where::here()

namespace cooperative_groups {

struct thread_block {
  static void sync(FFTBOOK_WHERE) { FFTBOOK_DETAIL::block_barrier(false, where); }
  static unsigned thread_rank() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
  static unsigned num_threads() { return blockDim.x * blockDim.y * blockDim.z; }
  static unsigned size() { return num_threads(); }
  static dim3 thread_index() { return threadIdx; }
  static dim3 group_index() { return blockIdx; }
  static dim3 dim_threads() { return blockDim; }
  static dim3 group_dim() { return blockDim; }
};

inline thread_block this_thread_block() { return {}; }

/// `width` neighbouring lanes of a warp.
template <unsigned width, class Parent = void>
class thread_block_tile {
  static_assert(width <= 32, "the emulator does not support tiles of more than a warp");

 public:
  static constexpr unsigned num_threads() { return width; }
  static constexpr unsigned size() { return width; }
  static unsigned thread_rank() { return thread_block::thread_rank() % width; }
  unsigned meta_group_rank() const { return thread_block::thread_rank() % parent_size_ / width; }
  unsigned meta_group_size() const { return (parent_size_ + width - 1) / width; }

  static void sync(FFTBOOK_WHERE) { __syncwarp(mask(), where); }
  static int any(int vote, FFTBOOK_WHERE) { return __any_sync(mask(), vote, where); }
  static int all(int vote, FFTBOOK_WHERE) { return __all_sync(mask(), vote, where); }
  static unsigned ballot(int vote, FFTBOOK_WHERE) { return __ballot_sync(mask(), vote, where) >> first_lane(); }

  template <class T>
  static T shfl(T value, int rank, FFTBOOK_WHERE) {
    return exchange(value, FFTBOOK_DETAIL::Shuffle::index, rank, where);
  }
  template <class T>
  static T shfl_up(T value, int distance, FFTBOOK_WHERE) {
    return exchange(value, FFTBOOK_DETAIL::Shuffle::up, distance, where);
  }
  template <class T>
  static T shfl_down(T value, int distance, FFTBOOK_WHERE) {
    return exchange(value, FFTBOOK_DETAIL::Shuffle::down, distance, where);
  }
  template <class T>
  static T shfl_xor(T value, int bits, FFTBOOK_WHERE) {
    return exchange(value, FFTBOOK_DETAIL::Shuffle::butterfly, bits, where);
  }

  explicit thread_block_tile(unsigned parent_size) : parent_size_(parent_size) {}
  template <class Other>
  thread_block_tile(const thread_block_tile<width, Other>& other) : parent_size_(other.meta_group_size() * width) {}

 private:
  static unsigned first_lane() { return thread_block::thread_rank() % 32 / width * width; }
  static unsigned mask() { return ~0U >> (32 - width) << first_lane(); }

  /// Unlike __shfl_sync, a tile exchanges whole structs.
  template <class T>
  static T exchange(T value, FFTBOOK_DETAIL::Shuffle kind, int operand, FFTBOOK_DETAIL::Where where) {
    unsigned long long words[(sizeof(T) + 7) / 8] = {};
    __builtin_memcpy(words, &value, sizeof(T));
    for (auto& word : words) word = FFTBOOK_DETAIL::shuffle_bits(mask(), word, kind, operand, width, where);
    __builtin_memcpy(&value, words, sizeof(T));
    return value;
  }

  unsigned parent_size_;
};

template <unsigned width, class Parent>
thread_block_tile<width> tiled_partition(const Parent& parent) {
  return thread_block_tile<width>(parent.size());
}

template <class Group>
void sync(const Group& group, FFTBOOK_WHERE) {
  group.sync(where);
}

}  // namespace cooperative_groups

#undef FFTBOOK_WHERE
