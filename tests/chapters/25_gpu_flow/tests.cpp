#include <fmt/ranges.h>

#include <algorithm>

#include "25_gpu_flow/given/fields.hpp"
#include "25_gpu_flow/gpu_flow.hpp"
#include "validate/cuda/calls.hpp"
#include "validate/cuda/method.hpp"
#include "validate/step_test.hpp"

using namespace fftbook;
using ch25::for_each_wave;
using ch25::Modes;

namespace {

Signal input_of(std::size_t n) { return n <= 8 ? counting_signal(n, true) : trial().random(n, Precision::float32); }

bool finds(std::int64_t height, std::int64_t width, std::int64_t matrix, std::int64_t column, int row) {
  const std::int64_t fft_id = matrix * width + column, right = (matrix * height + row) * width + column;
  std::int64_t index = 0;
  trial().attempt("Columns::index",
                  fmt::format("height = {}, width = {}, fft_id = {} and i = {}", height, width, fft_id, row), [&] {
                    succeeds_on_device([&] { index = ch25::find_index(height, width, fft_id, row); });
                    return Signal();
                  });
  // The cases with small numbers come first.
  return holds(
      index == right, right >> 31 != 0 ? "index-overflow" : "layout",
      fmt::format("That is row {} and column {} of matrix {}, whose index is {}. Yours is {}.{}", row, column, matrix,
                  right, index, right >> 31 != 0 ? " Smaller cases pass, so some value is held in 32 bits." : ""));
}

/// `bins` with its rows in the order that two passes leave them in, of which the first has the radix `r1`.
Signal with_rows_scrambled(const Signal& bins, std::size_t height, std::size_t width, std::size_t r1) {
  Signal moved(bins.size());
  for (std::size_t i = 0; i < bins.size(); ++i) {
    const std::size_t slot = i / width % height, r2 = height / r1;
    moved[i] = bins[i + (slot / r2 + r1 * (slot % r2)) * width - slot * width];
  }
  return moved;
}

template <typename Point = float2>
bool transforms(const Lengths& lengths, std::size_t batch, std::size_t width = 1) {
  ch25::Plan<Point> plan(lengths, batch, width);
  const std::size_t n = product(lengths);
  return std::ranges::all_of(both_directions, [&](Direction direction) {
    const Signal input = input_of(n * batch * width);
    const Shape shape = width == 1 ? Shape{n, batch, direction, lengths} : Shape{n, width, direction, {}, width, 1};
    Signal expected;
    const std::size_t each = width == 1 ? input.size() : n * width;
    for (auto start = input.begin(); start != input.end(); start += each) {
      const Signal part = reference_transform({start, start + each}, shape);
      expected.insert(expected.end(), part.begin(), part.end());
    }
    std::vector<Lookalike> lookalikes;
    if (lengths.size() == 2 && lengths[0] % 2 == 0) {
      lookalikes.push_back({with_rows_scrambled(expected, lengths[0], lengths[1], 2),
                            {{"layout",
                              "Each row is right, but is stored where down_columns() left it. Row a·R2 + q has the "
                              "bins of row a + R1·q."}}});
    }
    const auto call = [&](const Point* in, Point* out) { plan.execute(in, out, direction); };
    return matches(
        {.name = "Plan::execute",
         .where = fmt::format("the shape {}{}{} (batch of {}), as {}", fmt::join(lengths, " × "),
                              width > 1 ? fmt::format(" in {} columns", width) : "",
                              direction == Direction::forward ? "" : ", inverse", batch, plan.method()),
         .run = [&] { return call_on_device(input, input.size(), call); },
         .expected = expected,
         .precision = BatchOf<Point>::precision,
         .input = input,
         .batch = batch,
         .lookalikes = lookalikes,
         .cause = direction == Direction::forward
                      ? std::nullopt
                      : std::optional(Diagnosis{
                            "wrong-scale", "Forward passes, and the inverse differs only in `before` and `after`."})});
  });
}

bool solves(std::size_t n) {
  const Shape shape{.n = n * n, .axes = {n, n}};
  const Signal f = input_of(n * n);
  const auto model = [&](bool wraps, bool keeps_mean = false) {
    Signal bins = reference_transform(f, shape);
    const auto k_of = [&](std::size_t i) {
      return wraps ? ch25::wavenumber(static_cast<int>(i), static_cast<int>(n)) : static_cast<int>(i);
    };
    for (std::size_t i = 1; i < bins.size(); ++i) bins[i] /= -(k_of(i / n) * k_of(i / n) + k_of(i % n) * k_of(i % n));
    if (!keeps_mean) bins[0] = 0;
    return reference_transform(bins, {n * n, 1, Direction::inverse, {n, n}});
  };
  const ch25::Poisson solver(static_cast<int>(n));
  return matches(
      {.name = "Poisson::solve",
       .where = fmt::format("n = {}", n),
       .run =
           [&] { return call_on_device(f, f.size(), [&](const float2* in, float2* out) { solver.solve(in, out); }); },
       .expected = model(true),
       .precision = Precision::float32,
       .input = f,
       .lookalikes = {{scaled(model(true), -1),
                       {{"wrong-sign", "Yours solves ∇²u = −f. Two derivatives multiply a wave by (ik)²."}}},
                      {model(false),
                       {{"layout", "The bins' indices are used as wavenumbers. The upper half are negative ones."}}},
                      {model(true, true),
                       {{"wrong-scale", "Yours has the mean of f added. The wave (0, 0) must be stored as zero."}}}},
       .label = [n](std::size_t i) { return fmt::format("row {}, column {}", i / n, i % n); }});
}

/// The first kernel's result, if each wave of the vorticity is multiplied by `factor(kx, ky)`.
template <typename Factor>
Signal lines_of(Modes modes, const Signal& vorticity, const Factor& factor) {
  const std::size_t n = modes.n;
  Signal lines(modes.side() * n);
  for (int i = 0; i < modes.count(); ++i) {
    const int kx = i % modes.side() - modes.greatest, ky = i / modes.side() - modes.greatest;
    if (kx != 0 || ky != 0)
      lines[i / modes.side() * n + ch25::bin_of(kx, modes.n)] =
          vorticity[i] * Complex(factor(kx, ky)) / double(kx * kx + ky * ky);
  }
  return scaled(reference_transform(lines, {n, lines.size() / n, Direction::inverse}), modes.n);
}

bool finds_velocity(int n) {
  const ch25::Advection advection(n);
  const Modes modes = advection.modes;
  const Signal vorticity = input_of(modes.count());
  const auto with = [&](Complex for_x, Complex for_y) {
    return lines_of(modes, vorticity, [&](double kx, double ky) { return for_x * kx + for_y * ky; });
  };
  const Complex i{0, 1};
  const auto call = [&](const float2* in, float2* out) { advection.velocity(in, out); };
  return matches(
      {.name = "Advection::velocity",
       .where = fmt::format("n = {} and K = {}", n, modes.greatest),
       .run = [&] { return call_on_device(vorticity, modes.side() * n, call); },
       .expected = with(1, i),
       .precision = Precision::float32,
       .input = vorticity,
       .lookalikes = {{with(-1, -i),
                       {{"wrong-sign",
                         "The flow goes backwards. ω is −∇²ψ, so ψ has the amplitude ω/k², with no minus sign."}}},
                      {with(-1, i), {{"wrong-sign", "v has the wrong sign. It is −∂ψ/∂x, and i·(−i) is 1."}}},
                      {with(1, -i), {{"wrong-sign", "u has the wrong sign. It is +∂ψ/∂y."}}},
                      {with(i, 1), {{"axes-swapped", "kx and ky have changed places."}}},
                      {with(-i, i), {{"complex-product", "Yours is u + v, and not u + iv."}}}},
       .label =
           [=](std::size_t j) {
             return fmt::format("ky = {}, column {}", static_cast<int>(j) / n - modes.greatest, j % n);
           }});
}

bool finds_product(int n) {
  const ch25::Advection advection(n);
  const Modes modes = advection.modes;
  const std::size_t side = n;
  const Signal amplitudes = input_of(modes.count());
  const Signal lines = lines_of(modes, amplitudes, [](double kx, double ky) { return kx * kx + ky * ky; });
  Signal without_mean = amplitudes;
  without_mean[modes.index(0, 0)] = 0;
  const auto model = [&](bool is_norm, double y_sign) {
    Signal field = scaled(
        reference_transform(spread(modes, without_mean), {side * side, 1, Direction::inverse, {side, side}}), n * n);
    for (Complex& value : field) value = is_norm ? std::norm(value) : value * value;
    const Signal bins = reference_transform(field, {.n = side * side, .axes = {side, side}});
    return for_each_wave(modes, [&](int kx, int ky) {
      return std::pow(Complex(y_sign * ky, kx) / double(n), 2) * bins[ch25::bin_of(ky, n) * n + ch25::bin_of(kx, n)];
    });
  };
  const auto call = [&](const float2* in, float2* out) {
    const DeviceBuffer<float2> copy(lines.size());
    CUDA_CHECK(cudaMemcpy(copy.data(), in, copy.bytes(), cudaMemcpyDeviceToDevice));
    advection.product(copy.data(), out);
    cudaDeviceSynchronize();
  };
  const Signal expected = model(false, 1);
  const auto times = [&](double factor, const char* name) {
    return Lookalike{
        scaled(expected, factor),
        {{"wrong-scale", fmt::format("Every amplitude is {} times too great. `value` is n² times one.", name)}}};
  };
  return matches(
      {.name = "Advection::product",
       .where = fmt::format("n = {} and K = {}", n, modes.greatest),
       .run = [&] { return call_on_device(lines, expected.size(), call); },
       .expected = expected,
       .precision = Precision::float32,
       .lookalikes = {times(n * n, "n²"),
                      times(n, "n"),
                      {scaled(expected, -1),
                       {{"wrong-sign",
                         "Every amplitude has the wrong sign. ∂x − i·∂y multiplies a wave by i·kx + ky."}}},
                      {model(false, -1), {{"wrong-sign", "Yours has ∂x + i·∂y in place of ∂x − i·∂y."}}},
                      {model(true, 1), {{"wrong-magnitude", "Yours has |u + iv|² in place of the complex square."}}}},
       .label =
           [=](std::size_t j) {
             return fmt::format("kx = {}, ky = {}", static_cast<int>(j) % modes.side() - modes.greatest,
                                static_cast<int>(j) / modes.side() - modes.greatest);
           }});
}

bool decays_exactly(int n) {
  constexpr double viscosity = 0.05, dt = 0.1;
  constexpr int k = 2, steps = 2;
  const Modes modes = ch25::modes_for(n);
  const auto run = [&] {
    const ch25::Fluid fluid(modes, taylor_green(modes, k), viscosity);
    succeeds_on_device([&] {
      for (int step = 0; step < steps; ++step) fluid.step(dt);
    });
    return fluid.vorticity();
  };
  return matches({.name = "Fluid::step",
                  .where = fmt::format("n = {}, from Taylor and Green's vortices", n),
                  .run = run,
                  .expected = scaled(taylor_green(modes, k), std::exp(-2 * viscosity * k * k * dt * steps)),
                  .precision = Precision::float32});
}

}  // namespace

STEP_TEST("columns", "the index of an element") {
  REQUIRE((finds(4, 3, 0, 0, 1) && finds(4, 3, 0, 2, 3) && finds(4, 3, 1, 0, 0) && finds(5, 7, 3, 6, 2)));
  REQUIRE((finds(4096, 5, 1 << 20, 3, 4095) && finds(4096, 3 << 20, 0, 1, 4095) &&
           finds(4, 5LL << 32, 1, (1LL << 32) + 9, 3)));
}

STEP_TEST("columns", "tiles of columns, which may span two matrices") {
  REQUIRE(
      (transforms({4}, 1, 2) && transforms({6}, 3, 5) && transforms({64}, 2, 24) && transforms<double2>({6}, 2, 3)));
}

STEP_TEST("plane", "one plane, then batches that do not fill their last block") {
  for (const std::size_t batch : {1, 4}) {
    for (const Lengths& shape : {Lengths{2, 4}, {6, 8}, {3, 5}, {16, 16}}) REQUIRE(transforms(shape, batch));
  }
  REQUIRE((transforms({64, 64}, 2) && transforms<double2>({6, 8}, 2)));
}

STEP_TEST("plane", "three dimensions, and an axis that is too long for one tile") {
  REQUIRE((transforms({4, 6, 8}, 2) && transforms({16, 16, 16}, 1) && transforms({24, 6, 8}, 1)));
  if (!is_emulated) REQUIRE(transforms({480, 37}, 2));
}

STEP_TEST("poisson", "two problems at once") {
  for (const std::size_t n : {4, 6, 16}) REQUIRE(solves(n));
}

STEP_TEST("velocity", "every kept wave, and no other") {
  for (const int n : {4, 16}) REQUIRE(finds_velocity(n));
}

STEP_TEST("product", "the square and its derivatives") {
  for (const int n : {16, 64}) REQUIRE(finds_product(n));
}

STEP_TEST("product", "in a whole step of the fluid") { REQUIRE(decays_exactly(16)); }

#ifdef FFTBOOK_EMULATED

STEP_TEST("plane", "in one coalesced trip through global memory") {
  ch25::Plan<float2> plan({64, 64}, 2);
  const auto transform = [&](const float2* in, float2* out, int /*n*/, int /*batch*/, Direction direction) {
    plan.execute(in, out, direction);
  };
  const Observation seen = observe("Plan::execute", transform, 64 * 64, 2);
  REQUIRE(crosses_memory_once(seen, 64 * 64));
  REQUIRE(is_coalesced(seen, 12, "Neighbouring threads must store neighbouring bins of one row."));
}

#endif
