/// @file
/// Files that an interruption does not leave behind.
#pragma once

#include <string>
#include <string_view>

namespace fftbook {

/// A large output that gets its name only once it is whole. Until publish(), an error or an interruption leaves nothing
/// behind, and any older file of that name as it was.
class Draft {
 public:
  /// @throws Error with the path and the system's reason. So do write() and publish().
  explicit Draft(const std::string& path);
  ~Draft();
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  /// Several threads may write at once.
  void write(std::size_t offset, std::string_view bytes) const;

  void publish();

  /// By which this process can read it, as long as it is not published.
  [[nodiscard]] std::string temporary_path() const;

 private:
  [[noreturn]] void fail() const;

  std::string path_;
  std::string hidden_name_;
  int file_ = -1;
  bool is_nameless_ = true;
};

}  // namespace fftbook
