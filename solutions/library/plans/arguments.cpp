#include "arguments.hpp"

#include <stdexcept>

namespace fftbook::library {

std::string to_string(const Lengths& shape) {
  std::string text;
  for (const std::size_t length : shape) {
    // A length that was negative before it became a std::size_t is shown as its author wrote it.
    text += (text.empty() ? "" : " × ") + std::to_string(static_cast<std::ptrdiff_t>(length));
  }
  return text;
}

std::size_t checked_size(const Lengths& shape, std::size_t batch) {
  constexpr std::size_t most = std::size_t{1} << 40;
  if (shape.empty()) refuse("the shape has no axis");
  if (batch == 0 || batch > most) refuse("the batch must be from 1 to 2^40, and is " + to_string({batch}));
  std::size_t size = batch;
  for (const std::size_t length : shape) {
    if (static_cast<std::ptrdiff_t>(length) < 1) refuse("the shape " + to_string(shape) + " has a length below 1");
    if (length > most / size) {
      refuse("the shape " + to_string(shape) + (batch > 1 ? " in a batch of " + std::to_string(batch) : "") +
             " has over 2^40 elements");
    }
    size *= length;
  }
  return size;
}

void refuse(const std::string& cause) { throw std::invalid_argument(cause); }

void refuse_size(const char* array, std::size_t size, std::size_t wanted) {
  refuse(std::string("the size of the ") + array + " is " + std::to_string(size) + ", and the plan is for " +
         std::to_string(wanted));
}

void refuse_overlap(const char* remedy) { refuse(std::string("the input and the output overlap: ") + remedy); }

void refuse_moved_plan() { throw std::logic_error("the plan has been moved from"); }

}  // namespace fftbook::library
