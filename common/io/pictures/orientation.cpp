#include "io/pictures/orientation.hpp"

#include <algorithm>
#include <memory>

#include "core/error.hpp"

#ifdef FFTBOOK_HAS_EXIF
#include <libexif/exif-data.h>
#endif

namespace fftbook {
namespace {

/// From 1 to 8, or any other number if there is none.
#ifdef FFTBOOK_HAS_EXIF
long orientation_in(std::string_view exif) {
  const std::string bytes = std::string("Exif\0\0", 6).append(exif);
  const std::unique_ptr<ExifData, void (*)(ExifData*)> data(exif_data_new(), exif_data_unref);
  // Otherwise libexif makes up missing tags, and drops some that are there.
  exif_data_unset_option(data.get(), EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
  exif_data_load_data(data.get(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  // The second directory describes the thumbnail, which may lie another way.
  const ExifEntry* entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
  const ExifByteOrder order = exif_data_get_byte_order(data.get());
  if (entry == nullptr || entry->size < exif_format_get_size(entry->format)) return 0;
  if (entry->format == EXIF_FORMAT_LONG) return exif_get_long(entry->data, order);
  return entry->format == EXIF_FORMAT_SHORT ? exif_get_short(entry->data, order) : 0;
}
#else
long orientation_in(std::string_view /*exif*/) {
  throw Error(
      "which way is up is in its EXIF data, which needs libexif. On Debian or Ubuntu: sudo apt-get install "
      "libexif-dev");
}
#endif

}  // namespace

Picture upright(Picture stored, std::string_view exif) {
  const long orientation = exif.empty() ? 1 : orientation_in(exif);
  if (orientation < 2 || orientation > 8) return stored;
  const bool is_transposed = orientation >= 5;
  const bool from_right = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
  const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;

  Picture shown = stored;
  if (is_transposed) std::swap(shown.rows, shown.columns);
  for (std::size_t row = 0; row < stored.rows; ++row) {
    for (std::size_t column = 0; column < stored.columns; ++column) {
      const std::size_t y = from_bottom ? stored.rows - 1 - row : row,
                        x = from_right ? stored.columns - 1 - column : column;
      const std::size_t place = is_transposed ? x * shown.columns + y : y * shown.columns + x;
      std::copy_n(&stored.levels[(row * stored.columns + column) * stored.channels], stored.channels,
                  &shown.levels[place * stored.channels]);
    }
  }
  return shown;
}

}  // namespace fftbook
