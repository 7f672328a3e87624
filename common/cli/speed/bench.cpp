#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "check/compare/measurement.hpp"
#include "cli/selection.hpp"
#include "cli/speed/commands.hpp"
#include "core/error.hpp"
#include "course/card.hpp"
#include "profile/profile.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/output/json.hpp"
#include "support/output/table.hpp"
#include "support/output/terminal.hpp"

namespace fftbook::cli {
namespace {

constexpr const char* about_ranges =
    "The range is what the rounds allow the ratio to be. If it includes 1, there is no measurable difference.";

/// For one transform, on the default card.
struct Predicted {
  WorkloadCase work;
  double seconds = 0;
  std::string limit;
};

struct Result {
  const Chapter* chapter;
  Measurement measurement;
  std::vector<Predicted> predictions;  ///< Where there is no card to measure on.
};

bool is_untouched(const Chapter& chapter, const Subject& subject) {
  const std::string source = exists(subject.file) ? read_file(subject.file) : "";
  return std::ranges::all_of(chapter.steps,
                             [&](const Step& step) { return contains(source, "FFTBOOK_TODO(\"" + step.name + "\")"); });
}

Result predict_chapter(const Chapter& chapter, const Subject& subject, const std::string& scope,
                       const std::string& no_card) {
  if (is_untouched(chapter, subject)) return {&chapter, {Status::failed, "A step that it needs is not written yet."}};
  prepare_model(chapter);
  if (const std::string reason = why_unavailable(Backend::model); !reason.empty())
    return {&chapter, {Status::unavailable, no_card + " " + reason}};
  const bool is_ladder = scope == "ladder";
  ProfileOptions options{.card = chosen_card(),
                         .choice = {.length = is_ladder          ? "4096"
                                              : scope == "quick" ? "usual"
                                                                 : "wide"},
                         .with_solution = false};
  if (subject.kind != "solution") options.check = {fresh_seed(), "emulator"};
  prepare_to_profile(chapter, options);
  const Profile profile = make_profile(chapter, subject, options);
  if (profile.is_refused()) {
    const Status status = profile.status == Status::unavailable ? profile.status : Status::failed;
    return {&chapter, {status, fmt::format("It does not pass yet: see ./fftbook check {}.", chapter.as_argument())}};
  }
  Result result{&chapter, {.status = profile.status, .message = profile.message, .notes = profile.notes}};
  for (const ProfileRow& row : profile.rows) {
    if (!row.predicted || (is_ladder && &row != profile.rows.data())) continue;
    const bool is_halved = is_ladder && row.work.name == "convolution";
    result.predictions.push_back(
        {row.work, row.predicted->seconds / (is_halved ? 2 : 1), name_of(row.predicted->limit())});
    if (is_halved) result.predictions.back().work.name = "half-convolution";
  }
  return result;
}

Result time_chapter(const Chapter& chapter, const Selection& selection, const std::string& scope) {
  const Subject subject = selection.subject(chapter);
  if (chapter.needs_cuda && selection.backend() == "emulator")
    return predict_chapter(chapter, subject, scope, "The emulator gives counts, never times.");
  prepare(chapter, Driver::bench, "gpu");
  if (const std::string reason = why_unavailable(Backend::gpu);
      chapter.needs_cuda && selection.backend() == "auto" && !reason.empty())
    return predict_chapter(chapter, subject, scope, reason);
  return {&chapter, measure(chapter, subject, chapter.needs_cuda ? Backend::gpu : Backend::cpu, scope)};
}

std::string predictions_table(const std::vector<Predicted>& predictions) {
  if (predictions.empty()) return "";
  std::vector<Strings> rows{{"case", "N", "batch", "predicted time each", "limit"}};
  for (const auto& [work, seconds, limit] : predictions)
    rows.push_back({work.name, std::to_string(work.n), std::to_string(work.batch), format_seconds(seconds), limit});
  return format_table(rows) + "\n" +
         paragraph(fmt::format("These times are predicted for {}, and none was measured.", chosen_card().label()));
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
  const auto add_row = [&](const std::string& name, const std::string& precision, double seconds,
                           const std::string& share, const std::string& range) {
    slowest = slowest == 0 ? seconds : slowest;
    std::string bar = "▏";
    for (int i = 0; i < std::lround(4 * std::log10(slowest / seconds)); ++i) bar += range == "predicted" ? "░" : "█";
    rows.push_back(
        {name, precision, format_seconds(seconds), format_roughly(slowest / seconds) + "×", share, range, bar});
  };
  const auto add = [&](const std::string& name, const Timing& timing, double seconds) {
    add_row(name, timing.precision, seconds, format_roughly(timing.peer_seconds / seconds) + "×",
            seconds == timing.seconds ? format_range(timing.speedup) : "");
  };
  std::string about_predictions;
  const Timing* last_on_cpu = nullptr;
  for (const bool on_gpu : {false, true}) {
    for (const auto& [chapter, measurement, predictions] : results) {
      if (on_gpu && !predictions.empty()) {
        add_row(chapter->number + " " + chapter->ladder, "float", predictions.front().seconds, "", "predicted");
        about_predictions =
            fmt::format("The pale rungs are predicted for {}, and were not measured.", chosen_card().label());
      }
      if (chapter->needs_cuda != on_gpu || measurement.timings.empty()) continue;
      add(chapter->number + " " + chapter->ladder, measurement.timings.front(), measurement.timings.front().seconds);
      if (!on_gpu) last_on_cpu = &measurement.timings.front();
    }
    if (!on_gpu && last_on_cpu != nullptr) add("   FFTW", *last_on_cpu, last_on_cpu->peer_seconds);
  }
  if (rows.size() == 1) return "";
  return format_table(rows) + "\n" +
         paragraph(
             "One transform of 4096 points: alone on one CPU core, or one of a large batch that is already on the GPU. "
             "The library is FFTW or cuFFT, timed in turn with each rung. Four blocks are a factor of ten. A "
             "convolution counts as two transforms.") +
         paragraph(about_ranges) + paragraph(about_predictions);
}

Json results_json(const std::vector<Result>& results, const Subject& subject) {
  Json document = {{"schema", 1},
                   {"machine", describe_machine()},
                   {"subject", subject.kind},
                   {"rows", Json::array()},
                   {"counts", Json::object()},
                   {"notes", Json::array()},
                   {"skipped", Json::array()}};
  for (const auto& [chapter, measurement, predictions] : results) {
    for (const Predicted& each : predictions) {
      Json row{{"chapter", chapter->number},
               {"case", each.work.name},
               {"n", each.work.n},
               {"batch", each.work.batch},
               {"precision", each.work.is_double ? "double" : "float"},
               {"predicted_seconds", each.seconds},
               {"card", chosen_card().name}};
      for (const char* unmeasured :
           {"seconds", "peer", "peer_seconds", "speedup", "speedup_range", "rounds", "spread", "error"})
        row[unmeasured] = nullptr;
      document["rows"].push_back(row);
    }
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
    for (const Tally& tally : measurement.tallies) document["counts"][json_key(tally.name)] = tally.value;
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
  bool library = false;
  options.flag("--library", library, "Time the finished library on the work of chapter 14, 18 or 19");
  options.flag("--quick", quick, "Leave out a chapter's largest sizes");
  options.flag("--json", json, "Print the times as one JSON document");
  options.footer("With no chapter, it times one size in every chapter that has a transform.");
  if (!options.parse(arguments)) return 0;

  const bool is_ladder = !selection.names_chapter();
  std::vector<Result> results;
  const std::string scope = quick ? "quick" : "full";
  if (library) {
    if (is_ladder) throw Error("--library needs a chapter: 14 for one core, 18 for threads, or 19 for MPI");
    if (selection.names_code()) throw Error("--library cannot go with --solution or --file");
    results.push_back({&selection.chapter(), measure_library(selection.chapter(), scope)});
  } else if (!is_ladder) {
    results.push_back(time_chapter(selection.chapter(), selection, scope));
  }
  for (const Chapter& chapter : chapters()) {
    if (is_ladder && !chapter.ladder.empty()) results.push_back(time_chapter(chapter, selection, "ladder"));
  }
  if (results.empty()) throw Error("no chapter here is a rung of the ladder");

  const Subject subject = library ? Subject{"library"} : selection.subject(*results.front().chapter);
  const bool wrong = std::ranges::any_of(results, [](const Result& each) { return is_wrong(each.measurement.status); });
  if (json) {
    fmt::print("{}", dumped(results_json(results, subject)));
  } else {
    fmt::print("{} · {} · {}\n\n{}{}", inked(Ink::bold, is_ladder ? "The ladder" : results.front().chapter->heading()),
               subject.label(), describe_machine(),
               is_ladder ? ladder_table(results)
                         : predictions_table(results.front().predictions) + sizes_table(results.front().measurement),
               skipped_text(results));
    if (wrong && subject.kind == "student") fmt::print("  Add --solution to time the finished code.\n");
  }
  if (wrong) return 1;
  return results.front().measurement.status == Status::unavailable ? 2 : 0;
}

}  // namespace fftbook::cli
