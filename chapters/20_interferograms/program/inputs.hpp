/// @file
/// From the names on the command line to files that can be read, each with a name for its result.
#pragma once

#include "io/stack.hpp"
#include "settings.hpp"

namespace fftbook::ch20 {

/// A file, and how it is processed.
struct Source {
  SignalStack stack;
  Recipe recipe;
  bool has_own_half_width = false;  ///< It was taken from the first interferogram, and may not suit the others.
  int zpd = 0;                      ///< Of the first interferogram.
};

/// What to tell the user of a `fault` in interferogram `row` of a file.
std::string describe_fault(const SignalStack& stack, std::size_t row, const std::string& fault);

/// Those that can be read, each with the processing parameters that it would get by itself. What is wrong with each of
/// the others is added to `failures`.
std::vector<Source> survey(const Settings& settings, Strings& failures);

/// Where each one's spectra go. The names are all empty if there is no `--out`, and all the same if that is a file.
/// @throws Error if `--out` does not suit the inputs, or if a result would replace one of them.
Strings output_names(const Settings& settings, const std::vector<Source>& sources);

}  // namespace fftbook::ch20
