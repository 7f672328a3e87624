#include "io/pictures/jpeg_segments.hpp"

#include <algorithm>

namespace fftbook {
namespace {

// The second byte of a marker. The first is always 0xff.
constexpr unsigned char first_restart = 0xd0, last_restart = 0xd7, end_of_image = 0xd9, start_of_scan = 0xda;
constexpr unsigned char jfif_segment = 0xe0, exif_segment = 0xe1, profile_segment = 0xe2;

/// The place of the next marker that ends the compressed pixels or starts a segment, or else the size of `file`.
std::size_t next_marker(std::string_view file, std::size_t from) {
  for (; (from = file.find('\xff', from)) < file.size() - 1; ++from) {
    const auto kind = static_cast<unsigned char>(file[from + 1]);
    if (kind >= 0xc0 && kind != 0xff && (kind < first_restart || kind > last_restart)) return from;
  }
  return file.size();
}

}  // namespace

TidyJpeg tidy_jpeg(std::string_view file) {
  const auto byte = [&](std::size_t at) { return at < file.size() ? static_cast<unsigned char>(file[at]) : 0U; };
  TidyJpeg tidy{std::string(file.substr(0, 2))};
  bool is_sequential = false;
  // Stray bytes between two segments are passed over, and so is whatever follows the picture.
  for (std::size_t at = next_marker(file, 2); at < file.size(); at = next_marker(file, at)) {
    const unsigned kind = byte(at + 1);
    const std::size_t length = kind == end_of_image ? 2 : 2 + 256 * byte(at + 2) + byte(at + 3);
    std::string segment(file.substr(at, length));
    at += segment.size();
    const std::string_view contents = std::string_view(segment).substr(std::min<std::size_t>(4, segment.size()));

    if (kind == 0xc0 || kind == 0xc1 || kind == 0xc9) is_sequential = true;
    if (kind == exif_segment && tidy.exif.empty() && contents.starts_with(std::string_view("Exif\0\0", 6)))
      tidy.exif = contents.substr(6);
    if (kind == profile_segment) continue;  // A colour profile is not used.
    if (kind == jfif_segment && contents.size() > 5 && contents.starts_with("JFIF")) segment[9] = 1;  // The version.
    if (kind == start_of_scan) {
      // The last three bytes choose a part of each block, which means nothing unless the file is progressive.
      if (is_sequential && contents.size() > 3) segment.replace(segment.size() - 3, 3, "\0\x3f\0", 3);
      segment += file.substr(at, next_marker(file, at) - at);
    }
    tidy.bytes += segment;
    if (kind == end_of_image) break;
  }
  return tidy;
}

}  // namespace fftbook
