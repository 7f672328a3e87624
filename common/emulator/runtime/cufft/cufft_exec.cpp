// Runs cuFFT plans: gathers the input from its layout, has FFTW transform it in double, and scatters the output.
#include <fftw3.h>
#include <fmt/format.h>

#include <cstring>

#include "emulator/runtime/api/queue.hpp"
#include "emulator/runtime/counts/counts.hpp"
#include "emulator/runtime/cufft/cufft_plan.hpp"
#include "emulator/runtime/memory/bulk.hpp"

using namespace fftbook::emulator;

namespace {

/// The input or the output of one call.
struct Operand {
  char* data = nullptr;
  Region* region = nullptr;
  std::vector<long long> shape;
  Layout layout;
  long long batch = 1;
  std::size_t parts = 2;  ///< Numbers in an element: 1 if real, 2 if complex.
  std::size_t part_bytes = 4;

  std::size_t element_bytes() const { return parts * part_bytes; }

  long long per_transform() const {
    long long count = 1;
    for (const long long length : shape) count *= length;
    return count;
  }

  /// Where the i-th element of the whole batch lies, counting them in row-major order.
  long long position(long long i) const {
    long long within = 0, step = layout.stride;
    for (std::size_t axis = shape.size(); axis-- > 0;) {
      within += i % shape[axis] * step;
      i /= shape[axis];
      step *= layout.embed[axis];
    }
    return i * layout.distance + within;
  }

  std::size_t span() const { return (position(batch * per_transform() - 1) + 1) * element_bytes(); }

  /// Calls `visit(index, address, count)` for each run of elements that lie side by side.
  template <class Visit>
  void for_each_run(Visit visit) const {
    const long long run = layout.stride == 1 ? shape.back() : 1, total = batch * per_transform();
    for (long long i = 0; i < total; i += run) visit(i, data + position(i) * element_bytes(), run);
  }
};

Operand operand_of(const Plan& plan, bool input, void* data, bool in_place) {
  const bool real = input ? plan.real_in() : plan.real_out();
  Operand operand{static_cast<char*>(data),
                  nullptr,
                  plan.shape(input),
                  input ? plan.in : plan.out,
                  plan.batch,
                  real ? 1U : 2U,
                  plan.in_double() ? sizeof(double) : sizeof(float)};
  if (!operand.layout.embed.empty()) return operand;
  operand.layout = {operand.shape, 1, 1};
  // In place, each real row is padded to the size of its spectrum.
  if (real && in_place) operand.layout.embed.back() = 2 * (plan.n.back() / 2 + 1);
  for (const long long length : operand.layout.embed) operand.layout.distance *= length;
  return operand;
}

std::vector<double> gather(const Operand& in) {
  std::vector<double> values(in.batch * in.per_transform() * in.parts);
  const char* unwritten = nullptr;
  in.for_each_run([&](long long index, const char* address, long long count) {
    const std::size_t bytes = count * in.element_bytes();
    bulk_access(*in.region, address, bytes, Use::read);
    if (unwritten == nullptr && in.region->initialised != nullptr) {
      unwritten = static_cast<char*>(std::memchr(in.region->initialised + (address - in.region->data), 0, bytes));
    }
    double* const target = &values[index * in.parts];
    for (std::size_t i = 0; i < count * in.parts; ++i) {
      target[i] = in.part_bytes == sizeof(float) ? reinterpret_cast<const float*>(address)[i]
                                                 : reinterpret_cast<const double*>(address)[i];
    }
  });
  if (unwritten != nullptr) {
    const std::size_t element = (unwritten - in.region->initialised - (in.data - in.region->data)) / in.element_bytes();
    report_at_operation("uninitialised-read",
                        fmt::format("{} reads element {} of its input, which has not been written in full.",
                                    running_operation().name, element));
  }
  in.region->traffic.cufft_read += values.size() * in.part_bytes;
  return values;
}

void scatter(const std::vector<double>& values, const Operand& out) {
  out.for_each_run([&](long long index, char* address, long long count) {
    bulk_access(*out.region, address, count * out.element_bytes(), Use::write);
    const double* const source = &values[index * out.parts];
    for (std::size_t i = 0; i < count * out.parts; ++i) {
      if (out.part_bytes == sizeof(float)) {
        reinterpret_cast<float*>(address)[i] = static_cast<float>(source[i]);
      } else {
        reinterpret_cast<double*>(address)[i] = source[i];
      }
    }
  });
  out.region->traffic.cufft_written += values.size() * out.part_bytes;
}

void run_transform(const Plan& plan, const Operand& in, const Operand& out, int direction) {
  count_library_call(running_operation().name);
  if (!still_allocated(*in.region) || !still_allocated(*out.region)) return;
  std::vector<double> x = gather(in), y(out.batch * out.per_transform() * out.parts);
  const std::vector<int> n(plan.n.begin(), plan.n.end());
  const int rank = static_cast<int>(n.size()), batch = static_cast<int>(plan.batch);
  const int x_size = static_cast<int>(in.per_transform()), y_size = static_cast<int>(out.per_transform());
  auto* const complex_x = reinterpret_cast<fftw_complex*>(x.data());
  auto* const complex_y = reinterpret_cast<fftw_complex*>(y.data());
  fftw_plan work = nullptr;
  if (plan.real_in()) {
    work = fftw_plan_many_dft_r2c(rank, n.data(), batch, x.data(), nullptr, 1, x_size, complex_y, nullptr, 1, y_size,
                                  FFTW_ESTIMATE);
  } else if (plan.real_out()) {
    work = fftw_plan_many_dft_c2r(rank, n.data(), batch, complex_x, nullptr, 1, x_size, y.data(), nullptr, 1, y_size,
                                  FFTW_ESTIMATE);
  } else {
    work = fftw_plan_many_dft(rank, n.data(), batch, complex_x, nullptr, 1, x_size, complex_y, nullptr, 1, y_size,
                              direction, FFTW_ESTIMATE);
  }
  fftw_execute(work);
  fftw_destroy_plan(work);

  // cuFFT may use the input of a complex-to-real transform as scratch space. Here it always does.
  if (plan.real_out() && in.data != out.data) {
    in.for_each_run([&](long long /*index*/, char* address, long long count) {
      bulk_access(*in.region, address, count * in.element_bytes(), Use::write);
      std::memset(address, 0x7e, count * in.element_bytes());
    });
  }
  scatter(y, out);
}

cufftResult queue_transform(const char* call, cufftHandle handle, cufftType type, void* input, void* output,
                            int direction) {
  const Plan* const plan = find_plan(handle);
  if (plan == nullptr || plan->n.empty()) return CUFFT_INVALID_PLAN;
  // cuFFT lets most mismatches pass, and computes something else.
  if (plan->type != type) return CUFFT_INVALID_VALUE;
  if (direction != CUFFT_FORWARD && direction != CUFFT_INVERSE) return CUFFT_INVALID_VALUE;
  if (!stream_exists(plan->stream)) return CUFFT_EXEC_FAILED;
  Operand in = operand_of(*plan, true, input, input == output);
  Operand out = operand_of(*plan, false, output, input == output);
  // Even real data must be aligned as complex data is.
  if ((address_of(input) | address_of(output)) % (2 * in.part_bytes) != 0) return CUFFT_INVALID_VALUE;
  in.region = require_device_memory(call, "input", input, in.span());
  if (in.region == nullptr) return CUFFT_EXEC_FAILED;
  out.region = require_device_memory(call, "output", output, out.span());
  if (out.region == nullptr) return CUFFT_EXEC_FAILED;

  Operation operation{{call, Origin::of_caller()}, [=, copy = *plan] { run_transform(copy, in, out, direction); }};
  if (in.region->host_may_touch()) operation.claims.push_back({address_of(input), in.span(), plan->real_out()});
  if (out.region->host_may_touch()) operation.claims.push_back({address_of(output), out.span(), true});
  enqueue(plan->stream, std::move(operation));
  return CUFFT_SUCCESS;
}

}  // namespace

cufftResult cufftExecC2C(cufftHandle plan, cufftComplex* in, cufftComplex* out, int direction) {
  return queue_transform(__func__, plan, CUFFT_C2C, in, out, direction);
}

cufftResult cufftExecR2C(cufftHandle plan, cufftReal* in, cufftComplex* out) {
  return queue_transform(__func__, plan, CUFFT_R2C, in, out, CUFFT_FORWARD);
}

cufftResult cufftExecC2R(cufftHandle plan, cufftComplex* in, cufftReal* out) {
  return queue_transform(__func__, plan, CUFFT_C2R, in, out, CUFFT_INVERSE);
}

cufftResult cufftExecZ2Z(cufftHandle plan, cufftDoubleComplex* in, cufftDoubleComplex* out, int direction) {
  return queue_transform(__func__, plan, CUFFT_Z2Z, in, out, direction);
}

cufftResult cufftExecD2Z(cufftHandle plan, cufftDoubleReal* in, cufftDoubleComplex* out) {
  return queue_transform(__func__, plan, CUFFT_D2Z, in, out, CUFFT_FORWARD);
}

cufftResult cufftExecZ2D(cufftHandle plan, cufftDoubleComplex* in, cufftDoubleReal* out) {
  return queue_transform(__func__, plan, CUFFT_Z2D, in, out, CUFFT_INVERSE);
}
