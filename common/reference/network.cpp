#include "reference/network.hpp"

namespace fftbook {

Signal reference_twiddles(std::size_t n, Direction direction) {
  Signal twiddles(n / 2);
  for (std::size_t k = 0; k < twiddles.size(); ++k) twiddles[k] = reference_twiddle(k, n, direction);
  return twiddles;
}

Signal reference_stage(const Signal& data, const Signal& twiddles) {
  const std::size_t half = twiddles.size();
  Signal joined(data.size());
  for (std::size_t i = 0; i < data.size(); ++i) {
    const Complex turned = twiddles[i % half] * data[i | half];
    joined[i] = data[i & ~half] + ((i & half) != 0 ? -turned : turned);
  }
  return joined;
}

Transform with_scaling(Transform unscaled) {
  unscaled.run = [run = unscaled.run](const Signal& input, const Shape& shape) {
    const Signal output = run(input, shape);
    return shape.direction == Direction::forward ? output : scaled(output, 1.0 / static_cast<double>(shape.n));
  };
  unscaled.is_helper = true;
  return unscaled;
}

Transform sum_with(const std::string& name, const TwiddleRow& row, Precision precision) {
  const auto run = [row](const Signal& input, const Shape& shape) {
    Signal output(shape.n);
    for (std::size_t k = 0; k < shape.n; ++k) {
      const Signal twiddles = row(k, shape.n, shape.direction);
      for (std::size_t j = 0; j < shape.n; ++j) output[k] += input[j] * twiddles[j];
    }
    return output;
  };
  return with_scaling({name, Method::direct, precision, run});
}

Transform assemble(const std::string& name, const Network& network) {
  const auto run = [network](const Signal& input, const Shape& shape) {
    Signal data = network.reorder ? network.reorder(input) : in_bit_reversed_order(input, shape.n);
    for (std::size_t length = 2; length <= shape.n; length *= 2) {
      const Signal twiddles =
          network.twiddles ? network.twiddles(length, shape.direction) : reference_twiddles(length, shape.direction);
      data = network.stage ? network.stage(data, twiddles, shape.direction) : reference_stage(data, twiddles);
    }
    return data;
  };
  return with_scaling({name, network.method, network.precision, run, true, network.reorder != nullptr});
}

}  // namespace fftbook
