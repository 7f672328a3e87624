#include "course/card.hpp"

#include <cmath>
#include <cstdlib>

#include "support/process.hpp"
#include "support/processor.hpp"

namespace fftbook {
namespace {

std::optional<Card> ask_driver() {
  const Outcome answer =
      run_process({.arguments = {"nvidia-smi", "--query-gpu=name,compute_cap,driver_version", "--format=csv,noheader"},
                   .limits = {.wall_seconds = 30}});
  if (!answer.succeeded() || answer.out.empty()) return std::nullopt;
  const Strings fields = split(split_lines(answer.out).front(), ',');
  if (fields.size() != 3) return std::nullopt;
  return Card{trim(fields[0]), static_cast<int>(std::lround(10 * std::strtod(fields[1].c_str(), nullptr))),
              trim(fields[2])};
}

}  // namespace

const std::optional<Card>& installed_card() {
  static const std::optional<Card> card = ask_driver();
  return card;
}

std::string describe_machine() {
  const std::optional<Card>& card = installed_card();
  return card ? processor_name() + ", " + card->name : processor_name();
}

}  // namespace fftbook
