/// @file
/// A camera stores the pixels as its sensor saw them, and says in its EXIF data which way is up.
#pragma once

#include <string_view>

#include "io/pictures/picture.hpp"

namespace fftbook {

/// `stored`, turned and mirrored as a viewer shows it. `exif` starts with its TIFF header, and may be empty.
Picture upright(Picture stored, std::string_view exif);

}  // namespace fftbook
