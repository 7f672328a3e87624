// oneMKL is loaded when the benchmark runs, and is not linked. It defines FFTW's functions too, and would take the
// other peer's place.

#include "mkl_peer.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <cstdlib>
#include <memory>

#include "core/aligned.hpp"
#include "core/error.hpp"
#include "reference/reference.hpp"

#ifndef FFTBOOK_MKL_LIBRARY
#define FFTBOOK_MKL_LIBRARY "libmkl_rt.so.2"
#endif

namespace fftbook {
namespace {

/// As mkl_dfti.h numbers them.
enum Dfti {
  transforms = 7,
  placement = 11,
  input_distance = 14,
  output_distance = 15,
  thread_limit = 27,
  complex = 32,
  not_in_place = 44
};

void* load_mkl() {
  setenv("MKL_THREADING_LAYER", "SEQUENTIAL", 0);
  const char* const named = std::getenv("FFTBOOK_MKL");
  void* const library = dlopen(named != nullptr ? named : FFTBOOK_MKL_LIBRARY, RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr && named != nullptr) throw Error(fmt::format("FFTBOOK_MKL cannot be loaded: {}", dlerror()));
  return library;
}

void* mkl() {
  static void* const library = load_mkl();
  return library;
}

template <typename Function>
Function* function(const char* name) {
  void* const address = dlsym(mkl(), name);
  if (address == nullptr) throw Error(fmt::format("The library that should be oneMKL has no {}.", name));
  return reinterpret_cast<Function*>(address);
}

}  // namespace

std::optional<std::string> mkl_version() {
  if (mkl() == nullptr) return std::nullopt;
  std::string text(256, '\0');
  function<void(char*, int)>("MKL_Get_Version_String")(text.data(), static_cast<int>(text.size()) - 1);
  return text.substr(0, std::min(text.find('\0'), text.find(" for ")));
}

template <typename Real>
Timer mkl_timer(const Signal& input, std::size_t n) {
  using Array = AlignedVector<std::complex<Real>>;
  void* made = nullptr;
  const char* const create = sizeof(Real) == 4 ? "DftiCreateDescriptor_s_1d" : "DftiCreateDescriptor_d_1d";
  if (function<long(void**, int, long)>(create)(&made, complex, static_cast<long>(n)) != 0)
    throw Error("oneMKL made no plan.");
  const std::shared_ptr<void> plan(
      made, [release = function<long(void**)>("DftiFreeDescriptor")](void* old) { release(&old); });
  const auto set = function<long(void*, int, ...)>("DftiSetValue");
  set(made, placement, not_in_place);
  set(made, thread_limit, 1L);
  set(made, transforms, static_cast<long>(input.size() / n));
  for (const Dfti distance : {input_distance, output_distance}) set(made, distance, static_cast<long>(n));
  function<long(void*)>("DftiCommitDescriptor")(made);

  const auto in = std::make_shared<Array>(input.begin(), input.end()), out = std::make_shared<Array>(input.size());
  const auto work = [plan, in, out, forward = function<long(void*, void*, ...)>("DftiComputeForward")] {
    forward(plan.get(), in->data(), out->data());
  };
  work();
  const double error = relative_error(converted<double>(*out), reference_transform(input, {n, input.size() / n}));
  if (!(error < tolerance(precision_of<Real>))) throw Error(fmt::format("oneMKL's result is wrong at N = {}.", n));
  return cpu_timer(work);
}

template Timer mkl_timer<float>(const Signal&, std::size_t);
template Timer mkl_timer<double>(const Signal&, std::size_t);

}  // namespace fftbook
