#include "course/machine.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>

namespace fftbook {
namespace {

/// The limits that the user's shell has set lower than a check needs, such as "ulimit -v 4000000".
Strings low_limits() {
  struct Need {
    decltype(RLIMIT_AS) resource;
    char flag;
    rlim_t unit;  ///< That of ulimit.
    rlim_t least;
  };
  // AddressSanitizer and the emulator reserve terabytes of addresses, of which they fill very few.
  const Need needs[] = {{RLIMIT_AS, 'v', 1024, RLIM_INFINITY}, {RLIMIT_DATA, 'd', 1024, RLIM_INFINITY},
                        {RLIMIT_STACK, 's', 1024, 8 << 20},    {RLIMIT_FSIZE, 'f', 1024, 1 << 28},
                        {RLIMIT_NOFILE, 'n', 1, 256},          {RLIMIT_CPU, 't', 1, 60}};
  Strings low;
  for (const Need& need : needs) {
    rlimit limit{};
    if (getrlimit(need.resource, &limit) != 0 || limit.rlim_cur >= need.least) continue;
    low.push_back(fmt::format("ulimit -{} {}", need.flag, limit.rlim_cur / need.unit));
  }
  return low;
}

/// Whether a compiler is quoting its input, or passing judgement on it. Such a line can hold any words.
bool speaks_of_source(const std::string& line) {
  if (line.starts_with(' ') || contains(line, ": warning") || contains(line, ": note: ")) return true;
  const std::size_t error = line.find(": error");
  return error != std::string::npos && error > 0 && contains("0123456789)", line.substr(error - 1, 1));
}

bool reports_machine_fault(const std::string& line) {
  Strings signs{"virtual memory exhausted",
                "out of memory",
                "Out of memory",
                "memory exhausted",
                "bad_alloc",
                "error while loading shared libraries",
                "internal compiler error",
                "died due to signal",
                "unable to execute command",
                "Killed signal terminated",
                "Terminated signal terminated",
                "terminated with signal"};
  for (const int error : {ENOSPC, EDQUOT, EROFS, EIO, ENOMEM, EAGAIN, EMFILE, ENFILE}) {
    signs.emplace_back(std::strerror(error));
  }
  // We set a limit on the size of files too, which only a monstrous source file reaches.
  if (!low_limits().empty()) signs.insert(signs.end(), {"limit exceeded", std::strerror(EFBIG)});
  return !speaks_of_source(line) &&
         std::ranges::any_of(signs, [&](const std::string& sign) { return contains(line, sign); });
}

std::string killed(const std::string& what, int signal) {
  return fmt::format("{} was stopped from outside ({}), as happens when the machine runs out of memory.", what,
                     strsignal(signal));
}

}  // namespace

std::string fault_of_tool(const std::string& tool, const Outcome& outcome) {
  constexpr int not_found = 127, signal_base = 128;  // As a shell, or a script round the compiler, reports them.
  if (outcome.ending == Ending::signalled) return killed(tool, outcome.code);
  if (outcome.ending != Ending::exited || outcome.succeeded()) return "";
  if (outcome.code == not_found) return trim(outcome.err) + ". Try ./fftbook doctor.";
  if (outcome.code > signal_base && outcome.code < signal_base + NSIG) return killed(tool, outcome.code - signal_base);
  const Strings lines = split_lines(outcome.err);
  const auto sign = std::ranges::find_if(lines, reports_machine_fault);
  return sign == lines.end() ? "" : fmt::format("{} could not do its work:\n  {}", tool, *sign);
}

std::string fault_of_run(const Outcome& outcome) {
  if (outcome.ending == Ending::signalled && (outcome.code == SIGKILL || outcome.code == SIGTERM)) {
    return killed("The program", outcome.code);
  }
  if (contains(outcome.err, "libgomp: Thread creation failed")) return "The system would not start another thread.";
  const bool passed_our_limit = outcome.ending != Ending::exited && outcome.ending != Ending::signalled;
  return passed_our_limit || low_limits().empty() ? "" : "The program ended early, under a limit that is too low.";
}

std::string excuse(const std::string& fault) {
  const Strings limits = low_limits();
  const std::string advice =
      limits.empty() ? ""
                     : fmt::format("This shell has {}. Run the command in one that has not. ", join(limits, " and "));
  return fmt::format("{}\n{}That is no mistake of yours.", fault, advice);
}

}  // namespace fftbook
