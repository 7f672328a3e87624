// Overruns of the arrays that are local to a thread. Each kernel is its own right twin, when it is given a good index.
#include <array>
#include <iterator>
#include <utility>

#include "harness.hpp"

using namespace fftbook::emulator;

namespace {

__global__ void read_local(float* out, int i) {
  const float values[] = {1, 2, 3, 4};
  *out = values[i];  // @read
}

__global__ void write_local(float* out, int i) {
  float2 values[4] = {};
  values[i] = {1, 2};  // @write
  *out = values[3].y;
}

__global__ void write_cell(float* out, int i) {
  float2 cells[3][4] = {};
  cells[1][i] = {1, 2};  // @cell
  *out = cells[2][0].x;
}

struct Hand {
  int before;
  float2 values[4];
};

[[gnu::noinline]] __device__ void deal(Hand& hand, int i) {
  hand.values[i] = {1, 2};  // @member
}

__global__ void write_member(float* out, int i) {
  Hand hand{};
  deal(hand, i);
  *out = hand.values[3].x;
}

[[gnu::noinline]] __device__ void fetch(float2& value, const float2 (&legs)[4], int i) {
  value = legs[i];  // @leg
}

__global__ void read_member_by_reference(float* out, int i) {
  const Hand hand{};
  float2 value;
  fetch(value, hand.values, i);
  *out = value.x;
}

__global__ void write_std_array(float* out, int i) {
  std::array<float, 4> values{};
  values[i] = 1;  // @std-array
  *out = values[3];
}

[[gnu::noinline]] __device__ void fill(float* values, int first, int last) {
  for (float* place = values + first; place <= values + last; ++place) *place = 1;  // @pointer
}

__global__ void write_through_pointer(float* out, int i) {
  float next_door[4] = {}, values[4] = {};
  fill(next_door, 0, 3);
  __syncthreads();
  fill(values, min(i, 0), max(i, 0));
  if (threadIdx.x == 0) *out = values[0] + next_door[0];
}

__global__ void swap_by_reference(float* out, int i) {
  float values[4] = {1, 2, 3, 4};
  std::swap(values[0], values[i]);  // @reference
  *out = values[0];
}

// These are all right, and must keep their meaning when their arrays are moved between fences.
__global__ void declare_in_many_ways(int* out, int choice) {
  int first[2] = {1, 2}, second[2] = {first[1], 3}, count = 2;
  const int* rows[2] = {first, second};
  int sized[3] = {};
  static_assert(std::size(sized) == 3 && sizeof(second) == 2 * sizeof(int));
  std::pair<int, int> pairs[2] = {{4, 5}, {6, 7}};
  volatile int kept[1] = {8};
  struct Local {
    int members[2];
  } local{{9, 10}};
  const auto copied = [=] { return second[1]; };
  second[1] = 0;
  int sum = rows[1][0] + count + sized[0] + pairs[1].first + kept[0] + local.members[1] + copied();
  switch (choice) {
    case 0:
      sum += 1;
      int in_case[1];
      in_case[0] = 0;
      sum += in_case[0];
      break;
    default:
      break;
  }
  using Pair = int[2];
  const Pair& same = second;
  for (const int* value = &same[0]; value != &same[2]; ++value) sum += *value;
  *out = sum;
}

__global__ void write_shared_beside_local(float* out, int i) {
  __shared__ float tile[4];
  float values[8] = {};
  tile[i] = values[i];  // @shared
  *out = values[i];
}

void check_overruns(void (*kernel)(float*, int), const std::string& tag, const std::string& phrase) {
  const DeviceArray<float> out(1);
  expect_no_fault([&] {
    for (const int i : {0, 3}) kernel<<<1, 1>>>(out.get(), i);
  });
  expect_fatal("out-of-bounds", tag, phrase, [&] { kernel<<<1, 1>>>(out.get(), 4); });
  for (const int i : {-1, 5, 100'000}) {
    expect_fatal("out-of-bounds", tag, "4 elements", [&] { kernel<<<1, 1>>>(out.get(), i); });
  }
}

}  // namespace

TEST_CASE("an index beyond a local array is out of bounds") {
  check_overruns(read_local, "read", "4 elements");
  check_overruns(write_local, "write", "4 elements");
  check_overruns(write_cell, "cell", "uses index 4 of an array that has 4 elements");
  check_overruns(write_member, "member", "uses index 4 of an array that has 4 elements");
  check_overruns(read_member_by_reference, "leg", "uses index 4 of an array that has 4 elements");
  check_overruns(write_std_array, "std-array", "uses index 4 of an array that has 4 elements");
}

TEST_CASE("a pointer or a reference that leaves a local array is out of bounds") {
  check_overruns(write_through_pointer, "pointer", "writes element 4 of its local array `values`");
  check_overruns(swap_by_reference, "reference", "uses index 4 of an array");
}

TEST_CASE("each thread has its own fences, across a barrier") {
  const DeviceArray<float> out(1);
  expect_no_fault([&] { write_through_pointer<<<1, 64>>>(out.get(), 3); });
  expect_fatal("out-of-bounds", "pointer", "thread 0 of block 0 writes element -1",
               [&] { write_through_pointer<<<1, 64>>>(out.get(), -1); });
}

TEST_CASE("local arrays keep their meaning") {
  const DeviceArray<int> out(1);
  expect_no_fault([&] { declare_in_many_ways<<<1, 1>>>(out.get(), 0); });
  CHECK(out.download()[0] == 2 + 2 + 6 + 8 + 10 + 3 + 1 + 2);
}

TEST_CASE("a shared array is reported by name, and the run goes on") {
  const DeviceArray<float> out(1);
  expect_fault("out-of-bounds", "shared", {"writes element 5 of `tile`, which has 4 elements"},
               [&] { write_shared_beside_local<<<1, 1>>>(out.get(), 5); });
}
