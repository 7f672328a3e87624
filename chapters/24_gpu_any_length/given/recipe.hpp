/// @file
/// A kernel's template arguments as values, which a planner can choose while the program runs.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace fftbook::ch24 {

enum class Method { mixed_radix, rader, bluestein };

/// A factorisation, and the block that does it. given/layout.cuh says what each number means.
struct Recipe {
  Method method = Method::mixed_radix;
  int first = 1, middle = 1, last = 1;
  std::vector<int> radices;
  int ffts = 1, threads = 32, blocks = 1;
  int after_row = 0, after_group = 0, after_fft = 0;
  bool is_across_rows = false;

  bool operator==(const Recipe& other) const = default;

  [[nodiscard]] int n() const { return first * middle * last; }
  [[nodiscard]] int slots() const;
  [[nodiscard]] int rows() const { return ffts * first * last; }

  /// The element of shared memory that holds a slot of a row.
  [[nodiscard]] int place(int row, int slot) const;
  [[nodiscard]] int shared_elements() const { return place(rows(), 0); }

  /// The Layout, in C++.
  [[nodiscard]] std::string layout(const std::string& point) const;

  /// The method with that Layout, in C++.
  [[nodiscard]] std::string type(const std::string& point) const;
};

/// Such as "3 × 37 (Rader, 6·6) × 5".
std::string to_string(const Recipe& recipe);

}  // namespace fftbook::ch24
