/// @file
/// NVRTC, the compiler that a program can call. It needs no card.
#pragma once

#include "gpu/run_time/source.hpp"

namespace fftbook {

struct CompiledKernel {
  std::string symbol;  ///< The kernel's mangled name.
  std::string code;
};

enum class Code {
  loadable,  ///< Machine code, or PTX for a card that is newer than the compiler.
  linkable   ///< The intermediate form that cuFFT takes for a callback.
};

/// Compiles for a compute capability, such as 90. Of the standard library, the files may use the integer types of
/// `<cstdint>` and `<cstddef>`, and `std::min` and `std::max`. A step that is not written yet ends the program, as it
/// does when it is run.
/// @throws Error with the compiler's messages.
CompiledKernel compile_kernel(const KernelSource& source, int architecture, Code code = Code::loadable);

/// Such as "13.0".
std::string compiler_version();

}  // namespace fftbook
