#include "cli/symbols.hpp"

#include <algorithm>
#include <bit>

#include "core/error.hpp"
#include "core/process.hpp"

namespace fftbook::cli {
namespace {

bool starts_with_any(const std::string& name, const Strings& prefixes) {
  return std::ranges::any_of(prefixes, [&](const std::string& prefix) { return name.starts_with(prefix); });
}

bool is_allowed(const Chapter& chapter, const std::string& symbol) {
  // To name a class is to allow its members.
  const auto may_call = [&](const std::string& name) {
    return std::ranges::any_of(chapter.may_call,
                               [&](const std::string& each) { return name == each || name.starts_with(each + "::"); });
  };
  const std::string ours = "fftbook::";
  if (symbol.starts_with("fftw")) return may_call("fftw");
  if (symbol.starts_with("cufft")) return may_call("cufft");
  if (!symbol.starts_with(ours)) {
    const Strings loaders{"dlopen", "dlsym", "system", "popen", "fork", "vfork"};
    return std::ranges::count(loaders, symbol) == 0 && !starts_with_any(symbol, {"execl", "execv", "posix_spawn"});
  }
  // Besides its own chapter, an exercise needs what FFTBOOK_TODO, CUDA_CHECK and the emulator's rewriting call.
  const std::string name = symbol.substr(ours.size());
  const Strings utilities{"finish", "to_string"};
  if (std::ranges::count(utilities, name) > 0) return true;
  return may_call(name) || starts_with_any(name, {"ch" + chapter.number + "::", "reach_gap", "add_device_gap_reader",
                                                  "check_cuda", "check_cufft", "emulator::", "emulated::"});
}

/// "ns::Plan::execute" from "void ns::Plan<std::complex<float> >::execute<8>(int)".
std::string bare_name(const std::string& signature) {
  std::string name;
  int depth = 0;
  for (const char letter : signature) {
    if (depth == 0 && (letter == '(' || letter == '[' || letter == '@')) break;
    if (letter == '<') ++depth;
    if (depth == 0) name += letter;
    if (letter == '>' && depth > 0) --depth;
  }
  // The name of a function template has its return type in front.
  const std::size_t ours = name.rfind(" fftbook::");
  return ours == std::string::npos ? name : name.substr(ours + 1);
}

}  // namespace

Strings undefined_symbols(const Path& object) {
  // To work the format out for itself, nm would load the compilers' plug-ins, which takes ten times as long.
  const char* format = std::endian::native == std::endian::little ? "--target=elf64-little" : "--target=elf64-big";
  const Outcome listing = run_process({.arguments = {"nm", format, "--undefined-only", "--demangle", object}});
  if (!listing.succeeded()) throw Error("nm, from binutils, could not read the compiled file: " + trim(listing.err));
  Strings symbols;
  for (const std::string& line : split_lines(listing.out)) {
    symbols.push_back(bare_name(trim(line).substr(2)));  // After the letter for its kind.
  }
  return symbols;
}

std::string forbidden_symbol(const Chapter& chapter, const Strings& symbols) {
  const auto found = std::ranges::find_if(symbols, [&](const std::string& name) { return !is_allowed(chapter, name); });
  return found == symbols.end() ? "" : *found;
}

}  // namespace fftbook::cli
