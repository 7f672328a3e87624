#include "cli/step_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "cli/crash.hpp"
#include "cli/machine.hpp"
#include "cli/stacks.hpp"
#include "cli/terminal.hpp"
#include "core/format.hpp"
#include "core/process.hpp"
#include "core/record.hpp"

namespace fftbook::cli {
namespace {

std::string first_lines(const std::string& output) {
  constexpr std::size_t most_lines = 20;
  constexpr std::size_t most_bytes = 2000;
  Strings lines = split_lines(printable(output.substr(0, most_bytes)));
  if (lines.size() > most_lines || output.size() > most_bytes) {
    lines.resize(std::min(lines.size(), most_lines));
    lines.emplace_back("… (the rest is left out)");
  }
  return join(lines, "\n");
}

double number_in(const std::string& field) { return std::strtod(field.c_str(), nullptr); }
std::size_t count_in(const std::string& field) { return std::strtoull(field.c_str(), nullptr, 10); }

std::string value_in(const std::string& real, const std::string& imaginary) {
  double re = number_in(real);
  const double im = number_in(imaginary);
  if (std::abs(re) < 1e-15 * std::abs(im)) re = 0;  // The cosine of a rounded π/2 would only distract.
  if (std::abs(re) > 1e20 && std::abs(re) < 1e39) return "(not written)";
  return im == 0 ? fmt::format("{:.10g}", re) : fmt::format("{:.10g}{:+.10g}i", re, im);
}

/// Builds up a step's verdict from its records, which docs/architecture.md lists.
class StepReader {
 public:
  StepReader(const Build& tests, const Step& step) : tests_(tests), step_(step) {
    verdict.name = step.name;
    verdict.backend = tests.backend;
  }

  void read(Record record) {
    constexpr std::size_t most_fields = 8;
    record.resize(most_fields);
    const std::string& kind = record[0];
    if (kind == "started") {
      started = true;
    } else if (kind == "trying" && !settled) {
      verdict.failing_case = count_in(record[1]);
      verdict.failing_function = record[2];
      call = fmt::format("{} at {}", record[2], record[3]);
    } else if (kind == "error") {
      verdict.error = std::max(verdict.error.value_or(0), number_in(record[1]));
    } else if (kind == "parting" && !verdict.parting) {
      verdict.parting = {count_in(record[1]), count_in(record[2]), record[3], value_in(record[4], record[5]),
                         value_in(record[6], record[7])};
    } else if (kind == "peek") {
      verdict.peeked = value_in(record[1], record[2]);
    } else if (kind == "kernel") {
      call += fmt::format(", in {},", record[1]);
    } else if (kind == "diagnosis") {
      verdict.diagnoses.push_back({record[1], record[2], record[3], static_cast<int>(count_in(record[4]))});
    } else if (kind == "remark") {
      verdict.message += "\n" + record[1];
    } else if (kind == "ranks") {
      verdict.ran_on_ranks = true;
    } else if (kind == "stack") {
      stacks_[count_in(record[1])] = record[2];
    } else if ((kind == "stuck" || kind == "refused") && !settled) {
      settle(kind == "stuck" ? Status::timed_out : Status::crashed, record[1]);
      explain_stacks(verdict, stacks_, tests_.subject.file);
    } else if (kind == "threw") {
      threw_ = true;
    } else if (kind == "failure" && !settled) {
      verdict.failing_case = count_in(record[1]);
      settle(threw_ ? Status::crashed : Status::failed, record[2]);
    } else if (kind == "gap" && !settled) {
      read_gap(record[1], record[2], record[3]);
    } else if (kind == "unavailable" && !settled) {
      settle(Status::unavailable, record[1]);
    } else if (kind == "finished" && !settled) {
      settle(Status::passed, "");
    }
  }

  StepVerdict verdict;
  std::string call = "The file's start-up code";
  bool started = false;
  bool settled = false;

 private:
  void settle(Status status, const std::string& message) {
    verdict.status = status;
    verdict.message = message;
    settled = true;
  }

  void read_gap(const std::string& gap, const std::string& line, const Path& file) {
    // Where its solution is withheld, an earlier chapter's functions come from the student's own file.
    for (const Chapter& earlier : chapters()) {
      if (&earlier == &tests_.chapter || file.filename() != earlier.exercise().filename() ||
          file == tests_.subject.file)
        continue;
      verdict.waits_for_chapter = earlier.number;
      return settle(Status::blocked,
                    fmt::format("This needs the step {} of chapter {}, which still has its FFTBOOK_TODO at\n  {}:{}",
                                gap, earlier.number, shown(earlier.exercise()), line));
    }
    const std::string place = fmt::format("{}:{}", shown(tests_.subject.file), line);
    verdict.unwritten = gap.empty() || gap == step_.name || gap == step_.checks;
    if (gap.empty()) {
      settle(step_.superseded_by.empty() ? Status::build_error : Status::not_started,
             fmt::format("The file has no function {} with the signature that {} declares.", verdict.failing_function,
                         shown(tests_.chapter.contract())));
    } else if (verdict.unwritten) {
      settle(Status::not_started,
             fmt::format("Write {}, in place of the FFTBOOK_TODO at\n  {}", step_.function, place));
    } else {
      settle(Status::blocked,
             fmt::format("This needs the step {}, which still has its FFTBOOK_TODO at\n  {}", gap, place));
    }
  }

  const Build& tests_;
  const Step& step_;
  Stacks stacks_;
  bool threw_ = false;
};

}  // namespace

Strings sanitizer_settings() {
  // Freed memory is held back so that stale pointers show, but by default for long enough to reach our memory limit.
  return {
      "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:allow_addr2line=1:quarantine_size_mb=32:"
      "malloc_context_size=0:verify_asan_link_order=0",
      "UBSAN_OPTIONS=print_stacktrace=1"};
}

StepVerdict run_step(const Build& tests, const Step& step, std::size_t seed, const Strings& extra_arguments) {
  if (tests.refusal) {
    return {step.name, tests.refusal->status, tests.refusal->message, tests.refusal->diagnoses, "", tests.backend};
  }
  const Activity activity("Testing " + step.name);
  // About ten times what the slowest solution's step needs.
  const double seconds = tests.chapter.needs_mpi ? 40 : tests.backend == Backend::cpu ? 10 : 20;
  const std::string key = make_record_key();
  Command command{.arguments = {tests.executable(), "--records", "--step", step.name, "--seed", std::to_string(seed)},
                  .environment = sanitizer_settings(),
                  .limits = limits_on(tests.backend, seconds)};
  command.arguments.insert(command.arguments.end(), extra_arguments.begin(), extra_arguments.end());
  command.environment.push_back(key_setting(key));
  const Outcome outcome = tests.run(command);

  StepReader reader(tests, step);
  for (const Record& record : parse_records(outcome.records, key)) reader.read(record);
  if (!reader.settled) explain_ending(reader.verdict, outcome, command.limits, reader.call, tests.subject.file);
  if (reader.settled) explain_late_crash(reader.verdict, outcome, tests.subject.file);
  if (!reader.started) {
    reader.verdict.status = Status::unavailable;
    reader.verdict.message = excuse(trim("The tests could not start.\n" + indent(first_lines(outcome.err), "  ")));
    return reader.verdict;
  }
  if (reader.settled) excuse_crash(reader.verdict, outcome);
  reader.verdict.output = first_lines(outcome.out + without_report(outcome.err));
  return reader.verdict;
}

}  // namespace fftbook::cli
