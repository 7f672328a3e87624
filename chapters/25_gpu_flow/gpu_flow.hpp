/// @file
/// Chapter 25's contract: transforms in any number of dimensions, a Poisson solver, and a fluid.
///
/// Arrays are on the device, in row-major order, and may have more than 2³¹ elements. A `Point` is `float2` or
/// `double2`. In the emulator, each length must be one that given/fixed.cuh has a kernel for, or a product of those.
///
/// The device functions that you write have their contracts above them in the starter, and in given/ends.cuh and
/// given/spectral.cuh. The classes here are finished in given/.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "25_gpu_flow/given/modes.hpp"
#include "core/lengths.hpp"
#include "core/types.hpp"
#include "gpu/device_buffer.hpp"
#include "gpu/scale.hpp"

/// Two and three dimensions on a GPU, and spectral methods.
namespace fftbook::ch25 {

/// An array as `count` matrices of `n` rows and `width` columns. The transforms run down the columns.
struct Axis {
  std::int64_t count, n, width;
};

/// Step `columns`: what Columns::index() gives on the device.
std::int64_t find_index(std::int64_t height, std::int64_t width, std::int64_t fft_id, int i);

/// The arguments of a stage.
template <typename Point>
struct Call {
  const Point* in;
  Point* out;
  Scale<Point> before, after;
  cudaStream_t stream;
  bool is_real = false;  ///< Whether `in` holds reals. Only the stage of a long axis can take those.
};

/// The transforms along one axis, or two.
template <typename Point>
struct Stage {
  std::string name;
  std::function<void(const Call<Point>&)> run;
  bool can_be_in_place = true;
};

/// The stage for an axis, or nothing if no block of this card can hold one of its length's prime factors.
template <typename Point>
std::optional<Stage<Point>> stage_for(Axis axis);

/// Steps `columns` and `plane`: transforms of one shape.
template <typename Point>
class Plan {
 public:
  using StageMaker = std::function<std::optional<Stage<Point>>(Axis)>;

  /// @param shape the lengths, the slowest first.
  /// @param batch how many arrays of that shape lie end to end.
  /// @param width how many arrays are interleaved, as if they were a last axis that is not transformed.
  /// @param make_stage for each axis that is not part of a plane that one block can hold.
  /// @throws Error if a length or the batch is under 1, or an axis has no stage.
  explicit Plan(const Lengths& shape, std::int64_t batch = 1, std::int64_t width = 1,
                const StageMaker& make_stage = stage_for<Point>);

  /// `in` may be `out`. The inverse is divided by the product of the lengths. With a long axis the plan may make itself
  /// a scratch array as large as `out`, so use it on one stream at a time.
  void execute(const Point* in, Point* out, Direction direction, cudaStream_t stream = nullptr);

  /// Such as "planes of 128 × 128, then columns of 128".
  [[nodiscard]] std::string method() const;

 private:
  std::int64_t points_, size_;
  std::vector<Stage<Point>> stages_;
  std::optional<DeviceBuffer<Point>> scratch_;
};

/// Step `poisson`: solves ∇²u = f on the grid of given/spectral.cuh.
class Poisson {
 public:
  /// @throws Error if `n` is too long for one tile.
  explicit Poisson(int n);

  /// The real parts are one problem and the imaginary parts another. The mean of f is ignored, and u's is zero.
  void solve(const float2* f, float2* u, cudaStream_t stream = nullptr) const;

 private:
  struct Parts;
  std::shared_ptr<Parts> parts_;
};

/// Steps `velocity` and `product`: the three kernels that take the fluid's vorticity to G.
class Advection {
 public:
  /// @throws Error unless `n` is from 4 up, has no prime factor above 31, and fits a tile.
  explicit Advection(int n);

  /// The first kernel alone. `lines` has n elements for each ky that is kept.
  void velocity(const float2* vorticity, float2* lines, cudaStream_t stream = nullptr) const;

  /// The other two. They overwrite `lines`, and `result` gets the amplitude of each kept wave of G.
  void product(float2* lines, float2* result, cudaStream_t stream = nullptr) const;

  const Modes modes;

 private:
  struct Parts;
  std::shared_ptr<const Parts> parts_;
};

/// Where a step of the fluid finds the amplitudes of G: in an array of kept waves, or else as the whole n × n transform
/// of (u + iv)².
struct Stresses {
  const float2* values;
  bool is_whole_transform = false;
};

/// Navier–Stokes in two dimensions, by the classical Runge–Kutta scheme of order 4, with the viscosity done exactly.
class Fluid {
 public:
  /// From the amplitudes of a vorticity, on the default stream.
  using Nonlinear = std::function<Stresses(const float2* vorticity)>;

  /// @param modes the grid.
  /// @param vorticity the amplitude of each kept wave, on the host. They are those of a real field.
  /// @param viscosity from 0 up.
  /// @param nonlinear by default, an Advection's kernels.
  Fluid(Modes modes, std::span<const Complex> vorticity, double viscosity, Nonlinear nonlinear = nullptr);

  /// Launches one step of `dt`, on the default stream.
  void step(double dt) const;

  /// Waits, and fetches the amplitudes.
  [[nodiscard]] std::vector<Complex> vorticity() const;

  const Modes modes;

 private:
  float viscosity_;
  Nonlinear nonlinear_;
  DeviceBuffer<float2> state_, trial_, sum_;
};

/// For the fluid's peer, which has separate kernels round cuFFT: `field` gets all n × n amplitudes of u + iv.
void spread_velocity(Modes modes, const float2* vorticity, float2* field);

/// For the same: squares each of an even `count` of values.
void square_all(float2* values, int count);

}  // namespace fftbook::ch25
