/// @file
/// A file of many signals of one length, read a few at a time.
#pragma once

#include <span>

#include "core/lengths.hpp"
#include "io/arrays/binary.hpp"
#include "io/recording.hpp"

namespace fftbook {

/// An .npy array of any number of dimensions, whose last axis is the samples; or raw binary; or, as a stack of one,
/// anything that read_recording() takes. It holds no samples, and any number of threads may read from it at once.
class SignalStack {
 public:
  /// @param length where to cut each record into signals, or 0 to leave it whole.
  /// @throws Error naming the file and the cause.
  SignalStack(const std::string& its_path, const ReadOptions& options, std::size_t length);

  [[nodiscard]] std::size_t count() const { return product(shape); }

  /// Fills `samples` with whole signals, from number `first` on.
  /// @throws Error naming the file and the cause.
  void read(std::size_t first, std::span<double> samples) const;

  std::string path;
  Lengths shape;  ///< Of the stack, without the axis of samples. It is empty for a single signal.
  std::size_t samples_each = 0;
  std::vector<std::string> notes;  ///< Which column was taken, if it is a table.
  std::vector<std::string> warnings;

 private:
  void survey(std::size_t length);
  void survey_npy(signals::Source& source);
  void read_bytes(std::size_t start, std::span<char> bytes) const;
  void read_interleaved(std::size_t first, std::span<double> samples) const;

  ReadOptions options_;
  std::optional<signals::SampleType> type_;  ///< Unless read_recording() does the reading.
  std::size_t header_bytes_ = 0;
  bool interleaved_ = false;  ///< Neighbours in the file belong to different signals.
};

}  // namespace fftbook
