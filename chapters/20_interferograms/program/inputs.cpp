#include "inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <set>

#include "core/error.hpp"
#include "screening.hpp"
#include "support/files.hpp"

namespace fftbook::ch20 {
namespace {

using Path = std::filesystem::path;

/// A folder stands for the files in it, apart from hidden ones and the results of an earlier run.
Strings files_named(const Strings& names, Strings& failures) {
  Strings files;
  for (const std::string& name : names) {
    std::error_code failure;
    if (!std::filesystem::is_directory(name, failure)) {
      files.push_back(name);
      continue;
    }
    std::set<std::string> found;
    for (const auto& entry : std::filesystem::directory_iterator(name, failure)) {
      std::error_code broken_link;
      const bool is_ours = entry.path().stem().extension() == ".spectrum";
      if (!entry.path().filename().string().starts_with('.') && !is_ours && !entry.is_directory(broken_link))
        found.insert(entry.path());
    }
    if (found.empty())
      failures.push_back(fmt::format("{}: {}", name, failure ? failure.message() : "the folder has no files to read"));
    files.insert(files.end(), found.begin(), found.end());
  }
  return files;
}

/// The first interferogram that has no NaN in it, among the first few.
std::vector<double> first_finite_one(const SignalStack& stack) {
  std::vector<double> samples(stack.samples_each);
  for (std::size_t row = 0; row < std::min<std::size_t>(stack.count(), 16); ++row) {
    stack.read(row, samples);
    if (std::isfinite(centre_on_cpu(samples.data(), static_cast<int>(samples.size())).mean)) break;
  }
  return samples;
}

/// @throws Error if it cannot be read, or if its first interferogram is not sound.
Source source_of(const std::string& file, const Settings& settings) {
  constexpr std::size_t fewest_samples = 8;
  const SignalStack stack(file, settings.reading, settings.sweep_samples);
  if (stack.samples_each < fewest_samples || stack.samples_each > most_samples) {
    throw Error(fmt::format("{}: an interferogram needs from {} to {} samples, and it has {}", file, fewest_samples,
                            most_samples, stack.samples_each));
  }
  std::vector<double> first(stack.samples_each);
  if (settings.is_unchecked) {
    first = first_finite_one(stack);
  } else {
    // An interferogram swings too fast for a missing sample to be guessed from its neighbours.
    for (const std::string& warning : stack.warnings) {
      if (contains(warning, "interpolated"))
        throw Error(describe_fault(stack, 0, "samples are missing or NaN, and would be guessed (" + warning + ")"));
    }
    stack.read(0, first);
    if (const std::string fault = screen(first).fault; !fault.empty()) throw Error(describe_fault(stack, 0, fault));
  }
  try {
    return {stack, settings.recipe_for(first), settings.half_width == 0,
            centre_on_cpu(first.data(), static_cast<int>(first.size())).zpd};
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", file, error.what()));
  }
}

/// Text has no header to say how long it should be, so only its fellows can show that it is cut short.
void drop_short_ones(std::vector<Source>& sources, Strings& failures) {
  std::map<std::size_t, std::size_t, std::greater<>> tally;
  for (const Source& source : sources) ++tally[source.stack.samples_each];
  if (tally.empty()) return;
  const std::size_t usual = std::ranges::max_element(tally, {}, [](const auto& entry) { return entry.second; })->first;
  const auto is_short = [&](const Source& source) { return 10 * source.stack.samples_each < 9 * usual; };
  for (const Source& source : sources) {
    if (!is_short(source)) continue;
    failures.push_back(fmt::format(
        "{}: it has {} samples where others have {}, so it seems to be cut short. If it is whole, process it by itself",
        source.stack.path, source.stack.samples_each, usual));
  }
  std::erase_if(sources, is_short);
}

Strings names_in_folder(const Path& folder, const std::vector<Source>& sources) {
  std::error_code failure;
  if (create_directories(folder, failure); failure)
    throw Error(fmt::format("--out: cannot make the folder {}: {}", folder.string(), failure.message()));
  std::map<Path, int> stems, uses;
  for (const Source& source : sources) ++stems[Path(source.stack.path).stem()];
  Strings names;
  for (const Source& source : sources) {
    const SignalStack& stack = source.stack;
    const Path input(stack.path);
    std::string base = stems[input.stem()] > 1 ? input.filename() : input.stem();
    while (uses[base]++ > 0) base += "+";
    names.push_back(folder / (base + (stack.shape.empty() ? ".spectrum.csv" : ".spectrum.npy")));
  }
  return names;
}

}  // namespace

std::string describe_fault(const SignalStack& stack, std::size_t row, const std::string& fault) {
  return fmt::format("{}: {}{}. --unchecked takes it as it is", stack.path,
                     stack.count() > 1 ? fmt::format("in interferogram {}, counting from 0, ", row) : "", fault);
}

std::vector<Source> survey(const Settings& settings, Strings& failures) {
  std::vector<Source> sources;
  for (const std::string& file : files_named(settings.inputs, failures)) {
    try {
      sources.push_back(source_of(file, settings));
    } catch (const Error& error) {
      failures.emplace_back(error.what());
    }
  }
  drop_short_ones(sources, failures);
  return sources;
}

Strings output_names(const Settings& settings, const std::vector<Source>& sources) {
  const Path out = settings.out;
  if (out.empty()) return Strings(sources.size());
  std::error_code unknown;
  const bool is_folder = is_directory(out, unknown) || !out.has_extension();
  if (!is_folder) require_output_name("--out", out, {".csv", ".npy"});
  if (!is_folder && out.extension() == ".csv" && (sources.size() > 1 || sources.front().stack.count() > 1)) {
    throw Error("--out: a .csv file holds one spectrum, and there are several. Name an .npy file or a folder");
  }
  const Strings names = is_folder ? names_in_folder(out, sources) : Strings(sources.size(), out);

  // An input that could not be read is no less worth keeping.
  Strings ignored;
  std::set<Path> inputs;
  for (const std::string& file : files_named(settings.inputs, ignored))
    inputs.insert(std::filesystem::weakly_canonical(std::filesystem::absolute(file), unknown));
  for (const std::string& name : names) {
    if (inputs.contains(std::filesystem::weakly_canonical(std::filesystem::absolute(name), unknown))) {
      throw Error(fmt::format("--out: {} is one of the inputs, and would be overwritten", name));
    }
  }
  return names;
}

}  // namespace fftbook::ch20
