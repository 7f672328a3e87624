#include "io/stack.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <fstream>

#include "io/refuse.hpp"
#include "io/tables/lines.hpp"

namespace fftbook {

using signals::refuse;

SignalStack::SignalStack(const std::string& its_path, const ReadOptions& options, std::size_t length)
    : path(its_path), options_(options) {
  try {
    survey(length);
  } catch (const Error& error) {
    refuse("{}: {}", signals::clean_text(path), error.what());
  }
  if (!type_) {
    const Recording recording = read_recording(path, options_);
    samples_each = recording.samples.size();
    warnings = recording.warnings;
    std::ranges::copy_if(recording.notes, std::back_inserter(notes),
                         [](const std::string& note) { return note.starts_with("signal: col"); });
  }
  if (length == 0 || length == samples_each) return;
  if (samples_each % length != 0 || interleaved_)
    refuse("{}: it is cut short, or --samples or --dtype is wrong", signals::clean_text(path));
  shape.push_back(samples_each / length);
  samples_each = length;
}

void SignalStack::survey(std::size_t length) {
  signals::Source source = signals::Source::open(path);
  if (source.path().empty()) refuse("it is not a plain file, and has to be read more than once. Save it as one");
  const std::size_t bytes = source.remaining().value_or(0);
  if (source.peek(6) == "\x93NUMPY") {
    options_.dtype.clear();
    survey_npy(source);
    header_bytes_ = bytes - source.remaining().value_or(0);
    return;
  }
  if (options_.dtype.empty() && path.ends_with(".f32")) options_.dtype = "float32";
  if (options_.dtype.empty() && path.ends_with(".f64")) options_.dtype = "float64";
  if (options_.dtype.empty() || length == 0 || bytes == 0) return;
  type_ = signals::parse_dtype(options_.dtype);
  if (bytes % type_->bytes != 0) refuse("it is cut short, or --dtype is wrong");
  samples_each = bytes / type_->bytes;
}

void SignalStack::survey_npy(signals::Source& source) {
  const signals::NpyHeader header = signals::read_npy_header(source);
  shape.assign(header.shape.begin(), header.shape.end());
  // A tall matrix of a few columns has its signals down the columns. One of just two is most likely a table.
  constexpr std::size_t shortest_row = 64;
  const bool is_tall = shape.size() == 2 && shape[1] < shortest_row && shape[0] > shape[1];
  if (shape.size() < 2 || (is_tall && (shape[1] <= 2 || !options_.column.empty()))) return shape.clear();
  if (is_tall) std::swap(shape[0], shape[1]);
  interleaved_ = header.by_columns != is_tall;
  type_ = header.type;
  samples_each = shape.back();
  shape.pop_back();
}

void SignalStack::read_bytes(std::size_t start, std::span<char> bytes) const {
  std::ifstream file(path, std::ios::binary);
  if (file.seekg(static_cast<std::streamoff>(header_bytes_ + start)).read(bytes.data(), std::ssize(bytes))) return;
  refuse("{}: {}", signals::clean_text(path),
         file.eof() ? "it was cut short while it was being read" : std::strerror(errno));
}

void SignalStack::read_interleaved(std::size_t first, std::span<double> samples) const {
  // The signals are numbered with the last index fastest, and lie with the first index fastest.
  Lengths places(samples.size() / samples_each);
  for (std::size_t i = 0; i < places.size(); ++i) {
    std::size_t rest = first + i;
    for (auto length = shape.rbegin(); length != shape.rend(); rest /= *length++)
      places[i] = places[i] * *length + rest % *length;
  }
  const std::size_t size = type_->bytes, frame = count() * size, frames = 1 + (std::size_t{1} << 20) / frame;
  for (std::size_t start = 0; start < samples_each; start += frames) {
    std::string bytes(std::min(frames, samples_each - start) * frame, '\0');
    read_bytes(start * frame, bytes);
    for (std::size_t t = 0; t < bytes.size() / frame; ++t) {
      for (std::size_t i = 0; i < places.size(); ++i) {
        samples[i * samples_each + start + t] = signals::decode({&bytes[t * frame + places[i] * size], size}, *type_);
      }
    }
  }
}

void SignalStack::read(std::size_t first, std::span<double> samples) const {
  if (!type_) {
    const Recording recording = read_recording(path, options_);
    if (recording.samples.size() != count() * samples_each)
      refuse("{}: it changed while it was being read", signals::clean_text(path));
    std::copy_n(&recording.samples[first * samples_each], samples.size(), samples.begin());
    return;
  }
  if (interleaved_) return read_interleaved(first, samples);
  const std::size_t size = type_->bytes;
  char* const bytes = reinterpret_cast<char*>(samples.data());
  read_bytes(first * samples_each * size, {bytes, samples.size() * size});
  if (type_->kind == 'f' && size == sizeof(double) && type_->big_endian == (std::endian::native == std::endian::big))
    return;
  // From the end, so that no double lands on bytes that are still to be decoded.
  for (std::size_t i = samples.size(); i-- > 0;) samples[i] = signals::decode({bytes + i * size, size}, *type_);
}

}  // namespace fftbook
