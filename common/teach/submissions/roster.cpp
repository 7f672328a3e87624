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
#include "teach/submissions/candidates.hpp"

namespace fftbook::teach {
namespace {

/// In lower case with no accents. Other scripts than the Latin stay as they are.
const std::string& folded(const std::string& text) {
  static UErrorCode status = U_ZERO_ERROR;
  static const std::unique_ptr<icu::Transliterator> rules(
      icu::Transliterator::createInstance("NFC; Latin-ASCII; Lower", UTRANS_FORWARD, status));
  if (!rules) throw Error(fmt::format("ICU cannot take the accents off names: {}", u_errorName(status)));
  // Every submission is held against every student, so each text comes many times.
  static std::map<std::string, std::string> known;
  const auto [entry, is_new] = known.try_emplace(text);
  if (is_new) {
    icu::UnicodeString characters = icu::UnicodeString::fromUTF8(text);
    rules->transliterate(characters);
    characters.toUTF8String(entry->second);
  }
  return entry->second;
}

/// "Núñez, José" gives nunez and jose.
Strings plain_words(const std::string& text) {
  Strings words{""};
  for (const unsigned char letter : folded(text)) {
    if (std::isalnum(letter) != 0 || letter >= 0x80) {
      words.back() += static_cast<char>(letter);
    } else if (letter != '\'' && !words.back().empty()) {
      words.emplace_back();
    }
  }
  std::erase(words, "");
  return words;
}

std::string squeezed(const std::string& text) { return join(plain_words(text), ""); }

/// Given name first or family name first, with or without spaces.
bool is_same_name(const std::string& label, const std::string& name) {
  Strings words = plain_words(name);
  const std::string wanted = squeezed(label);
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

/// Headings, squeezed. The first that a table has gives the students' ids, and the others their aliases.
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
  if (is_quoted) return {};
  for (Strings& row : rows) {
    for (std::string& cell : row) cell = trim(plain_name(cell));
  }
  return rows;
}

class RosterTable {
 public:
  explicit RosterTable(const Path& path) {
    const std::string bytes = read_file(path);
    if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xd0\xcf\x11\xe0"))
      throw Error(fmt::format("{} is a spreadsheet's own file. Save the roster as CSV.", path.string()));
    const std::string text = decode_text(bytes);
    // The separator is the one that makes the most columns of a heading row.
    for (const char separator : {',', ';', '\t', '|'}) read_if_wider(csv_rows(text, separator));
    if (headings_.empty()) {
      throw Error(fmt::format(
          "{} has no heading row with a column of ids, or has a quotation mark that is never closed. Call one column "
          "\"id\", and the names \"name\".",
          path.string()));
    }
  }

  std::vector<Strings> rows;

  /// The cells of `row` under each of `headings` that the table has, empty ones left out.
  [[nodiscard]] Strings under(const Strings& row, const Strings& headings) const {
    Strings cells;
    for (const std::string& heading : headings) {
      const std::size_t column = std::ranges::find(headings_, heading) - headings_.begin();
      if (column < std::min(row.size(), headings_.size()) && !row[column].empty()) cells.push_back(row[column]);
    }
    return cells;
  }

 private:
  void read_if_wider(const std::vector<Strings>& table) {
    for (auto row = table.begin(); row != table.end(); ++row) {
      Strings headings;
      for (const std::string& cell : *row) headings.push_back(squeezed(cell));
      if (std::ranges::find_first_of(headings, id_headings) == headings.end()) continue;
      if (headings.size() <= headings_.size()) return;
      headings_ = headings;
      rows.assign(row + 1, table.end());
      std::erase(rows, *row);  // Two exports that were joined repeat the headings.
      return;
    }
  }

  Strings headings_;
};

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
  const RosterTable table(path);
  std::vector<Enrolment> roster;
  std::set<std::string> ids;
  for (const Strings& row : table.rows) {
    Enrolment student{.aliases = table.under(row, id_headings)};
    const Strings names = table.under(row, name_headings);
    student.name = !names.empty()
                       ? names.front()
                       : join(table.under(row, {"firstname", "givenname", "lastname", "surname", "familyname"}), " ");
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

std::vector<const Enrolment*> identify(const Label& label, const std::vector<Enrolment>& roster) {
  const auto score = [&](const Enrolment& student) {
    const auto any_alias = [&](const auto& fits) { return std::ranges::any_of(student.aliases, fits); };
    const bool by_number = any_alias([&](const std::string& alias) { return alias == label.number; });
    const bool by_login = any_alias([&](const std::string& alias) {
      return squeezed(alias) == squeezed(label.name) ||
             squeezed(alias.substr(0, alias.find('@'))) == squeezed(label.name);
    });
    // A short id, such as 2, would be found in "homework 2".
    const bool has_id =
        any_alias([&](const std::string& alias) { return alias.size() >= 4 && has_words(label.name, alias); });
    // The name outranks the site's number, which may by chance be another student's id.
    if (is_same_name(label.name, student.name) || by_login) return by_number ? 5 : 4;
    return by_number ? 3 : has_id ? 2 : has_words(label.name, student.name) ? 1 : 0;
  };
  std::vector<const Enrolment*> best;
  int top = 1;
  for (const Enrolment& student : roster) {
    const int points = score(student);
    if (points > top) best.clear();
    if (points >= top) best.push_back(&student);
    top = std::max(top, points);
  }
  return best;
}

}  // namespace fftbook::teach
