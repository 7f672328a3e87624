#include "course/setup.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <optional>
#include <thread>

#include "core/error.hpp"
#include "course/machine.hpp"
#include "course/workbook.hpp"
#include "support/files.hpp"
#include "support/output/terminal.hpp"

namespace fftbook {
namespace {

bool is_prebuilt() { return std::getenv("FFTBOOK_PREBUILT") != nullptr; }

/// The compiler's part of a failed build's `log`, and then whose fault it is.
std::string explain_build(const std::string& log) {
  std::string cause =
      fmt::format("the workbook's own code did not build; {} has the whole story. Try ./fftbook doctor.",
                  shown(build_folder() / "build.log"));
  Strings complaints;
  for (const std::string& line : split_lines(log)) {
    const bool names_failure = line.starts_with("FAILED: ") || contains(line, "*** ");
    for (const Chapter& chapter : chapters()) {
      if (names_failure && contains(line, "ch" + chapter.number + "_student_")) {
        cause = fmt::format("this chapter builds on your own {}, which does not compile. Mend that first.",
                            shown(chapter.exercise()));
      } else if (names_failure && contains(line, "generated/" + chapter.folder + "/")) {
        cause = fmt::format(
            "this chapter needs the code that chapter {0} writes, and its generator crashed or wrote "
            "wrong code. ./fftbook check {0} says why.",
            chapter.number);
      }
    }
    const bool is_command =
        line.starts_with('[') || line.starts_with("ninja: ") || line.starts_with("cd ") || contains(line, " -o ");
    if (!names_failure && !is_command && complaints.size() < 40) complaints.push_back(line);
  }
  return cause + "\n" + join(complaints, "\n");
}

/// The lock keeps out a second build, as when `watch` runs in another terminal.
void run_cmake(Strings arguments) {
  if (is_prebuilt()) return;
  arguments.insert(arguments.begin(), {"flock", build_folder() / "setup.lock", "cmake"});
  std::optional<Activity> progress;
  const auto show_progress = [&](const std::string& output) {
    // Ninja's lines begin with "[3/12]", and Make's with "[ 25%]".
    const std::size_t start = output.rfind("\n[");
    if (start == std::string::npos) return;
    progress.emplace("Building " + output.substr(start + 2, output.find(']', start) - start - 2));
  };
  Outcome outcome = run_process({.arguments = arguments, .on_output = show_progress});
  if (outcome.succeeded()) return;
  outcome.err = outcome.out + outcome.err;
  if (const std::string fault = fault_of_tool("The build", outcome); !fault.empty()) throw Error(excuse(fault));
  write_file(build_folder() / "build.log", outcome.err);
  throw Error(explain_build(outcome.err));
}

}  // namespace

std::string configured(const std::string& key) {
  for (const std::string& line : split_lines(read_file(build_folder() / "configuration.txt"))) {
    if (line.starts_with(key + "=")) return line.substr(key.size() + 1);
  }
  return "";
}

Strings missing_packages(const Strings& names) {
  Strings packages;
  for (const std::string& name : names) {
    for (const std::string& package : split(configured("missing." + name), ' ')) {
      if (!package.empty()) packages.push_back(package);
    }
  }
  return packages;
}

bool try_to_provide(const Strings& names) {
  if (!missing_packages(names).empty()) reconfigure();  // They may have been installed since CMake last looked.
  Strings command = missing_packages(names);
  if (command.empty() || is_prebuilt()) return command.empty();
  command.insert(command.begin(), {"bash", root_folder() / "common/course/install.sh"});
  if (run_process({.arguments = command, .attached = true}).succeeded()) reconfigure();
  return missing_packages(names).empty();
}

void provide(const Strings& names) {
  if (!try_to_provide(names)) throw Error("this command needs " + join(missing_packages(names), " and "));
}

void reconfigure() { run_cmake({build_folder()}); }

void build_targets(const Strings& targets) {
  const char* jobs = std::getenv("CMAKE_BUILD_PARALLEL_LEVEL");
  Strings arguments{"--build", build_folder(), "--parallel",
                    jobs != nullptr ? jobs : std::to_string(std::thread::hardware_concurrency()), "--target"};
  arguments.insert(arguments.end(), targets.begin(), targets.end());
  run_cmake(arguments);
}

}  // namespace fftbook
