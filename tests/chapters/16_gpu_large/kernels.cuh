/// @file
/// The kernels by which the tests reach each device function of the exercise. They are compiled after it.
#pragma once

namespace fftbook::ch16 {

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

template <int R, int E = points_for<float2>(R)>
__global__ void __launch_bounds__(1024)
    parts_kernel(const float2* in, float2* out, unsigned n, unsigned l, Parts parts) {
  ThreadData<float2, R, E> data = thread_data_of<float2, R, E>(threadIdx.x, threadIdx.y);
  const unsigned count = n / R;
  const Column column{butterfly_number() / count * n, static_cast<unsigned>(butterfly_number() % count), count};
  if (parts == Parts::columns) {
    // A scale that is left out, or used at the wrong end, shows in the result.
    load_legs(data, in, column, Scale<float2>{2, -2});
    store_columns(data, out, column, l, Scale<float2>{0.5F, -0.5F});
    return;
  }

  const auto place = [&](int e) { return column.start + column.b + (data.t + e * data.threads_per_fft) * count; };
  for (int e = 0; e < E; ++e) data.values[e] = in[place(e)];
  if (parts == Parts::twist) {
    twist(data, column, l);
    for (int e = 0; e < E; ++e) out[place(e)] = data.values[e];
    return;
  }

  // Leave each thread reading its neighbour's element, as an exchange would, so that a missing barrier is a race.
  data.memory[data.t] = {0, 0};
  __syncthreads();
  data.values[0] = data.values[0] + data.memory[(data.t + 1) % data.threads_per_fft];
  store_rows(data, out);
}

void run_parts(Parts parts, const float2* in, float2* out, int n, std::int64_t batch, Pass pass) {
  const Block<float2> block(pass);
  const auto tiles = static_cast<unsigned>(batch * (n / pass.radix / pass.width));
  Choices<4, 8, 128>::dispatch(pass.radix, [&]<std::size_t R>() {
    parts_kernel<R><<<tiles, block.threads, block.shared_bytes>>>(in, out, n, pass.l, parts);
  });
}

}  // namespace fftbook::ch16
