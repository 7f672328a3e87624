/// @file
/// The kernel by which the tests reach Columns::index(). It is compiled after the exercise.
#pragma once

namespace fftbook::ch25 {

__global__ void index_kernel(Columns<float2> columns, std::int64_t fft_id, int i, std::int64_t* index) {
  *index = columns.index(fft_id, i);
}

std::int64_t find_index(std::int64_t height, std::int64_t width, std::int64_t fft_id, int i) {
  const DeviceBuffer<std::int64_t> result(1);
  index_kernel<<<1, 1>>>({nullptr, nullptr, height, width, {}, {}}, fft_id, i, result.data());
  std::int64_t index = 0;
  result.download(&index);
  return index;
}

}  // namespace fftbook::ch25
