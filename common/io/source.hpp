/// @file
/// Bytes from a file, a pipe or memory. They are read once, front to back, so that a large file is never held whole.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace fftbook::signals {

class Source {
 public:
  /// "-" is standard input.
  static Source open(const std::string& path);
  static Source from_memory(std::string_view bytes);

  /// The next `count` bytes, or all that are left. The view lasts until the next call.
  std::string_view peek(std::size_t count);

  /// Like peek(), and moves past them.
  std::string_view take(std::size_t count);

  /// How many bytes are left, which a pipe cannot say.
  [[nodiscard]] std::optional<std::uint64_t> remaining() const { return remaining_; }

  /// Of a regular file, for a library that needs to seek. Otherwise empty.
  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::shared_ptr<std::FILE> file_;
  std::string path_;
  std::string buffer_;
  std::size_t position_ = 0;
  std::optional<std::uint64_t> remaining_;
};

}  // namespace fftbook::signals
