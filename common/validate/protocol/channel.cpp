// A message is one line: the key, its type's place in Message, and each field in hexadecimal after a tab.

#include "validate/protocol/channel.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <random>
#include <tuple>
#include <utility>

#include "support/process.hpp"

namespace fftbook::message {
namespace {

// Each message's fields, for the writer and the reader alike.
template <typename Empty>
auto fields(Empty& /*m*/) {
  static_assert(std::is_empty_v<Empty>);
  return std::tie();
}
auto fields(Trying& m) { return std::tie(m.number, m.function, m.where); }
auto fields(InKernel& m) { return std::tie(m.name); }
auto fields(CaseError& m) { return std::tie(m.relative_error); }
auto fields(Mismatch& m) { return std::tie(m.number, m.index, m.where, m.value, m.expected); }
auto fields(Peek& m) { return std::tie(m.value); }
auto fields(Failure& m) { return std::tie(m.text, m.number); }
auto fields(Diagnosis& m) { return std::tie(m.id, m.message, m.file, m.line); }
auto fields(Unwritten& m) { return std::tie(m.step, m.file, m.line); }
auto fields(Unavailable& m) { return std::tie(m.reason); }
auto fields(RankStack& m) { return std::tie(m.rank, m.frames); }
auto fields(RanksStopped& m) { return std::tie(m.timed_out, m.text); }
auto fields(Count& m) { return std::tie(m.title, m.name, m.value); }
auto fields(Work& m) { return std::tie(m.unit, m.n, m.value); }
auto fields(Note& m) { return std::tie(m.text); }
auto fields(Timing& m) {
  return std::tie(m.name, m.precision, m.peer, m.n, m.batch, m.rounds, m.seconds, m.peer_seconds, m.spread, m.error,
                  m.least_speedup, m.greatest_speedup);
}

/// A field is a string, a name of fixed size, or a number. A number travels as its bytes, so it arrives exact.
template <typename Field>
std::string_view bytes_of(const Field& field) {
  if constexpr (std::is_same_v<Field, std::string>) {
    return field;
  } else {
    return {reinterpret_cast<const char*>(&field), sizeof(field)};
  }
}

template <typename Field>
void assign(Field& field, const std::string& bytes) {
  if constexpr (std::is_same_v<Field, std::string>) {
    field = bytes;
  } else {
    bytes.copy(reinterpret_cast<char*>(&field), sizeof(field));
  }
}

std::string from_hex(const std::string& digits) {
  std::string bytes;
  for (std::size_t i = 0; i + 1 < digits.size(); i += 2)
    bytes += static_cast<char>(std::strtol(digits.substr(i, 2).c_str(), nullptr, 16));
  return bytes;
}

template <std::size_t... Kind>
std::vector<Message> one_of_each(std::index_sequence<Kind...> /*kinds*/) {
  return {Message(std::in_place_index<Kind>)...};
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
std::string_view part_of(std::string_view key, const Message& message) {
  return std::holds_alternative<Finished>(message) ? key : key.substr(0, key.size() / 2);
}

}  // namespace

std::string make_key() {
  std::random_device entropy;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", entropy(), entropy(), entropy(), entropy());
}

std::string key_setting(const std::string& key) { return std::string(key_variable) + key; }

void send(Message message) {
  fmt::memory_buffer line;  // It allocates only for a long message.
  fmt::format_to(fmt::appender(line), "{}:{}:", part_of(own_key.data(), message), message.index());
  const auto add = [&](std::string_view bytes) {
    line.push_back('\t');
    for (const unsigned char byte : bytes) fmt::format_to(fmt::appender(line), "{:02x}", byte);
  };
  std::visit([&](auto& each) { std::apply([&](auto&... field) { (add(bytes_of(field)), ...); }, fields(each)); },
             message);
  line.push_back('\n');
  for (std::string_view rest(line.data(), line.size()); !rest.empty();) {
    const ssize_t written = write(message_descriptor, rest.data(), rest.size());
    if (written <= 0) return;
    rest.remove_prefix(written);
  }
}

std::vector<Message> read(std::string_view text, const std::string& key) {
  const std::vector<Message> kinds = one_of_each(std::make_index_sequence<std::variant_size_v<Message>>());
  std::vector<Message> messages;
  for (const std::string& line : split_lines(text.substr(0, text.rfind('\n') + 1))) {
    for (const Message& kind : kinds) {
      const std::size_t start = line.find(fmt::format("{}:{}:", part_of(key, kind), kind.index()));
      if (start == std::string::npos) continue;
      const Strings parts = split(line.substr(start), '\t');
      std::size_t next = 1;
      const auto take = [&] { return next < parts.size() ? from_hex(parts[next++]) : ""; };
      std::visit([&](auto& each) { std::apply([&](auto&... field) { (assign(field, take()), ...); }, fields(each)); },
                 messages.emplace_back(kind));
      break;
    }
  }
  return messages;
}

}  // namespace fftbook::message
