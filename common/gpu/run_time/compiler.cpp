#include "gpu/run_time/compiler.hpp"

#include <fmt/format.h>
#include <nvrtc.h>

#include <memory>

#include "core/error.hpp"
#include "core/todo.hpp"
#include "support/text.hpp"

namespace fftbook {
namespace {

/// NVRTC has no standard library. A gap in an exercise leaves a comment in the PTX.
constexpr const char* prelude = R"(
namespace std {
using size_t = unsigned long;
using int64_t = long;
using uint64_t = unsigned long;
using int32_t = int;
using uint32_t = unsigned;
using uint16_t = unsigned short;
template <typename T> constexpr T min(T a, T b) { return b < a ? b : a; }
template <typename T> constexpr T max(T a, T b) { return a < b ? b : a; }
}
#define FFTBOOK_EMBED(name, path) static_assert(true)
#define FFTBOOK_GAP(step, line) asm volatile("// gap " step " " #line "\n")
#define FFTBOOK_GAP_AT(step, line) FFTBOOK_GAP(step, line)
#define FFTBOOK_TODO(step) FFTBOOK_GAP_AT(step, __LINE__)
)";
constexpr const char* headers_of_prelude[] = {"algorithm",      "cstddef",       "cstdint",
                                              "cuda_runtime.h", "core/todo.hpp", "gpu/run_time/source.hpp"};

void check(nvrtcResult status) {
  if (status != NVRTC_SUCCESS) throw Error(fmt::format("NVRTC failed: {}", nvrtcGetErrorString(status)));
}

using Program = std::unique_ptr<_nvrtcProgram, decltype([](nvrtcProgram program) { nvrtcDestroyProgram(&program); })>;

Program program_of(const KernelSource& source) {
  const bool is_ours = !source.has_own_library;
  const std::string unit = fmt::format("{}#include \"{}\"\n", is_ours ? prelude : "", source.files.back().name);
  Strings copies;  // NVRTC needs a zero after each text.
  std::vector<const char*> names, texts;
  for (const SourceFile& file : source.files) {
    names.push_back(file.name);
    copies.emplace_back(file.text);
  }
  for (const std::string& text : copies) texts.push_back(text.c_str());
  if (is_ours) names.insert(names.end(), std::begin(headers_of_prelude), std::end(headers_of_prelude));
  texts.resize(names.size(), "");
  nvrtcProgram program = nullptr;
  check(nvrtcCreateProgram(&program, unit.c_str(), "unit.cu", static_cast<int>(names.size()), texts.data(),
                           names.data()));
  return Program(program);
}

std::string fetch(const Program& program, decltype(nvrtcGetPTXSize) get_size, decltype(nvrtcGetPTX) get) {
  std::size_t size = 0;
  check(get_size(program.get(), &size));
  std::string bytes(size, '\0');
  check(get(program.get(), bytes.data()));
  return bytes;
}

/// The latest architecture that the compiler knows and that is not after `wanted`.
int nearest_architecture(int wanted) {
  int count = 0;
  check(nvrtcGetNumSupportedArchs(&count));
  std::vector<int> known(count);
  check(nvrtcGetSupportedArchs(known.data()));
  std::erase_if(known, [&](int architecture) { return architecture > wanted; });
  if (!known.empty()) return known.back();
  throw Error(fmt::format("this card's compute capability of {}.{} is too old for CUDA {}", wanted / 10, wanted % 10,
                          compiler_version()));
}

void report_gap(const std::string& ptx, const KernelSource& source) {
  const std::size_t start = ptx.find("// gap ");
  if (start == std::string::npos) return;
  const Strings words = split(ptx.substr(start, ptx.find('\n', start) - start), ' ');
  reach_gap({words.at(2).c_str(), std::stoi(words.at(3)), source.files.back().name});
}

}  // namespace

CompiledKernel compile_kernel(const KernelSource& source, int architecture, Code code) {
  const Program program = program_of(source);
  const int target = nearest_architecture(architecture);
  const bool is_machine_code = code == Code::loadable && target == architecture;
  const std::string target_flag = fmt::format("-arch={}_{}", is_machine_code ? "sm" : "compute", target);
  std::vector<const char*> flags{"-std=c++20", "-default-device", target_flag.c_str()};
  if (code == Code::linkable) flags.insert(flags.end(), {"-dlto", "-rdc=true"});
  for (const std::string& option : source.options) flags.push_back(option.c_str());

  if (code == Code::loadable) check(nvrtcAddNameExpression(program.get(), source.name.c_str()));
  if (nvrtcCompileProgram(program.get(), static_cast<int>(flags.size()), flags.data()) != NVRTC_SUCCESS) {
    throw Error(fmt::format("NVRTC could not compile {}:\n{}", source.name,
                            fetch(program, nvrtcGetProgramLogSize, nvrtcGetProgramLog).c_str()));
  }
  if (code == Code::linkable) return {source.name, fetch(program, nvrtcGetLTOIRSize, nvrtcGetLTOIR)};

  const std::string ptx = fetch(program, nvrtcGetPTXSize, nvrtcGetPTX);
  report_gap(ptx, source);
  const char* symbol = nullptr;
  check(nvrtcGetLoweredName(program.get(), source.name.c_str(), &symbol));
  return {symbol, is_machine_code ? fetch(program, nvrtcGetCUBINSize, nvrtcGetCUBIN) : ptx};
}

std::string compiler_version() {
  int major = 0, minor = 0;
  check(nvrtcVersion(&major, &minor));
  return fmt::format("{}.{}", major, minor);
}

}  // namespace fftbook
