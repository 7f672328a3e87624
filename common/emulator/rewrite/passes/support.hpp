/// @file
/// Recognises CUDA that the emulator lacks, so that it is named as such and not left to look like a compile error.
///
/// A missing function, type or member is left to the compiler, which alone can tell it from a student's own name.
/// ./fftbook looks up the name in the compiler's error in the same list, toolkit_names.txt.
#pragma once

#include "emulator/rewrite/edits.hpp"

namespace fftbook::rewrite {

/// Marks the headers, qualifiers and assembly that are CUDA's and not the emulator's.
void mark_unsupported(const Program& program, Edits& edits);

/// Whether the toolkit or the emulator defines this macro, and the other does not.
bool is_one_sided_macro(std::string_view name);

}  // namespace fftbook::rewrite
