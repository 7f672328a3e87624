#include "gpu/run_time/cache.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <map>
#include <optional>
#include <utility>

#include "core/error.hpp"
#include "support/files.hpp"

namespace fftbook {
namespace {

namespace fs = std::filesystem;

constexpr const char* cache_ending = ".fftbook-kernel";

/// One line that says all that the code depends on.
std::string description_of(const KernelSource& source, int architecture) {
  std::string line = fmt::format("1 NVRTC {} sm_{} {}", compiler_version(), architecture, source.name);
  for (const std::string& option : source.options) line += " " + option;
  for (const SourceFile& file : source.files) line += " " + fingerprint(file.text);
  return line;
}

/// The description, a checksum of the rest, and the symbol, each on a line. Then the code.
std::string contents_for(const std::string& description, const CompiledKernel& kernel) {
  const std::string rest = kernel.symbol + "\n" + kernel.code;
  return description + "\n" + fingerprint(rest) + "\n" + rest;
}

std::optional<CompiledKernel> read_kernel(const fs::path& file, const std::string& description, std::uintmax_t most) {
  struct stat status {};
  if (lstat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode) || std::cmp_greater(status.st_size, most))
    return {};
  if (status.st_uid != geteuid() || (status.st_mode & (S_IWGRP | S_IWOTH)) != 0) return {};
  const std::string contents = read_file(file);
  const std::size_t symbol = contents_for(description, {}).size() - 1, end = contents.find('\n', symbol);
  if (end == std::string::npos) return {};
  CompiledKernel kernel{contents.substr(symbol, end - symbol), contents.substr(end + 1)};
  if (contents != contents_for(description, kernel)) return {};
  return kernel;
}

void delete_oldest(const fs::path& folder, std::uintmax_t most) {
  std::multimap<fs::file_time_type, fs::directory_entry, std::greater<>> newest_first;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == cache_ending) newest_first.emplace(entry.last_write_time(), entry);
  }
  std::uintmax_t bytes = 0;
  for (const auto& [time, entry] : newest_first) {
    if ((bytes += entry.file_size()) > most) fs::remove(entry);
  }
}

/// Does `work`, and goes on without it if the disk refuses.
void if_possible(const auto& work) {
  try {
    work();
  } catch (const Error&) {                 // NOLINT(bugprone-empty-catch)
  } catch (const fs::filesystem_error&) {  // NOLINT(bugprone-empty-catch)
  }
}

}  // namespace

fs::path KernelCache::usual_folder() {
  const auto setting = [](const char* name) { return fs::path(std::getenv(name) != nullptr ? std::getenv(name) : ""); };
  if (const fs::path chosen = setting("FFTBOOK_KERNEL_CACHE"); !chosen.empty()) return chosen;
  if (const fs::path caches = setting("XDG_CACHE_HOME"); caches.is_absolute()) return caches / "fftbook/kernels";
  return setting("HOME").empty() ? fs::path() : setting("HOME") / ".cache/fftbook/kernels";
}

CompiledKernel KernelCache::get(const KernelSource& source, int architecture) const {
  if (folder.empty()) return compile_kernel(source, architecture);
  const std::string description = description_of(source, architecture);
  const fs::path file = folder / (fingerprint(description) + cache_ending);
  std::optional<CompiledKernel> kernel;
  if_possible([&] { kernel = read_kernel(file, description, most_bytes); });
  if (kernel) return *kernel;

  const CompiledKernel compiled = compile_kernel(source, architecture);
  if_possible([&] {
    fs::create_directories(folder);
    fs::remove(file);  // It may be a link to some other file.
    write_file(file, contents_for(description, compiled));
    fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
    delete_oldest(folder, most_bytes);
  });
  return compiled;
}

}  // namespace fftbook
