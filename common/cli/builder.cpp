#include "cli/builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "cli/compiler_errors.hpp"
#include "cli/sandbox.hpp"
#include "cli/setup.hpp"
#include "cli/symbols.hpp"
#include "cli/terminal.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "core/process.hpp"

namespace fftbook::cli {
namespace {

/// The mangled names in a linker's complaints.
std::set<std::string> unresolved_names(const std::string& output) {
  const std::string lead = "undefined reference to ";
  std::set<std::string> names;
  for (const std::string& line : split_lines(output)) {
    const std::size_t at = line.find(lead);
    if (at != std::string::npos) names.insert(line.substr(at + lead.size() + 1, line.size() - at - lead.size() - 2));
  }
  return names;
}

/// The code that an exercise may include. The other files of a chapter may hold someone's answers.
std::vector<Path> headers() {
  std::vector<Path> paths{root_folder() / "common"};
  for (const Chapter& chapter : chapters()) {
    paths.push_back(chapter.contract());
    if (exists(chapter.given())) paths.push_back(chapter.given());
  }
  return paths;
}

/// The files in a makefile's rule, as a compiler writes it.
std::vector<Path> prerequisites(const Path& rule) {
  if (!exists(rule)) return {};
  std::vector<Path> paths;
  for (const std::string& word : split(replace_all(replace_all(read_file(rule), "\\ ", "\t"), "\n", " "), ' ')) {
    if (word.starts_with('/') && !word.ends_with(':')) paths.emplace_back(replace_all(word, "\t", " "));
  }
  return paths;
}

}  // namespace

Limits limits_on(Backend backend, double seconds) {
  // The CUDA libraries alone map a few gigabytes.
  std::size_t megabytes = backend == Backend::gpu ? 8192 : 1024;
  if (const char* chosen = std::getenv("FFTBOOK_MEMORY_MB")) megabytes = std::strtoull(chosen, nullptr, 10);
  // The wall clock only catches code that sleeps or waits.
  return {.cpu_seconds = seconds,
          .wall_seconds = 6 * seconds,
          .resident_bytes = megabytes << 20,
          .output_bytes = 1 << 15,
          .threads = 256,
          .file_bytes = 1 << 28};
}

Build::Build(const Chapter& its_chapter, const Subject& its_subject, Driver driver, Backend its_backend,
             const Extras& extras)
    : chapter(its_chapter), subject(its_subject), backend(its_backend), source_(its_subject.file) {
  if (const std::string reason = why_unavailable(chapter, backend); !reason.empty()) {
    refusal = {Status::unavailable, reason};
    return;
  }
  if (!exists(subject.file)) {
    refusal = {Status::build_error, fmt::format("{} is missing. ./fftbook reset {} makes a fresh starter.",
                                                shown(subject.file), chapter.number)};
    return;
  }
  const std::string variant = variant_for(driver, backend);
  build_targets({target_for(chapter, driver, backend)});

  const Activity activity("Compiling " + subject.label());
  folder_ = make_scratch_folder();
  refusal = compile(variant, extras.flags);
  if (!refusal) refusal = check_borrowing();
  if (!refusal) refusal = link(fmt::format("{}.{}.link", name_of(driver), variant), extras.objects);
}

Build::~Build() {
  std::error_code ignored;
  if (!folder_.empty()) remove_all(folder_, ignored);
}

Outcome Build::run(Command command) const {
  Access access{.readable = {executable(), subject.file}, .gpu = backend == Backend::gpu};
  if (chapter.needs_mpi) {
    // mpirun keeps files while it runs. Here they are cleared up even if it is killed.
    access.writable = {folder_ / "ranks"};
    access.readable.insert(access.readable.end(), {"/etc/openmpi", "/etc/passwd", "/sys/devices/system/cpu"});
    create_directories(access.writable.front());
    command.environment.push_back("TMPDIR=" + access.writable.front().string());
  }
  return subject.sandbox == nullptr ? run_process(command) : subject.sandbox->run(command, access);
}

Outcome Build::run_tool(const Strings& arguments) const {
  // The messages are parsed, so they must be in English.
  const double seconds = backend == Backend::gpu ? 300 : 60;  // nvcc may have dozens of unrolled kernels to compile.
  const Command command{.arguments = arguments, .environment = {"LC_ALL=C"}, .limits = limits_on(backend, seconds)};
  Access access{headers(), {folder_}};
  for (const Path named : arguments) {
    if (named == subject.file ||
        (named.is_absolute() && is_within(named, build_folder()) && !is_within(named, folder_)))
      access.readable.push_back(named);
  }
  Outcome outcome = subject.sandbox != nullptr ? subject.sandbox->run(command, access) : run_process(command);
  if (outcome.ending == Ending::exited && outcome.code == 127)
    throw Error(trim(outcome.err) + ". Try ./fftbook doctor.");
  return outcome;
}

std::optional<Refusal> Build::check_borrowing() const {
  for (const char* rule : {"rewritten.d", "subject.d"}) {
    for (const Path& included : prerequisites(folder_ / rule)) {
      const bool is_code = included.extension() == ".cpp" || included.extension() == ".cu";
      const auto holds_it = [&](const char* part) { return is_within(included, root_folder() / part); };
      const bool is_answer = holds_it("solutions") || holds_it("tests") ||
                             is_within(included, build_folder() / "finished" / chapter.number);
      if (!is_code || is_within(included, subject.file) || !is_answer) continue;
      return Refusal{Status::failed,
                     "The file includes a finished answer, so it was not run.",
                     {{"wrong-method", "This chapter's work is yours to do."}}};
    }
  }
  const std::string forbidden = forbidden_symbol(chapter, undefined_symbols(object()));
  if (forbidden.empty()) return std::nullopt;
  Strings allowed = chapter.may_call;
  allowed.insert(allowed.begin(),
                 chapter.needs_cuda ? "the standard library, the CUDA runtime" : "the standard library");
  return Refusal{
      Status::failed,
      fmt::format("The file calls {}, so it was not run.", forbidden),
      {{"wrong-method", fmt::format("This chapter's work is yours to do. It may call: {}.", join(allowed, ", "))}}};
}

std::optional<Refusal> Build::link(const std::string& recipe_name, const Strings& objects) const {
  Strings command = recipe(chapter, recipe_name, object(), executable());
  command.insert(std::ranges::find(command, object().string()) + 1, objects.begin(), objects.end());
  std::set<std::string> library_folders;
  for (const Path argument : command) {
    if (contains(argument.filename().string(), ".so")) library_folders.insert(argument.parent_path());
  }
  for (const std::string& folder : library_folders) command.push_back("-Wl,-rpath," + folder);

  // Where there is gold, it takes half the time. If it fails, the usual linker has the last word.
  Strings with_gold = command;
  with_gold.emplace_back("-fuse-ld=gold");
  return run_linker(with_gold) ? run_linker(command) : std::nullopt;
}

std::optional<Refusal> Build::run_linker(Strings command) const {
  command.emplace_back("-Wl,--no-demangle");
  Outcome outcome = run_tool(command);
  if (outcome.succeeded()) return std::nullopt;

  // A helper that the student's own method does not need may be deleted. Only what calls it then goes without.
  const std::string needed = run_tool({"nm", "--undefined-only", object()}).out;
  for (const std::string& name : unresolved_names(outcome.err)) {
    if (contains(needed, name + "\n")) {
      return Refusal{Status::build_error, fmt::format("The file calls {}, which is declared but never defined.",
                                                      trim(run_tool({"c++filt", name}).out))};
    }
    if (name.starts_with("_ZN7fftbook4ch" + chapter.number)) {
      command.push_back(fmt::format("-Wl,--defsym={}=fftbook_absent_function", name));
    }
  }
  command.emplace_back("-Wl,--demangle");
  outcome = run_tool(command);
  if (outcome.succeeded()) return std::nullopt;
  if (contains(outcome.err, "multiple definition of `main'")) {
    return Refusal{Status::build_error,
                   "The file has a main function. Remove it: the tests and the program bring their own."};
  }
  return Refusal{Status::build_error,
                 "The file compiles, but does not link.\n" + first_error(outcome.err, subject.file)};
}

}  // namespace fftbook::cli
