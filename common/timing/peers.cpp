#include "timing/peers.hpp"

#include <memory>

#include "gpu/cufft_plan.hpp"
#include "timing/instruments.hpp"

namespace fftbook {

template <typename Point>
Timer cufft_timer(const BatchOf<Point>& data) {
  constexpr bool is_float = std::is_same_v<Point, float2>;
  const auto plan = std::make_shared<CufftPlan>();
  CUFFT_CHECK(cufftPlan1d(plan->receive(), data.n, is_float ? CUFFT_C2C : CUFFT_Z2Z, data.batch));
  return gpu_timer([plan, &data] {
    if constexpr (is_float) {
      CUFFT_CHECK(cufftExecC2C(plan->handle(), data.in.data(), data.out.data(), CUFFT_FORWARD));
    } else {
      CUFFT_CHECK(cufftExecZ2Z(plan->handle(), data.in.data(), data.out.data(), CUFFT_FORWARD));
    }
  });
}

template <typename Point>
Timer copy_timer(const BatchOf<Point>& data) {
  return gpu_timer(
      [&data] { CUDA_CHECK(cudaMemcpy(data.out.data(), data.in.data(), data.in.bytes(), cudaMemcpyDeviceToDevice)); });
}

template <typename Point>
double quick_error(const BatchOf<Point>& data, const Lengths& axes) {
  if (data.n <= (1 << 18))
    return data.error_as(
        [&](const Signal& input) { return reference_transform(input, {.n = input.size(), .axes = axes}); });
  const std::size_t last = data.in.size() - data.n;
  const DeviceBuffer<Complex> expected(data.n);
  Signal values = download(data.in.data() + last, data.n);
  expected.upload(values.data());
  CufftPlan plan;
  std::vector<int> lengths = axes.empty() ? std::vector{data.n} : std::vector<int>(axes.begin(), axes.end());
  CUFFT_CHECK(cufftPlanMany(plan.receive(), static_cast<int>(lengths.size()), lengths.data(), nullptr, 1, 0, nullptr, 1,
                            0, CUFFT_Z2Z, 1));
  auto* const points = reinterpret_cast<double2*>(expected.data());
  CUFFT_CHECK(cufftExecZ2Z(plan.handle(), points, points, CUFFT_FORWARD));
  expected.download(values.data());
  return relative_error(download(data.out.data() + last, data.n), values);
}

template Timer cufft_timer(const BatchOf<float2>&);
template Timer cufft_timer(const BatchOf<double2>&);
template Timer copy_timer(const BatchOf<float2>&);
template Timer copy_timer(const BatchOf<double2>&);
template double quick_error(const BatchOf<float2>&, const Lengths&);
template double quick_error(const BatchOf<double2>&, const Lengths&);

}  // namespace fftbook
