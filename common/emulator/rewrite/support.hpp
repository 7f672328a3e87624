/// @file
/// Recognises CUDA that the emulator lacks, so that it is named as such and not left to look like a compile error.
#pragma once

#include <set>
#include <string>

#include "emulator/rewrite/tokens.hpp"

namespace fftbook::rewrite {

using Names = std::set<std::string, std::less<>>;

/// Adds the names that a file seems to declare, such as a `cudaCheck` of its own.
void collect_declared(const Tokens& tokens, Names& declared);

/// Throws `Unsupported` at the first header, call or keyword that is CUDA's and not the emulator's.
void require_supported(const Tokens& tokens, const Names& declared);

/// The end of the `#if 0` or `#ifndef FFTBOOK_EMULATED` group that starts at token `i`, or `i` if none does.
int skip_disabled(const Tokens& tokens, int i);

}  // namespace fftbook::rewrite
