// The solutions to chapters 15 to 17, each with the code that launches it, and without the kernels of its tests.

// clang-format off
#include "../../16_gpu_large/gpu_large.cu"
#include "15_gpu_registers/given/entry_points.cuh"
#include "16_gpu_large/given/entry_points.cuh"
#include "../../17_gpu_fusion/gpu_fusion.cu"
#include "17_gpu_fusion/given/entry_points.cuh"
// clang-format on
