// Real recordings with known answers, from the folder that FFTBOOK_DATA_DIR names. Without it, all are skipped.
#include <fftw3.h>

#include <complex>

#include "io/detrend.hpp"
#include "support.hpp"

namespace fftbook::testing {
namespace {

const char* const data_folder = std::getenv("FFTBOOK_DATA_DIR");
const bool no_data = data_folder == nullptr || *data_folder == '\0';

Recording read_data(const std::string& name, const ReadOptions& options = {}) {
  return read_recording(fmt::format("{}/{}", data_folder, name), options);
}

/// The frequencies of the local maxima of the spectrum, strongest first.
std::vector<double> peaks_of(Recording recording, Detrend trend) {
  detrend(recording.samples, trend);
  const auto size = static_cast<int>(recording.samples.size());
  std::vector<std::complex<double>> bins(size / 2 + 2);
  fftw_plan plan =
      fftw_plan_dft_r2c_1d(size, recording.samples.data(), reinterpret_cast<fftw_complex*>(bins.data()), FFTW_ESTIMATE);
  fftw_execute(plan);
  fftw_destroy_plan(plan);
  std::vector<std::pair<double, double>> maxima;
  for (int k = 1; k <= size / 2; ++k) {
    const double height = std::abs(bins[k]);
    if (height < std::abs(bins[k - 1]) || height < std::abs(bins[k + 1])) continue;
    maxima.emplace_back(-height, k * recording.sample_rate / size);
  }
  std::sort(maxima.begin(), maxima.end());
  std::vector<double> frequencies(maxima.size());
  for (std::size_t i = 0; i < maxima.size(); ++i) frequencies[i] = maxima[i].second;
  return frequencies;
}

/// The strongest peak must be within one bin of `frequency`.
void check_peak(const std::string& name, double frequency, const std::string& unit, const ReadOptions& options = {},
                Detrend trend = Detrend::mean) {
  CAPTURE(name);
  const Recording recording = read_data(name, options);
  const double bin = recording.sample_rate / static_cast<double>(recording.samples.size());
  CHECK(std::abs(peaks_of(recording, trend).at(0) - frequency) <= bin);
  CHECK(recording.unit == unit);
}

}  // namespace

TEST_CASE("measured series") {
  if (skipped_without(!no_data, "FFTBOOK_DATA_DIR")) return;
  check_peak("series/ecg50hz.dat", 50, "Hz", {.rate = 1000});
  check_peak("series/sunspots_yearly.csv", 1 / 11.0, "cycles/year");
  check_peak("series/co2_mm_mlo.csv", 1, "cycles/year", {}, Detrend::quadratic);
  check_peak("series/co2_mm_mlo.csv", 1, "cycles/year", {.column = "4", .time_column = "3"}, Detrend::quadratic);
  check_peak("series/co2_weekly_with_gaps.csv", 1 / 0.995, "cycles/year", {}, Detrend::linear);
  check_peak("series/phyphox_gyroscope.csv", 0.635, "Hz");
  check_peak("series/rigol_DS1204B-A-original.csv", 1000, "Hz", {.column = "ch1"});
  check_peak("series/rigol_DS2072A-1.csv", 1000, "Hz", {.column = "CH1"});
  CHECK(warnings(read_data("series/co2_weekly_with_gaps.csv")) ==
        Mentions{"59 missing values of 2284 (the longest gap is 18)"});

  const Recording tide = read_data("series/tide_noaa_8729108.csv");
  CHECK(tide.samples.size() == 725);
  CHECK(tide.sample_rate == 240);
  const std::vector<double> peaks = peaks_of(tide, Detrend::mean);
  REQUIRE(peaks.size() >= 3);
  CHECK(std::any_of(peaks.begin(), peaks.begin() + 3,
                    [](double per_day) { return std::abs(per_day - 2) < 240.0 / 725; }));
}

TEST_CASE("one interferogram as text, .npy and raw binary") {
  if (skipped_without(!no_data, "FFTBOOK_DATA_DIR")) return;
  const std::string stem = "interferograms/vertex80v_air/sample_ifg_fwd";
  const std::vector<double> array = read_data(stem + ".npy").samples;
  CHECK(read_data(stem + ".f32", {.dtype = "float32"}).samples == array);
  // The arrays hold the text's values rounded to float.
  const auto same_float = [](double a, double b) { return std::abs(a - b) <= 0x1p-23 * std::abs(b); };
  const std::vector<double> text = read_data(stem + ".txt").samples;
  CHECK(std::equal(text.begin(), text.end(), array.begin(), array.end(), same_float));
}

#ifdef FFTBOOK_HAS_SNDFILE
TEST_CASE("instruments") {
  if (skipped_without(!no_data, "FFTBOOK_DATA_DIR")) return;
  check_peak("audio/flute-A4.wav", 443.8, "Hz");
  check_peak("audio/oboe-A4.wav", 2653.1, "Hz");
  CHECK(read_data("audio/flute-A4.wav").samples.size() == 94803);
}

TEST_CASE("SciPy's WAV files are what their names say") {
  if (skipped_without(!no_data, "FFTBOOK_DATA_DIR")) return;
  int files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(fmt::format("{}/wav_formats", data_folder))) {
    const std::string name = "wav_formats/" + entry.path().filename().string();
    CAPTURE(name);
    ++files;
    if (contains(name, "early-eof") || contains(name, "incomplete")) {
      CHECK(message_of([&] { read_data(name); }) == Mentions{"cut short"});
    } else if (contains(name, "5S-") && !contains(name, "24bit")) {
      CHECK(message_of([&] { read_data(name); }) == Mentions{"wider than 32 bits"});
    } else {
      CHECK(name == Mentions{fmt::format("-{}Hz-", static_cast<int>(read_data(name).sample_rate))});
      if (contains(name, "1ch-4bytes") || contains(name, "2ch-1byteu")) check_peak(name, 1000, "Hz");
    }
  }
  CHECK(files >= 22);
}
#endif

}  // namespace fftbook::testing
