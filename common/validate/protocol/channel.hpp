/// @file
/// The one writer and the one reader of messages. They travel on a file descriptor of their own, which nothing that a
/// student prints can disturb.
#pragma once

#include <optional>
#include <span>
#include <typeinfo>

#include "support/text.hpp"
#include "validate/protocol/messages.hpp"

namespace fftbook::message {

/// A field travels as its bytes, so a number arrives exact.
inline std::string_view bytes_of(std::string& text) { return text; }
std::string_view bytes_of(auto& number) { return {reinterpret_cast<const char*>(&number), sizeof(number)}; }
inline void assign(std::string& text, const std::string& bytes) { text = bytes; }
void assign(auto& number, const std::string& bytes) { bytes.copy(reinterpret_cast<char*>(&number), sizeof(number)); }

void write_line(std::string_view type, std::span<const std::string_view> fields);

/// Writes the message at once, so that it outlives a crash.
template <typename Type>
void send(Type message) {
  if constexpr (std::is_empty_v<Type>) write_line(typeid(Type).name(), {});
  list_fields(message, [](auto&... field) { write_line(typeid(Type).name(), std::array{bytes_of(field)...}); });
}

/// A message of any type, as it arrived.
struct Received {
  std::string type;
  Strings fields;

  /// Nothing, if it is of another type.
  template <typename Type>
  [[nodiscard]] std::optional<Type> as() const {
    if (type != typeid(Type).name()) return std::nullopt;
    Type message;
    std::size_t next = 0;
    list_fields(message, [&](auto&... field) { (assign(field, next < fields.size() ? fields[next++] : ""), ...); });
    return message;
  }

  /// Sends it on, under this process's own key.
  void forward() const { write_line(type, std::vector<std::string_view>(fields.begin(), fields.end())); }
};

/// A secret for one child, which starts each of its messages with it. An exercise that writes to the descriptor does
/// not know it, and so is not heard.
std::string make_key();

/// The setting in a child's environment that gives it `key`. The child wipes it before any of its own code runs.
std::string key_setting(const std::string& key);

/// The complete messages in `text` that carry `key`.
std::vector<Received> read(std::string_view text, const std::string& key);

}  // namespace fftbook::message
