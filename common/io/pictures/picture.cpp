#include "io/pictures/picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "core/error.hpp"
#include "io/pictures/jpeg_segments.hpp"
#include "io/pictures/orientation.hpp"
#include "support/files.hpp"

#ifdef FFTBOOK_HAS_PNG
#include <png.h>
#endif
#ifdef FFTBOOK_HAS_JPEG
#include <turbojpeg.h>
#endif

namespace fftbook {
namespace {

[[maybe_unused]] Picture blank(std::size_t rows, std::size_t columns, bool has_colour) {
  if (rows == 0 || columns == 0) throw Error("it is damaged or cut short: it has no pixels");
  if (rows * columns > most_pixels) {
    throw Error(
        fmt::format("it has {} × {} pixels, and the most is {} million", columns, rows, most_pixels / 1'000'000));
  }
  const std::size_t channels = has_colour ? 3 : 1;
  return {rows, columns, channels, std::vector<std::uint8_t>(rows * columns * channels)};
}

#ifdef FFTBOOK_HAS_PNG
/// The contents of the eXIf chunk, which libpng's simple interface does not give.
std::string_view exif_of_png(std::string_view bytes) {
  constexpr std::size_t signature_bytes = 8, bytes_around_chunk = 12;
  for (std::size_t at = signature_bytes; at + bytes_around_chunk <= bytes.size();) {
    const std::size_t length = png_get_uint_32(reinterpret_cast<png_const_bytep>(&bytes[at]));
    if (bytes.substr(at + 4, 4) == "eXIf") return bytes.substr(at + 8, length);
    at += length + bytes_around_chunk;
  }
  return {};
}

Picture decode_png(const std::string& bytes) {
  png_image image{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, void (*)(png_imagep)> guard(&image, png_image_free);
  const auto require = [&](int success) {
    if (success == 0) throw Error(fmt::format("it is a PNG file that is damaged or cut short ({})", image.message));
  };
  require(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()));
  Picture picture = blank(image.height, image.width, (image.format & PNG_FORMAT_FLAG_COLOR) != 0);
  image.format = (image.format & PNG_FORMAT_FLAG_COLOR) | PNG_FORMAT_FLAG_ALPHA;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // Otherwise a 16-bit file is taken for linear light, and comes out pale.
  const std::size_t channels = picture.channels;
  std::vector<std::uint8_t> pixels(picture.rows * picture.columns * (channels + 1));
  require(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr));
  // Viewers mix levels, where libpng would mix light and give a paler edge.
  for (std::size_t i = 0; i < picture.levels.size(); ++i) {
    const std::uint8_t* pixel = &pixels[i / channels * (channels + 1)];
    picture.levels[i] = 255 - ((255 - pixel[i % channels]) * pixel[channels] + 127) / 255;
  }
  return upright(std::move(picture), exif_of_png(bytes));
}

std::string encode_png(const Picture& picture) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(picture.columns),
                  .height = static_cast<png_uint_32>(picture.rows),
                  .format = picture.channels == 3 ? PNG_FORMAT_RGB : 0U,
                  .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, picture.levels.data(), 0, nullptr) == 0) {
    throw Error(fmt::format("libpng cannot write the picture: {}", image.message));
  }
  bytes.resize(size);
  return bytes;
}
#else
constexpr const char* no_png = "PNG files need libpng. On Debian or Ubuntu: sudo apt-get install libpng-dev";
Picture decode_png(const std::string& /*bytes*/) { throw Error(no_png); }
std::string encode_png(const Picture& /*picture*/) { throw Error(no_png); }
#endif

#ifdef FFTBOOK_HAS_JPEG
/// Takes out the padding that some cameras put after the last pixel, if that is what `warning` is about. Damage can
/// leave bytes over too, but they are not all alike.
bool remove_padding(std::string& bytes, const std::string& warning) {
  const std::string lead = "Corrupt JPEG data: ";
  if (!warning.starts_with(lead) || !warning.ends_with("extraneous bytes before marker 0xd9")) return false;
  const std::size_t count = std::strtoull(&warning[lead.size()], nullptr, 10);
  if (count == 0 || count + 2 >= bytes.size()) return false;
  const std::size_t start = bytes.size() - 2 - count;
  if (bytes.find_first_not_of(bytes[start], start) < start + count) return false;
  bytes.erase(start, count);
  return true;
}

Picture decode_pixels(const std::string& bytes, std::string& complaint) {
  const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
  const auto succeeds = [&](int status) {
    complaint = status == 0 ? "" : tjGetErrorStr2(decoder.get());
    return status == 0;
  };
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  int columns = 0, rows = 0, subsampling = 0, colours = 0;
  if (!succeeds(tjDecompressHeader3(decoder.get(), data, bytes.size(), &columns, &rows, &subsampling, &colours)))
    return {};
  Picture picture = blank(rows, columns, colours != TJCS_GRAY);
  const bool has_inks = colours == TJCS_CMYK || colours == TJCS_YCCK;
  std::vector<std::uint8_t> inks(has_inks ? 4 * picture.rows * picture.columns : 0);
  succeeds(tjDecompress2(decoder.get(), data, bytes.size(), has_inks ? inks.data() : picture.levels.data(), columns, 0,
                         rows,
                         has_inks               ? TJPF_CMYK
                         : colours == TJCS_GRAY ? TJPF_GRAY
                                                : TJPF_RGB,
                         TJFLAG_STOPONWARNING));
  // Each of the four is stored as the light that its ink lets through.
  for (std::size_t i = 0; has_inks && i < picture.levels.size(); ++i)
    picture.levels[i] = (inks[i / 3 * 4 + i % 3] * inks[i / 3 * 4 + 3] + 127) / 255;
  return picture;
}

Picture decode_jpeg(const std::string& bytes) {
  TidyJpeg jpeg = tidy_jpeg(bytes);
  std::string complaint;
  Picture picture = decode_pixels(jpeg.bytes, complaint);
  if (remove_padding(jpeg.bytes, complaint)) picture = decode_pixels(jpeg.bytes, complaint);
  if (!complaint.empty())
    throw Error(fmt::format("it is a JPEG file that is damaged, cut short or of a rare kind ({})", complaint));
  return upright(std::move(picture), jpeg.exif);
}
#else
Picture decode_jpeg(const std::string& /*bytes*/) {
  throw Error("JPEG files need libjpeg-turbo. On Debian or Ubuntu: sudo apt-get install libturbojpeg0-dev");
}
#endif

}  // namespace

Picture read_picture(const std::string& path) {
  const std::string bytes = read_file(path);
  try {
    if (bytes.starts_with("\x89PNG")) return decode_png(bytes);
    if (bytes.starts_with("\xff\xd8")) return decode_jpeg(bytes);
    throw Error(bytes.empty() ? "it is empty" : "it is neither a PNG nor a JPEG file. Export it as one of those");
  } catch (const Error& error) {
    throw Error(fmt::format("cannot read {}: {}", path, error.what()));
  }
}

void write_picture(const std::string& path, const Picture& picture) { write_file(path, encode_png(picture)); }

}  // namespace fftbook
