#include <algorithm>

#include "course/starter.hpp"
#include "teach/exports/gradebook.hpp"

namespace fftbook::teach {

std::string own_lines(const Chapter& chapter, const std::string& source) {
  const Strings lines = split_lines(source);
  Strings given = split_lines(make_starter(chapter));
  for (std::string& line : given) line = trim(line);

  // shared[i][j] is the length of the longest subsequence common to the lines from i on and the given ones from j on.
  std::vector<std::vector<unsigned short>> shared(lines.size() + 1, std::vector<unsigned short>(given.size() + 1));
  for (std::size_t i = lines.size(); i-- > 0;) {
    const std::string line = trim(lines[i]);
    for (std::size_t j = given.size(); j-- > 0;) {
      shared[i][j] = line == given[j] ? shared[i + 1][j + 1] + 1 : std::max(shared[i + 1][j], shared[i][j + 1]);
    }
  }
  std::string own;
  for (std::size_t i = 0, j = 0; i < lines.size();) {
    if (j < given.size() && trim(lines[i]) == given[j]) {
      ++i;
      ++j;
    } else if (j < given.size() && shared[i][j + 1] > shared[i + 1][j]) {
      ++j;
    } else {
      own += lines[i++] + "\n";
    }
  }
  return own;
}

}  // namespace fftbook::teach
