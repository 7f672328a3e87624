#include "core/record.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <random>
#include <utility>

namespace fftbook {
namespace {

// Inside a field, ASCII's unit and record separators stand in for tabs and line endings.
constexpr std::string_view hidden_tab = "\x1f";
constexpr std::string_view hidden_newline = "\x1e";

constexpr std::string_view key_variable = "FFTBOOK_RECORD_KEY=";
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

/// The second half of a key is sent only with a pass. Code that listens to the other records thus cannot forge one.
std::string_view part_of(std::string_view key, std::string_view kind) {
  return kind == "finished" ? key : key.substr(0, key.size() / 2);
}

}  // namespace

std::string make_record_key() {
  std::random_device entropy;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", entropy(), entropy(), entropy(), entropy());
}

std::string key_setting(const std::string& key) { return std::string(key_variable) + key; }

void send_record(const Record& record) {
  Strings fields;
  for (const std::string& field : record) {
    fields.push_back(replace_all(replace_all(field, "\t", hidden_tab), "\n", hidden_newline));
  }
  const std::string line = std::string(part_of(own_key.data(), record.at(0))) + join(fields, "\t") + "\n";
  for (std::string_view rest = line; !rest.empty();) {
    const ssize_t written = write(record_descriptor, rest.data(), rest.size());
    if (written <= 0) return;
    rest.remove_prefix(written);
  }
}

std::vector<Record> parse_records(std::string_view text, const std::string& key) {
  std::vector<Record> records;
  for (const std::string& line : split_lines(text.substr(0, text.rfind('\n') + 1))) {
    const std::string_view part = part_of(key, contains(line, key + "finished") ? "finished" : "");
    const std::size_t start = line.find(part);
    if (start == std::string::npos) continue;
    const Strings fields = split(line.substr(start + part.size()), '\t');
    if (part != part_of(key, fields.front())) continue;
    Record& record = records.emplace_back();
    for (const std::string& field : fields) {
      record.push_back(replace_all(replace_all(field, hidden_tab, "\t"), hidden_newline, "\n"));
    }
  }
  return records;
}

}  // namespace fftbook
