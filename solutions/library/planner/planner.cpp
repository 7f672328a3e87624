#include "planner.hpp"

#include <unistd.h>

#include <algorithm>

#include "14_simd/given/saved_plans.hpp"
#include "contest.hpp"
#include "transforms/threads.hpp"

namespace fftbook::library {
namespace {

/// Beyond this, too few factorisations could be compared within a second.
constexpr std::size_t most_bytes_measured = 32 << 20;

template <typename Real>
bool is_cold(std::size_t numbers) {
  return numbers * sizeof(std::complex<Real>) > most_bytes_cached;
}

template <typename Real>
LinePointer<Real> build_line(std::size_t n, const Recipe& recipe, const Setting<Real>& setting) {
  const std::size_t m = recipe.size();
  if (m != n) {
    LinePointer<Real> inner = build_line<Real>(m, recipe, {setting.widths, 1, setting.threads, is_cold<Real>(m)});
    return m < n ? make_rader(n, setting, std::move(inner)) : make_bluestein(n, m, setting, std::move(inner));
  }
  if (LinePointer<Real> in_registers = make_short(n, setting)) return in_registers;
  return recipe.down.front() == n ? make_in_lanes<Real>(n, setting, nullptr) : make_staged_line(recipe, setting);
}

/// Four times the size of the data, or twelve times for a length with a prime factor above 13, or else 96 KB.
template <typename Real>
bool is_within_limit(const Line<Real>& line, std::size_t n) {
  constexpr std::size_t number = sizeof(std::complex<Real>), for_short_lines = 95 << 10, for_the_plan = 1 << 10;
  const std::size_t limit = std::max((is_smooth(n) ? 4 : 12) * n * number, for_short_lines + for_the_plan);
  return line.needs.table_bytes + line.needs.scratch * number + for_the_plan <= limit;
}

/// Without this, the system would end the program once the tables had filled its memory.
template <typename Real>
void check_memory(std::size_t n) {
  const std::size_t needed = (has_codelets(n) ? 2 : 9) * n * sizeof(std::complex<Real>);
  const std::size_t there = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  if (needed <= there) return;
  throw Error("the plan and its data need at least " + std::to_string(needed >> 20) + " MiB, and this machine has " +
              std::to_string(there >> 20));
}

std::string dotted(const Lengths& radices) {
  std::string text;
  for (const std::size_t radix : radices) text += (text.empty() ? "" : "·") + std::to_string(radix);
  return text;
}

std::string in_words(const Recipe& recipe, std::size_t n) {
  std::string text = recipe.size() == n ? "" : recipe.size() < n ? "Rader on " : "Bluestein on ";
  text += dotted(recipe.down);
  if (recipe.columns() > 1) text += " × " + dotted(recipe.across);
  return text;
}

}  // namespace

template <typename Real>
Planner<Real>::Planner(const PlanOptions& options)
    : options_(options), widths_(widths_up_to<Real>(options.vector_bits)) {
  const Kernels<Real>& widest = *widths_.front();
  machine_ = {widest.lanes, sizeof(std::complex<Real>), widest.registers};
  for (const std::size_t radix : all_radices) machine_.instructions[radix] = widest.radix[radix].instructions;
  method_ = std::to_string(8 * widest.lanes * machine_.number_bytes) + "-bit vectors";
}

template <typename Real>
void Planner<Real>::describe(const std::string& part) {
  method_ += "; " + part;
}

template <typename Real>
template <typename Serves, typename Choose>
Recipe Planner<Real>::remembered(std::size_t n, const std::string& purpose, const Serves& serves,
                                 const Choose& choose) {
  if (options_.saved == nullptr) return choose();
  ch14::SavedPlans& file = *options_.saved->file_;
  const ch14::Hardware hardware{2 * machine_.lanes, machine_.number_bytes};  // Chapter 14 counts real lanes.
  if (const std::optional<Recipe> known = file.find(n, hardware, purpose, serves)) return *known;
  Recipe chosen = choose();
  if (options_.effort == Effort::measure) file.add(n, hardware, chosen, purpose);
  return chosen;
}

template <typename Real>
Recipe Planner<Real>::choose_line(std::size_t n, const Setting<Real>& setting) {
  using Number = std::complex<Real>;
  std::vector<Recipe> candidates = line_candidates(n, machine_, setting.threads > 1);
  const auto fits = [&](const Recipe& recipe) { return is_within_limit(*build_line(n, recipe, setting), n); };
  const auto first = std::ranges::find_if(candidates, fits);
  if (first != candidates.end()) candidates.erase(candidates.begin(), first);
  if (options_.effort == Effort::estimate || n * sizeof(Number) > most_bytes_measured) return candidates.front();

  const AlignedVector<Number> in(n, {1, -1});
  AlignedVector<Number> out(n);
  Scratch<Real> scratch;
  const std::size_t repeats = 1 + (std::size_t{1} << 16) / (n + 32);
  const auto enter = [&](const Recipe& recipe) -> Entrant {
    const std::shared_ptr<const Line<Real>> line = build_line(n, recipe, setting);
    if (!is_within_limit(*line, n)) return {};
    if (scratch.bytes() < line->needs.scratch * sizeof(Number)) scratch = Scratch<Real>(line->needs.scratch);
    return {repeats, [&, line] { line->run(in.data(), out.data(), 1, scratch.of(0), Direction::forward); }};
  };
  return fastest(candidates, enter, 1);
}

template <typename Real>
LinePointer<Real> Planner<Real>::line(std::size_t n, std::size_t count, std::size_t divisor) {
  const Setting<Real> setting{widths_, static_cast<Real>(1.0L / divisor), count == 1 ? options_.threads : 1,
                              is_cold<Real>(n * count / (count == 1 ? 1 : options_.threads))};
  check_memory<Real>(n);
  const std::string label = "lines of " + std::to_string(n);
  LinePointer<Real> line = make_short(n, setting);
  // Beyond this, a line in each lane needs more shuffles or more registers than a short kernel does.
  const std::size_t most_in_lanes = line == nullptr ? greatest_factored_radix : machine_.registers == 16 ? 24 : 12;
  const bool is_in_lanes = count > 1 && n <= most_in_lanes && widths_.back()->radix[n].in_lanes != nullptr;
  if (line != nullptr) {
    describe(label + (is_in_lanes ? ", one in each lane" : " in registers"));
  } else {
    const auto serves = [&](const Recipe& recipe) { return serves_line(recipe, n); };
    const auto choose = [&] { return choose_line(n, setting); };
    const Recipe recipe =
        n == 1 ? choose() : remembered(n, setting.threads > 1 ? "shared line" : "line", serves, choose);
    describe(label + (is_in_lanes ? ", one in each lane" : " by " + in_words(recipe, n)));
    line = build_line(n, recipe, setting);
  }
  return is_in_lanes ? make_in_lanes(n, setting, std::move(line)) : std::move(line);
}

template <typename Real>
Recipe Planner<Real>::choose_columns(std::size_t n, std::size_t columns, const Setting<Real>& setting) {
  using Number = std::complex<Real>;
  // If there is one matrix, every thread must get a tile of it.
  const std::size_t widest = std::bit_floor(std::max(per_line<Real>, columns / setting.threads) / machine_.lanes);
  std::vector<Recipe> candidates = column_candidates(n, machine_, setting.is_cold);
  for (Recipe& recipe : candidates) recipe.tile = std::min(recipe.tile, widest);
  const std::size_t bytes = n * columns * sizeof(Number);
  if (options_.effort == Effort::estimate || bytes > 8 * most_bytes_measured) return candidates.front();

  // Each timing takes the next band of columns, so that a large matrix is as cold as it will be in use.
  AlignedVector<Number> matrix(n * columns);
  const std::size_t band = setting.threads * round_up(second_cache / sizeof(Number) / n + 1, 2048 / sizeof(Number));
  std::size_t start = 0;
  const auto enter = [&](const Recipe& recipe) -> Entrant {
    const std::shared_ptr<const Columns<Real>> tiled =
        make_tiled_columns<Real>(recipe.down, columns, recipe.tile, setting);
    const auto scratch = std::make_shared<Scratch<Real>>(tiled->needs.scratch, setting.threads);
    const auto run = [&, tiled, scratch] {
      start = start + 2 * band <= columns ? start + band : 0;
      const std::size_t width = tiled->tiles.width(0), skipped = start / width;
      const std::size_t count = std::min(tiled->tiles.count() - skipped, round_up(band, width) / width);
      share_out(count, setting.threads, [&](std::size_t first, std::size_t last, std::size_t share) {
        for (std::size_t tile = skipped + first; tile < skipped + last; ++tile) {
          tiled->run(tile, {matrix.data(), columns}, {matrix.data(), columns}, scratch->of(share), Direction::forward);
        }
      });
    };
    return {1 + (std::size_t{1} << 16) / (n * columns + 32), run};
  };
  candidates = with_other_tiles(fastest(candidates, enter, 0.25), machine_);
  std::erase_if(candidates, [&](const Recipe& recipe) { return recipe.tile > widest; });
  return fastest(candidates, enter, 0.25);
}

template <typename Real>
ColumnsPointer<Real> Planner<Real>::columns(std::size_t n, std::size_t columns, std::size_t matrices, bool is_fresh) {
  if (n == 1 || !has_codelets(n)) return make_gathered_columns(n, columns, line(n, 2, 1));
  check_memory<Real>(n);
  const Setting<Real> setting{.widths = widths_,
                              .threads = (options_.threads + matrices - 1) / matrices,
                              .is_cold = is_cold<Real>(n * columns * (is_fresh ? 1 : matrices))};
  const auto serves = [&](const Recipe& recipe) { return serves_columns(recipe, n); };
  const Recipe recipe =
      remembered(n, std::to_string(columns) + " columns", serves, [&] { return choose_columns(n, columns, setting); });
  describe("columns of " + std::to_string(n) + " by " + in_words(recipe, n) + ", " +
           std::to_string(std::min(columns, recipe.tile * machine_.lanes)) + " at a time");
  return make_tiled_columns<Real>(recipe.down, columns, recipe.tile, setting);
}

template class Planner<float>;
template class Planner<double>;

}  // namespace fftbook::library
