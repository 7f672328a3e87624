// The build runs this to make butterflies.hpp, which the later chapters include: `generator FILE`.
// It reads each butterfly back first, so that a wrong one stops here and not inside some other chapter.

#include <fmt/format.h>

#include <cstdlib>
#include <exception>

#include "butterfly_generator.hpp"
#include "core/todo.hpp"
#include "given/reader.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

using namespace fftbook;

namespace {

constexpr const char* preamble = R"(// Written by chapter 11's generator. Any edit here is lost at the next build.
//
// butterfly<Real>(re, im) replaces the values in two arrays by their forward transform. A Number is a Real, or anything
// else that can be added, subtracted, negated, and multiplied by a Real.
#pragma once

#include "core/inline.hpp"
#include "core/todo.hpp"

// Bit r says whether to keep radix r. A compiler that runs while a program waits has no time to read them all.
#ifndef FFTBOOK_RADICES
#define FFTBOOK_RADICES 0x1ffffffff
#endif

namespace fftbook::ch11::generated {
)";

/// Until every step is written, the later chapters still build, and stop at the first butterfly to say what they lack.
constexpr const char* stand_in = R"(
template <typename Real, typename Number, int Radix>
FFTBOOK_INLINE void butterfly(Number (&)[Radix], Number (&)[Radix]) {{
#line {1} "{2}"
  FFTBOOK_TODO("{0}");
}}
)";

const char* destination = nullptr;

void write_header(const std::string& functions) {
  write_file(destination, preamble + functions + "\n}  // namespace fftbook::ch11::generated\n");
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    fmt::print(stderr, "usage: {} FILE\n", argv[0]);
    return 2;
  }
  destination = argv[1];
  on_gap([](Gap gap) {
    write_header(
        fmt::format(stand_in, gap.step, gap.line, replace_all(replace_all(gap.file, "\\", "\\\\"), "\"", "\\\"")));
    std::exit(0);
  });

  try {
    std::string text;
    for (std::size_t radix = 1; radix <= ch11::greatest_radix; ++radix)
      text += fmt::format("\n#if FFTBOOK_RADICES >> {} & 1\n{}#endif\n", radix, ch11::checked_butterfly(radix).text);
    write_header(text);
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
