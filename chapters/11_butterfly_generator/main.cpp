// Chapter 11's experiment: the code for one radix, and what every radix costs beside the definition.

#include <fmt/format.h>

#include <algorithm>

#include "butterfly_generator.hpp"
#include "core/lengths.hpp"
#include "given/reader.hpp"
#include "report/program.hpp"
#include "support/text.hpp"

using namespace fftbook;

namespace {

ch11::Butterfly generate(std::size_t radix) {
  try {
    return ch11::checked_butterfly(radix);
  } catch (const ch11::BadCode& error) {
    throw WrongResult{error.what()};
  }
}

void show_code(Report& report, std::size_t radix) {
  const std::string text = generate(radix).text;
  report.heading(fmt::format("The code for radix {}", radix));
  report.say(indent(text, "  "));
  report.field("code", text);
}

void count_operations(Report& report) {
  const Lengths listed{2, 3, 4, 5, 7, 8, 11, 13, 16, 17, 19, 23, 29, 31, 32};
  Table table{"rows",
              {{"radix", "radix"},
               {"additions", "additions"},
               {"multiplications", "multiplications"},
               {"direct_additions", "direct additions"},
               {"direct_multiplications", "direct multiplications"},
               {"saving", "saving", Show::times},
               {"error", "", Show::error}}};
  Series direct{"the definition", Series::Style::dashed}, primes{"odd primes"}, twos{"powers of two"};
  Series others{"other radices", Series::Style::points};
  for (std::size_t radix = 2; radix <= ch11::greatest_radix; ++radix) {
    const ch11::Butterfly butterfly = generate(radix);
    const ch11::Cost ours = butterfly.cost, theirs = ch11::direct_cost(radix);
    const auto length = static_cast<double>(radix), total = static_cast<double>(ours.total());
    direct.add(length, static_cast<double>(theirs.total()) / length);
    (is_smooth(radix, 2) ? twos : is_smooth(radix, radix - 1) ? others : primes).add(length, total / length);
    if (std::ranges::count(listed, radix) == 0) continue;
    table.add({radix, ours.additions, ours.multiplications, theirs.additions, theirs.multiplications,
               static_cast<double>(theirs.total()) / total, butterfly.error});
  }
  report.heading("Operations on real numbers, beside those of a direct DFT");
  report.table(table);
  report.chart({"What a butterfly costs",
                "radix",
                "operations for each point",
                Chart::Scale::linear,
                Chart::Scale::log10,
                {direct, primes, twos, others}});
}

}  // namespace

int main(int argc, char** argv) {
  Program program("11", "Prints a generated butterfly, and counts the operations at each radix.");
  std::size_t radix = 3;
  program.count("--radix", radix, 1, ch11::greatest_radix, "The butterfly whose code is printed");
  return program.run(argc, argv, [&](Report& report) {
    show_code(report, radix);
    count_operations(report);
  });
}
