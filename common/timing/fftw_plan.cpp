#include "timing/fftw_plan.hpp"

#include <fftw3.h>

#include <algorithm>
#include <memory>

#include "core/aligned.hpp"

namespace fftbook {
namespace {

/// FFTW has one set of names for each precision.
struct InDouble {
  using Real = double;
  static constexpr auto limit = fftw_set_timelimit;
  static constexpr auto plan = fftw_plan_many_dft;
  static constexpr auto plan_real = fftw_plan_many_dft_r2c;
  static constexpr auto execute = fftw_execute;
  static constexpr auto destroy = fftw_destroy_plan;
};

struct InFloat {
  using Real = float;
  static constexpr auto limit = fftwf_set_timelimit;
  static constexpr auto plan = fftwf_plan_many_dft;
  static constexpr auto plan_real = fftwf_plan_many_dft_r2c;
  static constexpr auto execute = fftwf_execute;
  static constexpr auto destroy = fftwf_destroy_plan;
};

template <typename Value>
std::shared_ptr<Value> allocate_aligned(std::size_t n) {
  // The same placing as our own arrays get, which is more than fftw_malloc() promises.
  const auto array = std::make_shared<AlignedVector<Value>>(n);
  return {array, array->data()};
}

template <typename Fftw>
std::function<void()> planned(std::span<const Complex> input, FftwPlan::Search search, const Lengths& axes,
                              FftwPlan::Input kind) {
  using Value = std::complex<typename Fftw::Real>;
  using Pair = typename Fftw::Real[2];
  const auto in = allocate_aligned<Value>(input.size());
  const auto out = allocate_aligned<Value>(input.size());

  Fftw::limit(search == FftwPlan::Search::brief ? 3 : FFTW_NO_TIMELIMIT);
  std::vector<int> lengths(axes.begin(), axes.end());
  if (axes.empty()) lengths.push_back(static_cast<int>(input.size()));
  const auto rank = static_cast<int>(lengths.size()), n = static_cast<int>(axes.empty() ? input.size() : product(axes));
  const auto batch = static_cast<int>(input.size()) / n;
  const unsigned flags = search == FftwPlan::Search::none      ? FFTW_ESTIMATE
                         : search == FftwPlan::Search::patient ? FFTW_PATIENT
                                                               : FFTW_MEASURE;
  auto* const reals = reinterpret_cast<typename Fftw::Real*>(in.get());
  auto* const bins = reinterpret_cast<Pair*>(out.get());
  const bool is_real = kind == FftwPlan::Input::real;
  auto* const made =
      is_real ? Fftw::plan_real(rank, lengths.data(), batch, reals, nullptr, 1, n, bins, nullptr, 1, n, flags)
              : Fftw::plan(rank, lengths.data(), batch, reinterpret_cast<Pair*>(reals), nullptr, 1, n, bins, nullptr, 1,
                           n, FFTW_FORWARD, flags);
  const std::shared_ptr<std::remove_pointer_t<decltype(made)>> plan(made, Fftw::destroy);

  // Only now: measuring overwrites both arrays.
  std::ranges::transform(input, in.get(), [](Complex value) { return Value(value); });
  if (is_real) std::ranges::transform(input, reals, [](Complex value) { return value.real(); });
  return [plan, in, out] { Fftw::execute(plan.get()); };
}

}  // namespace

FftwPlan::FftwPlan(std::span<const Complex> input, Precision precision, Search search, const Lengths& axes, Input kind)
    : execute_(precision == Precision::float64 ? planned<InDouble>(input, search, axes, kind)
                                               : planned<InFloat>(input, search, axes, kind)) {}

std::string FftwPlan::version(Precision precision) {
  return precision == Precision::float64 ? fftw_version : fftwf_version;
}

}  // namespace fftbook
