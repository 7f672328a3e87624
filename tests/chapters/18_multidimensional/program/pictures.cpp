// Chapter 18's program on pictures.

#include <png.h>
#include <turbojpeg.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "io/pictures/picture.hpp"
#include "programs/programs.hpp"

namespace fftbook::picture_test {
namespace {

const std::string chapter = "18_multidimensional";

/// A level for each channel, under stripes with 7 waves down and 12 across. Both sides are odd.
Picture striped(double amplitude) {
  Picture picture{45, 77, 3, {}};
  for (int i = 0; i < 45 * 77 * 3; ++i) {
    const int row = i / 3 / 77, column = i / 3 % 77;
    const double wave = std::cos(2 * std::numbers::pi * (7.0 * row / 45 + 12.0 * column / 77));
    picture.levels.push_back(std::lround(80 + 40 * (i % 3) + amplitude * wave));
  }
  return picture;
}

int worst_difference(const Picture& a, const Picture& b) {
  REQUIRE(a.levels.size() == b.levels.size());
  int worst = 0;
  for (std::size_t i = 0; i < a.levels.size(); ++i) worst = std::max(worst, std::abs(a.levels[i] - b.levels[i]));
  return worst;
}

std::string as_jpeg(const Picture& picture) {
  const std::unique_ptr<void, int (*)(tjhandle)> encoder(tjInitCompress(), tjDestroy);
  std::string bytes(tjBufSize(picture.columns, picture.rows, TJSAMP_444), '\0');
  auto* data = reinterpret_cast<unsigned char*>(bytes.data());
  unsigned long size = bytes.size();
  REQUIRE(tjCompress2(encoder.get(), picture.levels.data(), picture.columns, 0, picture.rows, TJPF_RGB, &data, &size,
                      TJSAMP_444, 100, TJFLAG_NOREALLOC) == 0);
  return bytes.substr(0, size);
}

/// EXIF data with nothing in it but the orientation.
std::string exif_with(char orientation, bool is_big_endian) {
  using namespace std::string_literals;
  return is_big_endian ? "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + orientation + std::string(6, '\0')
                       : "II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"s + orientation + std::string(7, '\0');
}

std::string with_exif(std::string jpeg, const std::string& exif) {
  using namespace std::string_literals;
  return jpeg.insert(2, "\xff\xe1\0"s + static_cast<char>(8 + exif.size()) + "Exif\0\0"s + exif);
}

/// A picture of 2 × 3 squares of 8 × 8 pixels, whose levels are 40 times their numbers in reading order.
Picture numbered_squares() {
  Picture picture{16, 24, 3, {}};
  for (int i = 0; i < 16 * 24 * 3; ++i) picture.levels.push_back(40 * (1 + i / 3 / 24 / 8 * 3 + i / 3 % 24 / 8));
  return picture;
}

std::string numbers_in(const Picture& picture) {
  std::string numbers;
  for (std::size_t row = 4; row < picture.rows; row += 8) {
    if (!numbers.empty()) numbers += "/";
    for (std::size_t column = 4; column < picture.columns; column += 8)
      numbers += std::to_string((picture.levels[(row * picture.columns + column) * 3] + 20) / 40);
  }
  return numbers;
}

}  // namespace

TEST_CASE("each EXIF orientation is applied, in both byte orders") {
  const Folder folder;
  const Strings shown{"123/456",  "123/456",  "321/654",  "654/321",  "456/123",
                      "14/25/36", "41/52/63", "63/52/41", "36/25/14", "123/456"};
  for (std::size_t orientation = 0; orientation < shown.size(); ++orientation) {
    for (const bool is_big_endian : {false, true}) {
      const std::string jpeg =
          with_exif(as_jpeg(numbered_squares()), exif_with(static_cast<char>(orientation), is_big_endian));
      CHECK(numbers_in(read_picture(folder.add("in.jpg", jpeg))) == shown[orientation]);
    }
  }

  // The checksum of a chunk that libpng can do without need not be right.
  write_picture(folder.path("in.png"), numbered_squares());
  std::string png = read_file(folder.path("in.png"));
  png.insert(png.find("IDAT") - 4, std::string("\0\0\0\x1a", 4) + "eXIf" + exif_with(6, true) + "sum.");
  CHECK(numbers_in(read_picture(folder.add("in.png", png))) == shown[6]);
}

TEST_CASE("a harmless oddity in a JPEG file changes nothing, and hides no damage") {
  const Folder folder;
  const std::string clean = as_jpeg(striped(30));
  const std::size_t scan = clean.find("\xff\xda");
  const Picture expected = read_picture(folder.add("clean.jpg", clean));
  Strings odd(5, clean);
  odd[0][scan + 12] = 0;  // The end of the scan's band, which some phones leave at 0.
  odd[1].insert(scan, "stray");
  odd[2][clean.find("JFIF") + 5] = 2;
  odd[3].insert(clean.size() - 2, 40, '\0');
  odd[4] += "a film that follows the picture";
  for (const std::string& bytes : odd) {
    CHECK(read_picture(folder.add("odd.jpg", bytes)).levels == expected.levels);
    const std::size_t middle = (scan + clean.size()) / 2;
    for (const std::string& damaged :
         {bytes.substr(0, middle), bytes.substr(0, middle) + "\xff\xd9", std::string(bytes).erase(middle, 500)})
      CHECK_THROWS_WITH(read_picture(folder.add("bad.jpg", damaged)), doctest::Contains("damaged"));
  }
}

TEST_CASE("a JPEG file in CMYK is read as colours") {
  const Folder folder;
  const std::unique_ptr<void, int (*)(tjhandle)> encoder(tjInitCompress(), tjDestroy);
  const std::uint8_t inks[] = {255, 100, 0, 204};
  std::string bytes(4096, '\0');
  auto* data = reinterpret_cast<unsigned char*>(bytes.data());
  unsigned long size = bytes.size();
  REQUIRE(tjCompress2(encoder.get(), inks, 1, 0, 1, TJPF_CMYK, &data, &size, TJSAMP_444, 100, TJFLAG_NOREALLOC) == 0);
  CHECK(worst_difference(read_picture(folder.add("print.jpg", bytes.substr(0, size))), {1, 1, 3, {204, 80, 0}}) <= 2);
}

TEST_CASE("each filter does to stripes what it says, and the spectrum shows them") {
  const Folder folder;
  write_picture(folder.path("in.png"), striped(50));
  const auto filter = [&](const char* kind) {
    return results_of(program_of(chapter),
                      {folder.path("in.png"), "--filter", kind, "--out", folder.path(), "--threads", "3"});
  };
  const Json stripes = filter("notch").at("stripes").at(0);
  CHECK(stripes.at("down") == 7);
  CHECK(stripes.at("across") == 12);
  CHECK(stripes.at("amplitude").get<double>() == doctest::Approx(50).epsilon(0.01));
  CHECK(worst_difference(read_picture(folder.path("in.notch.png")), striped(0)) <= 1);

  const Picture spectrum = read_picture(folder.path("in.spectrum.png"));
  CHECK(spectrum.levels.at((22 + 7) * 77 + 38 + 12) > 200);
  CHECK(spectrum.levels.at((22 - 7) * 77 + 38 - 12) > 200);
  CHECK(spectrum.levels.at((22 + 7) * 77 + 38 - 12) < 100);

  filter("low");
  CHECK(worst_difference(read_picture(folder.path("in.low.png")), striped(0)) <= 1);
  filter("high");
  const auto [darkest, brightest] = std::ranges::minmax(read_picture(folder.path("in.high.png")).levels);
  CHECK(std::abs(darkest - 78) <= 1);
  CHECK(std::abs(brightest - 178) <= 1);
  CHECK(worst_difference(read_picture(folder.path("in.png")), striped(50)) == 0);
}

TEST_CASE("a JPEG file is read whatever its name, and what is transparent is white") {
  const Folder folder;
  CHECK(worst_difference(read_picture(folder.add("photo.png", as_jpeg(striped(30)))), striped(30)) <= 4);

  png_image image{.version = PNG_IMAGE_VERSION, .width = 3, .height = 1, .format = PNG_FORMAT_GA};
  const std::uint8_t pixels[] = {40, 255, 40, 0, 0, 128};
  REQUIRE(png_image_write_to_file(&image, folder.path("alpha.png").c_str(), 0, pixels, 0, nullptr) != 0);
  CHECK(read_picture(folder.path("alpha.png")).levels == std::vector<std::uint8_t>{40, 255, 127});
}

TEST_CASE("a black picture of one pixel is filtered, and a damaged one is refused") {
  const Folder folder;
  write_picture(folder.path("dot.png"), {1, 1, 1, {0}});
  CHECK(run_program(chapter, {folder.path("dot.png"), "--out", folder.path()}).succeeded());

  write_picture(folder.path("whole.png"), striped(50));
  const std::string png = read_file(folder.path("whole.png")), jpeg = as_jpeg(striped(50));
  const auto is_refused = [&](const std::string& bytes, const std::string& words) {
    return refuses(chapter, {folder.add("bad", bytes), "--out", folder.path("out")}, "bad: " + words);
  };
  CHECK(is_refused(png.substr(0, png.size() / 2), "it is a PNG file that is damaged or cut short"));
  CHECK(is_refused(jpeg.substr(0, jpeg.size() / 2), "it is a JPEG file that is damaged"));
  CHECK(is_refused("GIF89a", "it is neither a PNG nor a JPEG"));
  CHECK(is_refused("", "it is empty"));
  CHECK(!exists(Path(folder.path("out"))));
  CHECK(refuses(chapter, {"--cutoff", "0"}, "--cutoff must be above 0"));
}

}  // namespace fftbook::picture_test
