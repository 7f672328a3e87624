#include "teach/marks/pool.hpp"

#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cmath>
#include <csignal>
#include <cstdio>

#include "core/error.hpp"
#include "support/format.hpp"
#include "support/output/terminal.hpp"

namespace fftbook::teach {
namespace {

std::string progress_line(std::size_t done, std::size_t count, double seconds) {
  std::string line = format_progress(done, count) + " files";
  if (done < 4) return line;
  const double minutes = seconds / 60 * static_cast<double>(count - done) / static_cast<double>(done);
  return fmt::format("{}, about {:.0f} min left", line, std::ceil(minutes));
}

[[noreturn]] void work(const std::function<void(std::size_t)>& job, std::size_t number) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // Ctrl-C must end a worker before it can mistake the death of its compiler for a verdict.
  std::signal(SIGINT, SIG_DFL);
  Activity::silence();
  try {
    job(number);
    std::fflush(nullptr);
  } catch (const std::exception& error) {
    fmt::print(stderr, "\n{}\n", error.what());
  } catch (...) {
    _exit(1);
  }
  _exit(0);
}

}  // namespace

void run_in_parallel(std::size_t count, std::size_t workers, const std::function<void(std::size_t)>& job) {
  const auto start = std::chrono::steady_clock::now();
  for (std::size_t started = 0, done = 0; done < count; ++done) {
    for (; started < count && started - done < workers; ++started) {
      std::fflush(nullptr);
      const pid_t child = fork();
      if (child < 0) throw Error("cannot start another process. Try a smaller --jobs.");
      if (child == 0) work(job, started);
    }
    const Activity activity(
        progress_line(done, count, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()));
    wait(nullptr);
  }
}

}  // namespace fftbook::teach
