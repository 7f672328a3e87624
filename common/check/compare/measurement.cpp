#include "check/compare/measurement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "check/run/crash.hpp"
#include "core/error.hpp"
#include "course/setup.hpp"
#include "support/format.hpp"
#include "support/output/terminal.hpp"
#include "timing/growth.hpp"
#include "validate/protocol/channel.hpp"

namespace fftbook {

namespace {

/// `run` starts the benchmark. A crash is attributed to a line of `file`, if one is on its stack.
Measurement run_benchmark(const Path& executable, const std::string& scope, const std::string& task,
                          const Limits& limits, const Path& file, const std::function<Outcome(const Command&)>& run) {
  const std::string key = message::make_key();
  const Outcome outcome = run({.arguments = {executable, scope},
                               .environment = {message::key_setting(key), "FFTBOOK_BENCH_TASK=" + task},
                               .limits = limits});

  StepVerdict ending;
  explain_ending(ending, outcome, limits, "The benchmark", file);
  Measurement result{ending.status, ending.message};
  for (const message::Received& each : message::read(outcome.messages, key)) {
    if (const auto timing = each.as<message::Timing>()) {
      const double speedup = timing->peer_seconds / timing->seconds;
      result.timings.push_back({*timing, {timing->least_speedup, speedup, timing->greatest_speedup, timing->rounds}});
    } else if (const auto work = each.as<message::Work>()) {
      result.work_unit = work->unit;
      result.work.emplace(work->n, work->value);
    } else if (const auto count = each.as<message::Count>()) {
      result.counted = count->title;
      result.tallies.push_back({count->name, count->value});
    } else if (const auto note = each.as<message::Note>()) {
      result.notes.push_back(note->text);
    } else if (const auto failure = each.as<message::Failure>()) {
      result.status = Status::failed;
      result.message = failure->text;
    } else if (const auto unavailable = each.as<message::Unavailable>()) {
      result.status = Status::unavailable;
      result.message = unavailable->reason;
    } else if (each.as<message::Finished>()) {
      result.status = Status::passed;
      result.message.clear();
    }
  }
  return result;
}

constexpr std::size_t most_resident_bytes = std::size_t{8} << 30;

}  // namespace

Measurement measure(const Build& bench, const std::string& scope, const std::string& task) {
  if (bench.refusal) return {bench.refusal->status, bench.refusal->message};
  const Backend backend = bench.backend;
  Limits limits = limits_on(backend, scope == "full" ? 1200 : backend == Backend::emulator ? 20 : 60);
  if (backend != Backend::emulator) limits.resident_bytes = most_resident_bytes;
  return run_benchmark(bench.executable(), scope, task, limits, bench.subject.file,
                       [&](const Command& command) { return bench.run(command); });
}

Measurement measure_library(const Chapter& chapter, const std::string& scope) {
  const Path library = root_folder() / "solutions/library",
             source = library / "bench" / ("ch" + chapter.number + ".cpp");
  if (!exists(library))
    throw Error(
        "this workbook has no library. A hand-out gets it with the solutions to chapters 10 to 19 and 23 to 25.");
  if (chapter.is_challenge() || !exists(source))
    throw Error("--library has benchmarks for chapters 14, 18 and 19 alone");
  provide(chapter.needs);
  const std::string target = "fftbook_library_bench_" + chapter.number;
  build_targets({target});
  const Activity activity("Measuring the library, for which FFTW plans at length");
  // The library is not under test, and FFTW's search takes as long as it likes on every core.
  return run_benchmark(build_folder() / "bin" / target, scope, "race", {.resident_bytes = most_resident_bytes}, source,
                       [](const Command& command) { return run_process(command); });
}

Measurement measure(const Chapter& chapter, const Subject& subject, Backend backend, const std::string& scope) {
  const Build bench(chapter, subject, Driver::bench, backend);
  const Activity activity(fmt::format("Measuring chapter {}, {}", chapter.number, subject.label()));
  return measure(bench, scope);
}

Measurement count_blocks(const Chapter& chapter, const Subject& subject) {
  // Unoptimised, the blocks follow the source, and it compiles sooner.
  const Build bench(chapter, subject, Driver::bench, Backend::cpu, {.flags = {"-O0", "-fsanitize-coverage=trace-pc"}});
  const Activity activity(fmt::format("Counting the work of {}", subject.label()));
  return measure(bench, "quick", "count");
}

std::optional<double> fitted_growth(const Measurement& measurement) {
  constexpr std::size_t sizes_fitted = 4;  // At small sizes, fixed costs hide the law.
  // The work at other lengths depends on their factors as much as on their size.
  const auto is_power_of_two = [](const auto& entry) { return std::has_single_bit(entry.first); };
  const bool has_powers = std::ranges::count_if(measurement.work, is_power_of_two) > 2;
  std::vector<double> lengths;
  std::vector<double> counts;
  for (auto entry = measurement.work.rbegin(); entry != measurement.work.rend(); ++entry) {
    if (lengths.size() == sizes_fitted || entry->second == 0 || (has_powers && !is_power_of_two(*entry))) continue;
    lengths.push_back(static_cast<double>(entry->first));
    counts.push_back(entry->second);
  }
  return lengths.size() < 2 ? std::nullopt : std::optional(growth_exponent(lengths, counts));
}

std::string format_roughly(double ratio) {
  if (!std::isnormal(ratio)) return format_number(ratio);
  const double rounded = std::stod(fmt::format("{:.1e}", ratio));
  return fmt::format("{:.{}f}", rounded, std::max(0, 1 - static_cast<int>(std::floor(std::log10(std::abs(rounded))))));
}

std::string format_range(const Range& ratio) {
  return ratio.samples < 2 ? "timed once"
                           : fmt::format("{} to {}×", format_number(ratio.low), format_number(ratio.high));
}

std::string case_title(const Measurement& measurement, const Timing& timing) {
  const auto differs = [&](const Timing& other) { return other.precision != timing.precision; };
  return std::ranges::any_of(measurement.timings, differs) ? timing.name + " " + timing.precision : timing.name;
}

std::string peer_title(const std::string& peer) {
  if (peer == "mkl") return "oneMKL";
  return replace_all(replace_all(replace_all(peer, "fftw-mpi", "FFTW-MPI"), "fftw", "FFTW"), "cufft", "cuFFT");
}

}  // namespace fftbook
