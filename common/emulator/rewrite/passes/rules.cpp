#include "emulator/rewrite/passes/rules.hpp"

#include "emulator/rewrite/messages.hpp"
#include "emulator/rewrite/passes/architecture.hpp"
#include "emulator/rewrite/passes/host_variables.hpp"
#include "emulator/rewrite/passes/library.hpp"

namespace fftbook::rewrite {
namespace {

/// Lines that hold `code` for just the device's copy of a body.
std::string if_on_device(const std::string& code) { return "#ifdef __CUDA_ARCH__\n" + code + "\n#endif\n"; }

class Rules {
 public:
  Rules(const Program& program, Edits& edits)
      : program_(program), edits_(edits), source_(edits.source), tokens_(edits.source.tokens) {}

  void run() {
    for (const Function& function : source_.outline.functions) {
      if (function.is_kernel) kernel_head(function);
      if (function.side == Side::device && !function.is_kernel) mark_device_only(function);
      if (function.has_body() && function.side != Side::unknown) body(function);
    }
    for (int i = 0; i < tokens_.size(); ++i) {
      if (tokens_[i].directive != 0) continue;
      if (among(tokens_[i].text, "__shared__ __constant__ __device__")) device_variable(i);
      if (tokens_.is(i, "constexpr")) constant(i);
    }
  }

 private:
  void refuse(int token, const std::string& message) { edits_.insert(token, error_pragma(message)); }
  std::string name_at(int token) const { return "`" + std::string(tokens_[token].text) + "`"; }

  void kernel_head(const Function& kernel) {
    if (kernel.is_member && !tokens_.is(kernel.name - 1, "::") && !tokens_.has(kernel.first, kernel.name, "friend"))
      refuse(kernel.qualifier, "a __global__ function cannot be a member of a class.");
    const bool is_void = tokens_.is(kernel.name - 1, "void") || tokens_.is(kernel.open - 1, "void");
    if (!is_void && (among(tokens_[kernel.name - 1].text, "* & auto bool int unsigned long size_t float double") ||
                     among(tokens_[kernel.name - 1].text, "float2 double2 cufftComplex cudaError_t")))
      refuse(kernel.qualifier, "a __global__ function must return void. Write its result through a pointer.");
  }

  /// The compiler knows which overload, member or operator a call means, and warns of a call to a deprecated one. That
  /// warning is switched on in host code alone.
  void mark_device_only(const Function& function) {
    if (function.name < 0 || function.is_constexpr || tokens_.is(function.open - 2, "=")) return;
    if (!function.has_body()) {
      // It may be an instantiation, a friend, or a variable with round brackets, none of which can take the mark.
      bool is_defined = false;
      for (const Function* other : program_.functions_named(tokens_[function.name].text))
        is_defined |= other->has_body();
      const bool is_instance = tokens_.is(function.first, "template") && !tokens_.is(function.first + 1, "<");
      if (!is_defined || is_instance || tokens_.has(function.first, function.name, "friend")) return;
    }
    edits_.text[function.qualifier] += " __attribute__((deprecated(" + string_literal(device_only_words) + ")))";
  }

  /// Whether host code names a __device__ function without calling it, which nvcc allows, or holds device code.
  bool may_name_device_code(const Function& function) const {
    for (int i = function.open; i < function.close; ++i) {
      if (may_mean(tokens_[i].text, "__device__", program_.macros)) return true;
      if (!tokens_[i].is_name() ||
          !all_named(i, [](const Function& named) { return named.side == Side::device && !named.is_kernel; }))
        continue;
      const bool is_unevaluated = among(tokens_[i - 2].text, "sizeof decltype");
      const bool is_called = tokens_.is(tokens_.past_angles(i + 1), "(") || tokens_.opens_launch(i + 1);
      if (is_unevaluated || (!is_called && !may_be_local(source_, i))) return true;
    }
    return false;
  }

  /// Whether the program has functions with the name at `token`, and `test` holds for them all.
  bool all_named(int token, bool (*test)(const Function&)) const {
    const std::vector<const Function*> functions = program_.functions_named(tokens_[token].text);
    for (const Function* function : functions) {
      if (!test(*function)) return false;
    }
    return !functions.empty() && !program_.macros.contains(tokens_[token].text);
  }

  /// nvcc does not look into a template that nothing uses.
  bool is_unused_template(const Function& function) const {
    if (!function.is_template || function.name < 0 || tokens_.is(function.name, "operator")) return false;
    const std::string_view name = tokens_[function.name].text;
    const std::size_t first = source_.text.find(name);
    return &source_ == &program_.sources.front() && source_.text.find(name, first + 1) == std::string::npos &&
           program_.functions_named(name).size() == 1;
  }

  /// Switches on one of the compiler's own diagnostics for the length of a body.
  void watch(const Function& function, const std::string& level, const std::string& flag, bool is_split) {
    const std::string on = pragma_operator("GCC diagnostic " + level + " " + string_literal(flag));
    if (is_split) {
      edits_.insert_lines(function.open + 1, if_on_device(on));
    } else {
      edits_.text[function.open] += on;
    }
    edits_.insert(function.close, pragma_operator("GCC diagnostic ignored " + string_literal(flag)));
  }

  void body(const Function& function) {
    if (is_unused_template(function)) return;
    const bool is_split = function.side == Side::both && depends_on_side(program_, tokens_, function);
    const auto on_device = [&](int token, const std::string& code) {
      if (is_split && !code.empty()) return edits_.insert_lines(token, if_on_device(code));
      edits_.insert(token, code);
    };
    // nvcc compiles a template for both sides only for those that use it.
    // A constexpr function may be used only while compiling.
    const bool is_device = !function.is_constexpr &&
                           (function.side == Side::device || (function.side == Side::both && !function.is_template));
    const bool is_host = function.side == Side::host || (is_device && function.side == Side::both && !is_split);
    if (function.side != Side::host) watch(function, "error", "-Wvla", is_split);
    if (is_host && !may_name_device_code(function)) watch(function, "warning", "-Wdeprecated-declarations", false);

    for (int i = function.side == Side::host ? function.open : std::max(function.parameters, function.first);
         i < function.close; ++i) {
      if (tokens_[i].directive != 0 || (!tokens_[i].is_name() && !tokens_.is(i, "<"))) continue;
      if (source_.outline.innermost(i) != &function) continue;
      if (is_device) on_device(i, in_device_code(function, i));
      if (is_host && i > function.open) edits_.insert(i, in_host_code(function, i));
      if (i > function.open && is_call_of_kernel(i))
        refuse(i, name_at(i) + " is a kernel, so it must be launched: write <<<blocks, threads>>> after its name.");
    }
  }

  /// Whether the token is the unqualified name of a function that is being called.
  bool is_plain_call(int i) const {
    return tokens_.is(tokens_.past_angles(i + 1), "(") && !tokens_.opens_launch(i + 1) &&
           !among(tokens_[i - 1].text, ". -> ::") && !is_library_name(tokens_[i].text) && !may_be_local(source_, i);
  }

  bool is_call_of_kernel(int i) const {
    return all_named(i, [](const Function& named) { return named.is_kernel; }) && is_plain_call(i) &&
           !tokens_.is(i - 2, "decltype");
  }

  /// The pragma, if any, that the token calls for in code that is compiled for the device.
  std::string in_device_code(const Function& function, int i) const {
    // The workbook does not ask nvcc for relocatable device code.
    if (tokens_.opens_launch(i)) {
      return error_pragma(
          "this is device code, and it launches a kernel. Launch from a host function, with no __device__ or "
          "__global__, and call that from the host.");
    }
    if (!tokens_[i].is_name()) return "";
    if (is_dropped_on_device(program_, source_, i)) {
      return edits_.doubt_pragma(
          i, "uses " + name_at(i) + " in device code, where nvcc accepts it but may compile it to nothing.");
    }
    if (i < function.open) return "";
    if (among(tokens_[i].text, "throw try"))
      return error_pragma("device code can neither throw nor catch an exception.");
    if (among(tokens_[i].text, "typeid dynamic_cast thread_local"))
      return error_pragma("device code cannot use " + name_at(i) + ".");
    if (const std::string misuse = misuse_of_host_variable(program_, source_, i); !misuse.empty())
      return error_pragma(misuse);
    // In a function for both sides, nvcc only warns of a call to host code.
    if (function.side != Side::device) return "";
    if (is_host_library(program_, source_, i))
      return error_pragma(name_at(i) + " is for host code only, and this is device code.");
    // The emulator reports such a call if a kernel makes it, but the tests may never take this branch.
    if (all_named(i, [](const Function& named) { return named.side == Side::host && !named.is_member; }) &&
        is_plain_call(i))
      return edits_.doubt_pragma(i, "calls " + name_at(i) + ", which is not marked __device__, from device code.");
    return "";
  }

  std::string in_host_code(const Function& function, int i) const {
    if (is_device_library(program_, source_, i, function.side)) {
      return error_pragma(name_at(i) + " is for device code only, and this function is " +
                          (function.side == Side::host ? "host code." : "compiled for the host too."));
    }
    if (!tokens_.opens_launch(i)) return "";
    if (all_named(i - 1, [](const Function& named) { return named.side == Side::host; }) &&
        !may_be_local(source_, i - 1))
      return error_pragma(name_at(i - 1) + " cannot be launched, since it is not marked __global__.");
    int open = i;
    while (open < function.close &&
           !(tokens_.spells(open - 3, ">>") && tokens_.is(open - 1, ">") && tokens_.is(open, "(")))
      ++open;
    for (int k = open + 1; k < tokens_.partner(open); k = std::max(k, tokens_.partner(k)) + 1) {
      if (function.side == Side::host && among(tokens_[k - 1].text, "( ,") && is_host_lambda(function, k))
        return error_pragma(
            "a lambda that is passed to a kernel must be marked __device__, after its square brackets.");
    }
    return "";
  }

  /// Whether a lambda with no qualifier starts at the token, or the token is a whole argument that names one.
  bool is_host_lambda(const Function& function, int token) const {
    int captures = token;
    if (tokens_[token].is_name() && among(tokens_[token + 1].text, ", )")) {
      captures = tokens_.find(function.open, token, tokens_[token].text) + 2;
      if (!tokens_.is(captures - 3, "auto") || !tokens_.is(captures - 1, "=")) return false;
    }
    if (!tokens_.is(captures, "[")) return false;
    const int body = tokens_.find(captures, function.close, "{");
    // A lambda that is called at once gives the kernel only its result.
    return among(tokens_[tokens_.partner(captures) + 1].text, "( {") && !tokens_.has(captures, body, "__device__") &&
           !tokens_.is(tokens_.partner(body) + 1, "(");
  }

  void device_variable(int qualifier) {
    const bool is_shared = tokens_.is(qualifier, "__shared__");
    const Function* const function = source_.outline.outermost(qualifier);
    if (tokens_.is(qualifier - 1, "]") && !tokens_.is(qualifier - 2, "]")) {
      const int captures = tokens_.partner(qualifier - 1);
      if (function != nullptr && function->side == Side::host && tokens_.is(captures + 1, "&"))
        refuse(qualifier, "a __device__ lambda cannot capture by reference. Write [=].");
      return;
    }
    const Function* const innermost = source_.outline.innermost(qualifier);
    if (innermost != nullptr && qualifier < innermost->open) return;

    int value = qualifier;
    for (; value < tokens_.size() && !among(tokens_[value].text, "= { ;"); ++value)
      value = std::max(value, tokens_.partner(value));
    const int end = tokens_.find(value, tokens_.size(), ";");
    if (is_shared && value < end && !tokens_.has(qualifier, value, "struct union")) {
      refuse(qualifier,
             "a __shared__ variable cannot have an initialiser. Have threads fill it, and then call __syncthreads().");
    } else if (is_shared && innermost != nullptr && innermost->side == Side::host) {
      refuse(qualifier, "a __shared__ variable belongs in device code, and this function is host code.");
    } else if (tokens_.has(qualifier, value, "(")) {
      return;
    } else if (!is_shared && innermost != nullptr && !tokens_.has(qualifier - 2, value, "static extern __shared__")) {
      refuse(qualifier,
             "a " + std::string(tokens_[qualifier].text) + " variable must be declared outside every function.");
    } else if (find_maths_call(program_, tokens_, value, end) >= 0 ||
               tokens_.has(value, end,
                           "make_float2 make_double2 make_cuComplex make_cuFloatComplex make_cuDoubleComplex")) {
      refuse(qualifier,
             "nvcc cannot call a function to initialise device memory. Write the numbers out in braces, or fill it "
             "with cudaMemcpyToSymbol.");
    }
  }

  void constant(int keyword) {
    const int value = tokens_.find(keyword, tokens_.size(), "= ( { ;");
    if (!tokens_.is(value, "=") || tokens_.is(value + 1, "[") || tokens_.has(keyword, value, "operator")) return;
    const int call = find_maths_call(program_, tokens_, value, tokens_.find(value, tokens_.size(), ";"));
    if (call >= 0)
      refuse(call, "nvcc cannot call " + name_at(call) +
                       " in a constant expression. Write out the value, or take it from std::numbers.");
  }

  const Program& program_;
  Edits& edits_;
  const Source& source_;
  const Tokens& tokens_;
};

}  // namespace

std::string rules_preamble() { return "#pragma GCC diagnostic ignored \"-Wdeprecated-declarations\"\n"; }

void apply_rules(const Program& program, Edits& edits) { Rules(program, edits).run(); }

}  // namespace fftbook::rewrite
