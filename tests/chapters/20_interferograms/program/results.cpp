// The spectra that chapter 20's program gives.

#include <algorithm>
#include <complex>

#include "records.hpp"

namespace fftbook::interferogram_test {
namespace {

/// The worst error as a share of the peak, after one fitted scale factor.
double error_against_instrument(const std::string& measurement, const std::string& reference, const char* phase) {
  const std::string home = std::string(std::getenv("FFTBOOK_DATA_DIR")) + "/interferograms/vertex80v_air/";
  const Values ours =
      spectrum_of(home + measurement, {"--nyquist", "15795.820598", "--window", "blackman-harris-3", "--half-width",
                                       "7108", "--size", "16384", "--phase", phase, "--phase-half-width", "284"});
  const Values wavenumbers = read_column(home + reference, 0), theirs = read_column(home + reference, 1);
  Values picked;
  double cross = 0, squares = 0, worst = 0;
  for (std::size_t i = 0; i < theirs.size(); ++i) {
    picked.push_back(ours.at(std::lround(wavenumbers[i] * 16384 / (2 * 15795.820598))));
    cross += picked[i] * theirs[i];
    squares += picked[i] * picked[i];
  }
  for (std::size_t i = 0; i < theirs.size(); ++i)
    worst = std::max(worst, std::abs(cross / squares * picked[i] - theirs[i]));
  return worst / std::ranges::max(theirs);
}

}  // namespace

TEST_CASE("every path gives the spectrum of the definition, on a wavenumber axis") {
  const Folder folder;
  const Values samples = interferogram(300, 140);
  double mean = 0;
  for (const double sample : samples) mean += sample / 300;
  const auto bin = [&](int k, int half_width) {
    std::complex<long double> sum;
    for (int d = -half_width; d <= half_width; ++d) {
      const long double weight = 1 - std::abs(d) / static_cast<long double>(half_width);
      sum += (samples[140 + d] - mean) * weight * std::polar(1.0L, -2 * std::numbers::pi_v<long double> * k * d / 320);
    }
    return sum;
  };
  Values mertz, magnitude;
  for (int k = 0; k <= 160; ++k) {
    mertz.push_back((bin(k, 128) * std::polar(1.0L, -std::arg(bin(k, 24)))).real());
    magnitude.push_back(std::abs(bin(k, 128)));
  }

  const std::string file = folder.add("in.txt", as_text(samples));
  for (const char* path : {"fftw", "serial", "pipeline"}) {
    CAPTURE(path);
    Strings flags{"--window", "triangular",         "--half-width", "128",    "--size",
                  "320",      "--phase-half-width", "24",           "--path", path};
    CHECK(relative_difference(spectrum_of(file, flags), mertz) < 1e-13);
    flags.insert(flags.end(), {"--phase", "magnitude"});
    CHECK(relative_difference(spectrum_of(file, flags), magnitude) < 1e-13);
  }
  results_of(program_of(chapter), {file, "--nyquist", "8000", "--size", "320", "--out", folder.path("out.csv")});
  CHECK(read_file(folder.path("out.csv")).starts_with("wavenumber,value\n"));
  CHECK(read_column(folder.path("out.csv"), 0).at(70) == 3500);
  CHECK(read_column(folder.path("out.csv"), 0).back() == 8000);
}

TEST_CASE("an interferogram with one long side, at either end, gives the spectrum of one with two") {
  const Folder folder;
  const Strings flags{"--half-width", "500", "--size", "1024", "--phase-half-width", "60"};
  const Values both = spectrum_of(folder.add("both.txt", as_text(interferogram(1001, 500))), flags);
  for (const int zpd : {80, 500}) {
    CHECK(relative_difference(spectrum_of(folder.add("one.txt", as_text(interferogram(581, zpd))), flags), both) <
          0.01);
  }
}

TEST_CASE("on a GPU, the pipeline agrees with FFTW to the last digits") {
  const std::string on_gpu = FFTBOOK_BIN_DIR "/ch20_interferograms_solution";
  const Json results = results_of(has_gpu() ? on_gpu : program_of(chapter), {"--files", "1"});
  CHECK(results.at("difference").get<double>() < 1e-14);
  REQUIRE(results.at("lines").size() == 6);
  for (const Json& line : results.at("lines")) CHECK(line.at("found") == line.at("planted"));
}

TEST_CASE("a real spectrometer's measurements give its own spectra" * doctest::test_suite("data")) {
  CHECK(error_against_instrument("background_ifg_fwd.txt", "background_spectrum_ref.txt", "mertz") < 2 * 1.6e-5);
  CHECK(error_against_instrument("background_ifg_fwd.txt", "background_spectrum_ref.txt", "magnitude") < 2 * 9.2e-4);
  for (const char* name : {"sample_ifg_fwd.txt", "sample_ifg_fwd.npy", "sample_ifg_fwd.f32"}) {
    CHECK(error_against_instrument(name, "sample_spectrum_ref.txt", "mertz") < 2 * 2.1e-3);
  }
}

}  // namespace fftbook::interferogram_test
