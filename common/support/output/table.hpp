/// @file
/// Rows of text, set in columns.
#pragma once

#include <string>
#include <vector>

#include "support/text.hpp"

namespace fftbook {

/// One line for each row, each starting with `margin`. Columns of numbers are set to the right, others to the left;
/// the first row is a heading and does not decide which.
std::string format_table(const std::vector<Strings>& rows, const std::string& margin = "  ");

}  // namespace fftbook
