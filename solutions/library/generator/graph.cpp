#include "graph.hpp"

#include <cmath>
#include <numbers>
#include <utility>

namespace fftbook::library {
namespace {

bool is_negligible(long double value) { return std::abs(value) < 1e-15L; }

}  // namespace

Constant::Constant(double rounded) : value(rounded) {
  constexpr long double pi = std::numbers::pi_v<long double>;
  const long double half_turns = std::acos(value) / pi;
  for (int parts = 1; parts <= 64; ++parts) {
    const long double exact = std::cos(pi * std::round(half_turns * parts) / parts);
    if (is_negligible(exact - rounded)) value = exact;
  }
}

Constant Constant::operator-() const { return Constant(static_cast<double>(-value)); }

bool is_unit(long double factor) { return is_negligible(std::abs(factor) - 1); }

Term operator+(const Term& a, const Term& b) {
  if (a.graph == nullptr) return b;
  return b.graph == nullptr ? a : a.graph->sum(a, b);
}

Term operator-(const Term& a, const Term& b) { return a + -b; }
Term operator-(const Term& a) { return -1 * a; }
Term operator*(const Constant& factor, const Term& a) { return factor.value * a; }
Term operator*(const Term& a, const Constant& factor) { return factor.value * a; }

Term operator*(long double factor, const Term& a) {
  return is_negligible(factor) ? Term{} : Term{a.graph, a.node, factor * a.factor};
}

Term Graph::input() {
  std::uniform_real_distribution<long double> uniform(-1, 1);
  nodes_.push_back({.is_input = true, .samples = {uniform(random_), uniform(random_)}});
  return {this, nodes_.size() - 1, 1};
}

Term Graph::sum(Term a, Term b) {
  // c·x + s·y = c·(x + (s/c)·y), which is one instruction and a factor that is still owed. So take out a factor of 1 if
  // there is one, and otherwise the greater, which keeps the ratio small.
  if (!is_unit(a.factor) && (is_unit(b.factor) || std::abs(b.factor) > std::abs(a.factor))) std::swap(a, b);
  Node node{.left = a.node, .right = b.node, .factor = b.factor / a.factor};
  for (std::size_t i = 0; i < node.samples.size(); ++i) {
    node.samples[i] = nodes_[a.node].samples[i] + node.factor * nodes_[b.node].samples[i];
  }
  if (is_negligible(node.samples[0])) return {};

  for (std::size_t known = 0; known < nodes_.size(); ++known) {
    const auto [first, second] = nodes_[known].samples;
    if (!is_negligible(node.samples[0] * second - node.samples[1] * first)) continue;
    const long double ratio = (node.samples[0] * first + node.samples[1] * second) / (first * first + second * second);
    return {this, known, a.factor * ratio};
  }
  nodes_.push_back(node);
  return {this, nodes_.size() - 1, a.factor};
}

}  // namespace fftbook::library
