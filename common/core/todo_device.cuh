/// @file
/// Gaps in kernels. A real GPU cannot call the host, so it leaves a note that the host reads later.
#pragma once

namespace fftbook {

struct DeviceGap {
  char step[32];
  char file[64];  ///< Without its folders.
  int line;
};

// One for each source file, since device code is not linked across files.
static __device__ DeviceGap device_gap;

[[maybe_unused]] static __device__ __noinline__ void record_device_gap(const char* step, int line, const char* path) {
  if (atomicCAS(&device_gap.line, 0, line) != 0) return;
  for (unsigned i = 0; i + 1 < sizeof(device_gap.step) && step[i] != '\0'; ++i) device_gap.step[i] = step[i];
  const char* file = path;
  for (; *path != '\0'; ++path) {
    if (*path == '/') file = path + 1;
  }
  for (unsigned i = 0; i + 1 < sizeof(device_gap.file) && file[i] != '\0'; ++i) device_gap.file[i] = file[i];
}

[[maybe_unused]] static const bool device_gap_is_read = add_device_gap_reader([] {
  DeviceGap gap{};
  if (cudaMemcpyFromSymbol(&gap, device_gap, sizeof(gap)) == cudaSuccess && gap.line != 0) {
    reach_gap({gap.step, gap.line, gap.file});
  }
});

}  // namespace fftbook
