// A message is one line: the key, its type's place in Message, and each field in hexadecimal after a tab.

#include "validate/protocol/channel.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <random>
#include <utility>

#include "support/process.hpp"

namespace fftbook::message {
namespace {

/// Writes a message's fields to `line` or, where there is none, fills them from `bytes`.
struct Fields {
  fmt::memory_buffer* line = nullptr;
  Strings bytes;
  std::size_t next = 0;

  /// A number travels as its bytes, so it arrives exact.
  void carry(void* data, std::size_t size) {
    auto* const first = static_cast<char*>(data);
    if (line == nullptr) {
      if (next < bytes.size()) bytes[next++].copy(first, size);
      return;
    }
    line->push_back('\t');
    for (const unsigned char byte : std::string_view(first, size)) fmt::format_to(fmt::appender(*line), "{:02x}", byte);
  }
  void carry(std::string& text) {
    if (line == nullptr && next < bytes.size()) text.resize(bytes[next].size());
    carry(text.data(), text.size());
  }
  void carry(auto& number) { carry(&number, sizeof(number)); }
  void list(auto&... field) { (carry(field), ...); }

  void of(Message& message) { std::visit(*this, message); }
  void operator()(auto& empty) { static_assert(sizeof(empty) == 1); }
  void operator()(Trying& m) { list(m.number, m.function, m.where); }
  void operator()(InKernel& m) { list(m.name); }
  void operator()(CaseError& m) { list(m.relative_error); }
  void operator()(Mismatch& m) { list(m.number, m.index, m.where, m.value, m.expected); }
  void operator()(Peek& m) { list(m.value); }
  void operator()(Failure& m) { list(m.text, m.number); }
  void operator()(Diagnosis& m) { list(m.id, m.message, m.file, m.line); }
  void operator()(Unwritten& m) { list(m.step, m.file, m.line); }
  void operator()(Unavailable& m) { list(m.reason); }
  void operator()(RankStack& m) { list(m.rank, m.frames); }
  void operator()(RanksStopped& m) { list(m.timed_out, m.text); }
  void operator()(Count& m) { list(m.title, m.name, m.value); }
  void operator()(Work& m) { list(m.unit, m.n, m.value); }
  void operator()(Note& m) { list(m.text); }
  void operator()(Timing& m) {
    list(m.name, m.precision, m.peer, m.n, m.batch, m.rounds, m.seconds, m.peer_seconds, m.spread, m.error,
         m.least_speedup, m.greatest_speedup);
  }
};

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
  Fields{&line}.of(message);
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
      Fields fields{.bytes = split(line.substr(start), '\t'), .next = 1};
      for (std::string& field : fields.bytes) field = from_hex(field);
      fields.of(messages.emplace_back(kind));
      break;
    }
  }
  return messages;
}

}  // namespace fftbook::message
