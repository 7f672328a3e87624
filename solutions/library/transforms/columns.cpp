#include "columns.hpp"

#include "stage.hpp"

namespace fftbook::library {
namespace {

/// The first stage loads from the matrix and the last stores to it. In between, the tile is in the scratch array.
template <typename Real>
class TiledColumns final : public Columns<Real> {
 public:
  using Number = std::complex<Real>;

  TiledColumns(Lengths radices, std::size_t columns, std::size_t vectors, const Kernels<Real>& kernels,
               const Setting<Real>& setting)
      : Columns<Real>({columns, kernels.lanes, vectors}),
        lanes_(kernels.lanes),
        length_(product(radices)),
        is_cold_(setting.is_cold) {
    // A ragged row cannot be transformed in place. A stage of radix 1 copies it back from the scratch array.
    if (radices.size() == 1 && columns % lanes_ != 0) radices.push_back(1);
    std::size_t groups = 1;
    for (const std::size_t radix : radices) {
      stages_.emplace_back(kernels, radix, columns, groups, Stage<Real>::Across::lines, 1);
      this->needs.table_bytes += sizeof(Stage<Real>) + stages_.back().table_bytes();
      groups *= radix;
    }

    // The legs of the last stage are far apart, so each has a part of the scratch array that is padded.
    const std::size_t part_rows = length_ / radices.back();
    row_ = round_up(this->tiles.widest(), lanes_);
    part_ = odd_lines<Real>(part_rows * row_);
    for (const std::size_t place : digit_reversal(radices)) {
      const std::size_t row = place * radices.front();
      places_.push_back((row / part_rows * part_ + row % part_rows * row_) / lanes_);
    }
    this->needs.table_bytes += places_.size() * sizeof(places_[0]);
    this->needs.scratch = stages_.size() == 1 ? 0 : part_ * radices.back();
  }

  void run(std::size_t tile, Rows<const Number> in, Rows<Number> out, Number* scratch,
           Direction direction) const override {
    const std::size_t first = this->tiles.first(tile), width = this->tiles.width(tile);
    const std::size_t padded = round_up(width, lanes_);
    const auto in_matrix = [&](std::size_t stride, std::size_t radix) {
      // The next butterfly's legs are a row further down, unless one butterfly does the whole column.
      const std::size_t ahead = radix < length_ ? stride : per_line<Real>;
      return Layout{length_ / radix * stride, stride, stride, width - lanes_, is_cold_ ? ahead : 0};
    };
    for (const Stage<Real>& stage : stages_) {
      Pass<Real> pass = stage.pass(direction);
      const std::size_t leg = pass.groups * row_, radix = stage.radix();
      pass.vectors = padded / lanes_;
      pass.in = pass.out = {.leg = leg, .group = row_, .block = leg * radix, .last = padded - lanes_};
      if (&stage == &stages_.front()) {
        pass.blocks = length_ / radix;
        pass.block_places = places_.data();
        pass.in = in_matrix(in.stride, radix);
        pass.out.block = lanes_;
        if (stages_.size() == 1) pass.out = in_matrix(out.stride, radix);
        stage.kernel(pass, in.data + first, stages_.size() == 1 ? out.data + first : scratch);
      } else if (&stage == &stages_.back()) {
        pass.in.leg = part_;
        pass.out = in_matrix(out.stride, radix);
        stage.kernel(pass, scratch, out.data + first);
      } else {
        const std::size_t parts = stages_.back().radix();
        pass.blocks = length_ / (pass.groups * radix * parts);
        for (Number* part = scratch; part < scratch + parts * part_; part += part_) stage.kernel(pass, part, part);
      }
    }
  }

 private:
  std::size_t lanes_, length_;
  bool is_cold_;
  std::size_t row_ = 0, part_ = 0;     ///< Strides in the scratch array.
  std::vector<std::uint32_t> places_;  ///< Of the first stage's blocks, in vectors.
  std::vector<Stage<Real>> stages_;
};

template <typename Real>
class GatheredColumns final : public Columns<Real> {
 public:
  using Number = std::complex<Real>;

  GatheredColumns(std::size_t n, std::size_t columns, LinePointer<Real> line)
      : Columns<Real>({columns, 1, per_line<Real>}), n_(n), line_(std::move(line)) {
    this->needs = line_->needs;
    this->needs.scratch += n * this->tiles.widest();
  }

  void run(std::size_t tile, Rows<const Number> in, Rows<Number> out, Number* scratch,
           Direction direction) const override {
    const std::size_t first = this->tiles.first(tile), width = this->tiles.width(tile);
    Number* const lines = scratch + line_->needs.scratch;
    for (std::size_t row = 0; row < n_; ++row) {
      for (std::size_t c = 0; c < width; ++c) lines[c * n_ + row] = in.data[row * in.stride + first + c];
    }
    line_->run(lines, lines, width, scratch, direction);
    for (std::size_t row = 0; row < n_; ++row) {
      for (std::size_t c = 0; c < width; ++c) out.data[row * out.stride + first + c] = lines[c * n_ + row];
    }
  }

 private:
  std::size_t n_;
  LinePointer<Real> line_;
};

}  // namespace

template <typename Real>
ColumnsPointer<Real> make_tiled_columns(const Lengths& radices, std::size_t columns, std::size_t vectors,
                                        const Setting<Real>& setting) {
  const Kernels<Real>& kernels = widest_within(setting.widths, columns);
  return std::make_unique<TiledColumns<Real>>(radices, columns, vectors, kernels, setting);
}

template <typename Real>
ColumnsPointer<Real> make_gathered_columns(std::size_t n, std::size_t columns, LinePointer<Real> line) {
  return std::make_unique<GatheredColumns<Real>>(n, columns, std::move(line));
}

template ColumnsPointer<float> make_tiled_columns(const Lengths&, std::size_t, std::size_t, const Setting<float>&);
template ColumnsPointer<double> make_tiled_columns(const Lengths&, std::size_t, std::size_t, const Setting<double>&);
template ColumnsPointer<float> make_gathered_columns(std::size_t, std::size_t, LinePointer<float>);
template ColumnsPointer<double> make_gathered_columns(std::size_t, std::size_t, LinePointer<double>);

}  // namespace fftbook::library
