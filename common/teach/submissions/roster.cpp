#include "teach/submissions/roster.hpp"

#include <fmt/format.h>
#include <unicode/translit.h>

#include <algorithm>
#include <map>
#include <memory>
#include <regex>
#include <set>

#include "core/error.hpp"
#include "support/encoding.hpp"
#include "support/files.hpp"
#include "teach/submissions/submission.hpp"

namespace fftbook::teach {
namespace {

/// The words in lower case with no accents: "Núñez, José" gives nunez and jose. Scripts other than Latin are kept.
const Strings& plain_words(const std::string& text) {
  static UErrorCode status = U_ZERO_ERROR;
  static const std::unique_ptr<icu::Transliterator> rules(
      icu::Transliterator::createInstance("NFC; Latin-ASCII; Lower", UTRANS_FORWARD, status));
  if (!rules) throw Error(fmt::format("ICU cannot take the accents off names: {}", u_errorName(status)));
  // Every submission is compared with every student, so each text comes many times.
  static std::map<std::string, Strings> cache;
  if (cache.contains(text)) return cache[text];
  icu::UnicodeString characters = icu::UnicodeString::fromUTF8(text);
  rules->transliterate(characters);
  std::string plain;
  std::erase(characters.toUTF8String(plain), '\'');
  const auto is_separator = [](unsigned char letter) { return letter < 0x80 && std::isalnum(letter) == 0; };
  std::ranges::replace_if(plain, is_separator, ' ');
  std::erase(cache[text] = split(plain, ' '), "");
  return cache[text];
}

std::string normalised(const std::string& text) { return join(plain_words(text), ""); }

/// Given name first or family name first, with or without spaces.
bool is_same_name(const std::string& label, const std::string& name) {
  Strings words = plain_words(name);
  const std::string wanted = normalised(label);
  for (std::size_t turn = 0; turn < words.size(); ++turn) {
    if (join(words, "") == wanted) return true;
    std::rotate(words.begin(), words.begin() + 1, words.end());
  }
  return false;
}

bool has_words(const std::string& text, const std::string& part) {
  const std::string words = join(plain_words(part), " ");
  return !words.empty() && contains(" " + join(plain_words(text), " ") + " ", " " + words + " ");
}

/// Headings, normalised. The first that a table has gives the students' ids, and the others their aliases.
const Strings id_headings{"studentid", "idnumber", "sisuserid",  "studentnumber", "sid",   "id",          "userid",
                          "username",  "login",    "sisloginid", "identifier",    "email", "emailaddress"};
const Strings name_headings{"name", "fullname", "studentname", "student"};

/// The rows of a CSV file. Between quotes, a cell may hold separators, line breaks and doubled quotes.
std::vector<Strings> csv_rows(const std::string& text, char separator) {
  std::vector<Strings> rows{{""}};
  bool is_quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    std::string& cell = rows.back().back();
    if (is_quoted && text.compare(i, 2, "\"\"") == 0) {
      cell += text[i++];
    } else if (text[i] == '"' && (is_quoted || trim(cell).empty())) {
      is_quoted = !is_quoted;
    } else if (!is_quoted && text[i] == separator) {
      rows.back().emplace_back();
    } else if (!is_quoted && (text[i] == '\n' || text[i] == '\r')) {
      rows.push_back({""});
    } else if (text[i] != '\x1a') {  // DOS ends a file with this.
      cell += text[i];
    }
  }
  return is_quoted ? std::vector<Strings>() : rows;
}

/// A row's cells that are not empty, by normalised heading.
using Row = std::map<std::string, std::string>;

Strings cells_under(const Row& row, const Strings& headings) {
  Strings cells;
  for (const std::string& heading : headings) {
    if (row.contains(heading)) cells.push_back(row.at(heading));
  }
  return cells;
}

/// The rows below the first that has a heading for ids. The separator is the one that makes the most columns of it.
std::vector<Row> read_rows(const Path& path) {
  const std::string bytes = read_file(path);
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xd0\xcf\x11\xe0"))
    throw Error(fmt::format("{} is a spreadsheet's own file. Save the roster as CSV.", path.string()));
  const auto is_id = [](const std::string& cell) { return std::ranges::count(id_headings, normalised(cell)) > 0; };
  Strings headings;
  std::vector<Strings> body;
  for (const char separator : {',', ';', '\t', '|'}) {
    const std::vector<Strings> table = csv_rows(decode_text(bytes), separator);
    const auto top = std::ranges::find_if(table, [&](const Strings& row) { return std::ranges::any_of(row, is_id); });
    if (top == table.end() || top->size() <= headings.size()) continue;
    headings = *top;
    body.assign(top, table.end());
  }
  if (headings.empty()) {
    throw Error(fmt::format(
        "{} has no heading row with a column of ids, or has a quotation mark that is never closed. Call one column "
        "\"id\", and the names \"name\".",
        path.string()));
  }
  std::erase(body, headings);  // Two exports that were joined have the headings twice.
  std::vector<Row> rows(body.size());
  for (std::size_t i = 0; i < body.size(); ++i) {
    for (std::size_t column = 0; column < std::min(headings.size(), body[i].size()); ++column) {
      const std::string cell = trim(plain_name(body[i][column]));
      if (!cell.empty()) rows[i].try_emplace(normalised(headings[column]), cell);
    }
  }
  return rows;
}

}  // namespace

Label read_label(const std::string& file_name) {
  static const std::regex moodle(R"((.+)_(\d+)_assignsubmission_.*)");
  static const std::regex canvas(R"(([^_]+)_(LATE_|late_)?(\d+)_(\d+)_.+)");
  std::smatch parts;
  if (std::regex_match(file_name, parts, moodle)) return {parts[1], parts[2]};
  if (std::regex_match(file_name, parts, canvas)) return {parts[1], parts[3], parts[4], parts[2].matched};
  const std::size_t ending = file_name.ends_with(".tar.gz") ? file_name.size() - 7 : file_name.rfind('.');
  return {is_archive(file_name) ? file_name.substr(0, ending) : file_name};
}

std::vector<Enrolment> read_roster(const Path& path) {
  std::vector<Enrolment> roster;
  std::set<std::string> ids;
  for (const Row& row : read_rows(path)) {
    Enrolment student{.aliases = cells_under(row, id_headings)};
    const Strings names = cells_under(row, name_headings);
    student.name = !names.empty()
                       ? names.front()
                       : join(cells_under(row, {"firstname", "givenname", "lastname", "surname", "familyname"}), " ");
    if (student.aliases.empty()) {
      if (student.name.empty() || student.name == "Points Possible") continue;  // The second is Canvas's.
      throw Error(fmt::format("in {}, {} has no id", path.string(), student.name));
    }
    student.id = student.aliases.front();
    if (!ids.insert(student.id).second) throw Error(fmt::format("{} has the id {} twice", path.string(), student.id));
    for (std::string& alias : student.aliases) alias = replace_all(alias, "Participant ", "");
    roster.push_back(student);
  }
  if (roster.empty()) throw Error(fmt::format("{} has headings, but no students", path.string()));
  return roster;
}

Strings identify(const Label& label, const std::vector<Enrolment>& roster) {
  const auto score = [&](const Enrolment& student) {
    const auto any_alias = [&](const auto& fits) { return std::ranges::any_of(student.aliases, fits); };
    const bool by_number = any_alias([&](const std::string& alias) { return alias == label.number; });
    const bool by_login = any_alias([&](const std::string& alias) {
      return normalised(alias) == normalised(label.name) ||
             normalised(alias.substr(0, alias.find('@'))) == normalised(label.name);
    });
    // A short id, such as 2, would be found in "homework 2".
    const bool has_id =
        any_alias([&](const std::string& alias) { return alias.size() >= 4 && has_words(label.name, alias); });
    // The name outranks the site's number, which may by chance be another student's id.
    if (is_same_name(label.name, student.name) || by_login) return by_number ? 5 : 4;
    return by_number ? 3 : has_id ? 2 : has_words(label.name, student.name) ? 1 : 0;
  };
  std::map<int, Strings> by_score{{0, {}}};
  for (const Enrolment& student : roster) {
    if (const int points = score(student); points > 0) by_score[points].push_back(student.id);
  }
  return by_score.rbegin()->second;
}

}  // namespace fftbook::teach
