/// @file
/// Makes interferograms for chapter 20's program, and reads its results.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <cstring>
#include <numbers>

#include "programs/programs.hpp"

namespace fftbook::interferogram_test {

using Values = std::vector<double>;

inline const std::string chapter = "20_interferograms";

/// A band about 0.2 cycles a sample, with a narrow line at `line`, and a phase that is not 0.
inline Values interferogram(int n, int zpd, double line = 0.21875) {
  Values samples;
  for (int i = 0; i < n; ++i) {
    const double d = i - zpd - 0.2, turn = 2 * std::numbers::pi * d;
    samples.push_back(3 + std::exp(-d * d / 18) * std::cos(0.2 * turn + 0.3) + 0.02 * std::cos(line * turn + 0.3));
  }
  return samples;
}

inline std::string as_text(const Values& samples) {
  std::string text;
  for (std::size_t i = 0; i < samples.size(); ++i) text += fmt::format("{}\t{}\n", i, samples[i]);
  return text;
}

inline std::string as_raw(const Values& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(double)};
}

inline std::string as_npy(const Values& values, const std::string& shape, bool by_columns = false) {
  const std::string header =
      fmt::format("{{'descr': '<f8', 'fortran_order': {}, 'shape': ({}), }}", by_columns ? "True" : "False", shape);
  return std::string("\x93NUMPY\x01\x00\x76\x00", 10) + fmt::format("{:117}\n", header) + as_raw(values);
}

/// The numbers in an .npy file, whose header must have that `shape`.
inline Values read_npy(const std::string& path, const std::string& shape) {
  const std::string bytes = read_file(path);
  const std::size_t start = 10 + static_cast<unsigned char>(bytes.at(8));
  REQUIRE(start % 64 == 0);
  CHECK_MESSAGE(contains(bytes.substr(0, start), "'shape': (" + shape + ", )"), bytes.substr(10, start - 10));
  Values values((bytes.size() - start) / sizeof(double));
  std::memcpy(values.data(), bytes.data() + start, bytes.size() - start);
  return values;
}

/// One column of a table of two, with or without headings.
inline Values read_column(const std::string& path, std::size_t column) {
  Values values;
  for (const std::string& line : split_lines(read_file(path))) {
    if (std::isdigit(line.front()) != 0)
      values.push_back(std::stod(split(replace_all(line, "\t", ","), ',').at(column)));
  }
  return values;
}

inline double relative_difference(const Values& a, const Values& b) {
  REQUIRE(a.size() == b.size());
  double difference = 0, whole = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    difference += (a[i] - b[i]) * (a[i] - b[i]);
    whole += b[i] * b[i];
  }
  return std::sqrt(difference / whole);
}

/// The spectrum of the one interferogram in `file`.
inline Values spectrum_of(const std::string& file, Strings flags = {}) {
  const Folder folder;
  flags.insert(flags.end(), {file, "--out", folder.path("out.csv")});
  results_of(program_of(chapter), flags);
  return read_column(folder.path("out.csv"), 1);
}

}  // namespace fftbook::interferogram_test
