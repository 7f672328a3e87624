/// @file
/// The parts of a page that needs no other file. Text that goes in is escaped, unless it is called `body`.
#pragma once

#include <vector>

#include "support/text.hpp"

namespace fftbook {

std::string html_page(const std::string& title, const std::string& body);

/// The first row is the heading.
std::string html_table(const std::vector<Strings>& rows);

/// A paragraph, or a preformatted block if it has several lines.
std::string html_text(const std::string& text);

}  // namespace fftbook
