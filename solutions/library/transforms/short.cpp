// Transforms so short that the cost of a loop, or of a second call, would show.

#include "core/aligned.hpp"
#include "core/roots.hpp"
#include "line.hpp"

namespace fftbook::library {
namespace {

template <typename Real>
std::size_t ahead_for(const Setting<Real>& setting) {
  return setting.is_cold ? 64 * per_line<Real> : 0;
}

template <typename Real>
class Short final : public Line<Real> {
 public:
  using Number = std::complex<Real>;

  Short(const ShortKernel<Real>& kernel, std::size_t lanes, const Setting<Real>& setting) : kernel_(kernel.run) {
    const std::size_t n = kernel.rows * kernel.columns;
    const std::size_t padded = round_up(kernel.columns, lanes), size = 2 * kernel.rows * padded;
    twiddles_.resize(2 * size);
    for (std::size_t way = 0; way < 2; ++way) {
      Number* const table = twiddles_.data() + way * size;
      wholes_[way] = {.twiddles = table, .sign = Real(way == 0 ? 1 : -1), .ahead = ahead_for(setting)};
      for (std::size_t slot = 0; slot < padded; ++slot) {
        const std::size_t lane = slot % lanes, column = std::min(slot - lane, kernel.columns - lanes) + lane;
        for (std::size_t k = 0; k < kernel.rows; ++k) {
          // x·w = x·(w.re, w.re) + swap_parts(x)·(−w.im, w.im), so each vector has two of twiddles.
          const Number w(way == 0 ? root_of_unity(k * column, n)
                                  : std::conj(root_of_unity(k * column, n)) * static_cast<long double>(setting.scale));
          const std::size_t place = 2 * ((slot - lane) * kernel.rows + k * lanes) + lane;
          table[place] = {w.real(), w.real()};
          table[place + lanes] = {-w.imag(), w.imag()};
        }
      }
    }
    this->needs.table_bytes = twiddles_.size() * sizeof(Number);
  }

  void run(const Number* in, Number* out, std::size_t count, Number* /*scratch*/, Direction direction) const override {
    kernel_(wholes_[index_of(direction)], in, out, count);
  }

 private:
  WholeKernel<Real> kernel_;
  Whole<Real> wholes_[2];
  AlignedVector<Number> twiddles_;
};

template <typename Real>
class InLanes final : public Line<Real> {
 public:
  using Number = std::complex<Real>;

  InLanes(std::size_t n, const Setting<Real>& setting, LinePointer<Real> rest)
      : n_(n),
        lanes_(widest_within(setting.widths, n).lanes),
        wide_(widest_within(setting.widths, n).radix[n].in_lanes),
        narrow_(setting.widths.back()->radix[n].in_lanes),
        wholes_{{.ahead = ahead_for(setting)}, {.sign = -1, .scale = setting.scale, .ahead = ahead_for(setting)}},
        rest_(std::move(rest)) {
    if (rest_) this->needs = rest_->needs;
  }

  void run(const Number* in, Number* out, std::size_t count, Number* scratch, Direction direction) const override {
    const Whole<Real>& whole = wholes_[index_of(direction)];
    const std::size_t left = count & (lanes_ - 1), together = count - left;
    if (together > 0) wide_(whole, in, out, together);
    if (left == 0) return;
    if (rest_) return rest_->run(in + together * n_, out + together * n_, left, scratch, direction);
    narrow_(whole, in + together * n_, out + together * n_, left);
  }

 private:
  std::size_t n_, lanes_;
  WholeKernel<Real> wide_, narrow_;
  Whole<Real> wholes_[2];
  LinePointer<Real> rest_;
};

}  // namespace

template <typename Real>
LinePointer<Real> make_short(std::size_t n, const Setting<Real>& setting) {
  for (const Kernels<Real>* table : setting.widths) {
    for (const ShortKernel<Real>& kernel : table->short_kernels) {
      if (kernel.rows * kernel.columns == n) return std::make_unique<Short<Real>>(kernel, table->lanes, setting);
    }
  }
  return nullptr;
}

template <typename Real>
LinePointer<Real> make_in_lanes(std::size_t n, const Setting<Real>& setting, LinePointer<Real> rest) {
  return std::make_unique<InLanes<Real>>(n, setting, std::move(rest));
}

template LinePointer<float> make_short(std::size_t, const Setting<float>&);
template LinePointer<double> make_short(std::size_t, const Setting<double>&);
template LinePointer<float> make_in_lanes(std::size_t, const Setting<float>&, LinePointer<float>);
template LinePointer<double> make_in_lanes(std::size_t, const Setting<double>&, LinePointer<double>);

}  // namespace fftbook::library
