#include <fmt/format.h>
#include <sys/resource.h>

#include "core/error.hpp"
#include "experiments.hpp"
#include "file_run.hpp"
#include "given/factory.hpp"
#include "given/sounder.hpp"
#include "gpu/device.hpp"
#include "support/format.hpp"
#include "timing/timer.hpp"

namespace fftbook::ch20 {
namespace {

struct Course {
  const Strings& files;
  const std::filesystem::path& parent;

  /// The seconds that `work` takes over the files' one job. Its results are written, and then thrown away.
  double time(Method method, const std::function<double(const Job&)>& work) const {
    std::vector<Source> sources;
    Strings names;
    for (const std::string& file : files) {
      names.push_back(parent / fmt::format("spectra_{:04}.npy", sources.size()));
      sources.push_back({SignalStack(file, ReadOptions(), 0), Sounder::recipe()});
    }
    FileRun run(sources, names, {.nyquist = Sounder::nyquist, .is_temporary = true});
    const double seconds = work(run.jobs(method).front());
    if (!run.failures.empty()) throw Error(run.failures.front());
    return seconds;
  }
};

double seconds_for(const std::function<void()>& work) { return cpu_timer(work)(1); }

/// The queues with no GPU between them, and with only the readers or only the writers at work.
double time_one_end(Job job, std::size_t threads, bool is_reading) {
  const Factory factory(job, threads);
  std::ranges::fill(factory.memory.span(), 0);
  if (is_reading) job.write = [](const Batch& /*batch*/) {};
  if (!is_reading) job.read = [count = job.capacity](Batch& batch) { batch.count = count; };
  return seconds_for([&] {
    Conveyor conveyor(job, factory.pool, factory.memory.span());
    while (Batch* const batch = conveyor.take()) conveyor.hand_over(batch);
  });
}

/// The GPU with no files, doing only its copies or only its kernels.
double time_gpu(const Job& job, std::size_t threads, bool is_copying) {
  Factory factory(job, threads);
  const auto enqueue = [&](std::size_t number, bool copies, bool launches) {
    const std::size_t which = number % factory.lanes.size();
    Lane& lane = factory.lanes[which];
    Batch batch{factory.memory.data() + which * (lane.samples.size() + lane.spectra.size())};
    if (copies && launches) job.read(batch);
    if (copies)
      CUDA_CHECK(cudaMemcpyAsync(lane.samples.data(), batch.samples, lane.samples.bytes(), cudaMemcpyHostToDevice,
                                 lane.stream));
    if (launches) launch_spectra(lane, job.capacity);
    if (copies)
      CUDA_CHECK(cudaMemcpyAsync(batch.samples + lane.samples.size(), lane.spectra.data(), lane.spectra.bytes(),
                                 cudaMemcpyDeviceToHost, lane.stream));
  };
  for (std::size_t number = 0; number < factory.lanes.size(); ++number) enqueue(number, true, true);
  finish();
  return seconds_for([&] {
    for (std::size_t number = 0; number < job.batches; ++number) enqueue(number, is_copying, !is_copying);
    finish();
  });
}

void time_stages(Report& report, const Course& course, std::size_t threads, double pipeline_seconds) {
  const std::pair<std::string, double> stages[] = {
      {"reading", course.time(Method::pipeline, [&](const Job& job) { return time_one_end(job, threads, true); })},
      {"copying", course.time(Method::pipeline, [&](const Job& job) { return time_gpu(job, threads, true); })},
      {"computing", course.time(Method::pipeline, [&](const Job& job) { return time_gpu(job, threads, false); })},
      {"writing", course.time(Method::pipeline, [&](const Job& job) { return time_one_end(job, threads, false); })}};
  Table table{"stages",
              {{"stage", "stage"}, {"seconds", "time", Show::seconds}, {"share", "÷ the pipeline's", Show::percent}}};
  for (const auto& [name, seconds] : stages) table.add({name, seconds, seconds / pipeline_seconds});
  const auto [slowest, seconds] = std::ranges::max(stages, {}, [](const auto& stage) { return stage.second; });
  report.heading("Each stage of the pipeline by itself");
  report.table(table);
  report.field("slowest_stage", slowest);
  report.say(fmt::format("\nThe slowest is {}, and the pipeline runs at {:.0f}% of its rate.", slowest,
                         100 * seconds / pipeline_seconds));
}

}  // namespace

void time_paths(Report& report, const Strings& files, const std::filesystem::path& parent, std::size_t threads) {
  // Each result stays open until its run ends, and there may be thousands.
  if (rlimit open_files{}; getrlimit(RLIMIT_NOFILE, &open_files) == 0) {
    open_files.rlim_cur = open_files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &open_files);
  }
  const Course course{files, parent};
  const auto gigabytes = 1e-9 * static_cast<double>(files.size() * std::filesystem::file_size(files.front()));
  Table table{"rows",
              {{"path", "path"},
               {"seconds", "time", Show::seconds},
               {"gigabytes_a_second", "GB/s read", Show::rounded},
               {"speedup", "against FFTW", Show::times}}};
  double fftw_seconds = 0, seconds = 0;
  for (const auto& entry :
       {std::pair("fftw", Method::fftw), {"serial", Method::serial}, {"pipeline", Method::pipeline}}) {
    const Method method = entry.second;
    if (is_emulated && method != Method::fftw) break;
    seconds = course.time(method, [&](const Job& job) { return seconds_for([&] { run_job(job, method, threads); }); });
    if (method == Method::fftw) fftw_seconds = seconds;
    table.add({entry.first, seconds, gigabytes / seconds, fftw_seconds / seconds});
  }
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  report.heading(fmt::format("From {} files ({} GB) to spectra written, with {} threads", files.size(),
                             format_number(gigabytes), threads));
  report.table(table);
  report.field("peak_bytes", 1024 * usage.ru_maxrss);
  report.say(fmt::format("\nEach time includes making plans and buffers. The host's memory peaked at {} MiB.",
                         usage.ru_maxrss >> 10));
  if (is_emulated) return report.say("The other two paths are not timed, since their kernels are emulated here.");
  time_stages(report, course, threads, seconds);
}

}  // namespace fftbook::ch20
