// Chapter 14's experiment: what each idea gains, and what the planner chooses.

#include <fmt/format.h>

#include "program/experiments.hpp"
#include "reference/signal.hpp"
#include "report/program.hpp"
#include "support/files.hpp"

using namespace fftbook;

namespace {

struct Settings {
  std::size_t longest = 1 << 20;
  std::size_t only = 0;
  std::string precision = "float";
  std::string plans_path;
};

template <typename Real>
void experiment(Report& report, const Settings& settings, ch14::SavedPlans* saved, std::size_t seed) {
  const std::size_t lanes = ch14::FourStep<Real>::hardware().lanes;
  report.say(fmt::format("A vector holds W = {} {}s.", lanes, name_of(precision_of<Real>)));
  report.field("precision", name_of(precision_of<Real>));
  report.field("lanes", lanes);
  if (settings.only != 0) return ch14::measure_plans<Real>(report, {settings.only}, saved, seed);

  ch14::measure_gains<Real>(report, powers_of_two(256, settings.longest, 4), saved, seed);
  Lengths lengths{60, 256, 360, 1001, 1009, 4096, 44100, 1 << 18};
  std::erase_if(lengths, [&](std::size_t n) { return n > settings.longest; });
  ch14::measure_plans<Real>(report, lengths, saved, seed);
}

}  // namespace

int main(int argc, char** argv) {
  Program program("14", "Measures what generated butterflies, vectors, alignment, tiles and a planner each gain.");
  Settings settings;
  program.power_of_two("--max-n", settings.longest, 256, 1 << 24, "The longest transform");
  program.count("--n", settings.only, 1, 1 << 24, "Plan and time this one length, and nothing else");
  program.choice("--precision", settings.precision, {"float", "double"}, "The type of the numbers");
  program.text("--plans", settings.plans_path, "FILE.json",
               "Use the factorisations in this file, and add new ones to it");
  return program.run(argc, argv, [&](Report& report) {
    std::optional<ch14::SavedPlans> saved;
    if (!settings.plans_path.empty()) {
      require_output_name("--plans", settings.plans_path, {".json"});
      saved.emplace(settings.plans_path);
    }
    const auto run = settings.precision == "float" ? experiment<float> : experiment<double>;
    run(report, settings, saved ? &*saved : nullptr, program.seed());
    if (!saved) return;
    for (const std::string& notice : saved->notices()) report.warn(notice);
    saved->save();
  });
}
