#include "validate/cuda/calls.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.hpp"
#include "validate/checks.hpp"

namespace fftbook {
namespace {

constexpr auto float_poison = static_cast<float>(poison.real());

/// An array on the device. The emulator sees any access beside it; on a real GPU, a margin shows stray writes.
template <typename Real>
class GuardedArray {
 public:
  explicit GuardedArray(const std::vector<Real>& contents) : buffer_(contents.size() + 2 * margin) {
    std::vector<Real> all(buffer_.size(), guard);
    std::ranges::copy(contents, all.begin() + margin);
    buffer_.upload(all.data());
  }

  [[nodiscard]] Real* data() const { return buffer_.data() + margin; }

  [[nodiscard]] std::vector<Real> contents() const {
    std::vector<Real> all(buffer_.size());
    buffer_.download(all.data());
    const auto is_guard = [](Real value) { return value == guard; };
    holds(std::all_of(all.begin(), all.begin() + margin, is_guard) &&
              std::all_of(all.end() - margin, all.end(), is_guard),
          "out-of-bounds", "It writes just outside an array. The emulator can name the line.");
    return {all.begin() + margin, all.end() - margin};
  }

 private:
  static constexpr std::ptrdiff_t margin = is_emulated ? 0 : 2048;
  static constexpr Real guard = 3 * float_poison;
  DeviceBuffer<Real> buffer_;
};

template <typename Real>
std::vector<Real> call_on_reals(const std::vector<Real>& input, std::size_t outputs,
                                const std::function<void(const Real*, Real*)>& call) {
  std::vector<Real> output(outputs, float_poison);
  const GuardedArray in(input);
  const GuardedArray out(output);
  if (!succeeds_on_device([&] { call(in.data(), out.data()); })) return output;
  holds(in.contents() == input, "input-clobbered", "The input is different after the call. It must be left as it was.");
  return out.contents();
}

}  // namespace

Floats interleaved(const Signal& signal) {
  const auto* parts = reinterpret_cast<const double*>(signal.data());
  return {parts, parts + 2 * signal.size()};
}

Signal paired(const Floats& floats) {
  return to_signal({reinterpret_cast<const float2*>(floats.data()), floats.size() / 2});
}

bool succeeds_on_device(const std::function<void()>& call) {
  try {
    call();
    finish();
    return true;
  } catch (const Error& error) {
    const std::string message = fmt::format("{}: {}.", trial().latest(), error.what());
    if (!trial().has_failed() && contains(message, "cudaErrorInvalidConfiguration")) {
      trial().fail(message,
                   {"launch-limit", "A launch is empty, or asks for more threads or blocks than a GPU allows."});
    }
    trial().fail(message, trial().attempts());
    return false;
  }
}

Floats call_on_floats(const Floats& input, std::size_t outputs, const std::function<void(const float*, float*)>& call) {
  return call_on_reals(input, outputs, call);
}

Signal call_on_device(const Signal& input, std::size_t outputs,
                      const std::function<void(const float2*, float2*)>& call) {
  return paired(call_on_floats(interleaved(input), 2 * outputs, [&](const float* in, float* out) {
    call(reinterpret_cast<const float2*>(in), reinterpret_cast<float2*>(out));
  }));
}

Signal call_on_device(const Signal& input, std::size_t outputs,
                      const std::function<void(const double2*, double2*)>& call) {
  const auto* parts = reinterpret_cast<const double*>(input.data());
  const std::vector<double> output =
      call_on_reals<double>({parts, parts + 2 * input.size()}, 2 * outputs, [&](const double* in, double* out) {
        call(reinterpret_cast<const double2*>(in), reinterpret_cast<double2*>(out));
      });
  const auto* numbers = reinterpret_cast<const Complex*>(output.data());
  return {numbers, numbers + outputs};
}

Signal call_in_place(const Signal& data, const std::function<void(float2*)>& call) {
  const GuardedArray array(interleaved(data));
  if (!succeeds_on_device([&] { call(reinterpret_cast<float2*>(array.data())); })) return Signal(data.size(), poison);
  return paired(array.contents());
}

bool takes_huge_batch(const std::string& name, const DeviceTransform& function, int n,
                      const std::function<Signal(const Signal&)>& right) {
  const std::size_t batch = (std::size_t{1} << 31) / n + 3;
  if (is_emulated || !trial().settings.full || free_device_bytes() < 3 * batch * n * sizeof(float2)) return true;
  const DeviceBatch data(n, static_cast<int>(batch), trial().settings.seed);
  trial().attempt(name, fmt::format("N = {} (batch of {})", n, batch), [&] {
    succeeds_on_device([&] { data.launch(function); });
    return Signal();
  });
  return !trial().has_failed() &&
         holds((right ? data.error_as(right) : data.error()) < tolerance(Precision::float32), "index-overflow",
               "Small batches are right, and one of over 2³¹ elements is not. Work out each offset in std::int64_t.");
}

}  // namespace fftbook
