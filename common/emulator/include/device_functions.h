/// @file
/// Stands in for CUDA's header of this name, whose functions every .cu file has without it.
#pragma once

#include "cuda_runtime.h"
