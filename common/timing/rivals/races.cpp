#include "timing/rivals/races.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "gpu/cufft_plan.hpp"
#include "gpu/device.hpp"
#include "timing/instruments.hpp"

namespace fftbook {
namespace {

/// The start, the middle and the end of a job's result.
template <typename Real>
Signal glimpse_of(const GpuJob& job) {
  const std::size_t size = job.result_bytes / sizeof(Real), count = std::min<std::size_t>(size, 1 << 13);
  std::vector<Real> values(3 * count);
  for (std::size_t part = 0; part < 3; ++part) {
    CUDA_CHECK(cudaMemcpy(&values[part * count], static_cast<const Real*>(job.result) + part * (size - count) / 2,
                          count * sizeof(Real), cudaMemcpyDeviceToHost));
  }
  return {values.begin(), values.end()};
}

/// Runs `launch` on a result that has been wiped.
Signal result_of(const GpuJob& job, const std::function<void()>& launch) {
  if (job.result == nullptr) return {1};
  CUDA_CHECK(cudaMemset(job.result, 0xff, job.result_bytes));
  launch();
  finish();
  return job.is_result_double ? glimpse_of<double>(job) : glimpse_of<float>(job);
}

}  // namespace

void Races::run(const GpuJob& job, const std::vector<Rival>& rivals) {
  const Signal ours = result_of(job, job.launch);
  const double error = job.error();
  for (const Rival& rival : rivals) {
    if (!rival.launch) continue;
    if (error < tolerance(job.precision) &&
        relative_error(result_of(job, rival.launch), ours) >= tolerance(job.precision)) {
      bench_.note(fmt::format("{} gives a wrong result for {} at N = {}, so it is left out there.", rival.name,
                              job.name, job.n));
      continue;
    }
    auto entry = std::ranges::find(speedups_, rival.name, &decltype(speedups_)::value_type::first);
    if (entry == speedups_.end()) entry = speedups_.insert(entry, {rival.name, {}});
    entry->second.push_back(bench_.run({job.name, job.n, job.batch, job.precision, error, gpu_timer(job.launch),
                                        rival.name, gpu_timer(rival.launch), job.rounds}));
  }
}

void Races::summarise(const std::string& group) {
  for (const auto& [peer, speedups] : speedups_) bench_.summarise(fmt::format("{}, against {}", group, peer), speedups);
  speedups_.clear();
}

std::function<void()> cufft_transform(const Lengths& shape, std::size_t batch, bool is_double, bool is_real,
                                      const void* in, void* out) {
  const auto plan = std::make_shared<CufftPlan>();
  std::vector<int> lengths(shape.begin(), shape.end());
  CUFFT_CHECK(cufftPlanMany(plan->receive(), static_cast<int>(lengths.size()), lengths.data(), nullptr, 1, 0, nullptr,
                            1, 0,
                            is_real     ? CUFFT_R2C
                            : is_double ? CUFFT_Z2Z
                                        : CUFFT_C2C,
                            static_cast<int>(batch)));
  return [=, from = const_cast<void*>(in)] {
    if (is_real) {
      CUFFT_CHECK(cufftExecR2C(plan->handle(), static_cast<float*>(from), static_cast<float2*>(out)));
    } else if (is_double) {
      CUFFT_CHECK(cufftExecZ2Z(plan->handle(), static_cast<double2*>(from), static_cast<double2*>(out), CUFFT_FORWARD));
    } else {
      CUFFT_CHECK(cufftExecC2C(plan->handle(), static_cast<float2*>(from), static_cast<float2*>(out), CUFFT_FORWARD));
    }
  };
}

}  // namespace fftbook
