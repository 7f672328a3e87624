/// @file
/// A number type that records the arithmetic done on it, as a graph of fused multiply-adds.
///
/// Chapter 11's butterflies take any type of number. Run on this one, they leave a graph from which the library's
/// codelets are written.
#pragma once

#include <array>
#include <cstddef>
#include <random>
#include <vector>

namespace fftbook::library {

class Graph;

/// `factor` times a node of the graph. A product is not written down, but is carried along until a sum can absorb it.
struct Term {
  Graph* graph = nullptr;  ///< Null for zero.
  std::size_t node = 0;
  long double factor = 0;
};

/// A sine or a cosine that chapter 11 wrote down, with the digits that a `double` has lost.
struct Constant {
  explicit Constant(double rounded);
  Constant operator-() const;

  long double value;
};

Term operator+(const Term& a, const Term& b);
Term operator-(const Term& a, const Term& b);
Term operator-(const Term& a);
Term operator*(long double factor, const Term& a);
Term operator*(const Constant& factor, const Term& a);
Term operator*(const Term& a, const Constant& factor);

/// Whether `factor` is 1 or −1, so that multiplying by it is free.
bool is_unit(long double factor);

class Graph {
 public:
  /// An input, or else nodes[`left`] + `factor`·nodes[`right`].
  struct Node {
    bool is_input = false;
    std::size_t left = 0, right = 0;
    long double factor = 0;
    std::array<long double, 2> samples{};  ///< Its values for two random inputs, by which its equals are found.
  };

  /// A new input. Inputs are the first nodes, so make them all before any sum.
  Term input();

  /// a + b, where neither is zero. If the graph has a multiple of that already, it gets no new node.
  Term sum(Term a, Term b);

  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }

 private:
  std::vector<Node> nodes_;
  std::mt19937_64 random_{1};  // NOLINT(bugprone-random-generator-seed): every build must write the same code.
};

}  // namespace fftbook::library
