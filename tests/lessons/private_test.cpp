// The example of an instructor's own test in docs/teaching.md. tests/cli/grading.cpp grades with it.

#include "danielson_lanczos.hpp"
#include "validate/step_test.hpp"
using namespace fftbook;

STEP_TEST("fft", "a length that the public tests leave out") {
  REQUIRE(is_transform(in_place("fft", Method::reordering, ch04::fft), {1 << 19}));
}
