#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "check/compare/measurement.hpp"
#include "cli/commands/commands.hpp"
#include "cli/selection.hpp"
#include "core/error.hpp"
#include "course/card.hpp"
#include "support/format.hpp"
#include "support/output/json.hpp"
#include "support/output/table.hpp"
#include "support/output/terminal.hpp"

namespace fftbook::cli {
namespace {

constexpr const char* about_ranges =
    "The range is what the rounds allow the ratio to be. If it includes 1, there is no measurable difference.";

struct Result {
  const Chapter* chapter;
  Measurement measurement;
};

Result time_chapter(const Chapter& chapter, const Selection& selection, const std::string& scope) {
  if (chapter.needs_cuda && selection.backend() == "emulator") {
    return {&chapter, {Status::unavailable, "The emulator gives counts, never times: see ./fftbook compare."}};
  }
  prepare(chapter, Driver::bench, "gpu");
  return {&chapter,
          measure(chapter, selection.subject(chapter), chapter.needs_cuda ? Backend::gpu : Backend::cpu, scope)};
}

std::string sizes_table(const Measurement& measurement) {
  std::vector<Strings> rows{
      {"case", "N", "batch", "time each", "peer", "its time", "speed ÷ peer's", "range", "error"}};
  for (const Timing& timing : measurement.timings) {
    rows.push_back({case_title(measurement, timing), std::to_string(timing.n), std::to_string(timing.batch),
                    format_seconds(timing.seconds), peer_title(timing.peer), format_seconds(timing.peer_seconds),
                    format_roughly(timing.speedup.median) + "×", format_range(timing.speedup),
                    format_error(timing.error)});
  }
  std::string text = measurement.timings.empty() ? "" : format_table(rows);
  if (!measurement.timings.empty()) text += "\n" + paragraph(about_ranges);
  rows = {{measurement.counted, ""}};
  for (const Tally& tally : measurement.tallies) rows.push_back({tally.name, fmt::format("{}", tally.value)});
  if (!measurement.tallies.empty()) text += format_table(rows);
  if (!measurement.notes.empty()) text += "\n" + paragraph(join(measurement.notes, "\n"));
  return text;
}

/// One rung for each chapter, and one for a library where the next chapter moves on to another.
std::string ladder_table(const std::vector<Result>& results) {
  std::vector<Strings> rows{{"", "", "time each", "speed-up", "÷ library", "range", ""}};
  double slowest = 0;
  const auto add = [&](const std::string& name, const Timing& timing, double seconds) {
    slowest = slowest == 0 ? seconds : slowest;
    std::string bar = "▏";
    for (int i = 0; i < std::lround(4 * std::log10(slowest / seconds)); ++i) bar += "█";
    rows.push_back({name, timing.precision, format_seconds(seconds), format_roughly(slowest / seconds) + "×",
                    format_roughly(timing.peer_seconds / seconds) + "×",
                    seconds == timing.seconds ? format_range(timing.speedup) : "", bar});
  };
  const Timing* last_on_cpu = nullptr;
  for (const bool on_gpu : {false, true}) {
    for (const auto& [chapter, measurement] : results) {
      if (chapter->needs_cuda != on_gpu || measurement.timings.empty()) continue;
      add(chapter->number + " " + chapter->ladder, measurement.timings.front(), measurement.timings.front().seconds);
      if (!on_gpu) last_on_cpu = &measurement.timings.front();
    }
    if (!on_gpu && last_on_cpu != nullptr) add("   FFTW", *last_on_cpu, last_on_cpu->peer_seconds);
  }
  if (rows.size() == 1) return "";
  return format_table(rows) + "\n" +
         paragraph(
             "One transform of 4096 points: alone on one CPU core, or one of a large batch that is already on "
             "the GPU. The library is FFTW or cuFFT, timed in turn with each rung. Four blocks are a factor of ten. A "
             "convolution counts as two transforms.") +
         paragraph(about_ranges);
}

Json results_json(const std::vector<Result>& results, const Subject& subject) {
  Json document = {{"schema", 1},
                   {"machine", describe_machine()},
                   {"subject", subject.kind},
                   {"rows", Json::array()},
                   {"counts", Json::object()},
                   {"notes", Json::array()},
                   {"skipped", Json::array()}};
  for (const auto& [chapter, measurement] : results) {
    for (const Timing& timing : measurement.timings) {
      document["rows"].push_back({{"chapter", chapter->number},
                                  {"case", timing.name},
                                  {"n", timing.n},
                                  {"batch", timing.batch},
                                  {"precision", timing.precision},
                                  {"seconds", timing.seconds},
                                  {"peer", timing.peer},
                                  {"peer_seconds", timing.peer_seconds},
                                  {"speedup", timing.peer_seconds / timing.seconds},
                                  {"speedup_range", {timing.speedup.low, timing.speedup.high}},
                                  {"rounds", timing.speedup.samples},
                                  {"spread", timing.spread},
                                  {"error", timing.error}});
    }
    for (const Tally& tally : measurement.tallies) document["counts"][replace_all(tally.name, " ", "_")] = tally.value;
    for (const std::string& note : measurement.notes) document["notes"].push_back(note);
    if (measurement.status == Status::passed) continue;
    document["skipped"].push_back(
        {{"chapter", chapter->number}, {"status", name_of(measurement.status)}, {"message", measurement.message}});
  }
  return document;
}

/// Chapters that were skipped for the same reason share a line.
std::string skipped_text(const std::vector<Result>& results) {
  std::string text;
  Strings numbers;
  for (std::size_t i = 0; i < results.size(); ++i) {
    const std::string& message = results[i].measurement.message;
    if (message.empty()) continue;
    numbers.push_back(results[i].chapter->number);
    if (i + 1 < results.size() && results[i + 1].measurement.message == message) continue;
    text += paragraph(fmt::format("{} not timed. {}", join(numbers, ", "), message));
    numbers.clear();
  }
  return text;
}

}  // namespace

int bench_command(Options& options, const Strings& arguments) {
  Selection selection(options);
  bool json = false;
  bool quick = false;
  options.flag("--quick", quick, "Leave out a chapter's largest sizes");
  options.flag("--json", json, "Print the times as one JSON document");
  options.footer("With no chapter, it times one size in every chapter that has a transform.");
  if (!options.parse(arguments)) return 0;

  const bool is_ladder = !selection.names_chapter();
  std::vector<Result> results;
  if (!is_ladder) results.push_back(time_chapter(selection.chapter(), selection, quick ? "quick" : "full"));
  for (const Chapter& chapter : chapters()) {
    if (is_ladder && !chapter.ladder.empty()) results.push_back(time_chapter(chapter, selection, "ladder"));
  }
  if (results.empty()) throw Error("no chapter here is a rung of the ladder");

  const Subject subject = selection.subject(*results.front().chapter);
  const bool wrong = std::ranges::any_of(results, [](const Result& each) { return is_wrong(each.measurement.status); });
  if (json) {
    fmt::print("{}", dumped(results_json(results, subject)));
  } else {
    fmt::print("{} · {} · {}\n\n{}{}", inked(Ink::bold, is_ladder ? "The ladder" : results.front().chapter->heading()),
               subject.label(), describe_machine(),
               is_ladder ? ladder_table(results) : sizes_table(results.front().measurement), skipped_text(results));
    if (wrong && subject.kind == "student") fmt::print("  Add --solution to time the finished code.\n");
  }
  if (wrong) return 1;
  return results.front().measurement.status == Status::unavailable ? 2 : 0;
}

}  // namespace fftbook::cli
