/// @file
/// Transforms that FFTW had no part in, from the folder that FFTBOOK_DATA_DIR names.
#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "reference/signal.hpp"
#include "support/files.hpp"

namespace fftbook {

struct ReferenceVector {
  Signal samples;
  Signal bins;
};

inline std::vector<ReferenceVector> reference_vectors() {
  std::vector<ReferenceVector> vectors;
  const std::filesystem::path folder = std::filesystem::path(std::getenv("FFTBOOK_DATA_DIR")) / "dft_vectors";
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(folder)) {
    if (path.extension() != ".txt") continue;
    ReferenceVector& vector = vectors.emplace_back();
    for (const std::string& line : split_lines(read_file(path))) {
      double a = 0, b = 0, c = 0, d = 0;
      if (!(std::istringstream(line) >> a >> b >> c >> d)) continue;
      vector.samples.emplace_back(a, b);
      vector.bins.emplace_back(c, d);
    }
    REQUIRE_FALSE(vector.samples.empty());
  }
  REQUIRE_FALSE(vectors.empty());
  return vectors;
}

}  // namespace fftbook
