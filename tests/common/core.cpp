#include <doctest/doctest.h>

#include "core/error.hpp"
#include "support/folder.hpp"
#include "support/format.hpp"
#include "support/output/table.hpp"
#include "timing/growth.hpp"
#include "timing/timer.hpp"

using namespace fftbook;

TEST_CASE("numbers have three significant figures, and times a unit") {
  CHECK(format_number(0.012345) == "0.0123");
  CHECK(format_number(1.5) == "1.50");
  CHECK(format_number(31416) == "31400");
  CHECK(format_seconds(4.1e-7) == "410 ns");
  CHECK(format_seconds(1.52e-3) == "1.52 ms");
  CHECK(format_complex(-1e-17, -2) == "0.00-2.00i");
}

TEST_CASE("a table aligns by characters, with numbers to the right") {
  CHECK(format_table({{"name", "time"}, {"é", "10.0 µs"}, {"longer", "2.00 s"}}, "") ==
        "name        time\n"
        "é        10.0 µs\n"
        "longer    2.00 s\n");
}

TEST_CASE("text") {
  CHECK(split_lines("a\r\n\nb") == Strings{"a", "", "b"});
  CHECK(wrap("one two three", 7) == "one two\nthree");
  CHECK(escape_markup("<b>&\"") == "&lt;b&gt;&amp;&quot;");
}

TEST_CASE("the fitted growth of 3N² is 2") {
  CHECK(growth_exponent({2, 8, 64}, {12, 192, 12288}) == doctest::Approx(2));
}

TEST_CASE("a race gives the time of one call, and the peer's over ours") {
  const Race result = race([](int repeats) { return 1e-6 * repeats; }, [](int repeats) { return 3e-6 * repeats; });
  CHECK(result.seconds == doctest::Approx(1e-6).scale(0));
  CHECK(result.speedup == doctest::Approx(3));
}

TEST_CASE("a private file stays private when it is rewritten") {
  using std::filesystem::perms;
  const Folder folder;
  write_file(folder.path("grades.csv"), "old");
  std::filesystem::permissions(folder.path("grades.csv"), perms::owner_read | perms::owner_write);
  write_file(folder.path("grades.csv"), "new");
  CHECK(read_file(folder.path("grades.csv")) == "new");
  CHECK(std::filesystem::status(folder.path("grades.csv")).permissions() == (perms::owner_read | perms::owner_write));
}

TEST_CASE("file errors name the path") {
  const Folder folder;
  CHECK_THROWS_AS(read_file(folder.path()), Error);
  try {
    write_file(folder.path("absent/file.txt"), "text");
    FAIL("it wrote to a folder that does not exist");
  } catch (const Error& error) {
    CHECK(contains(error.what(), "absent/file.txt"));
  }
}
