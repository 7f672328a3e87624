#include "workload.hpp"

#include <fmt/format.h>

#include <atomic>
#include <future>

#include "core/error.hpp"
#include "file_run.hpp"
#include "given/sounder.hpp"

namespace fftbook::ch20 {
namespace {

const Lengths file_shape{Sounder::detectors, Sounder::bands, Sounder::samples};

std::unique_ptr<Draft> write_workload_file(const Sounder& sounder, std::size_t number, const std::string& name) {
  constexpr std::size_t rows = Sounder::detectors * Sounder::bands, row_bytes = Sounder::samples * sizeof(double);
  const std::string header = npy_header(file_shape);
  auto draft = std::make_unique<Draft>(name);
  draft->write(0, header);
  std::vector<double> samples(Sounder::samples);
  for (std::size_t row = 0; row < rows; ++row) {
    sounder.measure(number * rows + row, samples);
    draft->write(header.size() + row * row_bytes, {reinterpret_cast<const char*>(samples.data()), row_bytes});
  }
  return draft;
}

}  // namespace

Workload make_workload(const std::string& kept_in, std::size_t count, std::size_t threads) {
  const bool is_kept = !kept_in.empty();
  Workload workload{is_kept ? std::filesystem::path(kept_in) : std::filesystem::temp_directory_path()};
  const std::filesystem::path& folder = workload.folder;
  workload.temporary.resize(count);
  std::error_code failure;
  if (create_directories(folder, failure); failure)
    throw Error(fmt::format("--workload: cannot make the folder {}: {}", folder.string(), failure.message()));
  const std::size_t file_bytes = npy_header(file_shape).size() + product(file_shape) * sizeof(double);
  Strings& names = workload.files;
  Lengths missing;
  for (std::size_t number = 0; number < count; ++number) {
    const std::filesystem::path name = names.emplace_back(folder / fmt::format("sounder_{:04}.npy", number));
    if (!is_kept || !exists(name, failure)) {
      missing.push_back(number);
    } else if (file_size(name, failure) != file_bytes) {
      throw Error(
          fmt::format("--workload: {} is in the way. It is not one of ours, and is left as it is", name.string()));
    }
  }
  const std::size_t needed = (2 * missing.size() + count) * file_bytes / 2, free = space(folder, failure).available;
  if (needed > free) {
    throw Error(fmt::format("the files and their spectra need {} MB, and {} has {} MB free", needed >> 20,
                            folder.string(), free >> 20));
  }

  const Sounder sounder;
  std::atomic<std::size_t> next = 0, done = 0;
  std::vector<std::future<void>> workers;
  while (workers.size() < std::min(threads, missing.size())) {
    workers.push_back(std::async(std::launch::async, [&] {
      for (std::size_t i = next++; i < missing.size(); i = next++) {
        const std::size_t number = missing[i];
        std::unique_ptr<Draft> draft = write_workload_file(sounder, number, names[number]);
        if (is_kept) {
          draft->publish();
        } else {
          names[number] = draft->temporary_path();
          workload.temporary[number] = std::move(draft);
        }
        show_progress(++done, missing.size(), "files made");
      }
    }));
  }
  for (std::future<void>& worker : workers) worker.get();
  return workload;
}

}  // namespace fftbook::ch20
