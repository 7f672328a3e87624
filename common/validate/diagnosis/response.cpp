#include "validate/diagnosis/response.hpp"

#include <bit>
#include <map>
#include <memory>

namespace fftbook {
namespace {

// Far above rounding in float, and far below what any misplaced value does.
constexpr double alike_tolerance = 1e-4;

}  // namespace

bool alike(const Signal& yours, const Signal& model) { return relative_error(yours, model) < alike_tolerance; }

std::optional<std::vector<std::size_t>> places_in(const Signal& pool, const Signal& values) {
  std::multimap<double, std::size_t> by_real_part;
  double power = 0;
  for (std::size_t i = 0; i < pool.size(); ++i) {
    by_real_part.emplace(pool[i].real(), i);
    power += std::norm(pool[i]) / static_cast<double>(pool.size());
  }
  const double slack = alike_tolerance * std::sqrt(power);
  std::vector<std::size_t> places;
  for (const Complex value : values) {
    auto near = by_real_part.lower_bound(value.real() - slack);
    const auto beyond = by_real_part.upper_bound(value.real() + slack);
    while (near != beyond && std::abs(pool[near->second] - value) > slack) ++near;
    if (near == beyond || std::isnan(std::norm(value))) return std::nullopt;
    places.push_back(near->second);
  }
  return places;
}

Signal real_parts(Signal signal) {
  for (Complex& value : signal) value.imag(0);
  return signal;
}

Response::Response(const Transform& probed, std::size_t length, Direction way)
    : transform(probed), n(length), direction(way), input(random_signal(length, length, probed.precision)) {
  for (std::size_t k = 0; k < n; ++k) roots_.push_back(reference_twiddle(k, n, direction));
  const auto known = std::make_shared<std::vector<std::pair<Signal, Signal>>>();
  of = [probed, length, way, known](const Signal& signal) {
    for (const auto& [asked, answer] : *known) {
      if (asked == signal) return answer;
    }
    Signal answer = probed.run(Signal(signal), {.n = length, .direction = way});
    answer.resize(length);
    if (way == Direction::inverse) answer = scaled(answer, static_cast<double>(length));
    known->emplace_back(signal, answer);
    return answer;
  };
}

Signal Response::of_impulse(std::size_t place) const {
  Signal impulse(n);
  impulse[place] = 1;
  return of(impulse);
}

Signal Response::truth(const Signal& signal) const {
  if (direction == Direction::forward) return reference_transform(signal);
  return conjugated(reference_transform(conjugated(signal)));
}

Signal Response::implied_input() const {
  return scaled(conjugated(truth(conjugated(output()))), 1 / static_cast<double>(n));
}

bool Response::is_complex_linear() const {
  const Complex i{0, 1};
  return alike(of(scaled(input, i)), scaled(output(), i));
}

bool Response::adds_up() const {
  const Signal reals = real_parts(input);
  Signal rest = input;
  for (Complex& value : rest) value.real(0);
  Signal sum = of(reals);
  const Signal of_rest = of(rest);
  for (std::size_t k = 0; k < n; ++k) sum[k] += of_rest[k];
  return alike(output(), sum) && alike(of(scaled(input, -16)), scaled(output(), -16));
}

bool Response::has_stages() const {
  const bool has_radix_2 = transform.method == Method::recursive || transform.method == Method::reordering;
  return has_radix_2 && n >= 4 && std::has_single_bit(n);
}

}  // namespace fftbook
