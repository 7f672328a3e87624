// The lessons' worked examples are what the finished kernels give.

#include <fmt/format.h>

#include "15_gpu_registers/gpu_registers.hpp"
#include "core/files.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "support.hpp"

using namespace fftbook;

namespace {

template <typename Call>
Signal through(const Signal& input, const Call& call) {
  const DeviceBuffer<float2> in(input.size()), out(input.size());
  in.upload(to_float2(input).data());
  call(in.data(), out.data());
  return download(out.data(), out.size());
}

std::string shown(Complex value) { return format_complex(value.real(), value.imag()); }

std::string lesson_of(const std::string& chapter) {
  return read_file(FFTBOOK_ROOT "/chapters/" + chapter + "/README.md");
}

}  // namespace

TEST_CASE("the hands of chapter 15's two threads, and chapter 16's matrices") {
  const Signal loaded = counting_signal(8, false);
  const Signal first = through(loaded, [](auto in, auto out) { ch15::run_butterflies(in, out, {8, 4, 2, 1}); });
  const Signal dealt = through(first, [](auto in, auto out) { ch15::run_exchange(in, out, {8, 4, 2, 1}); });
  const Signal bins = through(dealt, [](auto in, auto out) { ch15::run_butterflies(in, out, {8, 4, 4, 2}); });
  for (std::size_t i = 0; i < 8; ++i) {
    const std::string row = fmt::format("| {} | {} | {} | {} | {} | {} |", i % 2, i / 2, shown(loaded[i]),
                                        shown(first[i]), shown(dealt[i]), shown(bins[i]));
    CHECK_MESSAGE(contains(lesson_of("15_gpu_registers"), row), row);
  }

  const auto matrix = [](const Signal& values, std::size_t columns) {
    std::string text;
    for (std::size_t i = 0; i < values.size(); ++i)
      text += fmt::format("{}{}", i == 0 ? "" : i % columns == 0 ? R"( \\ )" : " & ", values[i].real());
    return "{pmatrix} " + text + R"( \end)";
  };
  for (const std::string& text : {matrix(loaded, 4), matrix(first, 4), matrix(dealt, 2)})
    CHECK_MESSAGE(contains(lesson_of("16_gpu_large"), text), text);
}

TEST_CASE("chapter 17's two segments") {
  const Signal segments{0, 0, 1, 2, 3, 4, 5, 6, 5, 6, 7, 8, 9, 10, 11, 12};
  const ch17::Convolution plan(Signal{1, 1, 1, 0, 0, 0, 0, 0});
  const Signal results = through(segments, [&](auto in, auto out) { plan.execute(in, out, 2); });
  for (std::size_t i = 0; i < 8; ++i) {
    const std::string row = fmt::format("| {} | {:.0f} | {:.0f} | {:.0f} | {:.0f} |", i, segments[i].real(),
                                        results[i].real(), segments[8 + i].real(), results[8 + i].real());
    CHECK_MESSAGE(contains(lesson_of("17_gpu_fusion"), row), row);
  }
}
