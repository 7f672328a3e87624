/// @file
/// Compiled kernels, kept on disk from one run to the next.
#pragma once

#include <cstdint>
#include <filesystem>

#include "gpu/run_time/compiler.hpp"

namespace fftbook {

/// One file for each kernel. Any number of threads and programs may share a folder.
struct KernelCache {
  /// `FFTBOOK_KERNEL_CACHE`, or else `fftbook/kernels` in the user's folder of caches. Empty if there is none.
  static std::filesystem::path usual_folder();

  std::filesystem::path folder = usual_folder();
  std::uintmax_t most_bytes = 256 << 20;  ///< Beyond this, the oldest files are deleted.

  /// The kernel from its file, or else from the compiler. A file is ignored, and replaced, if it is damaged, is from
  /// another text, compiler or card, or could have been written by another user. A folder that cannot be written is
  /// no error.
  [[nodiscard]] CompiledKernel get(const KernelSource& source, int architecture) const;
};

}  // namespace fftbook
