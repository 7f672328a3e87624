// Writes the library's codelets, which are butterflies on vectors of interleaved complex numbers: `generator FILE`.
//
// In such a vector, only a product with i needs a shuffle. A transform is X[k] = C[k] + i·S[k], where C and S are sums
// of the inputs with real weights. Those are just what chapter 11's butterfly computes when its inputs are real. So a
// codelet runs that half of the butterfly on whole complex numbers, and multiplies by i once for X[k] and X[r − k].

#include <cmath>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <numeric>
#include <sstream>

#include "11_butterfly_generator/butterflies.hpp"
#include "core/dispatch.hpp"
#include "core/roots.hpp"
#include "graph.hpp"
#include "kernels/kernels.hpp"

namespace fftbook::library {
namespace {

struct Value {
  Term re, im;
};

using Values = std::vector<Value>;

Values transform(const Values& x);

Values chapter_11_butterfly(Values x) {
  using PrimePowers = Choices<1, 2, 3, 4, 5, 7, 8, 9, 11, 13, 16, 17, 19, 25, 27, 32>;
  PrimePowers::dispatch(x.size(), [&]<std::size_t Radix>() {
    Term re[Radix], im[Radix];
    for (std::size_t j = 0; j < Radix; ++j) re[j] = x[j].re, im[j] = x[j].im;
    ch11::generated::butterfly<Constant>(re, im);
    for (std::size_t k = 0; k < Radix; ++k) x[k] = {re[k], im[k]};
  });
  return x;
}

/// Joins `parts` shorter transforms. If `parts` and their length share no factor, this is the prime-factor algorithm:
/// another order of inputs and outputs takes the place of the twiddles.
Values joined(const Values& x, std::size_t parts) {
  const std::size_t radix = x.size(), length = radix / parts;
  const bool is_coprime = std::gcd(parts, length) == 1;
  std::vector<Values> spectra;
  for (std::size_t j = 0; j < parts; ++j) {
    Values part;
    for (std::size_t n = 0; n < length; ++n) part.push_back(x[(j * (is_coprime ? length : 1) + n * parts) % radix]);
    spectra.push_back(transform(part));
  }

  Values y(radix);
  for (std::size_t k = 0; k < length; ++k) {
    Values legs;
    for (std::size_t j = 0; j < parts; ++j) {
      const std::complex<long double> w = root_of_unity(is_coprime ? 0 : j * k, radix);
      const auto& [re, im] = spectra[j][k];
      legs.push_back({w.real() * re - w.imag() * im, w.real() * im + w.imag() * re});
    }
    const Values bins = transform(legs);
    for (std::size_t bin = k; bin < radix; bin += length) y[bin] = bins[is_coprime ? bin % parts : bin / length];
  }
  return y;
}

Values transform(const Values& x) {
  const std::size_t radix = x.size();
  std::size_t prime = 2, power = 1;
  while (prime < radix && radix % prime != 0) ++prime;
  while (radix % (power * prime) == 0) power *= prime;
  if (power < radix) return joined(x, power);
  return radix <= 32 ? chapter_11_butterfly(x) : joined(x, 8);
}

/// The text of one codelet. Each input is loaded when it is first needed, and each output is stored as soon as it is
/// known, so that few values wait in registers.
class Codelet {
 public:
  explicit Codelet(std::size_t radix) {
    Values x(radix);
    for (Value& value : x) value.re = graph_.input();
    const Values y = transform(x);

    const std::vector<Graph::Node>& nodes = graph_.nodes();
    std::vector<bool> is_needed(nodes.size());
    for (std::size_t k = 0; 2 * k <= radix; ++k) is_needed[y[k].re.node] = is_needed[y[k].im.node] = true;
    for (std::size_t n = nodes.size(); n-- > radix;) {
      if (is_needed[n]) is_needed[nodes[n].left] = is_needed[nodes[n].right] = true;
    }

    text_ << std::setprecision(21);
    is_written_.resize(nodes.size());
    for (std::size_t n = 0; n < nodes.size(); ++n) {
      if (is_needed[n] && (!nodes[n].is_input || radix == 1)) write_node(n);
      for (std::size_t k = 0; 2 * k <= radix; ++k) {
        if (std::max(y[k].re.node, y[k].im.node) == n) write_outputs(y[k], k, radix - k);
      }
    }
  }

  [[nodiscard]] std::string text() const { return text_.str(); }
  [[nodiscard]] std::size_t instructions() const { return instructions_; }

 private:
  void write_node(std::size_t n) {
    if (is_written_[n]) return;
    is_written_[n] = true;
    const Graph::Node& node = graph_.nodes()[n];
    if (node.is_input) {
      text_ << "  const Number t" << n << " = load(" << n << ");\n";
      return;
    }
    write_node(node.left);
    write_node(node.right);
    text_ << "  const Number t" << n << " = t" << node.left << (node.factor > 0 ? " + " : " - ");
    if (!is_unit(node.factor)) text_ << "Real(" << std::abs(node.factor) << "L) * ";
    text_ << "t" << node.right << ";\n";
    ++instructions_;
  }

  void write_outputs(const Value& bin, std::size_t k, std::size_t mirror) {
    std::ostringstream cosines, turn;
    if (!is_unit(bin.re.factor) || bin.re.factor < 0)
      cosines << std::setprecision(21) << "Real(" << bin.re.factor << "L) * ";
    cosines << "t" << bin.re.node;
    if (bin.im.graph == nullptr) {
      text_ << "  store(" << k << ", " << cosines.str() << ");\n";
      return;
    }
    if (is_unit(bin.im.factor)) {
      turn << "turn";
    } else {
      turn << std::setprecision(21) << "(Real(" << std::abs(bin.im.factor) << "L) * turn)";
    }
    if (bin.im.factor < 0) std::swap(k, mirror);
    text_ << "  const Number s" << k << " = swap_parts(t" << bin.im.node << ");\n"
          << "  store(" << k << ", " << cosines.str() << " + " << turn.str() << " * s" << k << ");\n"
          << "  store(" << mirror << ", " << cosines.str() << " - " << turn.str() << " * s" << k << ");\n";
    instructions_ += 3;
  }

  Graph graph_;
  std::vector<bool> is_written_;
  std::ostringstream text_;
  std::size_t instructions_ = 0;
};

}  // namespace
}  // namespace fftbook::library

int main(int argc, char** argv) {
  using namespace fftbook::library;
  if (argc != 2) {
    std::cerr << "usage: " << argv[0] << " FILE\n";
    return 2;
  }
  std::ofstream file(argv[1]);
  file << "// Written by the library's generator. Any edit here is lost at the next build. kernels/passes.hpp includes "
          "it.\n";
  for (const std::size_t radix : all_radices) {
    const Codelet codelet(radix);
    file << "\ntemplate <>\nconstexpr std::size_t instructions<" << radix << "> = " << codelet.instructions() << ";\n\n"
         << "template <typename Real, typename Number, typename Load, typename Store>\n"
         << "FFTBOOK_INLINE void codelet(Radix<" << radix
         << ">, [[maybe_unused]] Number turn, const Load& load, const Store& store) {\n"
         << codelet.text() << "}\n";
  }
  file.close();
  return file ? 0 : 1;
}
