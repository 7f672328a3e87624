/// @file
/// Chapter 24's contract: transforms of any length that one block can hold.
///
/// The arrays are as in chapter 15, except that `in` may be `out`. A `Point` is `float2` or `double2`.
///
/// The device functions that you write have their contracts above them in the starter.
/// tests/chapters/24_gpu_any_length/kernels.cuh wraps them, so that the tests can reach them one at a time.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>
#include <memory>

#include "24_gpu_any_length/given/recipe.hpp"
#include "core/direction.hpp"

/// Mixed radices, Rader's algorithm and Bluestein's, in kernels that are compiled as they are needed.
namespace fftbook::ch24 {

/// What run_on_rows() calls.
enum class RowStep { split, merge, convolve };

/// A block's rows, and the passes over each.
struct RowCase {
  int rows;
  std::vector<int> radices;
  int done = 0;  ///< How many of those passes split() or merge() skips.
  int used = 0;  ///< `Used`, or 0 for the whole row.

  bool operator==(const RowCase& other) const = default;
};

/// The cases that run_on_rows() has a kernel for.
std::vector<RowCase> row_cases();

/// Steps `split`, `merge` and `convolve`: puts `in` in the rows, calls split(), merge() or round_trip(), and copies the
/// rows to `out`. The round trip multiplies the value in slot s of its far end by s + 1.
void run_on_rows(RowStep step, const RowCase& rows, const float2* in, float2* out);

/// Which of a method's three functions do something, in run_outer().
enum class Hook { none, sample_slot, bin_slot, weighted };

/// Step `outer`: `batch` transforms of 2 × 3 × 4 points, with a method of the tests' own, which needs no split().
void run_outer(Hook hook, const float2* in, float2* out, int batch);

/// Step `order`: the two tables that rader_slots() fills, end to end. An entry that it leaves alone is 65535.
std::vector<std::uint16_t> run_rader_slots(int p, int g);

/// Step `rader`: puts `in` in the five slots of a row, calls Rader::transform() for P = 5, and copies the slots to
/// `out`.
void run_rader_row(const float2* in, float2* out);

/// Steps `outer`, `convolve` and `rader`: transforms of one length. Its members are in given/entry_points.cuh.
template <typename Point>
class Plan {
 public:
  /// Chooses a recipe, and compiles its kernel unless the cache on disk has it. In the emulator, `n` must be one of the
  /// lengths in given/fixed.cuh.
  /// @throws Error if `n` is under 1, or no block of this card can hold it.
  explicit Plan(int n);

  /// With a recipe of your own choice.
  explicit Plan(const Recipe& recipe);

  /// A plan for each of the few likeliest recipes for `n`. They are compiled side by side.
  /// @throws Error as the first constructor does.
  static std::vector<Plan> candidates(int n);

  /// Times each of `plans` on this card, with arrays of its own of up to 128 MB each, and returns the fastest.
  static Plan fastest(const std::vector<Plan>& plans, std::int64_t batch);

  /// The likely recipes for `n` on this card, the best first, at most `most` of them. There may be none.
  static std::vector<Recipe> recipes(int n, std::size_t most = 1);

  /// As ch15::fft().
  void execute(const Point* in, Point* out, std::int64_t batch, Direction direction,
               cudaStream_t stream = nullptr) const;

  [[nodiscard]] const Recipe& recipe() const;

 private:
  struct Parts;
  std::shared_ptr<const Parts> parts_;
};

}  // namespace fftbook::ch24
