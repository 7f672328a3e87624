#include "sounder.hpp"

#include <cmath>
#include <random>

#include "reference/reference.hpp"

namespace fftbook::ch20 {

Sounder::Sounder() {
  for (int band = 0; band < bands; ++band) {
    const auto& [from, to, lines] = planted[band];
    Signal bins(samples);
    for (int k = 0; k < samples / 2; ++k) {
      const double wavenumber = 2 * nyquist * k / samples;
      double level = (std::tanh((wavenumber - from) / 12) - std::tanh((wavenumber - to) / 12)) / 2;
      for (std::size_t i = 0; i < lines.size(); ++i)
        level += (3 - 0.8 * i) * std::exp(-std::pow(wavenumber - lines[i], 2) / 2);
      // Real optics delay each wavenumber a little differently.
      bins[k] = std::polar(40 * level, 0.4 + std::pow((wavenumber - 1400) / 1200, 2));
    }
    for (const Complex value : reference_transform(bins, {.n = samples, .direction = Direction::inverse}))
      ideal_[band].push_back(value.real());
  }
}

void Sounder::measure(std::size_t number, std::span<double> out) const {
  std::minstd_rand random(1 + 48'271 * (number + 1) % 2'147'483'646);
  const auto draw = [&] { return static_cast<double>(random()) / std::minstd_rand::max() - 0.5; };
  const double gain = 1 + 0.2 * draw(), offset = 1 + draw();
  const std::size_t shift = samples / 2 + std::lround(60 * draw());
  const std::vector<double>& ideal = ideal_[number % bands];
  for (std::size_t i = 0; i < samples; ++i) out[i] = offset + gain * ideal[(i + shift) % samples] + 0.004 * draw();
}

}  // namespace fftbook::ch20
