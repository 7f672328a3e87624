#include "report/gpu_program.hpp"

#include <fmt/format.h>

#include "support/files.hpp"

namespace fftbook {

GpuProgram::GpuProgram(const std::string& chapter, const std::string& description) : Program(chapter, description) {
  text("--trace", trace_path_, "FILE", "Draw which thread touches which element, in an .svg file");
}

int GpuProgram::run(int argc, char** argv, const Experiments& experiments) {
  return Program::run(argc, argv, [&](Report& report) {
    startup_seconds_ = start_device();
    report.field("backend", is_emulated ? "emulator" : "gpu");
    report.field("device", device_name());
    if (!trace_path_.empty()) {
      require_output_name("--trace", trace_path_, {".svg"});
      write_file(trace_path_, trace_kernels(experiments.traced));
      report.field("trace", trace_path_);
      report.heading("Wrote " + trace_path_);
    } else if (is_emulated) {
      report.heading("The kernels are emulated on the CPU, so this run counts their work and does not time it.");
      experiments.counted(report);
    } else {
      report.heading("On " + device_name());
      experiments.timed(report);
    }
  });
}

template <typename Point>
std::function<void()> validated(Report& report, const std::string& name, const BatchOf<Point>& data,
                                const std::type_identity_t<TransformOf<Point>>& transform) {
  data.poison_output();
  data.launch(transform);
  report.validate(fmt::format("{} at N = {}", name, data.n), quick_error(data), data.precision);
  return [&data, transform] { data.launch(transform); };
}

template std::function<void()> validated(Report&, const std::string&, const BatchOf<float2>&,
                                         const TransformOf<float2>&);
template std::function<void()> validated(Report&, const std::string&, const BatchOf<double2>&,
                                         const TransformOf<double2>&);

void show_counts_by_line(Report& report, const DeviceTransform& transform, int n, std::size_t seed) {
  const DeviceBatch data(n, 1, seed);
  Table table{"lines",
              {{"kernel", "kernel"},
               {"file", ""},
               {"line", "line"},
               {"global_bytes", "global bytes"},
               {"sectors_per_request", "sectors/request", Show::rounded},
               {"shared_requests", "shared requests"},
               {"bank_conflicts", "conflicts"},
               {"barriers", "barriers"}}};
  const auto unless_zero = [](auto count) { return count == 0 ? Cell() : Cell(count); };
  for (const emulator::KernelCounts& kernel : count_kernels([&] { data.launch(transform); })) {
    for (const emulator::LineCounts& line : kernel.lines) {
      const Work work{line.counts};
      table.add({kernel.name, line.file, line.line, unless_zero(work.global_bytes()),
                 unless_zero(work.sectors_per_request()), unless_zero(work.shared_requests),
                 unless_zero(work.bank_conflicts), unless_zero(work.barriers)});
    }
  }
  report.heading(fmt::format("Line by line, at N = {}", n));
  report.table(table);
}

}  // namespace fftbook
