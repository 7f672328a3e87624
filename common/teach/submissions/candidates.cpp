#include "teach/submissions/candidates.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <memory>
#include <optional>

#include "core/error.hpp"
#include "support/encoding.hpp"
#include "support/files.hpp"

namespace fftbook::teach {
namespace {

constexpr std::size_t longest_source = 1 << 20;
constexpr std::size_t longest_inner_archive = 1 << 26;
constexpr std::size_t most_entries = 100'000;
constexpr std::size_t most_bytes = 1 << 28;  // Of all that is read from one submission.

bool ends_in_any(const std::string& name, const Strings& endings) {
  const std::string lower = in_lower_case(name);
  return std::ranges::any_of(endings, [&](const std::string& ending) { return lower.ends_with(ending); });
}

/// A whole checkout has these too, and they hold the course's code or old copies of the student's.
bool is_ignored(const std::string& path) {
  const Strings parts = split(path, '/');
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::string& part = parts[i];
    if (part == "__MACOSX" || part == "CMakeFiles" || part.ends_with(".cuda") ||
        (part.starts_with('.') && part != "." && part != ".."))
      return true;
    for (const Chapter& chapter : chapters()) {
      const std::string before = i > 0 ? parts[i - 1] : "";
      if (part == chapter.folder && (before == "solutions" || before == "answers" || before == "mistakes")) return true;
      if (before == chapter.folder && (part == "starter" || part == "program")) return true;
    }
  }
  return contains("/" + path, "/build/scratch/");
}

bool is_source(const std::string& path) {
  return ends_in_any(path, {".cpp", ".cc", ".cxx", ".c", ".cu", ".cpp.txt", ".cu.txt"});
}

class Gatherer {
 public:
  explicit Gatherer(Haul& haul) : haul_(haul) {}

  void read_path(const Path& path, const std::string& name) {
    struct stat status {};
    if (lstat(path.c_str(), &status) != 0 || is_ignored(name) || !admit(0)) return;
    if (S_ISDIR(status.st_mode)) {
      std::vector<Path> children(std::filesystem::directory_iterator(path), {});
      std::ranges::sort(children);
      for (const Path& child : children) read_path(child, Path(name) / child.filename());
    } else if (!S_ISREG(status.st_mode)) {
      if (is_source(name)) note(name, "is a link or a device, and was not followed");
    } else if (is_archive(name)) {
      const Reader reader = make_reader();
      read_archive(reader.get(), archive_read_open_filename(reader.get(), path.c_str(), 1 << 16), name, true);
    } else if (is_source(name) && static_cast<std::size_t>(status.st_size) > longest_source) {
      note(name, "is over 1 MB, and was not read");
    } else if (is_source(name) && admit(status.st_size)) {
      add(name, read_file(path), status.st_mtime);
    }
  }

 private:
  using Reader = std::unique_ptr<archive, decltype(&archive_read_free)>;

  static Reader make_reader() {
    Reader reader(archive_read_new(), archive_read_free);
    archive_read_support_filter_gzip(reader.get());
    archive_read_support_format_zip(reader.get());
    archive_read_support_format_tar(reader.get());
    archive_read_support_format_7zip(reader.get());
    return reader;
  }

  void note(const std::string& name, const std::string& text) {
    haul_.notes.push_back(fmt::format("{} {}.", plain_name(name), text));
  }

  void add(const std::string& name, const std::string& bytes, std::int64_t modified) {
    haul_.files.push_back({plain_name(name), decode_text(bytes), fingerprint(bytes), modified});
  }

  /// Counts one more entry, and says whether there is still room.
  bool admit(std::size_t bytes) {
    if (entries_ > most_entries || bytes_ > most_bytes) return false;
    ++entries_;
    bytes_ += bytes;
    if (entries_ > most_entries || bytes_ > most_bytes) note("The submission", "is too large to read to its end");
    return true;
  }

  /// An entry's header may lie about its size, so this counts.
  std::optional<std::string> read_entry(archive* reader, const std::string& name, std::size_t limit) {
    std::string contents;
    std::array<char, 65536> buffer{};
    la_ssize_t size = 0;
    while (contents.size() <= limit && (size = archive_read_data(reader, buffer.data(), buffer.size())) > 0) {
      contents.append(buffer.data(), size);
    }
    admit(contents.size());
    if (size == 0) return contents;
    note(name, size < 0 ? "could not be read: " + complaint(reader)
                        : fmt::format("is over {} MB, and was not read", limit >> 20));
    return std::nullopt;
  }

  static std::string complaint(archive* reader) {
    return archive_error_string(reader) != nullptr ? archive_error_string(reader) : "it ends too soon";
  }

  void read_archive(archive* reader, int opening, const std::string& name, bool outermost) {
    if (opening < ARCHIVE_WARN) return note(name, "could not be opened: " + complaint(reader));
    archive_entry* entry = nullptr;
    int result = ARCHIVE_OK;
    while (admit(0) && ((result = archive_read_next_header(reader, &entry)) == ARCHIVE_OK || result == ARCHIVE_WARN)) {
      if (archive_entry_pathname(entry) == nullptr) continue;
      const std::string path = name + "/" + replace_all(archive_entry_pathname(entry), "\\", "/");
      if (is_ignored(path)) continue;
      if (archive_entry_filetype(entry) != AE_IFREG) {
        if (is_source(path)) note(path, "is a link or a device, and was not followed");
      } else if (is_source(path)) {
        if (const auto source = read_entry(reader, path, longest_source))
          add(path, *source, archive_entry_mtime(entry));
      } else if (is_archive(path) && outermost) {
        const auto bytes = read_entry(reader, path, longest_inner_archive);
        if (!bytes) continue;
        const Reader inner = make_reader();
        read_archive(inner.get(), archive_read_open_memory(inner.get(), bytes->data(), bytes->size()), path, false);
      }
    }
    if (result < ARCHIVE_WARN) note(name, "is damaged: " + complaint(reader));
  }

  Haul& haul_;
  std::size_t entries_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace

std::string plain_name(const std::string& bytes) {
  std::string name = decode_text(bytes);
  for (const auto& [from, to] : {std::pair("\u00a0", " "), {"\r", " "}, {"\n", " "}, {"–", "-"}, {"’", "'"}})
    name = replace_all(name, from, to);
  std::ranges::replace_if(
      name, [](unsigned char letter) { return letter < ' ' && letter != '\t'; }, '?');
  return name;
}

std::string in_lower_case(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

bool is_archive(const std::string& name) { return ends_in_any(name, {".zip", ".tar", ".tar.gz", ".tgz", ".7z"}); }

void gather(Haul& haul, const Path& path) {
  try {
    // The instructor may have linked a submission into place. Links inside one are the student's.
    Gatherer(haul).read_path(weakly_canonical(path), is_directory(path) ? "" : path.filename());
  } catch (const std::runtime_error& error) {
    haul.notes.push_back(fmt::format("Part of the submission could not be read: {}", plain_name(error.what())));
  }
}

}  // namespace fftbook::teach
