// Records that would give a wrong spectrum, and sound ones that look a little like them.

#include <algorithm>
#include <functional>
#include <map>
#include <random>
#include <utility>

#include "records.hpp"

namespace fftbook::interferogram_test {
namespace {

constexpr int centre = 512;

/// 1024 samples of `shape`, which is given the distance from the centre.
Values record_of(const std::function<double(double)>& shape) {
  Values samples;
  for (int i = 0; i < 2 * centre; ++i) samples.push_back(shape(i - centre));
  return samples;
}

double wave(double cycles_a_sample, double d) { return std::cos(2 * std::numbers::pi * cycles_a_sample * d); }

/// A wide band with a line in it. The burst is 0.98 at the centre, and −0.71 two samples to each side.
double band(double d) { return (std::exp(-d * d / 36) - 0.02 * std::exp(-std::abs(d) / 300)) * wave(0.2, d); }

Values with_noise(Values samples, double size) {
  std::minstd_rand random(samples.size());
  std::normal_distribution<double> noise(0, size);
  for (double& sample : samples) sample += noise(random);
  return samples;
}

bool is_refused_for(const Values& samples, const std::string& words) {
  const Folder folder;
  return refuses(chapter, {folder.add("in.txt", as_text(samples))}, words);
}

}  // namespace

TEST_CASE("a spike is named, whatever its place, size and sign") {
  for (const int place : {0, 31, 32, 300, centre - 40, centre - 3, centre, centre + 1, centre + 12, 1023}) {
    for (const double error : {-1e6, -1.5, -0.3, 0.3, 1.5}) {
      Values samples = with_noise(record_of(band), 1e-4);
      samples[place] += error;
      CAPTURE(error);
      CHECK(is_refused_for(samples, fmt::format("sample {},", place)));
    }
  }
  for (const int place : {100, centre - 30}) {
    Values samples = record_of(band);
    std::fill_n(&samples[place], 3, 0.5);
    CHECK(is_refused_for(samples, fmt::format("spike at sample {}", place)));
  }
  Values noisy = with_noise(record_of(band), 2e-3);
  noisy[centre + 2] += 0.3;
  CHECK(is_refused_for(noisy, "sample 514,"));
}

TEST_CASE("clipping is refused, on either side and however few samples it takes") {
  const std::pair<double, double> limits[] = {{-0.5, 0.5}, {-1, 0.8},   {-1, 0.4}, {-0.65, 1},
                                              {-0.3, 1},   {-0.1, 0.1}, {-0.02, 1}};
  for (const auto& limit : limits) {
    CAPTURE(limit.first);
    CAPTURE(limit.second);
    CHECK(is_refused_for(record_of([&](double d) { return 5 + std::clamp(band(d), limit.first, limit.second); }),
                         "clipped"));
  }
}

TEST_CASE("several sweeps in one record are refused, until --samples cuts them apart") {
  const Folder folder;
  const Values one = record_of([](double d) { return band(d - 0.3); });
  Values all = one;
  all.insert(all.end(), one.rbegin(), one.rend());
  CHECK(is_refused_for(all, "a burst at sample 512 and a second burst at sample 1535"));
  for (const double sample : one) all.push_back(0.6 * sample);
  CHECK(is_refused_for(all, "second burst"));

  const Values alone = spectrum_of(folder.add("one.txt", as_text(one)));
  for (const std::string& file : {folder.add("all.txt", as_text(all)), folder.add("all.npy", as_npy(all, "3072,"))}) {
    results_of(program_of(chapter), {file, "--samples", "1024", "--out", folder.path("out.npy")});
    const Values spectra = read_npy(folder.path("out.npy"), "3, 513");
    CHECK(relative_difference({spectra.begin(), spectra.begin() + 513}, alone) < 1e-14);
    CHECK(relative_difference({spectra.begin() + 513, spectra.begin() + 1026}, alone) < 1e-12);
  }
}

TEST_CASE("a record with no whole burst is refused, unless it is asked for") {
  const Folder folder;
  const Values whole = interferogram(600, 300), early(whole.begin(), whole.begin() + 250);
  CHECK(is_refused_for(early, "no burst stands out"));
  CHECK(is_refused_for(with_noise(Values(2000), 1), "no burst stands out"));
  CHECK(is_refused_for({whole.begin(), whole.begin() + 310}, "it has only 9 samples"));
  CHECK(is_refused_for(Values(100, 2), "every sample is 2"));
  CHECK(results_of(program_of(chapter), {folder.add("laser.txt", as_text(early)), "--unchecked"}).at("spectra") == 1);
}

TEST_CASE("a NaN or an infinity is refused in every format, and the older result is kept") {
  const Folder folder;
  const std::string out = folder.add("out.npy", "older"), good = folder.add("good.txt", as_text(record_of(band)));
  for (const double bad : {double{NAN}, double{INFINITY}, -double{INFINITY}}) {
    CAPTURE(bad);
    Values one = record_of(band), two = one;
    one[centre] = one[centre + 1] = bad;
    two.insert(two.end(), one.begin(), one.end());
    const std::string stack = folder.add("two.npy", as_npy(two, "2, 1024"));
    for (const std::string& file : {folder.add("one.txt", as_text(one)), folder.add("one.f64", as_raw(one)),
                                    folder.add("one.npy", as_npy(one, "1024,")), stack}) {
      CHECK(refuses(chapter, {file, "--out", out}, file));
      CHECK(refuses(chapter, {good, file, "--out", out}, "out.npy was not written"));
    }
    CHECK(refuses(chapter, {stack, "--out", out, "--path", "pipeline"},
                  "in interferogram 1, counting from 0, sample 512 is"));
    CHECK(read_file(out) == "older");
  }

  const Outcome asked = run_program(chapter, {folder.path("two.npy"), "--unchecked", "--out", out});
  CHECK(contains(asked.err, "interferogram 1, counting from 0, has a NaN"));
  CHECK(std::ranges::count_if(read_npy(out, "2, 513"), [](double value) { return std::isfinite(value); }) == 513);
}

TEST_CASE("each file gets the spectrum that it gets by itself, in every order") {
  const Folder folder;
  const Values whole = record_of(band);
  Strings files{folder.add("a.txt", as_text({whole.begin(), whole.begin() + 940})), folder.add("b.txt", as_text(whole)),
                folder.add("c.txt", as_text(interferogram(1024, 100)))};
  std::map<std::string, Values> alone;
  for (const std::string& file : files) alone[Path(file).stem()] = spectrum_of(file);
  const char* path = "pipeline";
  do {
    results_of(program_of(chapter),
               {files[0], files[1], files[2], "--out", folder.path("out"), "--path", std::exchange(path, "fftw")});
    for (const auto& [stem, spectrum] : alone)
      CHECK(relative_difference(read_column(folder.path("out/" + stem + ".spectrum.csv"), 1), spectrum) < 1e-13);
  } while (std::ranges::next_permutation(files).found);

  // One matrix has the largest size, whichever comes first.
  results_of(program_of(chapter), {files[1], files[2], "--out", folder.path("out.npy")});
  const Values matrix = read_npy(folder.path("out.npy"), "2, 1025");
  CHECK(relative_difference({matrix.begin(), matrix.begin() + 1025}, spectrum_of(files[1], {"--size", "2048"})) <
        1e-13);

  Values unlike = interferogram(1024, 300);
  unlike.insert(unlike.end(), whole.begin(), whole.end());
  CHECK(refuses(chapter, {folder.add("unlike.npy", as_npy(unlike, "2, 1024"))}, "Choose one with --half-width"));
}

TEST_CASE("sound records of many shapes are not refused") {
  const auto box = [](double from, double to, double d) {
    const double turn = 2 * std::numbers::pi * d;
    return d == 0 ? 1 : (std::sin(to * turn) - std::sin(from * turn)) / turn / (to - from);
  };
  const std::map<std::string, std::function<double(double)>> shapes{
      {"symmetric", band},
      {"between samples", [](double d) { return band(d - 0.5); }},
      {"upside down", [](double d) { return 1000 - band(d); }},
      {"drifting", [](double d) { return band(d) + d / 4000; }},
      {"in whole counts", [](double d) { return std::round(200 * band(d)); }},
      {"oversampled", [](double d) { return std::round(100 * std::exp(-d * d / 3000) * wave(0.006, d)); }},
      {"of one sign", [](double d) { return std::round(1e5 * std::exp(-d * d / 8)); }},
      {"flat band", [&](double d) { return box(0.03, 0.46, d); }},
      {"flat from 0", [&](double d) { return box(0, 0.3, d); }},
      {"with echoes", [&](double d) { return box(0.03, 0.4, d) + 0.2 * box(0.03, 0.4, std::abs(d) - 200); }},
      {"near Nyquist", [](double d) { return std::exp(-d * d / 50) * wave(0.42, d); }},
      {"Lorentzian", [](double d) { return std::exp(-std::abs(d) / 4) * wave(0.05, d); }},
      {"two bands", [](double d) { return std::exp(-d * d / 20000) * (wave(0.2, d) + wave(0.21, d)); }},
      {"chirped", [](double d) { return std::exp(-d * d / 2000) * wave(0.2 + d / 1000, d); }}};
  const Folder folder;
  for (const auto& [name, shape] : shapes) {
    for (const double noise : {0.0, 1e-3, 0.03})
      folder.add(fmt::format("{} {}.txt", name, noise),
                 as_text(noise == 0 ? record_of(shape) : with_noise(record_of(shape), noise)));
  }
  const Json results = results_of(program_of(chapter), {folder.path()});
  CHECK(results.at("spectra") == 3 * shapes.size());
  CHECK(results.value("warnings", Strings()).empty());
}

}  // namespace fftbook::interferogram_test
