/// @file
/// The source files in what a student handed in. Archives are read in memory and never unpacked, so no entry's name
/// can lead anywhere.
#pragma once

#include <cstdint>
#include <vector>

#include "course/workbook.hpp"

namespace fftbook::teach {

struct Candidate {
  std::string path;           ///< Within the submission. An archive counts as a folder.
  std::string source;         ///< In UTF-8, however it was saved.
  std::string print;          ///< The fingerprint of its bytes.
  std::int64_t modified = 0;  ///< In seconds since 1970.
  std::uint64_t upload = 0;   ///< Canvas's number for the upload that it came in, or 0.
};

struct Haul {
  std::vector<Candidate> files;
  Strings notes;  ///< What could not be read, and why.
};

/// A name from a disk, an archive or a roster, as one line of UTF-8 with plain spaces, dashes and apostrophes.
std::string plain_name(const std::string& bytes);

/// `text` with its ASCII letters in lower case.
std::string in_lower_case(std::string text);

/// Whether the name ends in .zip, .tar.gz or the like.
bool is_archive(const std::string& name);

/// Adds what is in `path`: a folder, an archive or one file. Symbolic links inside it are not followed.
void gather(Haul& haul, const Path& path);

}  // namespace fftbook::teach
