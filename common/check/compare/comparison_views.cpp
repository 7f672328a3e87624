#include <fmt/format.h>

#include <cmath>

#include "check/compare/comparison.hpp"
#include "support/format.hpp"
#include "support/output/json.hpp"
#include "support/output/table.hpp"
#include "support/output/terminal.hpp"

namespace fftbook {
namespace {

std::string status_cell(const StepVerdict& step) {
  return mark_of(step.status) + " " + replace_all(name_of(step.status), "_", " ");
}

std::string error_cell(const StepVerdict& step) {
  if (!step.error) return "";
  return *step.error < 1e9 ? format_error(*step.error) : "huge";
}

std::string right_value(const Comparison& comparison, std::size_t step) {
  if (!comparison.solution_values.empty()) return comparison.solution_values[step];
  return comparison.subject.verdict.steps[step].mismatch->expected;
}

/// Takes out the columns from `first` up to `end`.
Panel without_columns(Panel panel, int first, int end) {
  for (Strings& row : panel.rows) row.erase(row.begin() + first, row.begin() + end);
  return panel;
}

Panel steps_panel(const Comparison& comparison) {
  const Verdict& ours = comparison.subject.verdict;
  Panel panel{"Verdicts, and the largest error in each step", {{"step", "yours", "error", "solution", "error"}}};
  for (std::size_t i = 0; i < ours.steps.size(); ++i) {
    const StepVerdict& step = ours.steps[i];
    const StepVerdict& model = comparison.solution ? comparison.solution->verdict.steps[i] : step;
    panel.rows.push_back({step.name, status_cell(step), error_cell(step), status_cell(model), error_cell(model)});
    if (!step.mismatch) continue;
    panel.remarks.push_back(
        fmt::format("{}: the outputs first differ in {}, at index {}:\n    yours     {}\n    {}  {}", step.name,
                    step.mismatch->where, step.mismatch->index, step.mismatch->value,
                    comparison.solution_values.empty() ? "expected" : "solution", right_value(comparison, i)));
  }
  const StepVerdict* focus = ours.focus();
  if (focus != nullptr && focus->status != Status::not_started) panel.remarks.push_back(explain(*focus));
  return panel;
}

/// Adds the law that the counted work follows, for those sides that have one.
void remark_on_growth(Panel& panel, const Side& ours, const std::optional<Side>& model) {
  Strings laws;
  if (ours.growth) laws.push_back(fmt::format("N^{:.2f} in yours", *ours.growth));
  if (model && model->growth) laws.push_back(fmt::format("N^{:.2f} in the solution", *model->growth));
  if (laws.empty()) return;
  panel.remarks.push_back(
      fmt::format("The count of {} grows like {}. At these sizes N log N looks like N^1.1 to N^1.2.",
                  ours.growth || !model ? ours.work_unit : model->work_unit, join(laws, " and ")));
}

Panel times_panel(const Comparison& comparison, const Measurement& model) {
  const Measurement& ours = comparison.subject.times;
  Panel panel{"Time for one call, in an optimised build",
              {{"case", "N", "yours", "solution", "yours ÷ solution", peer_title(model.timings.front().peer)}}};
  for (std::size_t i = 0; i < model.timings.size(); ++i) {
    const Timing& timing = model.timings[i];
    panel.rows.push_back(
        {case_title(model, timing), std::to_string(timing.n),
         i < ours.timings.size() ? format_seconds(ours.timings[i].seconds) : "", format_seconds(timing.seconds),
         comparison.match ? format_range(comparison.match->cases[i].ratio) : "", format_seconds(timing.peer_seconds)});
  }
  if (ours.status != Status::passed) panel.remarks.push_back("Yours was not timed in full. " + ours.message);
  if (comparison.match) panel.remarks.push_back(conclusion_of(comparison).message);
  return panel;
}

Panel counts_panel(const Measurement& ours, const Measurement& model) {
  Panel panel{model.counted, {{"", "yours", "solution"}}};
  const auto cell = [](const Measurement& counts, std::size_t i) {
    if (i >= counts.tallies.size()) return std::string();
    const double value = counts.tallies[i].value;
    return fmt::format("{:.{}f}", value, value == std::floor(value) ? 0 : 2);
  };
  for (std::size_t i = 0; i < model.tallies.size(); ++i) {
    // Work that cuFFT does is not counted, and rows of zeros would say nothing.
    if (model.tallies[i].value == 0 && (cell(ours, i).empty() || cell(ours, i) == "0")) continue;
    panel.rows.push_back({model.tallies[i].name, cell(ours, i), cell(model, i)});
  }
  if (ours.status != Status::passed) panel.remarks.push_back("Yours was not counted. " + ours.message);
  return panel;
}

Panel library_panel(const Measurement& ours) {
  const std::string peer = peer_title(ours.timings.front().peer);
  Panel panel{"Time for one call, in an optimised build", {{"case", "N", "yours", peer, "yours ÷ " + peer}}};
  for (const Timing& timing : ours.timings) {
    const Range& speedup = timing.speedup;
    panel.rows.push_back({case_title(ours, timing), std::to_string(timing.n), format_seconds(timing.seconds),
                          format_seconds(timing.peer_seconds),
                          format_range({1 / speedup.high, 1 / speedup.median, 1 / speedup.low, speedup.samples})});
  }
  return panel;
}

/// Where the solution is withheld.
std::vector<Panel> panels_alone(const Comparison& comparison) {
  const Side& ours = comparison.subject;
  std::vector<Panel> panels{without_columns(steps_panel(comparison), 3, 5)};
  if (!ours.times.timings.empty()) panels.push_back(library_panel(ours.times));
  if (!ours.counts.tallies.empty()) panels.push_back(without_columns(counts_panel(ours.counts, ours.counts), 2, 3));
  if (!ours.times.message.empty())
    panels.back().remarks.push_back("Yours was not timed in full. " + ours.times.message);
  remark_on_growth(panels.back(), ours, std::nullopt);
  return panels;
}

std::string coloured_diff(const std::string& diff) {
  std::string text;
  for (const std::string& line : split_lines(printable(diff))) {
    text += (line.starts_with('+')   ? inked(Ink::green, line)
             : line.starts_with('-') ? inked(Ink::red, line)
                                     : line) +
            "\n";
  }
  return text;
}

Json conclusion_json(const Comparison& comparison) {
  const char* const names[] = {"same", "faster", "slower", "unknown"};
  const Conclusion conclusion = conclusion_of(comparison);
  Json json = {{"time", names[static_cast<int>(conclusion.speed)]},
               {"ratio", nullptr},
               {"line", nullptr},
               {"message", conclusion.message},
               {"range", nullptr},
               {"rounds", 0}};
  if (!comparison.match) return json;
  const Range& ratio = comparison.match->ratio;
  json["ratio"] = ratio.median;
  json["range"] = {ratio.low, ratio.high};
  json["rounds"] = ratio.samples;
  return json;
}

Json side_json(const Side& side) {
  Json json = Json::parse(as_json(side.verdict));
  json.erase("schema");
  json["growth"] = or_null(side.growth);
  json["times"] = Json::array();
  for (const Timing& timing : side.times.timings) {
    json["times"].push_back({{"case", timing.name},
                             {"n", timing.n},
                             {"precision", timing.precision},
                             {"seconds", timing.seconds},
                             {"peer", timing.peer},
                             {"peer_seconds", timing.peer_seconds},
                             {"error", timing.error}});
  }
  json["counts"] = Json::object();
  for (const Tally& tally : side.counts.tallies) json["counts"][replace_all(tally.name, " ", "_")] = tally.value;
  return json;
}

}  // namespace

std::string title_of(const Comparison& comparison) {
  const Verdict& verdict = comparison.subject.verdict;
  return fmt::format("{} · {} beside {} · seed {}", verdict.chapter->heading(), verdict.subject.label(),
                     comparison.solution           ? "the solution"
                     : verdict.chapter->needs_cuda ? "FFTW and cuFFT"
                                                   : "FFTW",
                     verdict.seed);
}

std::vector<Panel> panels_of(const Comparison& comparison) {
  if (!comparison.solution) return panels_alone(comparison);
  const Side& ours = comparison.subject;
  const Side& model = *comparison.solution;
  std::vector<Panel> panels{steps_panel(comparison)};
  if (!model.times.timings.empty()) panels.push_back(times_panel(comparison, model.times));
  if (!model.counts.tallies.empty()) panels.push_back(counts_panel(ours.counts, model.counts));
  remark_on_growth(panels.back(), ours, model);
  if (model.times.timings.empty() && !model.times.message.empty()) {
    panels.back().remarks.push_back("Nothing was timed. " + model.times.message);
  } else if (model.verdict.backends == std::vector{Backend::emulator}) {
    panels.back().remarks.emplace_back("The kernels were emulated on the CPU, so there are no times.");
  }
  return panels;
}

std::string as_text(const Comparison& comparison) {
  std::string text = inked(Ink::bold, title_of(comparison)) + "\n";
  for (const Panel& panel : panels_of(comparison)) {
    text += fmt::format("\n  {}\n{}", panel.title, format_table(panel.rows, "    "));
    for (const std::string& remark : panel.remarks) text += "\n" + paragraph(remark);
  }
  if (!comparison.solution) return text + "\n  This workbook does not hold the solution to this chapter yet.\n";
  if (!comparison.diff) return text + "\n  Add --diff to see the solution's source beside yours.\n";
  return text + "\n" + (comparison.diff->empty() ? "  The two files are the same.\n" : coloured_diff(*comparison.diff));
}

std::string as_json(const Comparison& comparison) {
  const Verdict& verdict = comparison.subject.verdict;
  Json document = {{"schema", 1},
                   {"chapter", verdict.chapter->number},
                   {"seed", verdict.seed},
                   {"status", name_of(verdict.status())},
                   {"yours", side_json(comparison.subject)},
                   {"solution", comparison.solution ? side_json(*comparison.solution) : Json()},
                   {"partings", Json::array()},
                   {"conclusion", conclusion_json(comparison)}};
  for (std::size_t i = 0; comparison.match && i < comparison.match->cases.size(); ++i) {
    const Range& ratio = comparison.match->cases[i].ratio;
    document["yours"]["times"][i]["ratio_range"] = {ratio.low, ratio.high};
  }
  for (std::size_t i = 0; i < verdict.steps.size(); ++i) {
    const std::optional<FirstMismatch>& mismatch = verdict.steps[i].mismatch;
    if (!mismatch) continue;
    document["partings"].push_back({{"step", verdict.steps[i].name},
                                    {"case", mismatch->where},
                                    {"index", mismatch->index},
                                    {"yours", mismatch->value},
                                    {"solution", right_value(comparison, i)}});
  }
  if (comparison.diff) document["diff"] = *comparison.diff;
  return dumped(document);
}

}  // namespace fftbook
