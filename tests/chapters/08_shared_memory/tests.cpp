#include "shared_memory.hpp"
#include "validate/cuda/calls.hpp"
#include "validate/cuda/huge_batch.hpp"
#include "validate/cuda/method.hpp"
#include "validate/step_test.hpp"

using namespace fftbook;

namespace {

/// The starter's kernels find each block's transform, so a device function can only spoil a batch in one way.
Diagnosis counts_across_blocks() {
  return {"batch-offset",
          "One transform is right by itself, and a batch is not. Each block has a whole tile to itself, so its threads "
          "count from threadIdx.x and step by blockDim.x. Neither blockIdx.x nor gridDim.x has a part in that."};
}

Signal permuted(const Signal& input, int n, float factor) {
  return call_on_device(input, input.size(), [&](const float2* in, float2* out) {
    ch08::permute(in, out, n, static_cast<int>(input.size()) / n, factor);
  });
}

bool permutes(int n, int batch, float factor) {
  const Signal input =
      n * batch <= 8 ? counting_signal(n * batch, true) : trial().random(n * batch, Precision::float32);
  const auto reorder = [](const Signal& signal) { return permuted(signal, static_cast<int>(signal.size()), 1); };
  return matches({.name = "permute",
                  .where = fmt::format("n = {}, batch = {} and factor = {}", n, batch, factor),
                  .run = [&] { return permuted(input, n, factor); },
                  .expected = scaled(in_bit_reversed_order(input, n), factor),
                  .precision = Precision::float32,
                  .input = input,
                  .transform = assemble("permute", {.reorder = reorder, .precision = Precision::float32}),
                  .lookalikes = {{in_bit_reversed_order(input, n), {{"wrong-scale", "The factor is never applied."}}}},
                  .cause = batch > 1 ? std::optional(counts_across_blocks()) : std::nullopt});
}

/// With the reordering done for it, the stages are a whole transform but for the scaling.
Transform stages() {
  Transform transform = on_device("butterfly_stages", Method::reordering, ch08::butterfly_stages);
  transform.reorders = false;
  transform.run = [run = transform.run](const Signal& input, const Shape& shape) {
    return run(in_bit_reversed_order(input, shape.n), shape);
  };
  return transform;
}

bool stages_match_in_batch(std::size_t n) {
  const Shape shape{.n = n, .batch = 2};
  const Signal input = n <= 4 ? counting_signal(2 * n, false) : trial().random(2 * n, Precision::float32);
  return matches({.name = "butterfly_stages",
                  .where = fmt::format("N = {} (batch of 2)", n),
                  .run = [&] { return stages().run(input, shape); },
                  .expected = reference_transform(input, shape),
                  .precision = Precision::float32,
                  .input = input,
                  .cause = counts_across_blocks()});
}

Transform fft() { return on_device("fft", Method::reordering, ch08::fft); }

void remark_if_nothing_is_shared() {
#ifdef FFTBOOK_EMULATED
  const Work work = observe("fft", ch08::fft, 64, 1).work;
  if (work.global_requests == 0 || work.shared_requests > 0) return;
  trial().report(
      {"",
       "No shared memory is used. An array that a kernel declares without __shared__ belongs to one thread alone."});
#endif
}

}  // namespace

STEP_TEST("permute", "every length, then with a factor") {
  for (int n = 2; n <= 4096; n *= 2) REQUIRE(permutes(n, 1, 1));
  for (const int batch : {1, 2}) {
    for (const int n : {4, 512}) REQUIRE(permutes(n, batch, 0.5F));
  }
}

STEP_TEST("stages", "short transforms, alone and in batches") {
  REQUIRE(is_unscaled_transform(stages(), powers_of_two(2, 256)));
  for (const std::size_t n : {4, 256}) REQUIRE(stages_match_in_batch(n));
}

STEP_TEST("fft", "short transforms, alone and in batches") {
  if (!is_transform(fft(), powers_of_two(2, 256))) remark_if_nothing_is_shared();
  REQUIRE(!trial().has_failed());
  REQUIRE(is_transform(fft(), {4}, 2));  // A batch that could be mistaken for one long transform.
  REQUIRE(is_transform(fft(), {4, 2, 32, 256}, 3));
}

#ifdef FFTBOOK_EMULATED

STEP_TEST("permute", "global memory is read and written in order") {
  const auto permute = [](const float2* in, float2* out, int n, int batch, Direction /*direction*/) {
    ch08::permute(in, out, n, batch, 1);
  };
  const Observation seen = observe("permute", permute, 1024, 2);
  REQUIRE(runs_in_kernels(seen));
  // In order is 8 sectors a request both ways. With one way scattered, the mean is 20.
  REQUIRE(is_coalesced(
      seen, 12, "Let neighbouring threads take neighbouring elements there, and do the scattering in the tile."));
}

STEP_TEST("stages", "in N log N work") {
  REQUIRE(requests_grow_like_n_log_n("butterfly_stages", ch08::butterfly_stages));
}

STEP_TEST("fft", "in N log N work, and one trip through global memory") {
  REQUIRE(runs_in_kernels(observe("fft", ch08::fft, 1024, 1)));
  REQUIRE(requests_grow_like_n_log_n("fft", ch08::fft));
  for (const int n : {256, 4096}) REQUIRE(crosses_memory_once(observe("fft", ch08::fft, n, 2), n));
  REQUIRE(launches_long_batches("fft", ch08::fft));
}

#endif

STEP_TEST("stages", "long transforms") { REQUIRE(is_unscaled_transform(stages(), powers_of_two(512, 4096))); }

STEP_TEST("fft", "long transforms, and long batches") {
  REQUIRE(is_transform(fft(), powers_of_two(512, 4096), 2));
  REQUIRE(is_transform(fft(), {8}, is_emulated ? 67 : 32'771));
  if (!is_emulated) REQUIRE(is_transform(fft(), {2}, 70'000));
}

#ifdef FFTBOOK_EMULATED

STEP_TEST("fft", "both ends of huge batches") { REQUIRE(reaches_both_ends({forward_batches("fft", ch08::fft, 2)})); }

#endif
