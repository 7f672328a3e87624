/// @file
/// Pictures in and out, through libpng and libjpeg-turbo.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace fftbook {

struct Picture {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::size_t channels = 1;          ///< 1 for grey, or 3 for red, green and blue.
  std::vector<std::uint8_t> levels;  ///< Row by row from the top, with each pixel's channels together.
};

/// A larger picture is refused before any memory is set aside for it.
inline constexpr std::size_t most_pixels = std::size_t{1} << 26;

/// Reads a PNG or a JPEG file, whatever its name, and turns it as its EXIF orientation says. What is transparent is
/// laid on white.
/// @throws Error that names the file and the cause.
Picture read_picture(const std::string& path);

/// Writes a PNG file, in one move.
/// @throws Error that names the file and the cause.
void write_picture(const std::string& path, const Picture& picture);

}  // namespace fftbook
