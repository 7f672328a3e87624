// Another right answer: one thread combines the block's results, angles are explicit, and events mark each batch's end.
#include <queue>

#include "gpu/grid.hpp"
#include "interferograms.hpp"

namespace fftbook::ch20 {

__global__ void centre_kernel(const double* samples, int n, Centre* centres) {
  __shared__ double sums[block_size];
  __shared__ int best[block_size];
  __shared__ double mean;
  samples += blockIdx.x * n;
  sums[threadIdx.x] = 0;
  for (int i = threadIdx.x; i < n; i += blockDim.x) sums[threadIdx.x] += samples[i];
  __syncthreads();
  if (threadIdx.x == 0) {
    mean = 0;
    for (const double sum : sums) mean += sum / n;
  }
  __syncthreads();
  const auto better = [&](int a, int b) {
    const double lead = fabs(samples[a] - mean) - fabs(samples[b] - mean);
    return lead > 0 || (lead == 0 && a < b) ? a : b;
  };
  int mine = 0;
  for (int i = threadIdx.x; i < n; i += blockDim.x) mine = better(i, mine);
  best[threadIdx.x] = mine;
  __syncthreads();
  if (threadIdx.x != 0) return;
  for (const int other : best) mine = better(other, mine);
  centres[blockIdx.x] = {mean, mine};
}

__global__ void scatter_kernel(const double* samples, int n, const Centre* centres, Taper taper, double* padded,
                               int size) {
  const auto [mean, zpd] = centres[blockIdx.x];
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    const double value = (samples[blockIdx.x * n + i] - mean) * taper.weight(i - zpd, zpd, n);
    atomicAdd(&padded[blockIdx.x * size + ((i - zpd) % size + size) % size], value);
  }
}

__global__ void phase_kernel(const double2* bins, const double2* phase_bins, double* spectra, int total) {
  for (int k = threadIdx.x; k < total; k += blockDim.x) {
    const double angle = atan2(phase_bins[k].y, phase_bins[k].x);
    spectra[k] = bins[k].x * cos(angle) + bins[k].y * sin(angle);
  }
}

void find_centres(const double* samples, int n, int count, Centre* centres, cudaStream_t stream) {
  centre_kernel<<<count, block_size, 0, stream>>>(samples, n, centres);
}

void apodise(const double* samples, int n, int count, const Centre* centres, Taper taper, double* padded, int size,
             cudaStream_t stream) {
  CUDA_CHECK(cudaMemsetAsync(padded, 0, sizeof(double) * count * size, stream));
  scatter_kernel<<<count, 64, 0, stream>>>(samples, n, centres, taper, padded, size);
}

void correct_phase(const double2* bins, const double2* phase_bins, double* spectra, int total, cudaStream_t stream) {
  phase_kernel<<<1, 128, 0, stream>>>(bins, phase_bins, spectra, total);
}

void launch_spectra(Lane& lane, int count) {
  const Recipe& r = lane.recipe;
  find_centres(lane.samples.data(), r.samples, count, lane.centres.data(), lane.stream);
  for (const bool for_phase : {true, false}) {
    const Taper taper = for_phase && r.phase == Phase::mertz ? lane.phase_window() : lane.window();
    apodise(lane.samples.data(), r.samples, count, lane.centres.data(), taper, lane.padded.data(), r.size, lane.stream);
    CUFFT_CHECK(cufftExecD2Z(lane.plan(count), lane.padded.data(), (for_phase ? lane.phase_bins : lane.bins).data()));
  }
  correct_phase(lane.bins.data(), lane.phase_bins.data(), lane.spectra.data(), count * r.bins(), lane.stream);
}

void run_serial(const Job& job) {
  Lane lane(job);
  const PinnedBuffer<double> in(lane.samples.size()), out(lane.spectra.size());
  for (std::size_t number = 0; number < job.batches; ++number) {
    Batch batch{in.data(), out.data(), number};
    job.read(batch);
    lane.samples.upload(in.data());
    CUDA_CHECK(cudaDeviceSynchronize());
    launch_spectra(lane, batch.count);
    CUDA_CHECK(cudaDeviceSynchronize());
    lane.spectra.download(out.data());
    job.write(batch);
  }
}

void run_pipeline(Conveyor& conveyor, std::deque<Lane>& lanes) {
  std::queue<std::pair<Batch*, cudaEvent_t>> waiting;
  const auto finish_oldest = [&] {
    CUDA_CHECK(cudaEventSynchronize(waiting.front().second));
    CUDA_CHECK(cudaEventDestroy(waiting.front().second));
    conveyor.hand_over(waiting.front().first);
    waiting.pop();
  };
  while (Batch* const batch = conveyor.take()) {
    Lane& lane = lanes[batch->number % lanes.size()];
    const std::size_t bytes = sizeof(double) * batch->count;
    CUDA_CHECK(cudaMemcpyAsync(lane.samples.data(), batch->samples, bytes * lane.recipe.samples, cudaMemcpyDefault,
                               lane.stream));
    launch_spectra(lane, batch->count);
    CUDA_CHECK(cudaMemcpyAsync(batch->spectra, lane.spectra.data(), bytes * lane.recipe.bins(), cudaMemcpyDefault,
                               lane.stream));
    CUDA_CHECK(cudaEventCreate(&waiting.emplace(batch, nullptr).second));
    CUDA_CHECK(cudaEventRecord(waiting.back().second, lane.stream));
    if (waiting.size() == lanes.size()) finish_oldest();
  }
  while (!waiting.empty()) finish_oldest();
}

}  // namespace fftbook::ch20
