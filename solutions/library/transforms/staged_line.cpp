// A line of any length that has codelets: one stage that transposes, and then the others, depth first.

#include "stage.hpp"
#include "threads.hpp"

namespace fftbook::library {
namespace {

/// The bins in a row, for a stage that merges transforms of `length` and has two short tables of twiddles. Short rows
/// keep the lanes' table in the first cache, and long ones waste less if they are ragged.
std::size_t columns_for(std::size_t length, std::size_t lanes) {
  const auto cost = [&](std::size_t columns) {
    return columns + length / columns * (1 + round_up(columns, lanes) - columns);
  };
  std::size_t best = length;
  for (std::size_t columns = 8 * lanes; columns < length && columns < cost(best); ++columns) {
    if (length % columns == 0 && cost(columns) < cost(best)) best = columns;
  }
  return best;
}

template <typename Real>
class StagedLine final : public Line<Real> {
 public:
  using Number = std::complex<Real>;

  StagedLine(const Recipe& recipe, const Setting<Real>& setting)
      : n_(recipe.size()),
        vector_bytes_(setting.widths.front()->lanes * sizeof(Number)),
        threads_(recipe.columns() > 1 ? setting.threads : 1) {
    Lengths radices = recipe.down;
    if (recipe.columns() > 1) radices.insert(radices.end(), recipe.across.begin(), recipe.across.end());
    add_first_stage(radices, setting);
    add_later_stages(radices, recipe.rows(), setting);
    this->needs = {sizeof(*this) + places_.size() * sizeof(places_[0]), n_};
    for (const Stage<Real>& stage : stages_) this->needs.table_bytes += sizeof(stage) + stage.table_bytes();
  }

  void run(const Number* in, Number* out, std::size_t count, Number* scratch, Direction direction) const override {
    for (; count > 0; --count, in += n_, out += n_) {
      Number* arrays[most_stages];
      choose_arrays(in, out, scratch, arrays);
      if (threads_ > 1 && cached_ < stages_.size()) {
        run_shared(in, arrays, direction);
      } else {
        first_kernel_(first_[index_of(direction)], in, arrays[0]);
        run_part(stages_.size(), 0, arrays, direction);
      }
      if (arrays[stages_.size()] != out) std::copy_n(scratch, n_, out);
    }
  }

 private:
  static constexpr std::size_t most_stages = 64;

  /// A long line is prefetched piece by piece. Of shorter ones, the next line is.
  [[nodiscard]] bool is_long() const { return n_ * sizeof(Number) > most_bytes_cached; }

  void add_first_stage(const Lengths& radices, const Setting<Real>& setting) {
    const std::size_t radix = radices.front(), columns = n_ / radix;
    places_ = digit_reversal(radices);
    for (std::size_t& place : places_) place *= radix;

    const Kernels<Real>& kernels = widest_within(setting.widths, std::min(radix, columns));
    first_kernel_ = kernels.radix[radix].transposing;
    first_lanes_ = kernels.lanes;
    first_[0] = {.vectors = round_up(columns, kernels.lanes) / kernels.lanes,
                 .in = {.leg = columns, .last = columns - kernels.lanes},
                 .column_places = places_.data()};
    if (setting.is_cold) {
      first_[0].in.ahead = is_long() ? per_line<Real> : n_;
      first_[0].out.ahead = is_long() ? kernels.lanes : 0;
    }
    first_[1] = first_[0];
    first_[1].sign = -1;
  }

  /// Stages that merge transforms of `tabled` points or more have two short tables.
  void add_later_stages(const Lengths& radices, std::size_t tabled, const Setting<Real>& setting) {
    const std::size_t most_in_part =
        (n_ * sizeof(Number) <= first_cache ? first_cache : first_cache / 2) / sizeof(Number);
    std::size_t part = radices[0] * radices[1], length = radices[0];
    while (cached_ + 1 < radices.size() && part * radices[cached_ + 1] <= most_in_part) part *= radices[++cached_];

    for (const std::size_t radix : std::span(radices).subspan(1)) {
      const std::size_t columns = length < tabled ? length : columns_for(length, setting.widths.front()->lanes);
      Stage<Real>& stage =
          stages_.emplace_back(widest_within(setting.widths, columns), radix, columns, length / columns,
                               Stage<Real>::Across::bins, length * radix == n_ ? setting.scale : 1);
      length *= radix;
      ragged_ += stage.is_ragged() ? 1 : 0;

      std::size_t in_ahead = 0, out_ahead = setting.is_cold && length == n_ ? n_ : 0;
      if (setting.is_cold && is_long()) {
        in_ahead = length * sizeof(Number) > most_bytes_cached ? per_line<Real> : stages_.size() == 1 ? part : 0;
        out_ahead = stage.is_ragged() ? in_ahead : 0;
      }
      stage.pack(std::max(part, length) / length, in_ahead, out_ahead);
    }
  }

  /// Sets `arrays[s]` to where stage s stores, counting the first as 0.
  ///
  /// In a ragged row the last vector overlaps the one before. That wastes less than padding would, and needs no mask,
  /// but it cannot be done in place. So those stages must change arrays. Of the others, only the last one may.
  void choose_arrays(const Number* in, Number* out, Number* scratch, Number** arrays) const {
    // Vectors that straddle cache lines are slow, so an output that is not aligned is stored to as seldom as can be.
    const bool is_aligned = (reinterpret_cast<std::uintptr_t>(out) & (vector_bytes_ - 1)) == 0;
    std::size_t ragged = ragged_, whole = stages_.size() - ragged_;
    Number* data = in != out && (is_aligned || whole == 0) && ragged % 2 == 0 ? out : scratch;
    *arrays++ = data;
    for (const Stage<Real>& stage : stages_) {
      if (stage.is_ragged()) {
        data = data == out ? scratch : out;
        --ragged;
      } else if (--whole == 0) {
        data = ragged % 2 == 0 ? out : scratch;
      }
      *arrays++ = data;
    }
  }

  /// Runs the first `count` of the later stages on the part of the line that starts at `first`. As in chapter 02, each
  /// part is finished while it is in whichever cache can hold it.
  void run_part(std::size_t count, std::size_t first, Number* const* arrays, Direction direction) const {
    for (std::size_t leg = 0; count > cached_ && leg < stages_[count - 1].radix(); ++leg) {
      run_part(count - 1, first + leg * stages_[count - 2].merged_length(), arrays, direction);
    }
    for (std::size_t s = count > cached_ ? count - 1 : 0; s < count; ++s) {
      stages_[s].kernel(stages_[s].pass(direction), arrays[s] + first, arrays[s + 1] + first);
    }
  }

  /// The threads share the first stage's columns, then the last stage's legs, and then its groups.
  [[gnu::noinline]] void run_shared(const Number* in, Number* const* arrays, Direction direction) const {
    const Pass<Real>& first_pass = first_[index_of(direction)];
    const Tiling tiles(places_.size(), first_lanes_, round_up(first_pass.vectors, threads_) / threads_);
    share_out(tiles.count(), threads_, [&](std::size_t tile, std::size_t /*last*/, std::size_t /*share*/) {
      Pass<Real> pass = first_pass;
      pass.vectors = round_up(tiles.width(tile), first_lanes_) / first_lanes_;
      pass.in.last = tiles.width(tile) - first_lanes_;
      pass.column_places += tiles.first(tile);
      first_kernel_(pass, in + tiles.first(tile), arrays[0]);
    });

    const std::size_t top = stages_.size() - 1, radix = stages_[top].radix();
    share_out(radix, threads_, [&](std::size_t first, std::size_t last, std::size_t /*share*/) {
      for (std::size_t leg = first; leg < last; ++leg) run_part(top, leg * n_ / radix, arrays, direction);
    });
    const Pass<Real>& last_pass = stages_[top].pass(direction);
    share_out(last_pass.groups, threads_, [&](std::size_t first, std::size_t last, std::size_t /*share*/) {
      Pass<Real> pass = last_pass;
      pass.groups = last - first;
      pass.of_groups += first * (radix - 1);
      stages_[top].kernel(pass, arrays[top] + first * pass.in.group, arrays[top + 1] + first * pass.out.group);
    });
  }

  std::size_t n_, vector_bytes_, threads_;
  PassKernel<Real> first_kernel_ = nullptr;
  std::size_t first_lanes_ = 0;
  Pass<Real> first_[2];
  std::vector<std::size_t> places_;  ///< Where the first stage stores each of its transforms.
  std::vector<Stage<Real>> stages_;  ///< The later ones.
  std::size_t ragged_ = 0;           ///< How many of those are.
  std::size_t cached_ = 1;           ///< How many of those go through a part together, since it fits the first cache.
};

}  // namespace

template <typename Real>
LinePointer<Real> make_staged_line(const Recipe& recipe, const Setting<Real>& setting) {
  return std::make_unique<StagedLine<Real>>(recipe, setting);
}

template LinePointer<float> make_staged_line(const Recipe&, const Setting<float>&);
template LinePointer<double> make_staged_line(const Recipe&, const Setting<double>&);

}  // namespace fftbook::library
