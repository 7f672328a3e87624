// Chapter 25's experiment: what squares and cubes cost, and a fluid whose eddies merge into vortices.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/error.hpp"
#include "gpu/cufft_plan.hpp"
#include "gpu_flow.hpp"
#include "program/vortices.hpp"
#include "report/gpu_program.hpp"

using namespace fftbook;

namespace {

double cufft_copies(const DeviceBatch& data, const Lengths& shape) {
  std::vector<int> lengths(shape.begin(), shape.end());
  CufftPlan plan;
  CUFFT_CHECK(cufftPlanMany(plan.receive(), static_cast<int>(lengths.size()), lengths.data(), nullptr, 1, 0, nullptr, 1,
                            0, CUFFT_C2C, data.batch));
  return in_copies([&] { CUFFT_CHECK(cufftExecC2C(plan.handle(), data.in.data(), data.out.data(), CUFFT_FORWARD)); },
                   data);
}

void try_shapes(Report& report, std::size_t dimensions, const Lengths& sides, std::size_t seed) {
  Table table{dimensions == 2 ? "rows" : "cubes",
              {{"n", "side"},
               {"method", "passes"},
               {"yours", "yours", Show::rounded},
               {"cufft", is_emulated ? "" : "cuFFT", Show::rounded}}};
  Series ours{"yours"}, theirs{"cuFFT"};
  for (const std::size_t side : sides) {
    const Lengths shape(dimensions, side);
    const std::size_t n = product(shape);
    if (8 * n * sizeof(float2) > free_device_bytes()) break;
    const DeviceBatch data(static_cast<int>(n),
                           is_emulated ? static_cast<int>(2047 / n + 1) : batch_filling(full_batch_bytes, n), seed + n);
    ch25::Plan<float2> plan(shape, data.batch);
    const auto launch = [&] { plan.execute(data.in.data(), data.out.data(), Direction::forward); };
    launch();
    report.validate(fmt::format("The shape {}", fmt::join(shape, " × ")), quick_error(data, shape), data.precision);
    ours.add(side, in_copies(launch, data));
    Cell peer;
    if (!is_emulated) {
      theirs.add(side, cufft_copies(data, shape));
      peer = theirs.y.back();
    }
    table.add({side, plan.method(), ours.y.back(), peer});
  }
  const std::string name = dimensions == 2 ? "Squares" : "Cubes",
                    cost = is_emulated ? "bytes ÷ those of a copy" : "time ÷ that of a copy";
  report.heading(name + ": " + cost);
  report.table(table);
  report.chart({is_emulated ? name + ", counted in the emulator" : name + ", on " + device_name(),
                "side",
                cost,
                Chart::Scale::log2,
                {},
                is_emulated ? std::vector{ours} : std::vector{ours, theirs}});
}

}  // namespace

int main(int argc, char** argv) {
  GpuProgram program(
      "25", "Races squares and cubes against cuFFT, and runs a fluid. With no GPU, counts their trips through memory.");
  ch25::Run run{.n = is_emulated ? 64UL : 1024UL};
  std::optional<double> time;
  program.count("--n", run.n, 16, 4096, "The points along each side of the fluid's grid");
  program.number("--time", time, "T", "How long the fluid runs, if not 12, or 3 in the emulator");
  program.text("--out", run.folder, "FOLDER", "Write pictures of the vortices there");
  const auto experiment = [&](Report& report) {
    run.time = time.value_or(is_emulated ? 3 : 12);
    if (!(run.time > 0 && run.time <= 1000))
      throw Error(fmt::format("--time must be more than 0 and at most 1000, not {}", run.time));
    try_shapes(report, 2, is_emulated ? Lengths{16, 64} : powers_of_two(16, 4096), program.seed());
    try_shapes(report, 3, is_emulated ? Lengths{16} : powers_of_two(16, 256), program.seed());
    simulate(report, run, program.seed());
  };
  const auto traced = [] {
    const DeviceBatch data(48, 3, 1);
    ch25::Plan<float2>({6, 8}, data.batch).execute(data.in.data(), data.out.data(), Direction::forward);
  };
  return program.run(argc, argv, {experiment, experiment, traced});
}
