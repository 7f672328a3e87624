/// @file
/// The text of a kernel that is compiled while the program runs, and how that text gets into the program.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fftbook {

struct SourceFile {
  const char* name;  ///< As an `#include` spells it.
  std::string_view text;
};

struct KernelSource {
  std::vector<SourceFile> files;     ///< The last one is compiled, and may include the others.
  std::string name;                  ///< The kernel in C++, with its template arguments, as in "scale<float, 4>".
  std::vector<std::string> options;  ///< Further flags for the compiler.
  bool has_own_library = false;      ///< Whether the files bring a standard library, and so must not get ours.
};

}  // namespace fftbook

#define FFTBOOK_QUOTED(text) #text

/// Whether this unit can compile kernels as it runs. In the emulator, in the profiler and with a toolkit that lacks
/// NVRTC, there are only those that were compiled beforehand.
#if defined(__NVCC__) && !defined(FFTBOOK_EMULATED) && !defined(FFTBOOK_MODELLED) && !defined(FFTBOOK_NO_NVRTC)
#define FFTBOOK_HAS_NVRTC 1
#else
#define FFTBOOK_HAS_NVRTC 0
#endif

/// Defines the string_view `name` as the contents of a file, which the assembler looks for as it would for a header.
/// Only nvcc's code for the host has the contents.
#if FFTBOOK_HAS_NVRTC && !defined(__CUDA_ARCH__)
#define FFTBOOK_EMBED(name, path)                                                                              \
  asm(".pushsection .rodata\n" #name "_begin: .incbin " FFTBOOK_QUOTED(path) "\n" #name "_end:\n.popsection"); \
  extern "C" __attribute__((visibility("hidden"))) const char name##_begin[], name##_end[];                    \
  static const std::string_view name(name##_begin, name##_end)
#else
#define FFTBOOK_EMBED(name, path) [[maybe_unused]] static const std::string_view name
#endif
