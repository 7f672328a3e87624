#include "program/spectrum_file.hpp"

#include <fmt/format.h>

#include "support/files.hpp"

namespace fftbook::ch05 {

void write_spectrum(const std::string& path, const Analysis& analysis, const Recording& recording) {
  // The unit may come from a column's name. With no separator or quote in it, it cannot start a cell of its own, which
  // a spreadsheet could take for a formula.
  std::string unit = recording.unit;
  for (const std::string_view mark : {",", ";", "\t", "\""}) unit = replace_all(unit, mark, " ");

  std::string text = fmt::format("frequency ({}),amplitude\n", unit);
  for (std::size_t k = 0; k < analysis.spectrum.size(); ++k) {
    text += fmt::format("{:.12g},{:.9g}\n", analysis.frequency(static_cast<double>(k)), analysis.spectrum[k]);
  }
  write_file(path, text);
}

}  // namespace fftbook::ch05
