/// @file
/// Files of spectra, which threads fill in any order.
#pragma once

#include <memory>
#include <mutex>
#include <span>

#include "core/lengths.hpp"
#include "support/draft.hpp"

namespace fftbook::ch20 {

/// What comes before the numbers in an .npy file of doubles.
std::string npy_header(const Lengths& shape);

/// A .csv file of one spectrum, or an .npy file of any number. It appears only when all of them have been written.
class SpectrumFile {
 public:
  /// @param its_path where it goes.
  /// @param shape with the bins as its last axis.
  /// @param step from one bin to the next, for the first column of a .csv file.
  /// @param axis the name of that column.
  SpectrumFile(std::string its_path, Lengths shape, double step, std::string axis);

  /// Stores whole spectra, from number `first` on.
  /// @throws Error the first time that it cannot. The file is then abandoned.
  void write(std::size_t first, std::span<const double> spectra);

  /// Nothing more is written, and the file does not appear.
  void abandon();

  const std::string path;
  bool is_temporary = false;  ///< It is written in full, never gets its name, and goes when this object does.
  bool is_published = false;

 private:
  [[nodiscard]] std::string as_table(std::span<const double> spectrum) const;

  Lengths shape_;
  double step_;
  std::string axis_;
  std::mutex mutex_;
  std::shared_ptr<Draft> draft_;  ///< Open only while it is being written, since there may be thousands.
  std::size_t values_written_ = 0;
  bool is_abandoned_ = false;
};

}  // namespace fftbook::ch20
