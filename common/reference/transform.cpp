#include "reference/transform.hpp"

namespace fftbook {

Transform in_place(const std::string& name, Method method, const InPlace& function) {
  return {name, method, Precision::float64, [function](Signal data, const Shape& shape) {
            function(data, shape.direction);
            return data;
          }};
}

Transform out_of_place(const std::string& name, Method method, const OutOfPlace& function) {
  return {name, method, Precision::float64, [function](const Signal& input, const Shape& shape) {
            Signal output(input.size(), poison);
            function(input, output, shape.direction);
            return output;
          }};
}

}  // namespace fftbook
