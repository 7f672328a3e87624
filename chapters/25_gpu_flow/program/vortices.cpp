#include "program/vortices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "core/error.hpp"
#include "given/fields.hpp"
#include "given/peer.hpp"
#include "gpu_flow.hpp"
#include "io/pictures/picture.hpp"
#include "reference/transfer.hpp"
#include "support/output/terminal.hpp"

namespace fftbook::ch25 {
namespace {

/// The vorticity at the grid's points, by the exercise's own inverse transform.
std::vector<double> field_of(const Fluid& fluid) {
  const std::size_t n = fluid.modes.n;
  const DeviceBuffer<float2> data(n * n);
  data.upload(to_float2(scaled(spread(fluid.modes, fluid.vorticity()), static_cast<double>(n * n))).data());
  Plan<float2>({n, n}).execute(data.data(), data.data(), Direction::inverse);
  std::vector<double> field;
  for (const Complex value : download(data.data(), data.size())) field.push_back(value.real());
  return field;
}

/// Orange turns anticlockwise and blue clockwise, with y upwards. A small grid is enlarged.
Picture picture_of(const std::vector<double>& field, std::size_t n, double full) {
  const std::size_t zoom = std::max<std::size_t>(1, 512 / n), side = n * zoom;
  constexpr double orange[] = {213, 94, 0}, blue[] = {0, 114, 178};
  Picture picture{side, side, 3, {}};
  for (std::size_t i = 0; i < side * side; ++i) {
    const double value = field[(n - 1 - i / side / zoom) * n + i % side / zoom],
                 depth = std::tanh(std::abs(value) / full);
    for (const double level : value > 0 ? orange : blue)
      picture.levels.push_back(std::lround(255 + depth * (level - 255)));
  }
  return picture;
}

void validate(Report& report, Modes modes, const Signal& start, double dt) {
  const Fluid steady(modes, taylor_green(modes, 2), 0.1);
  steady.step(dt);
  report.validate("Taylor and Green's vortices",
                  relative_error(steady.vorticity(), scaled(taylor_green(modes, 2), std::exp(-0.8 * dt))),
                  Precision::float32);
  if (modes.n % 2 != 0) return;
  const Fluid ours(modes, start, 0), theirs(modes, start, 0, with_separate_kernels(modes));
  ours.step(dt);
  theirs.step(dt);
  report.validate("A step of the fluid, beside cuFFT's", relative_error(ours.vorticity(), theirs.vorticity()),
                  Precision::float32);
}

}  // namespace

void simulate(Report& report, const Run& run, std::size_t seed) {
  constexpr int pictures = 6;
  const Modes modes = modes_for(static_cast<int>(run.n));
  // The viscosity smooths away what the grid is too coarse for, and in one step no eddy moves much more than one point.
  const double k = modes.greatest, viscosity = 3 / (k * k);
  const int steps = std::max(1, static_cast<int>(std::ceil(run.time / pictures * k / 0.55)));
  const double dt = run.time / pictures / steps;
  const Signal start = eddies(modes, std::max(1.5, std::sqrt(k) * 0.8), seed);
  validate(report, modes, start, dt);
  std::error_code failure;
  if (!run.folder.empty()) std::filesystem::create_directories(run.folder, failure);
  if (failure) throw Error(fmt::format("--out: cannot make the folder {}: {}", run.folder, failure.message()));

  const Fluid fluid(modes, start, viscosity);
  Table table{"flow",
              {{"time", "time", Show::rounded},
               {"energy", "energy", Show::rounded},
               {"enstrophy", "enstrophy", Show::rounded},
               {"file", run.folder.empty() ? "" : "picture"}}};
  std::vector<double> field;
  {
    ProgressBar bar("Running the fluid", pictures * steps);
    for (int picture = 0; picture <= pictures; ++picture) {
      for (int step = 0; step < steps && picture > 0; ++step) {
        fluid.step(dt);
        bar.show((picture - 1) * steps + step);
      }
      const Signal now = fluid.vorticity();
      report.validate("The energy, which can only fall,",
                      std::isfinite(energy(modes, now)) ? energy(modes, now) - energy(modes, start) : 1, 1e-4);
      field = field_of(fluid);
      const std::string file = run.folder.empty() ? "" : fmt::format("{}/vortices_{}.png", run.folder, picture);
      if (!file.empty()) write_picture(file, picture_of(field, run.n, 2 * std::sqrt(enstrophy(start))));
      table.add({picture * steps * dt, energy(modes, now), enstrophy(now), file});
    }
  }
  report.heading(fmt::format("A fluid on {0} × {0} points, in {1} steps with a viscosity of {2:.2g}", run.n,
                             pictures * steps, viscosity));
  report.table(table);
  if (run.folder.empty()) report.say("To see the vortices merge, add --out FOLDER.");
}

}  // namespace fftbook::ch25
