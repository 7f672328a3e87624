#include <fmt/format.h>

#include <array>

#include "validate/diagnosis/hypotheses.hpp"
#include "validate/diagnosis/models.hpp"

namespace fftbook::hypothesis {
namespace {

constexpr const char* product_rule = "(a + bi)(c + di) is (ac − bd) + (ad + bc)i";
constexpr const char* overwritten = "stores one part, and then uses it in place of the old value for the other";

using Parts = Complex (*)(double a, double b, double c, double d);

/// The product that `parts` computes, with its factors either way round.
template <Parts parts, bool exchanged>
Complex product_of(Complex value, Complex twiddle) {
  if (exchanged) std::swap(value, twiddle);
  return parts(value.real(), value.imag(), twiddle.real(), twiddle.imag());
}

Complex real_first(double a, double b, double c, double d) { return {a * c - b * d, (a * c - b * d) * d + b * c}; }
Complex imaginary_first(double a, double b, double c, double d) { return {a * c - (a * d + b * c) * d, a * d + b * c}; }
Complex part_by_part(double a, double b, double c, double d) { return {a * c, b * d}; }
Complex without_b(double a, double /*b*/, double c, double d) { return {a * c, a * d}; }

/// The real-first slip in the update w += w·(step − 1), which Numerical Recipes uses.
Complex real_first_increment(double a, double b, double c, double d) {
  const double real = a + a * (c - 1) - b * d;
  return {real, b + b * (c - 1) + real * d};
}

/// The product with one of its terms ac, bd, ad and bc replaced by `weight` times the term numbered `used`.
Product with_term_changed(std::size_t changed, std::size_t used, double weight) {
  return [=](Complex x, Complex w) {
    std::array terms{x.real() * w.real(), x.imag() * w.imag(), x.real() * w.imag(), x.imag() * w.real()};
    terms[changed] = weight * terms[used];
    return Complex(terms[0] - terms[1], terms[2] + terms[3]);
  };
}

struct WrongProduct {
  Product product;
  const char* slip;
};

template <Parts parts>
void add_either_way(std::vector<WrongProduct>& products, const char* slip) {
  products.insert(products.end(), {{product_of<parts, false>, slip}, {product_of<parts, true>, slip}});
}

std::vector<WrongProduct> wrong_products() {
  std::vector<WrongProduct> products;
  for (std::size_t term = 0; term < 4; ++term) {
    products.push_back({with_term_changed(term, term, -1), "has a wrong sign"});
    products.push_back({with_term_changed(term, term, 0), "lacks a term"});
    for (std::size_t other = 0; other < 4; ++other) {
      if (other != term) products.push_back({with_term_changed(term, other, 1), "takes the wrong part in one term"});
    }
  }
  add_either_way<real_first>(products, overwritten);
  add_either_way<imaginary_first>(products, overwritten);
  add_either_way<real_first_increment>(products, overwritten);
  add_either_way<part_by_part>(products, "just multiplies real by real and imaginary by imaginary");
  return products;
}

/// Twiddle `k` as it comes out of multiplying by `step` again and again.
Complex power_by(const Product& product, Complex step, std::size_t k) {
  Complex twiddle = 1;
  for (std::size_t i = 0; i < k; ++i) twiddle = product(twiddle, step);
  return twiddle;
}

bool steps_twiddles_with(const Response& response, const Product& product) {
  Signal sums(response.n);
  for (std::size_t k = 0; k < response.n; ++k) {
    Complex twiddle = 1;
    for (const Complex sample : response.input) {
      sums[k] += sample * twiddle;
      twiddle = product(twiddle, response.twiddle(k, response.n));
    }
  }
  return alike(response.output(), sums) || is_made_of(response, [&](Complex& top, Complex& bottom, const Wing& wing) {
           butterfly(top, bottom, wing.decimation, power_by(product, response.twiddle(1, wing.length), wing.k));
         });
}

Signal imaginary_parts(const Signal& signal) { return real_parts(scaled(signal, {0, -1})); }

bool passes_real_input(const Response& response) {
  return alike(response.of(real_parts(response.input)), response.truth(real_parts(response.input)));
}

}  // namespace

Explanation conjugated_output(const Response& response) {
  if (!alike(response.output(), conjugated(response.truth(response.input)))) return std::nullopt;
  return "Every output is the complex conjugate of the true one: the sign of its imaginary part is flipped.";
}

Explanation exchanged_parts(const Response& response) {
  if (!alike(response.output(), scaled(conjugated(response.truth(response.input)), {0, 1}))) return std::nullopt;
  return "In every output, the real and imaginary parts have changed places.";
}

Explanation lost_parts(const Response& response) {
  const Signal output = response.output();
  const Signal truth = response.truth(response.input);
  if (alike(output, real_parts(truth))) {
    return "The real parts of your output are right, and its imaginary parts are lost.";
  }
  if (alike(real_parts(output), real_parts(truth)) &&
      alike(imaginary_parts(output), scaled(imaginary_parts(truth), static_cast<double>(response.n)))) {
    return "Only the real parts of your output are divided by N. The imaginary parts need it too.";
  }
  if (alike(output, response.truth(real_parts(response.input)))) {
    return "Real input passes, but the imaginary parts of the input have no effect on your output: they are dropped.";
  }
  if (alike(output, response.truth(conjugated(response.input)))) {
    return "Real input passes, but the imaginary parts of the input enter with the wrong sign, as when a conjugate is "
           "taken once too often or too seldom.";
  }
  if (multiplies_with(response, product_of<without_b, false>)) {
    return "The imaginary part of a value is dropped when it is multiplied by its twiddle.";
  }
  if (multiplies_with(response, product_of<without_b, true>)) {
    return "Your twiddles have only their real parts, the cosines. The sines are dropped.";
  }
  return std::nullopt;
}

Explanation right_for_real_input(const Response& response) {
  if (!passes_real_input(response) || !response.adds_up()) return std::nullopt;
  const Signal implied = response.implied_input();
  if (alike(real_parts(implied), real_parts(response.input)) &&
      places_in(imaginary_parts(response.input), imaginary_parts(implied))) {
    return "Real input passes, and complex input does not: the real parts are moved to their places, but the imaginary "
           "parts are not moved with them.";
  }
  Signal mirrored = response.truth(response.input);
  for (std::size_t k = response.n / 2 + 1; k < response.n; ++k) mirrored[k] = std::conj(mirrored[response.n - k]);
  if (!alike(response.output(), mirrored)) return std::nullopt;
  return "Your bin N−k is the conjugate of your bin k. That is right only when the input is real.";
}

Explanation known_product(const Response& response) {
  if (!response.is_short()) return std::nullopt;
  for (const auto& [product, slip] : wrong_products()) {
    const bool in_use = multiplies_with(response, product);
    if (!in_use && !steps_twiddles_with(response, product)) continue;
    return fmt::format("The complex product that {} {}. {}.",
                       in_use ? "applies a twiddle" : "makes each twiddle from the one before", slip, product_rule);
  }
  return std::nullopt;
}

Explanation mixed_parts(const Response& response) {
  if (response.is_complex_linear() || !response.adds_up()) return std::nullopt;
  if (passes_real_input(response)) return "Real input passes, and complex input does not.";
  return "Multiplying the input by i does not multiply your output by i, so the real and imaginary parts are not "
         "treated as one complex number somewhere.";
}

}  // namespace fftbook::hypothesis
