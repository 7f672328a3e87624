#include "given/peer.hpp"
#include "gpu/stopwatch.hpp"
#include "timing/gpu_bench.hpp"
#include "timing/rivals/races.hpp"
#include "timing/rivals/rivals.hpp"

namespace fftbook {
namespace {

/// cuFFT multiplies by the spectrum as it stores the bins, or as it loads them again, whichever is faster.
std::function<void()> with_callbacks(const DeviceBatch& data, const float2* spectrum) {
  const std::string times_spectrum = "const float2 h = __ldg(static_cast<const float2*>(info) + unsigned(i) % " +
                                     std::to_string(data.n) +
                                     "), product{value.x * h.x - value.y * h.y, value.x * h.y + value.y * h.x};";
  const auto plain = std::make_shared<CufftPlan>();
  CUFFT_CHECK(cufftPlan1d(plain->receive(), data.n, CUFFT_C2C, data.batch));
  const auto form = [&](bool on_store) -> std::function<void()> {
    const Callback callback =
        on_store ? Callback{Callback::Kind::store_complex, times_spectrum + "static_cast<float2*>(data)[i] = product;",
                            spectrum}
                 : Callback{Callback::Kind::load_complex,
                            "const float2 value = static_cast<float2*>(data)[i];" + times_spectrum + "return product;",
                            spectrum};
    const auto fused = std::make_shared<std::optional<CufftPlan>>(
        plan_with_callbacks(Lengths(1, data.n), CUFFT_C2C, data.batch, {callback}));
    if (!*fused) return nullptr;
    return [=, &data] {
      CUFFT_CHECK(cufftExecC2C((on_store ? **fused : *plain).handle(), data.in.data(), data.out.data(), CUFFT_FORWARD));
      CUFFT_CHECK(
          cufftExecC2C((on_store ? *plain : **fused).handle(), data.out.data(), data.out.data(), CUFFT_INVERSE));
    };
  };
  const auto storing = form(true), loading = form(false);
  return !storing || best_seconds(storing) < best_seconds(loading) ? storing : loading;
}

constexpr const char* cufftdx_convolution = R"(
  for (int e = 0; e < E; ++e) values[e] = reinterpret_cast<const Value*>(in + fft_id * N + t)[e * T];
  forward();
  for (int e = 0; e < E; ++e) {
    const float2 h = spectrum[t + e * T];
    values[e] = Value(values[e].x * h.x - values[e].y * h.y, values[e].x * h.y + values[e].y * h.x);
  }
  __syncthreads();
  inverse();
  for (int e = 0; e < E; ++e) (out + fft_id * N + t)[e * T] = {values[e].x, values[e].y};)";

void race_convolution(const Bench& bench, Races& races, std::size_t n) {
  const DeviceBatch data = batch_for<float2>(bench, n);
  const Signal filter = random_signal(n, 1, Precision::float32);
  const ch17::Convolution plan(filter);
  const DeviceBuffer<float2> spectrum(n);
  spectrum.upload(to_float2(scaled(reference_transform(filter), 1.0 / static_cast<double>(n))).data());
  float2 *in = data.in.data(), *out = data.out.data(), *on_device = spectrum.data();
  std::vector<Rival> rivals{{"cufft", ch17::three_kernels(data, plan)}};
  if (races.is_thorough()) {
    rivals.push_back({"cufft-callbacks", with_callbacks(data, on_device)});
    rivals.push_back(
        {"cufftdx",
         cufftdx_kernel(data.n, data.batch,
                        "const float2* __restrict__ in, float2* __restrict__ out, const float2* __restrict__ spectrum",
                        cufftdx_convolution, {in, out, on_device})});
  }
  // The ladder gives the time of one transform, and a convolution has two.
  const std::size_t each = bench.scope() == Bench::Scope::ladder ? 2 : 1;
  races.run({each == 2 ? "half-convolution" : "convolution", n, each * data.batch, Precision::float32,
             [&] { data.launch(ch17::as_transform(plan)); }, [&] { return ch17::convolution_error(data, filter); }, out,
             data.out.bytes()},
            rivals);
}

}  // namespace

void benchmark(const Bench& bench) {
  start_device();
  if (is_emulated) return send_counts(bench, ch17::as_transform(ch17::Bluestein(509)), 509);
  Races races(bench);
  for (const std::size_t n : bench.lengths(powers_of_two(256, 4096))) race_convolution(bench, races, n);
  races.summarise("Convolution");
  if (bench.scope() != Bench::Scope::full) return;

  std::vector<double> speedups;
  for (const int n : {127, 131, 257, 509, 1009, 2003, 4093}) {
    const ch17::Bluestein plan(n);
    speedups.push_back(race_cufft(bench, batch_for<float2>(bench, n), ch17::as_transform(plan), "bluestein"));
  }
  bench.summarise("Bluestein", speedups);
}

std::vector<Workload> workloads() {
  const auto convolving = [](int n, int batch) {
    const auto plan = std::make_shared<ch17::Convolution>(random_signal(n, 1, Precision::float32));
    return on_batch([=](auto... arguments) { ch17::as_transform (*plan)(arguments...); })(n, batch);
  };
  const auto chirping = [](int n, int batch) {
    const auto plan = std::make_shared<ch17::Bluestein>(n);
    return on_batch([=](auto... arguments) { ch17::as_transform (*plan)(arguments...); })(n, batch);
  };
  const auto filtering = [](int n, int batch) {
    const auto plan = std::make_shared<ch17::Filter>(random_signal(100, 1, Precision::float32));
    return on_batch([=](const float2* in, float2* out, auto...) { plan->execute(in, out, n); })(n, batch);
  };
  return {{.name = "convolution",
           .usual = {256, 1024, 4096},
           .rule = power_of_two_up_to(4096, 8),
           .points = full_batch_points,
           .prepare = convolving},
          {.name = "bluestein",
           .usual = {509},
           .rule = any_length_up_to(2048),
           .points = full_batch_points,
           .prepare = chirping},
          {.name = "filter", .audience = Audience::counts, .usual = {8192}, .prepare = filtering}};
}

}  // namespace fftbook
