// Chapter 20's program: spectra from your own interferograms, or the paper's experiment on made-up ones.

#include <fmt/format.h>

#include "given/sounder.hpp"
#include "gpu/device.hpp"
#include "program/experiments.hpp"
#include "program/process.hpp"
#include "report/program.hpp"
#include "support/format.hpp"

using namespace fftbook;

namespace {

void experiment(Report& report, const ch20::Settings& settings) {
  if (!settings.only_generate) {
    const double startup = start_device();
    report.field("backend", is_emulated ? "emulator" : "gpu");
    report.field("device", device_name());
    report.heading(is_emulated ? "The kernels are emulated on the CPU, so they are checked and not timed."
                               : fmt::format("On {}, which took {} to start", device_name(), format_seconds(startup)));
    ch20::show_example(report);
    ch20::compare_paths(report, settings.threads);
  }

  const ch20::Workload workload =
      ch20::make_workload(settings.workload, settings.files == 0 ? 4 : settings.files, settings.threads);
  if (!settings.only_generate) return ch20::time_paths(report, workload.files, workload.folder, settings.threads);

  const ch20::Recipe recipe = ch20::Sounder::recipe();
  report.field("files", workload.files.size());
  report.say(
      fmt::format("The files are in {0}. To process them:\n  ./fftbook run 20 -- {0} --nyquist {1} --half-width {2} "
                  "--size {3} --out DIR",
                  settings.workload, ch20::Sounder::nyquist, recipe.half_width, recipe.size));
}

}  // namespace

int main(int argc, char** argv) {
  Program program("20", "Turns a Fourier spectrometer's interferograms into spectra.");
  ch20::Settings settings(program);
  bool is_complete = true;
  const int status = program.run(argc, argv, [&](Report& report) {
    settings.check();
    if (settings.inputs.empty()) return experiment(report, settings);
    is_complete = ch20::process_files(report, settings);
  });
  return status == 0 && !is_complete ? 1 : status;
}
