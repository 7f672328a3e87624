// Whole expressions in one line, and even radices split in halves by decimation in frequency.
#include "butterfly_generator.hpp"

#include <cmath>

#include "core/roots.hpp"
#include "core/todo.hpp"

namespace fftbook::ch11 {

// The first level: atomic templates, which are the only ones that write text.

/// a + b. This one is written for you, as a model.
Value sum(Listing& code, const Value& a, const Value& b) {
  return code.define(a.re + " + " + b.re, a.im + " + " + b.im);
}

/// −i·a, a quarter turn clockwise. It takes no arithmetic: the parts change places, and one changes its sign.
Value quarter_turn(Listing& code, const Value& a) { return {a.im, code.define("-" + a.re)}; }

Pair sum_and_difference(Listing& code, const Value& a, const Value& b) {
  const Value plus = sum(code, a, b);
  return {plus, {code.define("-" + b.re + " + " + a.re), code.define("-(" + b.im + " - " + a.im + ")")}};
}

Value scale(Listing& code, long double factor, const Value& a) {
  return {code.define(a.re + "*" + constant(factor)), code.define(a.im + "*" + constant(factor))};
}

Value accumulate(Listing& code, const Value& total, long double factor, const Value& a) {
  return sum(code, total, scale(code, factor, a));
}

Value rotate(Listing& code, const Value& a, std::size_t k, std::size_t n) {
  const double angle = 2 * std::numbers::pi * static_cast<double>(k) / static_cast<double>(n);
  const std::string c = constant(std::cos(angle)), s = constant(std::sin(angle));
  if (k == 0) return a;
  if (4 * k == n) return quarter_turn(code, a);
  if (2 * k == n) return code.define("-" + a.re, "-" + a.im);
  if (4 * k == 3 * n) return code.define("-" + a.im, a.re);
  if (8 * k % n != 0)
    return code.define(c + "*" + a.re + " + " + s + "*" + a.im, c + "*" + a.im + " - " + s + "*" + a.re);
  const Value eighth = code.define(constant(std::sqrt(0.5)) + "*(" + a.re + " + " + a.im + ")",
                                   constant(std::sqrt(0.5)) + "*(" + a.im + " - " + a.re + ")");
  return rotate(code, eighth, 8 * k / n / 2, 4);
}

// The second level: the hybrid template.

Pair output_pair(Listing& code, const Value& x0, const std::vector<Pair>& pairs, std::size_t k) {
  Value a = x0, b;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const double angle =
        2 * std::numbers::pi * static_cast<double>((i + 1) * k) / static_cast<double>(2 * pairs.size() + 1);
    a = accumulate(code, a, std::cos(angle), pairs[i].first);
    const Value term = scale(code, std::sin(angle), pairs[i].second);
    b = i == 0 ? term : sum(code, b, term);
  }
  return {code.define(a.re + " + " + b.im, a.im + " - " + b.re), code.define(a.re + " - " + b.im, a.im + " + " + b.re)};
}

// The third level: whole butterflies.

Values odd_butterfly(Listing& code, const Values& x) {
  Values outputs(x.size(), x.front());
  std::vector<Pair> folded(x.size() / 2);
  for (std::size_t i = 0; i < folded.size(); ++i) folded[i] = sum_and_difference(code, x[i + 1], x[x.size() - 1 - i]);
  for (std::size_t i = 0; i < folded.size(); ++i) {
    const auto [low, high] = output_pair(code, x.front(), folded, i + 1);
    outputs[i + 1] = low;
    outputs[x.size() - 1 - i] = high;
    outputs.front() = sum(code, outputs.front(), folded[i].first);
  }
  return outputs;
}

/// How many parts to split `radix` into: the radix itself if it is prime. Four beats two, since its twiddles are free.
std::size_t parts_for(std::size_t radix) {
  if (radix > 4 && radix % 4 == 0) return 4;
  std::size_t factor = 2;
  while (factor < radix && radix % factor != 0) ++factor;
  return factor;
}

Values butterfly(Listing& code, const Values& x) {
  const std::size_t radix = x.size();
  if (radix == 1) return x;
  if (radix == 2) {
    const Pair y = sum_and_difference(code, x[0], x[1]);
    return {y.first, y.second};
  }
  const std::size_t parts = parts_for(radix);
  if (parts == radix) return odd_butterfly(code, x);

  if (radix % 2 == 1) return odd_butterfly(code, x);
  Values for_even, for_odd, outputs;
  for (std::size_t i = 0; i < radix / 2; ++i) {
    const Pair folded = sum_and_difference(code, x[i], x[i + radix / 2]);
    for_even.push_back(folded.first);
    for_odd.push_back(rotate(code, folded.second, i, radix));
  }
  const Values even = butterfly(code, for_even), odd = butterfly(code, for_odd);
  for (std::size_t i = 0; i < radix / 2; ++i) outputs.insert(outputs.end(), {even[i], odd[i]});
  return outputs;
}

}  // namespace fftbook::ch11
