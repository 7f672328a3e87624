/// @file
/// The lessons are written for a repository viewer, and Doxygen spells their mathematics, their figures, their folded
/// answers and their links to headings differently.
#pragma once

#include <filesystem>
#include <string>

namespace fftbook::book {

using Path = std::filesystem::path;

/// Doxygen's labels are global, so each begins with its page's. That of a page is the name of its HTML file too.
std::string label(const Path& page, const std::string& anchor = "");

/// `text`, which Doxygen will leave as it is.
std::string as_html(const std::string& text);

/// `markdown` in Doxygen's spelling. Its links are relative to `page`.
/// @throws Error if it links to a file that is missing.
std::string for_doxygen(const std::string& markdown, const Path& page);

}  // namespace fftbook::book
