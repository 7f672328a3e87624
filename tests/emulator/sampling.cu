// Samples of launches that are too large to run whole, and a machine that refuses memory.
#include <sys/resource.h>

#include <cmath>
#include <cstdint>

#include "harness.hpp"

using namespace fftbook::emulator;

namespace {

constexpr std::int64_t beyond_int = (std::int64_t{1} << 31) + 5, beyond_unsigned = (std::int64_t{1} << 32) + 5;
constexpr std::uint64_t budget = 200'000;

template <typename Index>
__global__ void add_one(float2* data, std::int64_t count) {
  const std::int64_t i = std::int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) data[static_cast<Index>(i)].x += 1;  // @add-one
}

/// The last element falls to a block in the middle.
__global__ void add_one_out_of_order(float2* data, std::int64_t count) {
  const std::int64_t i = std::int64_t{(blockIdx.x + gridDim.x / 2) % gridDim.x} * blockDim.x + threadIdx.x;
  if (i < count) data[i].x += 1;
}

__global__ void add_one_in_strides(float2* data, std::int64_t count) {
  for (std::int64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += std::int64_t{gridDim.x} * blockDim.x) {
    data[i].x += 1;
  }
}

__global__ void count_blocks(unsigned* counter) {
  if (threadIdx.x == 0) atomicAdd(counter, 1);
}

__global__ void number_places(int* table) { table[blockIdx.x] = static_cast<int>(blockIdx.x); }
__global__ void look_up(const int* table, float* out) { out[table[(blockIdx.x + 1000) % gridDim.x]] = 1; }

unsigned blocks_for(std::int64_t count) { return static_cast<unsigned>((count + 63) / 64); }

struct Result {
  Sample sample;
  float last = 0;
};

Result sample_of(std::int64_t count, const std::function<void(float2*)>& launch, Coverage coverage = Coverage::ends) {
  Result result;
  expect_no_fault([&] {
    result.sample = run_sampled(coverage, budget, [&] {
      const DeviceArray<float2> data(count);
      launch(data.get());
      cudaMemcpy(&result.last, data.get() + count - 1, sizeof(float), cudaMemcpyDeviceToHost);
    });
  });
  return result;
}

template <typename Index>
Result sample_with(std::int64_t count) {
  return sample_of(count, [=](float2* data) { add_one<Index><<<blocks_for(count), 64>>>(data, count); });
}

/// What happens to `work` when the process may map nothing more.
void expect_refusal(const std::string& purpose, const std::function<void()>& work) {
  const Ending ending = ending_of([&] {
    std::vector<char> heap_for_the_report(100'000);
    const rlimit nothing{1 << 20, 1 << 20};
    setrlimit(RLIMIT_AS, &nothing);
    heap_for_the_report = {};
    work();
  });
  CHECK(ending.status == 2);
  for (const std::string& phrase : {std::string("unsupported: "), purpose, std::string("`ulimit -v` is 1024")}) {
    expect_phrase(ending.output, phrase);
  }
}

}  // namespace

TEST_CASE("a sample finds an index that is held in 32 bits") {
  for (const std::int64_t count : {beyond_int, beyond_unsigned}) {
    const Result right = sample_with<std::int64_t>(count);
    CHECK(!right.sample.fault);
    CHECK(!right.sample.is_whole);
    CHECK(right.last == 1);
  }
  const Fault negative = sample_with<int>(beyond_int).sample.fault.value_or(Fault{});
  CHECK(negative.id == "index-overflow");
  CHECK(negative.line == tagged("add-one"));
  expect_phrase(negative.message, "element -2147483648 of `data`");

  CHECK(sample_with<unsigned>(beyond_int).last == 1);
  const Fault wrapped = sample_with<unsigned>(beyond_unsigned).sample.fault.value_or(Fault{});
  CHECK(wrapped.id == "global-race");
  expect_phrase(wrapped.message, "thread 0 of block 67108864");
}

TEST_CASE("what an omitted block could have changed is unknown") {
  const auto in_order = [](float2* data) { add_one<std::int64_t><<<blocks_for(beyond_int), 64>>>(data, beyond_int); };
  const auto out_of_order = [](float2* data) {
    add_one_out_of_order<<<blocks_for(beyond_int), 64>>>(data, beyond_int);
  };
  CHECK(sample_of(beyond_int, [&](float2* data) { in_order(data), in_order(data); }).last == 2);
  CHECK(std::isnan(sample_of(beyond_int, [&](float2* data) { in_order(data), out_of_order(data); }).last));
  CHECK(std::isnan(sample_of(beyond_int, [&](float2* data) { out_of_order(data), in_order(data); }).last));
}

TEST_CASE("an unknown index, or a half-made counter, ends a sample with no fault") {
  const Sample looked_up = run_sampled(Coverage::ends, budget, [] {
    const DeviceArray<int> table(1 << 20);
    const DeviceArray<float> out(1 << 20);
    number_places<<<1 << 20, 1>>>(table.get());
    look_up<<<1 << 20, 1>>>(table.get(), out.get());
  });
  CHECK(looked_up.is_cut_short);
  CHECK(!looked_up.fault);

  const DeviceArray<unsigned> counter(1, 0);
  const Sample counted = run_sampled(Coverage::ends, budget, [&] { count_blocks<<<1000, 32>>>(counter.get()); });
  CHECK(counted.leaves_partial_state);
  CHECK(!counted.fault);
}

TEST_CASE("a loop over a huge array is cut short, and later launches run as usual") {
  const Result cut = sample_of(beyond_int, [](float2* data) { add_one_in_strides<<<2, 64>>>(data, beyond_int); });
  CHECK(cut.sample.is_cut_short);
  CHECK(!cut.sample.fault);
  CHECK(std::isnan(cut.last));
  CHECK(sample_of(10'000, [](float2* data) { add_one_in_strides<<<2, 64>>>(data, 10'000); }).last == 1);
}

TEST_CASE("a sample suggests that a grid is too small, and a whole run proves it") {
  const auto capped = [](float2* data) { add_one<std::int64_t><<<100, 64>>>(data, beyond_int); };
  const Result sampled = sample_of(beyond_int, capped);
  CHECK(std::isnan(sampled.last));
  CHECK(sampled.sample.least_reach == 100 * 64 * sizeof(float));
  const Result whole = sample_of(beyond_int, capped, Coverage::all);
  CHECK(whole.sample.is_whole);
  CHECK(whole.last == 0);
}

TEST_CASE("memory that the machine refuses is no fault of the code") {
  expect_refusal("a test of huge arrays",
                 [] { run_sampled(Coverage::ends, budget, [] { const DeviceArray<float2> data(beyond_int); }); });
  expect_refusal("the card's memory", [] { const DeviceArray<float> data(1000); });
  const DeviceArray<float2> data(1 << 22);
  expect_refusal("its search for races", [&] { add_one<int><<<1, 1>>>(data.get(), 1); });
}
