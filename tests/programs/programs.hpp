/// @file
/// Runs a chapter's program, as built with its solution.
#pragma once

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "support/folder.hpp"
#include "support/process.hpp"

namespace fftbook {

using Json = nlohmann::json;
using Path = std::filesystem::path;

/// A CUDA chapter's is the emulated one.
inline std::string program_of(const std::string& chapter) {
  const std::string plain = FFTBOOK_BIN_DIR "/ch" + chapter + "_solution";
  return exists(Path(plain + "_emulated")) ? plain + "_emulated" : plain;
}

inline bool is_built(const std::string& chapter) { return exists(Path(program_of(chapter))); }

inline bool has_gpu() { return run_process({.arguments = {"nvidia-smi", "-L"}}).succeeded(); }

inline Outcome run_program(const std::string& chapter, Strings arguments) {
  arguments.insert(arguments.begin(), program_of(chapter));
  return run_process({.arguments = arguments});
}

/// The JSON of a run that must succeed.
inline Json results_of(const std::string& program, Strings arguments) {
  arguments.insert(arguments.begin(), program);
  arguments.emplace_back("--json");
  const Outcome outcome = run_process({.arguments = arguments});
  REQUIRE_MESSAGE(outcome.succeeded(), outcome.err);
  return Json::parse(outcome.out);
}

/// Whether the run is refused as a wrong call, in these `words`.
inline bool refuses(const std::string& chapter, const Strings& arguments, const std::string& words) {
  const Outcome outcome = run_program(chapter, arguments);
  const bool is_refused = outcome.ending == Ending::exited && outcome.code == 2 && contains(outcome.err, words);
  if (!is_refused) MESSAGE("status " << outcome.code << ": " << outcome.err);
  return is_refused;
}

}  // namespace fftbook
