// Every plan comes from cufftPlanMany, and one kernel that strides over rows and columns does all the scaling.
#include <cufft.h>

#include <algorithm>
#include <vector>

#include "cufft.hpp"
#include "gpu/check.hpp"
#include "gpu/device_buffer.hpp"

namespace fftbook::ch09 {
namespace {

__global__ void divide(float* table, std::size_t rows, std::size_t width, std::size_t pitch, float divisor) {
  for (std::size_t row = blockIdx.y * blockDim.y + threadIdx.y; row < rows; row += gridDim.y * blockDim.y) {
    for (std::size_t x = blockIdx.x * blockDim.x + threadIdx.x; x < width; x += gridDim.x * blockDim.x) {
      table[row * pitch + x] /= divisor;
    }
  }
}

void divide_floats(float* table, std::size_t rows, std::size_t width, std::size_t pitch, int n) {
  const dim3 grid(std::min<std::size_t>((width + 31) / 32, 16), std::min<std::size_t>((rows + 3) / 4, 16));
  divide<<<grid, dim3(32, 4)>>>(table, rows, width, pitch, static_cast<float>(n));
  CUDA_CHECK(cudaGetLastError());
}

CufftPlan packed(std::vector<int> lengths, cufftType type, int batch) {
  CufftPlan plan;
  const auto rank = static_cast<int>(lengths.size());
  CUFFT_CHECK(cufftPlanMany(plan.receive(), rank, lengths.data(), nullptr, 1, 0, nullptr, 1, 0, type, batch));
  return plan;
}

int sign_of(Direction direction) { return direction == Direction::inverse ? CUFFT_INVERSE : CUFFT_FORWARD; }

}  // namespace

void normalise(float2* data, Layout layout, int n) {
  divide_floats(reinterpret_cast<float*>(data), layout.rows, 2UL * layout.columns, 2UL * layout.row_length, n);
}

CufftPlan plan_1d(int n, int batch) { return packed({n}, CUFFT_C2C, batch); }
CufftPlan plan_2d(int rows, int columns) { return packed({rows, columns}, CUFFT_C2C, 1); }
CufftPlan plan_3d(int planes, int rows, int columns) { return packed({planes, rows, columns}, CUFFT_C2C, 1); }

void execute(const CufftPlan& plan, const float2* in, float2* out, int n, int batch, Direction direction) {
  if (in != out) CUDA_CHECK(cudaMemcpy(out, in, sizeof(float2) * n * batch, cudaMemcpyDeviceToDevice));
  CUFFT_CHECK(cufftExecC2C(plan.handle(), out, out, sign_of(direction)));
  if (direction == Direction::inverse) normalise(out, {1, n * batch, n * batch}, n);
}

void transform_columns(float2* data, Layout layout, Direction direction) {
  // One column at a time, with a plan for a single strided signal.
  CufftPlan plan;
  int* const rows = &layout.rows;
  const int pitch = layout.row_length;
  CUFFT_CHECK(cufftPlanMany(plan.receive(), 1, rows, rows, pitch, 1, rows, pitch, 1, CUFFT_C2C, 1));
  for (float2* column = data; column != data + layout.columns; ++column) {
    CUFFT_CHECK(cufftExecC2C(plan.handle(), column, column, sign_of(direction)));
  }
  if (direction == Direction::inverse) normalise(data, layout, layout.rows);
}

void real_forward(const float* in, float2* out, int n, int batch) {
  CufftPlan plan;
  int bins = n / 2 + 1;
  CUFFT_CHECK(cufftPlanMany(plan.receive(), 1, &n, &n, 1, n, &bins, 1, bins, CUFFT_R2C, batch));
  CUFFT_CHECK(cufftExecR2C(plan.handle(), const_cast<float*>(in), out));
}

void real_inverse(const float2* in, float* out, int n, int batch) {
  const DeviceBuffer<float2> scratch(static_cast<std::size_t>(n / 2 + 1) * batch);
  CUDA_CHECK(cudaMemcpy(scratch.data(), in, scratch.bytes(), cudaMemcpyDeviceToDevice));
  CUFFT_CHECK(cufftExecC2R(packed({n}, CUFFT_C2R, batch).handle(), scratch.data(), out));
  divide_floats(out, batch, n, n, n);
}

}  // namespace fftbook::ch09
