/// @file
/// What the process of a test or of a benchmark tells `./fftbook`.
#pragma once

#include <array>
#include <string>
#include <variant>

#include "core/types.hpp"
#include "validate/diagnosis/diagnosis.hpp"

namespace fftbook::message {

/// The process has come to life. One that ends without saying so was never given a chance.
struct Started {};
/// Everything has passed.
struct Finished {};
/// The latest case threw an exception. Its Failure follows.
struct Threw {};
/// The cases that follow run on MPI ranks.
struct OnRanks {};

/// The case that is about to run. A crash or a time-out is attributed to the last case that started.
struct Trying {
  std::size_t number = 0;
  std::string function, where;
};

/// The kernel that was running when time ran out. A signal handler sends it, so it holds nothing that allocates.
struct InKernel {
  std::array<char, 128> name{};
};

struct CaseError {
  double relative_error = 0;
};

/// The first wrong output of a case.
struct Mismatch {
  std::size_t number = 0, index = 0;
  std::string where;
  Complex value, expected;
};

/// The output that was asked for with `--peek`.
struct Peek {
  Complex value;
};

/// The smallest failing case. Any Diagnosis of it follows.
struct Failure {
  std::string text;
  std::size_t number = 0;
};

/// The code has reached an `FFTBOOK_TODO`. With no `step`, it has called a function that the file lacks.
struct Unwritten {
  std::string step, file;
  int line = 0;
};

struct Unavailable {
  std::string reason;
};

/// Where one rank was, ahead of RanksStopped.
struct RankStack {
  std::size_t rank = 0;
  std::string frames;
};

/// The ranks ran out of time, or else one of them made a call that is not allowed.
struct RanksStopped {
  bool timed_out = false;
  std::string text;
};

/// One size of a benchmark, beside the peer. Times are for one transform.
struct Timing {
  std::string name, precision, peer;
  std::size_t n = 0, batch = 1, rounds = 0;
  double seconds = 0, peer_seconds = 0, spread = 0, error = 0, least_speedup = 0, greatest_speedup = 0;
};

/// Something that a benchmark or the emulator has counted.
struct Count {
  std::string title, name;
  double value = 0;
};

/// The work at one length, to which a law of growth is fitted.
struct Work {
  std::string unit;
  std::size_t n = 0;
  double value = 0;
};

/// A line to print beside a benchmark's times.
struct Note {
  std::string text;
};

using Message = std::variant<Started, Finished, Threw, OnRanks, Trying, InKernel, CaseError, Mismatch, Peek, Failure,
                             Diagnosis, Unwritten, Unavailable, RankStack, RanksStopped, Timing, Count, Work, Note>;

}  // namespace fftbook::message
