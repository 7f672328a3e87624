#include "support/process.hpp"

#include <doctest/doctest.h>

using namespace fftbook;

namespace {

Outcome shell(const std::string& script, Limits limits = {}) {
  return run_process({.arguments = {"sh", "-c", script}, .limits = limits});
}

}  // namespace

TEST_CASE("a child's streams and messages are kept apart") {
  const Outcome outcome = shell("echo out; echo err >&2; echo record >&3; exit 5");
  CHECK(outcome.out == "out\n");
  CHECK(outcome.err == "err\n");
  CHECK(outcome.messages == "record\n");
  CHECK(outcome.code == 5);
}

TEST_CASE("input larger than a pipe goes through") {
  const std::string input(1 << 20, 'x');
  CHECK(run_process({.arguments = {"cat"}, .input = input}).out.size() == input.size());
}

TEST_CASE("a program that is missing has status 127") {
  CHECK(run_process({.arguments = {"fftbook-no-such-program"}}).code == 127);
}

TEST_CASE("limits hold") {
  CHECK(shell("while :; do :; done", {.cpu_seconds = 0.3}).ending == Ending::timed_out);
  CHECK(shell("sleep 100 & wait", {.wall_seconds = 0.3}).ending == Ending::timed_out);
  CHECK(shell("x=x; while :; do x=$x$x; done", {.resident_bytes = 50 << 20}).ending == Ending::out_of_memory);
  const std::string kept = shell("seq 100000", {.output_bytes = 100}).out;
  CHECK(kept.size() < 300);
  CHECK(kept.starts_with("1\n2\n"));
  CHECK(kept.ends_with("100000\n"));
}
