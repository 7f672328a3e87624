#include "io/source.hpp"

#include <sys/stat.h>

#include <cerrno>
#include <cstring>

#include "io/refuse.hpp"

namespace fftbook::signals {

Source Source::open(const std::string& path) {
  Source source;
  std::FILE* file = path == "-" ? stdin : std::fopen(path.c_str(), "rb");
  if (file == nullptr) refuse("cannot be opened: {}", std::strerror(errno));
  source.file_.reset(file, [](std::FILE* opened) { return opened == stdin ? 0 : std::fclose(opened); });
  struct stat status {};
  if (path != "-" && fstat(fileno(source.file_.get()), &status) == 0 && S_ISREG(status.st_mode)) {
    source.path_ = path;
    source.remaining_ = status.st_size;
  }
  return source;
}

Source Source::from_memory(std::string_view bytes) {
  Source source;
  source.buffer_ = bytes;
  source.remaining_ = bytes.size();
  return source;
}

std::string_view Source::peek(std::size_t count) {
  if (file_ && buffer_.size() - position_ < count) {
    buffer_.erase(0, position_);
    position_ = 0;
    const std::size_t held = buffer_.size();
    buffer_.resize(count);
    buffer_.resize(held + std::fread(buffer_.data() + held, 1, count - held, file_.get()));
    if (std::ferror(file_.get()) != 0) refuse("cannot be read: {}", std::strerror(errno));
  }
  return std::string_view(buffer_).substr(position_, count);
}

std::string_view Source::take(std::size_t count) {
  const std::string_view bytes = peek(count);
  position_ += bytes.size();
  // A file that a logger is still writing can outgrow the size that it had when it was opened.
  if (remaining_) *remaining_ -= bytes.size() < *remaining_ ? bytes.size() : *remaining_;
  return bytes;
}

}  // namespace fftbook::signals
