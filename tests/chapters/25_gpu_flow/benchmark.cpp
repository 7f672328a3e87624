#include <fmt/format.h>

#include "given/fields.hpp"
#include "given/peer.hpp"
#include "timing/gpu_bench.hpp"
#include "timing/peers.hpp"
#include "timing/rivals/races.hpp"
#include "timing/rivals/rivals.hpp"

namespace fftbook {
namespace {

using ch25::Fluid;
using ch25::Modes;

void race_shape(const Bench& bench, Races& races, const Lengths& shape) {
  const std::size_t n = product(shape);
  if (n * sizeof(float2) > (bench.scope() == Bench::Scope::full ? free_device_bytes() / 8 : 1 << 23)) return;
  const DeviceBatch data = batch_for<float2>(bench, n);
  const auto batch = static_cast<std::size_t>(data.batch);
  ch25::Plan<float2> plan(shape, data.batch);
  races.run({shape.size() == 2 ? "2d" : "3d", shape[0], batch, data.precision,
             [&] { plan.execute(data.in.data(), data.out.data(), Direction::forward); },
             [&] { return quick_error(data, shape); }, data.out.data(), data.out.bytes()},
            {{"cufft", cufft_transform(shape, batch, false, false, data.in.data(), data.out.data())},
             {"vkfft",
              races.is_thorough() ? vkfft_transform(shape, batch, false, data.in.data(), data.out.data()) : nullptr}});
}

/// The velocity is made as cuFFT loads it, and is squared as cuFFT stores it.
Fluid::Nonlinear with_callbacks(Modes modes) {
  const int n = modes.n;
  const std::string velocity = fmt::format(
      "constexpr int n = {}, K = {}; const int c = unsigned(i) % n, r = unsigned(i) / n;"
      "const int kx = 2 * c <= n ? c : c - n, ky = 2 * r <= n ? r : r - n, k2 = kx * kx + ky * ky;"
      "if (abs(kx) > K || abs(ky) > K || k2 == 0) return {{0, 0}};"
      "const float2 w = __ldg(static_cast<const float2*>(data) + (ky + K) * (2 * K + 1) + kx + K);"
      "const float x = __fdividef(kx, k2), y = __fdividef(ky, k2); return {{w.x * x - w.y * y, w.x * y + w.y * x}};",
      n, modes.greatest);
  const std::string square =
      "static_cast<float2*>(data)[i] = {value.x * value.x - value.y * value.y, 2 * value.x * value.y};";
  const auto inverse = std::make_shared<std::optional<CufftPlan>>(
      plan_with_callbacks(Lengths(2, n), CUFFT_C2C, 1,
                          {{Callback::Kind::load_complex, velocity}, {Callback::Kind::store_complex, square}}));
  if (!*inverse) return nullptr;
  const auto field = std::make_shared<DeviceBuffer<float2>>(n * n);
  return [=, forward = cufft_transform(Lengths(2, n), 1, false, false, field->data(), field->data())](
             const float2* vorticity) {
    CUFFT_CHECK(cufftExecC2C((*inverse)->handle(), const_cast<float2*>(vorticity), field->data(), CUFFT_INVERSE));
    forward();
    return ch25::Stresses{field->data(), true};
  };
}

/// The peers differ from the subject in all their transforms, so each is the other's check.
void race_fluid(Races& races, int n) {
  const Modes modes = ch25::modes_for(n);
  const double viscosity = 1e-4, dt = 0.25 / n;
  const Signal start = eddies(modes, n / 8.0, 1);
  const auto change_in_one_step = [&](const Fluid& fluid) {
    fluid.step(dt);
    Signal change = fluid.vorticity();
    for (std::size_t i = 0; i < change.size(); ++i) change[i] -= start[i];
    return change;
  };
  const Fluid ours(modes, start, viscosity);
  const Signal change = change_in_one_step(ours);
  double error = 0;
  const auto peer = [&](const Fluid::Nonlinear& nonlinear) -> std::function<void()> {
    if (!nonlinear) return nullptr;
    const auto fluid = std::make_shared<Fluid>(modes, start, viscosity, nonlinear);
    error = std::max(error, relative_error(change, change_in_one_step(*fluid)));
    return [=] { fluid->step(dt); };
  };
  races.run({.name = "flow",
             .n = static_cast<std::size_t>(n),
             .launch = [&] { ours.step(dt); },
             .error = [&] { return error; }},
            {{"cufft", peer(with_separate_kernels(modes))},
             {"cufft-callbacks", peer(races.is_thorough() ? with_callbacks(modes) : nullptr)}});
}

WorkloadRun shape_workload(const Lengths& shape, int batch) {
  const auto data = std::make_shared<DeviceBatch>(static_cast<int>(product(shape)), batch, 1);
  const auto plan = std::make_shared<ch25::Plan<float2>>(shape, batch);
  return {[=] { plan->execute(data->in.data(), data->out.data(), Direction::forward); },
          [=] { return quick_error(*data, shape) < tolerance(data->precision); }};
}

}  // namespace

void benchmark(const Bench& bench) {
  start_device();
  if (is_emulated) return send_counts(bench, shape_workload({64, 64}, 2), "2 planes of 64 × 64");
  Races races(bench);
  for (const std::size_t side : powers_of_two(16, 8192)) race_shape(bench, races, {side, side});
  races.summarise("Two dimensions");
  for (const std::size_t side : powers_of_two(16, 512)) race_shape(bench, races, {side, side, side});
  races.summarise("Three dimensions");
  for (const int side : {1024, 2048}) race_fluid(races, side);
  races.summarise("A step of the fluid");
}

// A length here is the number of points in a square.
std::vector<Workload> workloads() {
  const auto side_of = [](int n) { return static_cast<int>(std::lround(std::sqrt(n))); };
  const auto square = [=](int n, int batch) { return WorkloadRun(shape_workload(Lengths(2, side_of(n)), batch).call); };
  const auto flow = [=](int n, int /*batch*/) -> WorkloadRun {
    const Modes modes = ch25::modes_for(side_of(n));
    return [fluid = std::make_shared<Fluid>(modes, eddies(modes, 2, 1), 0.01)] { fluid->step(0.01); };
  };
  const auto poisson = [=](int n, int /*batch*/) -> WorkloadRun {
    return [data = std::make_shared<DeviceBatch>(n, 1, 1), solver = ch25::Poisson(side_of(n))] {
      solver.solve(data->in.data(), data->out.data());
    };
  };
  return {{.name = "2d",
           .usual = {16 * 16, 64 * 64},
           .rule = {"256, 4096 or 262144, for a square of 16, 64 or 512",
                    [](std::size_t n) { return n == 256 || n == 4096 || n == 262144; }},
           .points = full_batch_points,
           .prepare = square},
          {.name = "3d",
           .audience = Audience::counts,
           .usual = {4096},
           .prepare =
               [](int /*n*/, int batch) {
                 return WorkloadRun(shape_workload({16, 16, 16}, batch).call);
               }},
          {.name = "flow", .audience = Audience::counts, .usual = {256}, .prepare = flow},
          {.name = "poisson", .audience = Audience::counts, .usual = {256}, .prepare = poisson}};
}

}  // namespace fftbook
