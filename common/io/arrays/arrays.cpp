// Binary arrays: raw samples, and NumPy's .npy, which is the same behind a one-line header.
#include <algorithm>
#include <cmath>
#include <cstdint>

#include "io/arrays/binary.hpp"
#include "io/readers.hpp"
#include "io/refuse.hpp"
#include "io/tables/names.hpp"

namespace fftbook::signals {
namespace {

/// Calls `visit` with the number and the bytes of each sample, up to `limit` of them, and returns the bytes read.
template <class Visit>
std::uint64_t for_each_sample(Source& source, const SampleType& type, std::uint64_t limit, Visit visit) {
  const std::size_t bytes = type.bytes * type.parts;
  std::uint64_t done = 0;
  while (done < limit * bytes) {
    const std::string_view chunk = source.take(std::min<std::uint64_t>(limit * bytes - done, 16384 * bytes));
    if (chunk.empty()) break;
    for (std::size_t at = 0; at + bytes <= chunk.size(); at += bytes)
      visit((done + at) / bytes, chunk.substr(at, bytes));
    done += chunk.size();
  }
  return done;
}

void append_sample(Series& series, std::string_view bytes, const SampleType& type) {
  series.values.push_back(decode(bytes.substr(0, type.bytes), type));
  if (type.parts == 2) series.imaginary.push_back(decode(bytes.substr(type.bytes), type));
}

}  // namespace

Series read_raw(Source& source, const ReadOptions& options) {
  const SampleType type = parse_dtype(options.dtype, options.allow_complex);
  chosen_channel(options, 1, "channel");
  const std::size_t each = type.bytes * type.parts, expected = source.remaining().value_or(0) / each;
  check_sample_count(static_cast<double>(expected));
  Series series{.name = "samples"};
  series.values.reserve(expected);
  const std::uint64_t size =
      for_each_sample(source, type, max_samples, [&](auto, auto bytes) { append_sample(series, bytes, type); });
  if (!source.peek(1).empty()) check_sample_count(max_samples + 1.0);
  if (size % each != 0) {
    refuse("its {} bytes are not a whole number of {}-byte samples. It is cut short, or --dtype is wrong", size, each);
  }
  series.notes.push_back(fmt::format("signal: raw {}, {}-endian", options.dtype, type.big_endian ? "big" : "little"));
  return series;
}

Series read_npy(Source& source, const ReadOptions& options) {
  NpyHeader array = read_npy_header(source, options.allow_complex);
  // Axes of length 1 change nothing, and a vector is one column. The signals, or lanes, run along the longer axis.
  std::erase(array.shape, 1);
  if (array.shape.size() > 2) refuse("its array has {} dimensions. Save a slice with one or two", array.shape.size());
  array.shape.resize(2, 1);
  const bool tall = array.shape[0] >= array.shape[1];
  check_sample_count(array.shape[tall ? 0 : 1]);
  const auto length = static_cast<std::size_t>(array.shape[tall ? 0 : 1]),
             lanes = static_cast<std::size_t>(array.shape[tall ? 1 : 0]);
  const std::string_view noun = tall ? "column" : "row";
  const auto chosen = chosen_channel(options, lanes, noun);
  const bool untimed = array.type.parts == 2 || fold_case(options.time_column) == "none";
  const bool timed = !untimed && !options.time_column.empty();
  // Unless told otherwise, read the first lane as well, to see whether it is the time.
  const std::size_t time_lane = timed ? parse_position("--time-column", options.time_column, lanes, noun) : 0;
  const bool with_times = timed || (!untimed && lanes > 1 && chosen != std::size_t{0});
  std::size_t lane = chosen.value_or(with_times && time_lane == 0 ? 1 : 0);
  if (timed && (lane == time_lane || lanes == 1)) refuse("--time-column and the signal are the same {}", noun);

  Series series;
  if (source.remaining()) series.values.reserve(length);
  const std::uint64_t size = for_each_sample(source, array.type, length * lanes, [&](auto index, auto bytes) {
    const std::size_t here = tall != array.by_columns ? index % lanes : index / length;
    if (here == lane) append_sample(series, bytes, array.type);
    if (with_times && here == time_lane) series.times.push_back(decode(bytes, array.type));
  });
  const std::uint64_t count = size / (array.type.bytes * array.type.parts);
  if (count < length * lanes)
    refuse("it is cut short: its header promises {} values, and {} follow", length * lanes, count);

  const bool finite = std::ranges::all_of(series.times, [](double t) { return std::isfinite(t); });
  if (timed && !finite) refuse("some times in {} {} are not numbers. Pass --time-column none", noun, time_lane + 1);
  if (with_times && !timed && !(finite && std::ranges::is_sorted(series.times) && typical_step(series.times) > 0)) {
    if (!chosen) series.values = std::move(series.times);
    series.times = {};
    lane = chosen.value_or(0);
  }
  series.axis = {fmt::format("{} {}", noun, time_lane + 1), "", std::nullopt, timed};
  series.name = lanes == 1 ? "array" : fmt::format("{} {}", noun, lane + 1);
  const bool open = lanes > 1 && !chosen;
  if (open && std::ranges::count(series.values, series.values[0]) == std::ssize(series.values)) {
    refuse("{} of {} is constant. Choose the signal with --column", series.name, lanes);
  }
  const std::string which = lanes == 1 ? "the whole array" : fmt::format("{} of {}", series.name, lanes);
  series.notes.push_back("signal: " + which + (open ? "; --column chooses another" : ""));
  return series;
}

}  // namespace fftbook::signals
