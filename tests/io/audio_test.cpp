// Audio files, which libsndfile writes for the test.
#include <sndfile.h>

#include <cmath>

#include "support.hpp"

namespace fftbook::testing {
namespace {

constexpr int audio_frames = 40000;

double tone(int n, int channel) { return 0.5 * std::sin(0.05 * channel * n); }

/// A stereo file at 44100 Hz, or nothing if this libsndfile cannot write the format.
std::string audio_file(int format, double left_gain = 1, double left_offset = 0) {
  const TemporaryFile file;
  SF_INFO info{.samplerate = 44100, .channels = 2, .format = format};
  SNDFILE* out = sf_open(file.path().c_str(), SFM_WRITE, &info);
  if (out == nullptr) return "";
  std::vector<double> frames;
  for (int n = 0; n < audio_frames; ++n)
    frames.insert(frames.end(), {left_offset + left_gain * tone(n, 1), tone(n, 2)});
  sf_writef_double(out, frames.data(), audio_frames);
  sf_close(out);
  return read_file(file.path());
}

double error_against_tone(const Recording& recording, int channel) {
  double sum = 0;
  for (int n = 0; n < audio_frames; ++n) sum += std::pow(recording.samples.at(n) - tone(n, channel), 2);
  return std::sqrt(sum / audio_frames);
}

void check_format(const std::string& bytes, double tolerance) {
  const TemporaryFile file(bytes);
  const Recording left = read_recording(file.path());
  CHECK(left.sample_rate == 44100);
  CHECK(left.unit == "Hz");
  CHECK(warnings(left) == "");
  CHECK(notes(left) == Mentions{"channel 1 of 2; --channel"});
  CHECK(error_against_tone(left, 1) < tolerance);
  CHECK(error_against_tone(read_standard_input(bytes, {.channel = 2}), 2) < tolerance);
}

// MPEG layer III. Headers before libsndfile 1.1 have no names for it.
constexpr int mp3_format = 0x230000 | 0x0082;

}  // namespace

TEST_CASE("each audio format gives its tones, from a file and from standard input") {
  for (const int format :
       {SF_FORMAT_WAV | SF_FORMAT_PCM_16, SF_FORMAT_WAV | SF_FORMAT_PCM_32,
        SF_FORMAT_WAV | SF_FORMAT_FLOAT | SF_ENDIAN_BIG, SF_FORMAT_WAVEX | SF_FORMAT_PCM_24,
        SF_FORMAT_RF64 | SF_FORMAT_DOUBLE, SF_FORMAT_W64 | SF_FORMAT_PCM_16, SF_FORMAT_AIFF | SF_FORMAT_PCM_16,
        SF_FORMAT_CAF | SF_FORMAT_PCM_16, SF_FORMAT_AU | SF_FORMAT_PCM_16, SF_FORMAT_FLAC | SF_FORMAT_PCM_16}) {
    CAPTURE(format);
    const std::string bytes = audio_file(format);
    check_format(bytes, 1e-4);
    CHECK(refusal(bytes.substr(0, bytes.size() / 2)) == Mentions{"cut short"});
    CHECK(refusal(bytes.substr(0, 20)) == Mentions{"cut short"});
  }
  check_format(audio_file(SF_FORMAT_WAV | SF_FORMAT_PCM_U8), 1e-2);
  check_format(audio_file(SF_FORMAT_WAV | SF_FORMAT_ULAW), 1e-2);
  check_format(audio_file(SF_FORMAT_OGG | SF_FORMAT_VORBIS), 2e-2);
}

TEST_CASE("MP3") {
  if (skipped_without(!std::string_view(sf_version_string()).starts_with("libsndfile-1.0"), "libsndfile 1.1")) return;
  const std::string bytes = audio_file(mp3_format);
  check_format(bytes, 2e-2);
  CHECK(warnings(read_bytes(bytes.substr(0, bytes.size() / 2))) == Mentions{"cut short"});
  const std::string tagged = std::string("ID3\3\0\0\0\1\0\0", 10) + std::string(1 << 14, '\0') + bytes;
  CHECK(warnings(read_bytes(tagged)) == "");
  CHECK(warnings(read_bytes(tagged.substr(0, tagged.size() - bytes.size() / 2))) == Mentions{"cut short"});
  CHECK(warnings(read_recording(SAMPLES_DIR "/../inputs/id3-tagged.mp3")) == "");
}

TEST_CASE("an Ogg stream that is cut short is reported") {
  const std::string bytes = audio_file(SF_FORMAT_OGG | SF_FORMAT_VORBIS);
  std::string said;
  const std::string error = message_of([&] { said = warnings(read_bytes(bytes.substr(0, bytes.size() - 200))); });
  CHECK(said + error == Mentions{"cut short"});
}

TEST_CASE("a recorder that writes to a pipe does not know the length") {
  std::string bytes = audio_file(SF_FORMAT_WAV | SF_FORMAT_PCM_16);
  bytes.replace(4, 4, "\xFF\xFF\xFF\xFF");
  bytes.replace(bytes.find("data") + 4, 4, "\xFF\xFF\xFF\xFF");
  check_format(bytes, 1e-4);
}

TEST_CASE("a silent channel is passed over unless it is asked for") {
  for (const double gain : {0.0, 0.02}) {
    const std::string bytes = audio_file(SF_FORMAT_WAV | SF_FORMAT_PCM_16, gain, 0.4);
    CHECK(error_against_tone(read_standard_input(bytes), 2) < 1e-4);
    CHECK(notes(read_bytes(bytes)) == Mentions{"channel 2 of 2, the first that is not silent"});
    CHECK(read_bytes(bytes, {.channel = 1}).name == "channel 1");
  }
  CHECK(read_bytes(audio_file(SF_FORMAT_WAV | SF_FORMAT_PCM_16, 0.3)).name == "channel 1");
  CHECK(read_recording(SAMPLES_DIR "/../inputs/right-only.wav").name == "channel 2");
}

TEST_CASE("a channel must exist") {
  const std::string bytes = audio_file(SF_FORMAT_WAV | SF_FORMAT_PCM_16);
  CHECK(refusal(bytes, {.channel = 3}) == Mentions{"it has 2 channels"});
  CHECK(refusal(bytes, {.channel = 0}) == Mentions{"counts from 1"});
}

}  // namespace fftbook::testing
