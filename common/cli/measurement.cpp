#include "cli/measurement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "cli/crash.hpp"
#include "cli/terminal.hpp"
#include "core/format.hpp"
#include "core/growth.hpp"
#include "core/record.hpp"

namespace fftbook::cli {

Measurement measure(const Build& bench, const std::string& scope, const std::string& task) {
  if (bench.refusal) return {bench.refusal->status, bench.refusal->message};

  const Backend backend = bench.backend;
  Limits limits = limits_on(backend, scope == "full" ? 1200 : backend == Backend::emulator ? 20 : 60);
  if (backend != Backend::emulator) limits.resident_bytes = std::size_t{8} << 30;
  const std::string key = make_record_key();
  const Outcome outcome = bench.run({.arguments = {bench.executable(), scope},
                                     .environment = {key_setting(key), "FFTBOOK_BENCH_TASK=" + task},
                                     .limits = limits});

  StepVerdict ending;
  explain_ending(ending, outcome, limits, "The benchmark", bench.subject.file);
  Measurement result{ending.status, ending.message};
  for (const Record& record : parse_records(outcome.records, key)) {
    if (record[0] == "row") {
      Timing& timing = result.timings.emplace_back(Timing{
          record.at(1), std::stoull(record.at(2)), std::stoull(record.at(3)), record.at(4), std::stod(record.at(5)),
          record.at(6), std::stod(record.at(7)), std::stod(record.at(8)), std::stod(record.at(9))});
      timing.speedup = {std::stod(record.at(10)), timing.peer_seconds / timing.seconds, std::stod(record.at(11)),
                        std::stoull(record.at(12))};
    } else if (record[0] == "work") {
      result.work_unit = record.at(1);
      result.work.emplace(std::stoull(record.at(2)), std::stod(record.at(3)));
    } else if (record[0] == "count") {
      result.counted = record.at(1);
      result.tallies.push_back({record.at(2), std::stod(record.at(3))});
    } else if (record[0] == "note") {
      result.notes.push_back(record.at(1));
    } else if (record[0] == "failure" || record[0] == "unavailable") {
      result.status = record[0] == "failure" ? Status::failed : Status::unavailable;
      result.message = record.at(1);
    } else if (record[0] == "finished") {
      result.status = Status::passed;
      result.message.clear();
    }
  }
  return result;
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
  return replace_all(replace_all(replace_all(peer, "fftw-mpi", "FFTW-MPI"), "fftw", "FFTW"), "cufft", "cuFFT");
}

}  // namespace fftbook::cli
