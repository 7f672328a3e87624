// The solutions to chapters 15, 16 and 23 to 25, each with the code that launches its transforms, and then the
// library's own kernels.

// clang-format off
#include "../../16_gpu_large/gpu_large.cu"
#include "15_gpu_registers/given/entry_points.cuh"
#include "16_gpu_large/given/entry_points.cuh"
#include "../../23_gpu_spectrogram/gpu_spectrogram.cu"
#include "23_gpu_spectrogram/given/real_fft.cuh"
#include "../../25_gpu_flow/gpu_flow.cu"
#include "24_gpu_any_length/given/entry_points.cuh"
#include "25_gpu_flow/given/plan.cuh"
#include "long_prime.cuh"
#include "real_rows.cuh"
// clang-format on
