/// @file
/// The segments of a JPEG file, around its compressed pixels.
#pragma once

#include <string>
#include <string_view>

namespace fftbook {

struct TidyJpeg {
  std::string bytes;
  std::string exif;  ///< From its TIFF header on. It is empty if there is none.
};

/// Mends the faults in a file's headers that libjpeg warns of and then ignores. TurboJPEG reports only the first
/// warning, so a harmless one would hide a later one that means lost pixels. After this, every warning is of that kind.
TidyJpeg tidy_jpeg(std::string_view file);

}  // namespace fftbook
