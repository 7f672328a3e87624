#include "ranks/job_server.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "core/todo.hpp"
#include "ranks/world_guard.hpp"
#include "support/files.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): AddressSanitizer's own functions.
extern "C" void __sanitizer_print_stack_trace();
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();
extern "C" int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*, std::size_t),
                                                         void (*)(const volatile void*));
// NOLINTEND(bugprone-reserved-identifier)

namespace fftbook {
namespace {

/// What the handlers need, since they are given no argument.
struct {
  int last_words = -1;
  int roll = -1;  ///< A file to which each rank adds a byte when it has done a job, or has said where it is stuck.
  std::size_t full_roll = 0;  ///< Its size when all of them have, for the job that is under way.
  std::size_t peak_heap = 0;
} state;

int open_log(const std::filesystem::path& path) { return open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND, 0600); }

void append(int file, std::string_view text) {
  if (write(file, text.data(), text.size()) < 0) _exit(1);
}

[[noreturn]] void stop(const Strings& reason) {
  append(state.last_words, join(reason, "\n"));
  _exit(1);
}

/// mpirun ends every rank as soon as one exits, so each waits until all have said where they are.
void on_time_out(int /*signal*/) {
  __sanitizer_print_stack_trace();
  append(state.last_words, "stuck");
  append(state.roll, ".");
  struct stat roll {};
  for (int tenths = 0; tenths < 150 && fstat(state.roll, &roll) == 0; ++tenths) {
    if (static_cast<std::size_t>(roll.st_size) >= state.full_roll) break;
    usleep(100'000);
  }
  _exit(1);
}

void on_mpi_error(MPI_Comm* /*group*/, int* code, ...) {
  std::array<char, MPI_MAX_ERROR_STRING> text{};
  int length = 0;
  MPI_Error_string(*code, text.data(), &length);
  __sanitizer_print_stack_trace();
  stop({"refused", text.data()});
}

void prepare(const JobFolder& folder, std::size_t rank) {
  std::fflush(nullptr);
  dup2(open_log(folder.log("out", rank)), STDOUT_FILENO);
  dup2(open_log(folder.log("err", rank)), STDERR_FILENO);
  state = {open_log(folder.log("end", rank)), open_log(folder.path / "roll")};
  on_gap([](Gap gap) { stop({"gap", gap.step, std::to_string(gap.line), gap.file}); });
  std::signal(SIGPROF, on_time_out);
  MPI_Errhandler handler{};
  MPI_Comm_create_errhandler(on_mpi_error, &handler);
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
  MPI_Comm_set_errhandler(MPI_COMM_SELF, handler);
}

void allow_seconds(int seconds) {
  const itimerval limit{.it_value = {.tv_sec = seconds}};
  setitimer(ITIMER_PROF, &limit, nullptr);
}

/// MPI_Barrier would spin, and take the processor from the ranks that it is waiting for.
void doze_until_all_arrive(MPI_Comm group) {
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Ibarrier(group, &request);
  for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE), done == 0;) usleep(500);
}

void run_jobs(const std::vector<Job>& jobs, const JobFolder& folder) {
  // Our numbers are moved on by one, so that a number that is taken from MPI_COMM_WORLD by mistake is the wrong one.
  const std::size_t rank = (rank_in(MPI_COMM_WORLD) + 1) % size_of(MPI_COMM_WORLD);
  prepare(folder, rank);
  MPI_Comm made = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, 0, static_cast<int>(rank), &made);
  const Communicator all(made);
  guard_world([] {
    __sanitizer_print_stack_trace();
    stop({"strayed"});
  });
  for (std::size_t j = 0; j < jobs.size(); ++j) {
    MPI_Comm_split(all.handle(), rank < jobs[j].ranks ? 0 : MPI_UNDEFINED, 0, &made);
    const Communicator group(made);
    state.full_roll += size_of(all.handle());
    allow_seconds(seconds_a_job);
    if (rank < jobs[j].ranks) {
      const Signal result = jobs[j].work(group.handle());
      write_file(folder.result(j, rank),
                 {reinterpret_cast<const char*>(result.data()), result.size() * sizeof(Complex)});
    }
    allow_seconds(0);
    append(state.roll, ".");
    doze_until_all_arrive(all.handle());
  }
}

}  // namespace

void serve(const std::vector<Job>& jobs, const JobFolder& folder) {
  try {
    const World world;
    run_jobs(jobs, folder);
  } catch (const std::exception& error) {
    stop({"threw", error.what()});
  }
  std::fflush(nullptr);
  _exit(0);
}

std::size_t peak_heap_in(const std::function<void()>& work) {
  [[maybe_unused]] static const int installed = __sanitizer_install_malloc_and_free_hooks(
      [](const volatile void* /*memory*/, std::size_t size) {
        if (size >= 1024) state.peak_heap = std::max(state.peak_heap, __sanitizer_get_current_allocated_bytes());
      },
      [](const volatile void* /*memory*/) {});
  const std::size_t before = state.peak_heap = __sanitizer_get_current_allocated_bytes();
  work();
  return state.peak_heap - before;
}

}  // namespace fftbook
