#include "check/compile/build.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "check/sandbox/sandbox.hpp"
#include "core/error.hpp"
#include "course/machine.hpp"
#include "course/setup.hpp"
#include "support/encoding.hpp"
#include "support/files.hpp"
#include "support/output/terminal.hpp"
#include "support/process.hpp"
#include "timing/workloads/costs.hpp"

namespace fftbook {
namespace {

/// The code that `file` may include. The other files of a chapter, or of its own folder, may hold someone's answers.
std::vector<Path> headers_for(const Path& file) {
  // The commands know the workbook by the path that CMake was given, which may lead through a link.
  const Path home = configured("source");
  std::vector<Path> paths{home / "common"};
  for (const Chapter* chapter : chapters_and_challenges()) {
    paths.push_back(home / chapter->contract().lexically_relative(root_folder()));
    paths.push_back(home / chapter->given().lexically_relative(root_folder()));
    paths.push_back(home / chapter->tests().lexically_relative(root_folder()) / "kernels.cuh");
  }
  std::error_code unreadable;
  for (const Path& beside : std::filesystem::directory_iterator(file.parent_path(), unreadable)) {
    const Path ending = beside.extension();
    if ((ending == ".hpp" || ending == ".h" || ending == ".cuh") && !is_symlink(beside)) paths.push_back(beside);
  }
  return paths;
}

/// Whether `header` has code that a challenge must do without. A library of templates leaves no symbol to refuse.
bool is_ruled_out(const Chapter& challenge, const Path& header) {
  for (const char* library : {"/boost/", "/Eigen/", "/thrust/", "/cub/", "/cufftdx"}) {
    if (contains(header.string(), library) && !contains(challenge.home().string(), library)) return true;
  }
  const Path all = Path(configured("source")) / "chapters";
  const auto holds_it = [&](const Chapter* each) {
    return is_within(header, all / each->folder) || is_within(header, each->home());
  };
  return is_within(header, all) && !holds_it(&challenge) &&
         std::ranges::none_of(with_forerunners(challenge.builds_on), holds_it);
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
    : chapter(its_chapter),
      subject(its_subject),
      backend(its_backend),
      driver_(driver),
      is_cancelled_(extras.is_cancelled),
      source_(its_subject.file) {
  if (const std::string reason = why_unavailable(chapter, backend); !reason.empty()) {
    refusal = {Status::unavailable, reason};
    return;
  }
  if (!exists(subject.file)) {
    refusal = {Status::build_error, fmt::format("{} is missing. ./fftbook reset {} makes a fresh starter.",
                                                shown(subject.file), chapter.as_argument())};
    return;
  }
  const std::string variant = variant_for(driver, backend);
  std::optional<Activity> activity;
  if (!extras.is_quiet) activity.emplace("Compiling " + subject.label());
  try {
    const Strings flags = prepare_source(extras);
    refusal = compile(extras.watch_threads ? "threaded" : variant, extras, flags);
    if (refusal) return;
    const Symbols symbols = symbols_of({object()});
    refusal = check_borrowing(symbols);
    if (!refusal) refusal = link(fmt::format("{}.{}.link", name_of(driver), variant), extras, symbols);
  } catch (const Error& fault) {
    refusal = {Status::unavailable, excuse(fault.what())};
  }
}

Outcome Build::run(Command command, Access access) const {
  access.readable.insert(access.readable.end(), {executable(), subject.file});
  access.gpu = backend == Backend::gpu;
  if (driver_ == Driver::bench) command.environment.push_back("FFTBOOK_INPUT_SEED=" + input_seed_);
  if (chapter.needs_mpi || driver_ != Driver::tests) {
    // mpirun keeps files while it runs, and so do some programs. Here they are cleared up even if it is killed.
    const Path temporary = folder_ / "tmp";
    create_directories(temporary);
    access.writable.push_back(temporary);
    access.readable.insert(access.readable.end(), {"/etc/openmpi", "/etc/passwd", "/sys/devices/system/cpu"});
    if (chapter.needs_mpi || subject.sandbox != nullptr) command.environment.push_back("TMPDIR=" + temporary.string());
  }
  return subject.sandbox == nullptr ? run_process(command) : subject.sandbox->run(command, access);
}

Strings Build::prepare_source(const Extras& extras) {
  Strings flags = extras.flags;
  const std::string bytes = read_file(subject.file);
  std::string text = extras.source.empty() ? decode_text(bytes) : extras.source;
  input_seed_ = fingerprint(replace_all(trim(text), "\r", ""));
  if (const std::string own_text = "_text, __FILE__);"; backend == Backend::gpu && contains(text, own_text)) {
    // An exercise that embeds itself for NVRTC must get this text, and not the file as it was saved.
    write_file(folder_ / "embedded.cu", text);
    text = replace_all(text, own_text, fmt::format("_text, \"{}\");", (folder_ / "embedded.cu").string()));
  }
  for (const Path& header : chapter.appended_headers()) {
    if (backend == Backend::model && is_within(header, chapter.tests())) continue;
    text += include_line(header);
  }
  if (text == bytes && backend != Backend::model) return flags;
  // Compilers read only UTF-8. Their messages still name the file itself, and its own headers are still found.
  source_ = folder_ / ("source" + chapter.exercise().extension().string());
  const std::string path = backend == Backend::model ? modelled_exercise : subject.file.string();
  write_file(source_, under_name(path, text));
  flags.push_back("-I" + subject.file.parent_path().string());
  return flags;
}

Outcome Build::run_tool(const Strings& arguments) const {
  // nvcc may have dozens of unrolled kernels to compile.
  const double seconds = backend == Backend::gpu || backend == Backend::model ? 300 : 60;
  // The messages are parsed, so they must be in English.
  Command command{.arguments = arguments,
                  .environment = {"LC_ALL=C", "TMPDIR=" + folder().string()},
                  .limits = limits_on(backend, seconds),
                  .is_cancelled = is_cancelled_};
  command.limits.output_bytes = std::size_t{8} << 20;
  // Each path costs the sandbox a mount, so the tools that read no source do without the headers.
  const bool reads_source = arguments.front() != "objcopy" && std::ranges::count(arguments, executable().string()) == 0;
  Access access{subject.sandbox != nullptr && reads_source ? headers_for(subject.file) : std::vector<Path>(),
                {folder()}};
  for (const Path named : arguments) {
    if (named == subject.file ||
        (named.is_absolute() && is_within(named, build_folder()) && !is_within(named, folder())))
      access.readable.push_back(named);
  }
  Outcome outcome = subject.sandbox != nullptr ? subject.sandbox->run(command, access) : run_process(command);
  const std::string fault = fault_of_tool(Path(arguments.front()).filename(), outcome);
  if (!fault.empty()) throw Error(fault);
  return outcome;
}

std::optional<Refusal> Build::check_borrowing(const Symbols& symbols) const {
  for (const char* rule : {"rewritten.d", "subject.d"}) {
    for (const Path& included : prerequisites(folder_ / rule)) {
      if (chapter.is_challenge() && !is_within(included, subject.file) && is_ruled_out(chapter, included)) {
        return Refusal{Status::failed,
                       fmt::format("The file includes {}, so it was not run.", shown(included)),
                       {{"wrong-method", "This challenge's work is yours to do. Its contract says what it may use."}}};
      }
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
  const std::string forbidden = forbidden_call(chapter, symbols.undefined);
  if (forbidden.empty()) return std::nullopt;
  Strings allowed = chapter.may_call;
  allowed.insert(allowed.begin(),
                 chapter.needs_cuda ? "the standard library, the CUDA runtime" : "the standard library");
  return Refusal{
      Status::failed,
      fmt::format("The file calls {}, so it was not run.", forbidden),
      {{"wrong-method", fmt::format("This chapter's work is yours to do. It may call: {}.", join(allowed, ", "))}}};
}

}  // namespace fftbook
