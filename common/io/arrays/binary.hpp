/// @file
/// Numbers as bytes, and the header of NumPy's .npy.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/source.hpp"

namespace fftbook::signals {

struct SampleType {
  char kind = 'f';  ///< As NumPy has them: 'i' signed, 'u' unsigned, 'f' floating point.
  std::size_t bytes = 0;
  bool big_endian = false;
  std::size_t parts = 1;  ///< Two for a complex sample, each of `bytes` bytes.
};

/// The type that `--dtype` names.
SampleType parse_dtype(const std::string& dtype, bool allow_complex = false);

double decode(std::string_view bytes, const SampleType& type);

struct NpyHeader {
  SampleType type;
  bool by_columns = false;    ///< The first index is the one that moves fastest.
  std::vector<double> shape;  ///< A damaged header's lengths may be too great for any integer.
};

/// Leaves `source` at the first number. It refuses a file that is too short for its shape.
NpyHeader read_npy_header(Source& source, bool allow_complex = false);

}  // namespace fftbook::signals
