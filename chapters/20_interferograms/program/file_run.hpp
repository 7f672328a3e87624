/// @file
/// Turns files into jobs, and keeps the books while threads work through them.
#pragma once

#include <algorithm>
#include <deque>

#include "given/job.hpp"
#include "inputs.hpp"
#include "outputs.hpp"
#include "support/text.hpp"

namespace fftbook::ch20 {

/// How the work is done.
enum class Method { fftw, serial, pipeline };

void run_job(const Job& job, Method method, std::size_t threads);

/// One after another.
void run_jobs(const std::vector<Job>& jobs, Method method, std::size_t threads);

/// "███░░░ 12 of 400 files" on standard error, if that is a terminal. Once all are done, it is wiped.
void show_progress(std::size_t done, std::size_t count, const char* things);

class FileRun {
 public:
  struct Choices {
    std::optional<double> nyquist;  ///< In cm⁻¹, if it is known.
    bool is_unchecked = false;      ///< Otherwise a file fails if one of its interferograms has a fault.
    bool is_temporary = false;      ///< The results are written, and then thrown away.
  };

  /// @param sources the inputs. Those that share a result must have transforms of one size.
  /// @param names of their results, as output_names() gives them.
  /// @param choices for all of them.
  FileRun(const std::vector<Source>& sources, const Strings& names, const Choices& choices);

  /// One for each set of processing parameters, in batches of the size that suits `method`. They last until the next
  /// call.
  std::vector<Job> jobs(Method method);

  [[nodiscard]] Strings published() const;

  /// From one bin to the next.
  [[nodiscard]] double step(const Recipe& recipe) const { return 2 * choices_.nyquist.value_or(0.5) / recipe.size; }

  /// Of the inputs that were read to the end with no fault.
  [[nodiscard]] std::size_t spectra_made() const;
  [[nodiscard]] bool has_bad_input() const { return std::ranges::any_of(inputs_, &Input::has_failed); }

  // What the jobs have found.
  Strings failures;
  Strings warnings;
  std::vector<double> first_spectrum;

 private:
  struct Input {
    Source source;
    SpectrumFile* output = nullptr;
    std::size_t first_row = 0;  ///< Within the output.
    std::size_t rows_left = 0;
    std::size_t spectra_made = 0;
    bool has_failed = false;
  };
  struct Piece {
    Input* input;
    std::size_t first;
    int count;
  };

  void read(const Piece& piece, Batch& batch);
  void write(const Piece& piece, const Batch& batch);

  Choices choices_;
  std::deque<Input> inputs_;
  std::deque<SpectrumFile> outputs_;
  std::size_t inputs_done_ = 0;
  std::mutex mutex_;
};

}  // namespace fftbook::ch20
