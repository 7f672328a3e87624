// A message is one line: the key, the type's name after a colon, and each field in hexadecimal after a tab.

#include "validate/protocol/channel.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <random>
#include <utility>

#include "support/process.hpp"

namespace fftbook::message {
namespace {

std::string from_hex(const std::string& digits) {
  std::string bytes;
  for (std::size_t i = 0; i + 1 < digits.size(); i += 2)
    bytes += static_cast<char>(std::strtol(digits.substr(i, 2).c_str(), nullptr, 16));
  return bytes;
}

constexpr std::string_view key_variable = "FFTBOOK_MESSAGE_KEY=";
std::array<char, 64> own_key{};

void take_key(int /*argc*/, char** /*argv*/, char** environment) {
  for (; *environment != nullptr; ++environment) {
    for (std::size_t i = 0, j = 0; j + 1 < own_key.size() && (*environment)[i] != '\0'; ++i) {
      if (i < key_variable.size() && (*environment)[i] != key_variable[i]) break;
      if (i >= key_variable.size()) own_key[j++] = std::exchange((*environment)[i], '-');
    }
  }
}

// This section runs before every constructor, and before the sanitizers that would watch a call to the C library.
[[gnu::section(".preinit_array"), gnu::used]] const auto take_key_first = &take_key;

/// The second half of a key is sent only with a pass. Code that listens to the other messages thus cannot forge one.
std::string_view part_of(std::string_view key, std::string_view type) {
  return type == typeid(Finished).name() ? key : key.substr(0, key.size() / 2);
}

}  // namespace

std::string make_key() {
  std::random_device entropy;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", entropy(), entropy(), entropy(), entropy());
}

std::string key_setting(const std::string& key) { return std::string(key_variable) + key; }

void write_line(std::string_view type, std::span<const std::string_view> fields) {
  fmt::memory_buffer line;  // It allocates only for a long message.
  fmt::format_to(fmt::appender(line), "{}:{}", part_of(own_key.data(), type), type);
  for (const std::string_view field : fields) {
    line.push_back('\t');
    for (const unsigned char byte : field) fmt::format_to(fmt::appender(line), "{:02x}", byte);
  }
  line.push_back('\n');
  for (std::string_view rest(line.data(), line.size()); !rest.empty();) {
    const ssize_t written = write(message_descriptor, rest.data(), rest.size());
    if (written <= 0) return;
    rest.remove_prefix(written);
  }
}

std::vector<Received> read(std::string_view text, const std::string& key) {
  std::vector<Received> messages;
  for (const std::string& line : split_lines(text.substr(0, text.rfind('\n') + 1))) {
    const std::size_t colon = line.rfind(':');
    const Strings parts = split(line.substr(colon + 1), '\t');
    if (colon == std::string::npos || !line.substr(0, colon).ends_with(part_of(key, parts.front()))) continue;
    Received& message = messages.emplace_back(Received{parts.front()});
    for (std::size_t i = 1; i < parts.size(); ++i) message.fields.push_back(from_hex(parts[i]));
  }
  return messages;
}

}  // namespace fftbook::message
