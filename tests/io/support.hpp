/// @file
/// Builds small files, reads them and looks at what was said.
#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <numbers>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "io/readers.hpp"
#include "support/files.hpp"
#include "support/scratch.hpp"
#include "support/skip.hpp"
#include "support/text.hpp"

namespace fftbook::testing {

inline Recording read_bytes(std::string_view bytes, const ReadOptions& options = {}) {
  signals::Source source = signals::Source::from_memory(bytes);
  return signals::read_source(source, options);
}

/// The message of the Error that `read` throws.
template <class Read>
std::string message_of(Read read) {
  try {
    read();
  } catch (const Error& error) {
    return error.what();
  }
  return "(no error)";
}

inline std::string refusal(std::string_view bytes, const ReadOptions& options = {}) {
  return message_of([&] { read_bytes(bytes, options); });
}

inline std::string warnings(const Recording& recording) { return join(recording.warnings, "\n"); }
inline std::string notes(const Recording& recording) { return join(recording.notes, "\n"); }

/// `CHECK(message == Mentions{"--rate"})` shows both texts when it fails.
struct Mentions {
  std::string_view part;
  friend bool operator==(const std::string& text, const Mentions& wanted) { return contains(text, wanted.part); }
  friend doctest::String toString(const Mentions& wanted) { return fmt::format("...{}...", wanted.part).c_str(); }
};

/// A signal with no short period, whose values are exact in binary and in two decimals.
inline double wave(int n) { return ((n * n + 7 * n + 5) % 41 - 20) / 4.0; }

inline std::vector<double> waves(int count) {
  std::vector<double> samples(count);
  for (int n = 0; n < count; ++n) samples[n] = wave(n);
  return samples;
}

/// Sample n of a sine with amplitude 2.
inline double tone(double cycles_per_sample, int n) {
  return 2 * std::sin(2 * std::numbers::pi * cycles_per_sample * n + 0.4);
}

/// The largest distance of a recording's samples from `offset` + tone(0.07, n).
inline double error_against_tone(const Recording& recording, double offset = 0) {
  double error = 0;
  for (int n = 0; n < std::ssize(recording.samples); ++n)
    error = std::max(error, std::abs(recording.samples[n] - offset - tone(0.07, n)));
  return error;
}

/// `heading`, and then the lines `row(0)` to `row(count - 1)`.
template <class Row>
std::string table(std::string heading, int count, Row row) {
  for (int n = 0; n < count; ++n) heading.append(row(n)) += '\n';
  return heading;
}

/// wave(n) against `time(n)`, with a comma between.
template <class Time>
std::string timed_table(const std::string& time_name, int count, Time time) {
  return table(time_name + ",signal\n", count, [&](int n) { return fmt::format("{},{}", time(n), wave(n)); });
}

class TemporaryFile {
 public:
  explicit TemporaryFile(std::string_view contents = "") { write_file(path_, contents); }

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  ScratchFolder folder_;
  std::string path_ = folder_ / "recording";
};

/// Reads the bytes as "-", which does not know their length.
inline Recording read_standard_input(std::string_view bytes, const ReadOptions& options = {}) {
  const TemporaryFile file(bytes);
  REQUIRE(std::freopen(file.path().c_str(), "rb", stdin) != nullptr);
  return read_recording("-", options);
}

/// A version 1 .npy file.
inline std::string npy_file(std::string_view type, std::string_view shape, std::string_view data,
                            bool fortran = false) {
  const std::string header =
      fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': ({}), }}", type, fortran ? "True" : "False", shape);
  return std::string("\x93NUMPY\x01\x00\x76\x00", 10) + fmt::format("{:117}\n", header) + std::string(data);
}

/// The files in samples/. Each is our own, in the form of some instrument's export, and all hold the same signal.
inline Strings sample_paths() {
  Strings paths;
  for (const auto& entry : std::filesystem::directory_iterator(SAMPLES_DIR)) paths.push_back(entry.path());
  std::sort(paths.begin(), paths.end());
  return paths;
}

}  // namespace fftbook::testing
