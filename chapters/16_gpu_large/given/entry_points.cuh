/// @file
/// The launches of the exercise's device code: a whole pass, and each of its parts for the tests.
#pragma once

namespace fftbook::ch16 {

template <typename Point>
void run_pass(const Point* in, Point* out, int n, std::int64_t batch, Pass pass, Direction direction,
              cudaStream_t stream) {
  const Block<Point> block(pass);
  const auto tiles = static_cast<unsigned>(batch * (n / pass.radix / pass.width));
  const Scale<Point> before = pass.l == 1 ? Scale<Point>::before(direction) : Scale<Point>{};
  const Scale<Point> after = pass.l * pass.radix == n ? Scale<Point>::after(direction, n) : Scale<Point>{};
  Radices::dispatch(pass.radix, [&]<std::size_t R>() {
    allow_shared_memory(pass_kernel<Point, R>, block.shared_bytes);
    pass_kernel<Point, R><<<tiles, block.threads, block.shared_bytes, stream>>>(in, out, n, pass.l, before, after);
  });
  CUDA_CHECK(cudaGetLastError());
}

__global__ void column_kernel(std::int64_t number, int n, int radix, Column* result) {
  *result = column_of(number, n, radix);
}

Column find_column(std::int64_t number, int n, int radix) {
  const DeviceBuffer<Column> result(1);
  column_kernel<<<1, 1>>>(number, n, radix, result.data());
  Column column{};
  result.download(&column);
  return column;
}

template <Parts parts, int R, int E = points_for<float2>(R)>
__global__ void __launch_bounds__(1024) parts_kernel(const float2* in, float2* out, unsigned n, unsigned l) {
  Hand<float2, R, E> hand = hand_of<float2, R, E>(threadIdx.x, threadIdx.y);
  const unsigned count = n / R;
  const Column column{butterfly_number() / count * n, static_cast<unsigned>(butterfly_number() % count), count};
  const auto place = [&](int e) { return column.start + column.b + (hand.t + e * hand.team) * count; };
  if constexpr (parts == Parts::columns) {
    // A scale that is left out, or used at the wrong end, shows in the result.
    load_legs(hand, in, column, Scale<float2>{2, -2});
    store_columns(hand, out, column, l, Scale<float2>{0.5F, -0.5F});
  } else {
    for (int e = 0; e < E; ++e) hand.values[e] = in[place(e)];
    if constexpr (parts == Parts::twist) {
      twist(hand, column, l);
      for (int e = 0; e < E; ++e) out[place(e)] = hand.values[e];
    } else {
      ch15::leave_shared_memory_in_use(hand);
      store_rows(hand, out);
    }
  }
}

void run_parts(Parts parts, const float2* in, float2* out, int n, std::int64_t batch, Pass pass) {
  const Block<float2> block(pass);
  const auto tiles = static_cast<unsigned>(batch * (n / pass.radix / pass.width));
  Choices<4, 8, 128>::dispatch(pass.radix, [&]<std::size_t R>() {
    const auto run = [&]<Parts which>() {
      if (parts == which) parts_kernel<which, R><<<tiles, block.threads, block.shared_bytes>>>(in, out, n, pass.l);
    };
    run.template operator()<Parts::columns>();
    run.template operator()<Parts::twist>();
    run.template operator()<Parts::transpose>();
  });
}

}  // namespace fftbook::ch16
