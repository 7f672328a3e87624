/// @file
/// What must hold for any bytes at all. The fuzzers and the seeded property test share it.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>

#include "core/error.hpp"
#include "io/readers.hpp"

namespace fftbook::testing {

/// Flags picked by the bits of `bits`, so that a fuzzer reaches the code behind each one. Zero picks none.
inline ReadOptions options_from_bits(unsigned bits) {
  ReadOptions options;
  if ((bits & 1U) != 0) options.rate = 100;
  if ((bits & 6U) != 0) options.column = (bits & 6U) == 2 ? "1" : (bits & 6U) == 4 ? "2" : "volt";
  if ((bits & 24U) != 0) options.time_column = (bits & 24U) == 8 ? "1" : (bits & 24U) == 16 ? "none" : "time";
  if ((bits & 32U) != 0) options.decimal = "comma";
  if ((bits & 64U) != 0) options.date_order = "mdy";
  if ((bits & 128U) != 0) options.time_unit = "s";
  return options;
}

/// Reading gives either an Error or a usable Recording, and no text that could drive a terminal. Returns what is
/// wrong, or nothing. Any other exception passes through.
inline std::string broken_invariant(std::string_view bytes, const ReadOptions& options) {
  std::string shown;
  try {
    signals::Source source = signals::Source::from_memory(bytes);
    const Recording recording = signals::read_source(source, options);
    const std::vector<double>& samples = recording.samples;
    if (samples.size() < 2) return "fewer than two samples";
    if (samples.size() > bytes.size()) return "more samples than bytes";
    if (!std::all_of(samples.begin(), samples.end(), [](double x) { return std::isfinite(x); }))
      return "NaN or infinity";
    if (!(recording.sample_rate > 0 && std::isfinite(recording.sample_rate))) return "no usable rate";
    if (contains(recording.name, "\n")) return "a line break in the name";
    shown = recording.name + recording.unit + join(recording.notes, "") + join(recording.warnings, "") +
            describe_period(recording.sample_rate / 2, recording);
  } catch (const Error& error) {
    shown = error.what();
  }
  const auto is_control = [](unsigned char c) { return c < 0x20 && c != '\t' && c != '\n'; };
  return std::any_of(shown.begin(), shown.end(), is_control) ? "a control character in: " + shown : "";
}

}  // namespace fftbook::testing
