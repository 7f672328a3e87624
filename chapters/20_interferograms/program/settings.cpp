#include "settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <thread>

#include "core/error.hpp"

namespace fftbook::ch20 {

Settings::Settings(Options& options) : threads(std::max(1U, std::thread::hardware_concurrency())) {
  options.texts("FILE", inputs,
                "Interferograms as text, .npy or raw binary, or folders of them. With none, made-up ones are timed");
  options.text("--out", out, "PATH", "A .csv or .npy file, or a folder for one result from each input");
  options.number("--nyquist", nyquist, "CM1", "The wavenumber of the last bin, in cm⁻¹");
  options.choice("--window", window, window_names(), "The apodisation");
  options.count("--half-width", half_width, 1, most_samples,
                "Of the window, in samples (default: all that were measured)");
  options.count("--size", size, 2, 2 * most_samples,
                "Of the transform (default: the power of two that holds the window)");
  options.choice("--phase", phase, {"mertz", "magnitude"}, "How the spectrum is made real");
  options.count("--phase-half-width", phase_half_width, 1, most_samples,
                "Of the window for Mertz's phase (default 256)");
  reading.missing = "none";  // A burst stands far from the other samples too, so screen() looks for wild ones.
  options.text("--column", reading.column, "N|NAME", "Of a table, the column that holds the signal");
  options.text("--time-column", reading.time_column, "N|NAME|none",
               "The column of the mirror's positions, which must be even");
  options.text("--decimal", reading.decimal, "point|comma", "A table's decimal mark, where it could be either");
  options.text("--dtype", reading.dtype, "TYPE", "Files with no header are raw binary, such as float32 or int16be");
  options.count("--samples", sweep_samples, 2, most_samples,
                "In each interferogram, where several lie end to end (default: a record is one)");
  options.flag("--unchecked", is_unchecked,
               "Transform records that seem damaged, or have no single burst, as they are");
  options.choice("--path", path, {"auto", "pipeline", "serial", "fftw"},
                 "How the work is done. With no GPU, auto is fftw");
  options.count("--threads", threads, 1, 256, "For FFTW, or for reading and writing");
  options.count("--files", files, 1, 10'000, "How many made-up files of 36 MiB (default 4; the paper has 400)");
  options.text("--workload", workload, "DIR", "Keep the made-up files there, and use those that are there already");
  options.flag("--generate", only_generate, "Write the made-up files, and do no more");
}

void Settings::check() const {
  constexpr std::size_t most_temporary_files = 16;
  if (nyquist.value_or(1) <= 0) throw Error("--nyquist must be above 0");
  if (!inputs.empty()) {
    if (files == 0 && workload.empty() && !only_generate) return;
    throw Error("--files, --workload and --generate are for made-up files, and cannot go with a FILE");
  }
  const bool has_recipe = nyquist || half_width + phase_half_width + size + sweep_samples > 0 || is_unchecked ||
                          window != Recipe().window || phase != "mertz";
  if (has_recipe || !out.empty() || path != "auto") throw Error("name a FILE for those flags to apply to");
  if (workload.empty() && (only_generate || files > most_temporary_files)) {
    throw Error(
        fmt::format("say where the {} MiB of files should go, as in --workload DIR", 36 * (files == 0 ? 4 : files)));
  }
}

Recipe Settings::recipe_for(std::span<const double> first) const {
  const int n = static_cast<int>(first.size()), zpd = centre_on_cpu(first.data(), n).zpd;
  const Sides sides(zpd, n);
  const auto given = [](std::size_t flag, int otherwise) { return flag > 0 ? static_cast<int>(flag) : otherwise; };
  Recipe recipe{.samples = n, .phase = phase == "mertz" ? Phase::mertz : Phase::magnitude, .window = window};
  recipe.half_width = given(half_width, sides.half_width());
  recipe.phase_half_width = given(phase_half_width, std::clamp(std::min(sides.shorter, recipe.half_width), 1, 256));
  const int widest = std::max(recipe.half_width, recipe.phase_half_width);
  recipe.size = given(size, static_cast<int>(std::bit_ceil(2U * widest)));
  if (widest >= recipe.size) {
    throw Error(fmt::format("a window of half-width {} does not fit in --size {}. Try --size {}, or a smaller {}",
                            widest, recipe.size, std::bit_ceil(2U * widest),
                            widest == recipe.half_width ? "--half-width" : "--phase-half-width"));
  }
  return recipe;
}

}  // namespace fftbook::ch20
