// Lengths with a large prime factor, as convolutions of a length that has none. Chapter 13 derives both methods.

#include <algorithm>

#include "core/aligned.hpp"
#include "core/roots.hpp"
#include "threads.hpp"

namespace fftbook::library {
namespace {

/// out[j] = a[j]·b[j]. `b` has one element more than `count`, since a kernel may read it.
template <typename Real>
void multiply(Widths<Real> widths, const std::complex<Real>* a, const std::complex<Real>* b, std::complex<Real>* out,
              std::size_t count) {
  std::size_t done = 0;
  for (const Kernels<Real>* table : widths) {
    const std::size_t more = (count - done) & ~(table->lanes - 1);
    if (more > 0) table->multiply(a + done, b + done, out + done, more);
    done += more;
  }
}

/// Replaces the first `m` elements of `filter` by their transform ÷ `m`.
template <typename Real>
void to_response(AlignedVector<std::complex<Real>>& filter, std::size_t m, const Line<Real>& line) {
  line.run(filter.data(), filter.data(), 1, Scratch<Real>(line.needs.scratch).of(0), Direction::forward);
  for (std::complex<Real>& bin : filter) bin /= static_cast<Real>(m);
}

/// g⁰, g¹, …, g^(n−2) mod the prime `n`, for the least g whose powers are all different.
std::vector<std::uint32_t> powers_of_a_generator(std::size_t n) {
  for (std::size_t g = 2;; ++g) {
    std::vector<std::uint32_t> powers{1};
    for (std::size_t power = g; power != 1; power = power * g % n) powers.push_back(power);
    if (powers.size() < n - 1) continue;
    powers.shrink_to_fit();
    return powers;
  }
}

template <typename Real>
class Rader final : public Line<Real> {
 public:
  using Number = std::complex<Real>;

  Rader(std::size_t n, const Setting<Real>& setting, LinePointer<Real> inner)
      : n_(n), setting_(setting), inner_(std::move(inner)), powers_(powers_of_a_generator(n)), response_(n) {
    const std::size_t m = n - 1;
    const ManyRoots roots(n);
    for (std::size_t q = 0; q < m; ++q) response_[q] = roots.power<Real>(powers_[(m - q) % m]);
    to_response(response_, m, *inner_);
    this->needs = {inner_->needs.table_bytes + n * (sizeof(Number) + sizeof(powers_[0])),
                   2 * round_up(m, per_line<Real>) + inner_->needs.scratch};
  }

  void run(const Number* in, Number* out, std::size_t count, Number* scratch, Direction direction) const override {
    const std::size_t m = n_ - 1, room = round_up(m, per_line<Real>);
    Number *const samples = scratch, *const bins = scratch + room, *const rest = scratch + 2 * room;
    const Real scale = direction == Direction::forward ? 1 : setting_.scale;
    for (; count > 0; --count, in += n_, out += n_) {
      const Number first = in[0];
      for (std::size_t q = 0; q < m; ++q) samples[q] = in[powers_[q]];
      inner_->run(samples, bins, 1, rest, Direction::forward);
      out[0] = (first + bins[0]) * scale;
      multiply(setting_.widths, bins, response_.data(), bins, m);
      bins[0] += first;  // Every output gets the first sample this way.
      // A second forward transform is an inverse in reverse order, which lets one permutation serve at both ends.
      inner_->run(bins, samples, 1, rest, Direction::forward);
      if (direction == Direction::forward) {
        for (std::size_t q = 0; q < m; ++q) out[powers_[q]] = samples[q];
      } else {
        for (std::size_t q = 0; q < m; ++q) out[n_ - powers_[q]] = samples[q] * scale;
      }
    }
  }

 private:
  std::size_t n_;
  Setting<Real> setting_;
  LinePointer<Real> inner_;
  std::vector<std::uint32_t> powers_;
  AlignedVector<Number> response_;
};

template <typename Real>
class Bluestein final : public Line<Real> {
 public:
  using Number = std::complex<Real>;

  Bluestein(std::size_t n, std::size_t m, const Setting<Real>& setting, LinePointer<Real> inner)
      : n_(n), m_(m), setting_(setting), inner_(std::move(inner)), chirp_(n + 1), response_(m + 1) {
    const ManyRoots roots(2 * n);
    // The filter's two ends may meet, at m = 2n − 2, since they hold the same value.
    for (std::size_t j = 0, square = 0; j < n; square = (square + 2 * j + 1) % (2 * n), ++j) {
      chirp_[j] = roots.power<Real>(square);
      response_[j] = response_[(m - j) % m] = std::conj(chirp_[j]);
    }
    to_response(response_, m, *inner_);
    this->needs = {inner_->needs.table_bytes + (n + m + 2) * sizeof(Number),
                   round_up(m, per_line<Real>) + inner_->needs.scratch};
  }

  void run(const Number* in, Number* out, std::size_t count, Number* scratch, Direction direction) const override {
    Number *const padded = scratch, *const rest = scratch + round_up(m_, per_line<Real>);
    for (; count > 0; --count, in += n_, out += n_) {
      multiply(setting_.widths, in, chirp_.data(), padded, n_);
      std::fill_n(reinterpret_cast<Real*>(padded + n_), 2 * (m_ - n_), Real{0});
      inner_->run(padded, padded, 1, rest, Direction::forward);
      multiply(setting_.widths, padded, response_.data(), padded, m_);
      inner_->run(padded, padded, 1, rest, Direction::inverse);
      if (direction == Direction::forward) {
        multiply(setting_.widths, padded, chirp_.data(), out, n_);
        continue;
      }
      multiply(setting_.widths, padded, chirp_.data(), padded, n_);
      out[0] = padded[0] * setting_.scale;
      for (std::size_t k = 1; k < n_; ++k) out[k] = padded[n_ - k] * setting_.scale;
    }
  }

 private:
  std::size_t n_, m_;
  Setting<Real> setting_;
  LinePointer<Real> inner_;
  AlignedVector<Number> chirp_, response_;
};

}  // namespace

template <typename Real>
LinePointer<Real> make_rader(std::size_t n, const Setting<Real>& setting, LinePointer<Real> inner) {
  return std::make_unique<Rader<Real>>(n, setting, std::move(inner));
}

template <typename Real>
LinePointer<Real> make_bluestein(std::size_t n, std::size_t m, const Setting<Real>& setting, LinePointer<Real> inner) {
  return std::make_unique<Bluestein<Real>>(n, m, setting, std::move(inner));
}

template LinePointer<float> make_rader(std::size_t, const Setting<float>&, LinePointer<float>);
template LinePointer<double> make_rader(std::size_t, const Setting<double>&, LinePointer<double>);
template LinePointer<float> make_bluestein(std::size_t, std::size_t, const Setting<float>&, LinePointer<float>);
template LinePointer<double> make_bluestein(std::size_t, std::size_t, const Setting<double>&, LinePointer<double>);

}  // namespace fftbook::library
