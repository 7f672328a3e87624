#include "io/recording.hpp"

#include <cmath>

#include "io/readers.hpp"
#include "io/refuse.hpp"
#include "io/tables/cells.hpp"
#include "io/tables/lines.hpp"
#include "io/tables/names.hpp"

namespace fftbook::signals {
namespace {

void check_options(const ReadOptions& options) {
  if (options.rate && !(*options.rate > 0 && std::isnormal(*options.rate))) {
    refuse("--rate must be a positive number of samples a second, not {}", *options.rate);
  }
  if (!options.time_unit.empty() && !seconds_in(options.time_unit)) {
    refuse("--time-unit must be ps, ns, us, ms, s, min, h, days, weeks, months or years, not {}",
           excerpt(options.time_unit));
  }
  const auto check_choice = [](std::string_view flag, const std::string& value, std::string_view a,
                               std::string_view b) {
    if (!value.empty() && value != a && value != b) refuse("{} must be {} or {}, not {}", flag, a, b, excerpt(value));
  };
  check_choice("--decimal", options.decimal, "point", "comma");
  check_choice("--date-order", options.date_order, "dmy", "mdy");
  if (options.max_missing && !(*options.max_missing >= 0 && *options.max_missing <= 60)) {
    refuse("--max-missing must be from 0 to 60 percent, not {}", *options.max_missing);
  }
  if (options.channel && !options.column.empty())
    refuse("--channel and --column both choose the signal. Pass only one");
}

/// Refuses the formats that students are likely to have and that we do not read, each with the way out.
void refuse_foreign(std::string_view head) {
  constexpr std::pair<std::string_view, std::string_view> signatures[]{
      {"PK\x03\x04", "a ZIP archive, as .xlsx, .ods and .npz files are. Save the sheet as CSV, or unzip it"},
      {"\xD0\xCF\x11\xE0", "an Excel workbook. Save the sheet as CSV"},
      {"\x1F\x8B\x08", "compressed with gzip. Unpack it with gunzip"},
      {"ftyp", "MP4 or M4A. Convert it: ffmpeg -i FILE out.wav"},
      {"\x1A\x45\xDF\xA3", "WebM or Matroska. Convert it: ffmpeg -i FILE out.wav"},
      {"#!AMR", "AMR audio. Convert it: ffmpeg -i FILE out.wav"},
      {"MATLAB 5.0 MAT", "a MATLAB file. Save the signal as CSV with writematrix"},
      {"\x89HDF", "an HDF5 file. Save the signal as CSV or .npy"},
      {"TDSm", "a LabVIEW TDMS file. Save the signal as .lvm or CSV"},
      {"%PDF", "a PDF document. Save the measurements as CSV"},
      {"\x89PNG", "a picture. Save the measurements as CSV"},
  };
  for (const auto& [bytes, advice] : signatures) {
    // MP4 starts with a length.
    if (head.starts_with(bytes) || (bytes == "ftyp" && head.find(bytes) == 4)) refuse("it is {}", advice);
  }
}

Series read_series(Source& source, const ReadOptions& options) {
  const std::string_view head = source.peek(65536);
  if (head.empty()) refuse("it is empty");
  const bool npy = head.starts_with("\x93NUMPY");
  if (!options.dtype.empty()) {
    if (npy || head.starts_with("RIFF")) refuse("it has a header that gives its type. Leave out --dtype");
    return read_raw(source, options);
  }
  if (npy) return read_npy(source, options);
  refuse_foreign(head);
  if (is_audio(head)) return read_audio(source, options);
  if (is_text(head)) return read_text_table(source, options);
  refuse(
      "it is binary, and neither audio nor .npy. If it holds raw samples, pass their type: --dtype complex64, cint16 "
      "or "
      "cuint8 for a radio's I/Q pairs, and --dtype float32 or int16 only if they are real");
}

}  // namespace

std::size_t parse_position(std::string_view flag, std::string_view text, std::size_t count, std::string_view noun) {
  const double position = parse_number(text, Decimal::unknown).value_or(0);
  if (position < 1 || position > static_cast<double>(count) || position != std::floor(position)) {
    refuse("there is no {} {}: it has {}, and {} counts from 1", noun, text, counted(count, noun), flag);
  }
  return static_cast<std::size_t>(position) - 1;
}

std::optional<std::size_t> chosen_channel(const ReadOptions& options, std::size_t count, std::string_view noun) {
  if (options.channel) return parse_position("--channel", std::to_string(*options.channel), count, noun);
  if (!options.column.empty()) return parse_position("--column", options.column, count, noun);
  return std::nullopt;
}

Recording read_source(Source& source, const ReadOptions& options) {
  check_options(options);
  Series series = read_series(source, options);
  if (series.imaginary.empty()) return finish(std::move(series), options);
  Series other{.values = std::move(series.imaginary)};
  Recording recording = finish(std::move(series), options);
  recording.imaginary = finish(std::move(other), options).samples;
  if (recording.imaginary.size() != recording.samples.size()) refuse("a sample at one end lacks one of its two parts");
  return recording;
}

}  // namespace fftbook::signals

namespace fftbook {

Recording read_recording(const std::string& path, const ReadOptions& options) {
  try {
    signals::Source source = signals::Source::open(path);
    return signals::read_source(source, options);
  } catch (const Error& error) {
    signals::refuse("{}: {}", path == "-" ? "standard input" : signals::clean_text(path), error.what());
  }
}

}  // namespace fftbook
