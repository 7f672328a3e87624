#include "support/output/table.hpp"

#include <algorithm>

namespace fftbook {

std::string format_table(const std::vector<Strings>& rows, const std::string& margin) {
  struct Column {
    std::size_t width = 0;
    bool numeric = true;
  };
  std::vector<Column> columns;
  for (std::size_t r = 0; r < rows.size(); ++r) {
    columns.resize(std::max(columns.size(), rows[r].size()));
    for (std::size_t c = 0; c < rows[r].size(); ++c) {
      const std::string& cell = rows[r][c];
      columns[c].width = std::max(columns[c].width, display_width(cell));
      if (r > 0 && !cell.empty() && cell.find_first_of("+-0123456789") != 0) columns[c].numeric = false;
    }
  }

  std::string text;
  for (const Strings& row : rows) {
    Strings cells;
    for (std::size_t c = 0; c < row.size(); ++c) {
      const std::string padding(columns[c].width - display_width(row[c]), ' ');
      cells.push_back(columns[c].numeric ? padding + row[c] : row[c] + padding);
    }
    const std::string line = margin + join(cells, "   ");
    text.append(line, 0, line.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

}  // namespace fftbook
