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

std::string progress_line(std::size_t done, std::size_t count, std::chrono::duration<double, std::ratio<60>> minutes) {
  std::string line = format_progress(done, count) + " files";
  return done < 4 ? line
                  : fmt::format("{}, about {:.0f} min left", line, std::ceil(minutes.count() * (count - done) / done));
}

[[noreturn]] void work(const Job& job) noexcept {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // Ctrl-C must end a worker before it can mistake the death of its compiler for a verdict.
  std::signal(SIGINT, SIG_DFL);
  Activity::silence();
  try {
    job.second();
    std::fflush(nullptr);
  } catch (const std::exception& error) {
    fmt::print(stderr, "\n{} was not graded: {}\n", job.first, error.what());
  }
  _exit(0);
}

}  // namespace

void run_in_parallel(const std::vector<Job>& jobs, std::size_t workers) {
  const auto start = std::chrono::steady_clock::now();
  for (std::size_t started = 0, done = 0; done < jobs.size(); ++done) {
    for (; started < jobs.size() && started - done < workers; ++started) {
      std::fflush(nullptr);
      const pid_t child = fork();
      if (child < 0) throw Error("cannot start another process. Try a smaller --jobs.");
      if (child == 0) work(jobs[started]);
    }
    const Activity activity(progress_line(done, jobs.size(), std::chrono::steady_clock::now() - start));
    wait(nullptr);
  }
}

}  // namespace fftbook::teach
