#include "ranks/jobs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "core/todo.hpp"
#include "ranks/job_server.hpp"
#include "support/files.hpp"
#include "support/scratch.hpp"
#include "validate/trial.hpp"

namespace fftbook {
namespace {

/// It holds the number of the call that the ranks are to serve, a space, and the folder.
constexpr const char* call_variable = "FFTBOOK_RANK_CALL";

std::string contents(const std::filesystem::path& file) { return exists(file) ? read_file(file) : ""; }

/// Settles the step, with a verdict that names the line that each of `ranks` was on.
void stop(bool timed_out, const std::string& what, const Strings& reports, std::size_t first, std::size_t ranks = 1) {
  for (std::size_t rank = first; rank < first + ranks; ++rank) trial().send(message::RankStack{rank, reports[rank]});
  const std::string message = trial().latest() + " " + what;
  trial().send(message::RanksStopped{timed_out, message});
  if (!trial().settings.sends_messages) trial().fail(message, 0);
}

/// Each rank's `endings` say why it stopped, and its `reports` are what it wrote to standard error.
void report_ending(const Job& job, const std::vector<Strings>& endings, const Strings& reports) {
  std::size_t rank = 0;
  const auto one_says = [&](const char* word) {
    rank = std::ranges::find_if(endings, [&](const Strings& each) { return each[0] == word; }) - endings.begin();
    return rank < job.ranks;
  };
  if (one_says("gap"))
    return reach_gap({endings[rank].at(1).c_str(), std::stoi(endings[rank].at(2)), endings[rank].at(3).c_str()});
  if (one_says("threw")) {
    trial().send(message::Threw{});
    return trial().fail(
        fmt::format("{} threw an exception in rank {}: {}", trial().latest(), rank, endings[rank].at(1)), 0);
  }
  if (one_says("strayed")) {
    stop(false, "was stopped.", reports, rank);
    return trial().report({"wrong-group",
                           "This call is on MPI_COMM_WORLD, which has more ranks than are taking part. Use the group "
                           "that you are given."});
  }
  if (one_says("refused")) {
    stop(false, fmt::format("made a call that MPI refused ({}).", endings[rank].at(1)), reports, rank);
    if (job.cause) trial().report(*job.cause);
    return;
  }
  if (one_says("stuck"))
    return stop(true, fmt::format("did not finish in {} seconds.", seconds_a_job), reports, 0, job.ranks);

  // A sanitizer has stopped a rank. Unless that was within MPI, its report is read just as one of our own would be.
  rank = std::ranges::max_element(reports, {}, &std::string::size) - reports.begin();
  const std::string first_stack = reports[rank].substr(0, reports[rank].find("\n\n"));
  if (!contains(first_stack, "-buffer-") || !contains(first_stack, "MPI_"))
    return fmt::print(stderr, "{}", reports[rank]);
  stop(false, "made MPI go outside an array.", reports, rank);
  trial().report(job.cause.value_or(
      Diagnosis{"out-of-bounds", "A count, an offset or the type does not fit the array that it is passed with."}));
}

/// One run of mpirun, and what it has left behind.
class Launch {
 public:
  Launch(std::size_t call, std::size_t ranks, Transport transport) : ranks_(ranks) {
    const std::string name = scratch_.path();
    const Trial::Settings& settings = trial().settings;
    Command command = on_ranks(ranks, {"--step", settings.step, "--seed", std::to_string(settings.seed)}, transport);
    // The last two keep MPI to plain shared files in our folder, which is all that a sandbox allows.
    command.environment.insert(
        command.environment.end(),
        {fmt::format("{}={} {}", call_variable, call, name), "TMPDIR=" + name, "OMPI_MCA_mpi_yield_when_idle=1",
         "OMPI_MCA_btl_vader_backing_directory=" + name, "OMPI_MCA_btl_vader_single_copy_mechanism=none"});
    outcome_ = run_process(command);
  }

  void show_output() const {
    for (std::size_t rank = 0; rank < ranks_; ++rank) {
      fmt::print("{}", indent(contents(folder_.log("out", rank)), fmt::format("[rank {}] ", rank)));
      const std::string errors = contents(folder_.log("err", rank));
      const std::size_t report = std::min({errors.find("    #0 "), errors.find("====="), errors.find("Sanitizer")});
      if (report == std::string::npos) fmt::print("{}", indent(errors, fmt::format("[rank {}] ", rank)));
    }
  }

  /// What each of the job's ranks returned, unless one of them did not.
  [[nodiscard]] std::optional<std::vector<Signal>> results(std::size_t index, const Job& job) const {
    std::vector<Signal> all;
    for (std::size_t rank = 0; rank < job.ranks; ++rank) {
      if (!exists(folder_.result(index, rank))) return std::nullopt;
      const std::string bytes = read_file(folder_.result(index, rank));
      Signal& result = all.emplace_back(bytes.size() / sizeof(Complex));
      std::copy_n(bytes.data(), result.size() * sizeof(Complex), reinterpret_cast<char*>(result.data()));
    }
    return all;
  }

  /// Ends the step, with the reason why a job has no results.
  [[noreturn]] void explain(const Job& job) {
    const bool has_started = exists(folder_.log("end", 0));
    std::vector<Strings> endings;
    Strings reports;
    for (std::size_t rank = 0; rank < job.ranks; ++rank) {
      endings.push_back(split(contents(folder_.log("end", rank)), '\n'));
      reports.push_back(contents(folder_.log("err", rank)));
    }
    if (!has_started) {
      const std::string reason =
          "mpirun could not start the ranks. That is no mistake of yours.\n" + trim(outcome_.err);
      trial().skip(message::Unavailable{reason}, reason);
    }
    trial().attempt(job.name, job.where, [] { return Signal(); });

    report_ending(job, endings, reports);
    std::fflush(nullptr);
    std::_Exit(trial().has_failed() || outcome_.code != 0 ? 1 : 0);
  }

 private:
  std::size_t ranks_;
  ScratchFolder scratch_;
  JobFolder folder_{scratch_.path()};
  Outcome outcome_;
};

}  // namespace

bool pass_on_ranks(const std::vector<Job>& jobs, Transport transport) {
  static std::size_t calls = 0;
  ++calls;
  if (const char* call = std::getenv(call_variable)) {
    if (std::stoull(call) == calls) serve(jobs, {std::strchr(call, ' ') + 1});
    return true;
  }

  Launch launch(calls, std::ranges::max(jobs, {}, &Job::ranks).ranks, transport);
  launch.show_output();
  trial().send(message::OnRanks{});
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    const auto results = launch.results(index, jobs[index]);
    if (!results) launch.explain(jobs[index]);
    if (!jobs[index].judge(*results)) return false;
  }
  return true;
}

}  // namespace fftbook
