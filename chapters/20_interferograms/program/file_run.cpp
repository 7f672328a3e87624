#include "file_run.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "core/error.hpp"
#include "given/factory.hpp"
#include "screening.hpp"
#include "support/format.hpp"

namespace fftbook::ch20 {
namespace {

/// @throws Error unless interferogram `row` of `source` is sound, and suits the processing parameters.
void require_sound(const Source& source, std::size_t row, std::span<const double> samples) {
  const auto [fault, zpd] = screen(samples);
  if (!fault.empty()) throw Error(describe_fault(source.stack, row, fault));
  const int own = Sides(zpd, source.recipe.samples).half_width(), given = source.recipe.half_width;
  if (!source.has_own_half_width || 10 * std::abs(own - given) <= std::max(own, given)) return;
  throw Error(
      fmt::format("{}: interferogram {}, counting from 0, suits a half-width of {}, and the first suits {}. Choose one "
                  "with --half-width",
                  source.stack.path, row, own, given));
}

}  // namespace

void run_job(const Job& job, Method method, std::size_t threads) {
  if (method == Method::fftw) return run_on_cpu(job, threads);
  if (method == Method::serial) return run_serial(job);
  Factory(job, threads).run();
}

void run_jobs(const std::vector<Job>& jobs, Method method, std::size_t threads) {
  if (method != Method::pipeline) {
    for (const Job& job : jobs) run_job(job, method, threads);
    return;
  }
  // Pinning memory takes longer than a small job does, so they share one block of it.
  std::size_t room = 0;
  for (const Job& job : jobs) room = std::max(room, Factory::pool_for(job, threads).room_for(job));
  const auto memory = std::make_shared<PinnedBuffer<double>>(room);
  for (const Job& job : jobs) Factory(job, threads, memory).run();
}

void show_progress(std::size_t done, std::size_t count, const char* things) {
  if (isatty(STDERR_FILENO) == 0) return;
  fmt::print(stderr, "\r\033[K{}", done < count ? format_progress(done, count) + " " + things : "");
}

FileRun::FileRun(const std::vector<Source>& sources, const Strings& names, const Choices& choices) : choices_(choices) {
  const bool is_one_file = names.size() > 1 && names.front() == names.back();
  std::size_t rows = 0;
  for (const Source& source : sources) rows += source.stack.count();
  for (std::size_t i = 0, row = 0; i < sources.size(); row += sources[i++].stack.count()) {
    const Source& source = sources[i];
    Lengths shape = is_one_file ? Lengths{rows} : source.stack.shape;
    shape.push_back(source.recipe.bins());
    if (!names[i].empty() && (i == 0 || !is_one_file)) {
      outputs_.emplace_back(names[i], shape, step(source.recipe), choices.nyquist ? "wavenumber" : "cycles_per_sample");
      outputs_.back().is_temporary = choices.is_temporary;
    }
    inputs_.push_back(
        {source, outputs_.empty() ? nullptr : &outputs_.back(), is_one_file ? row : 0, source.stack.count()});
  }
}

std::vector<Job> FileRun::jobs(Method method) {
  // A GPU wants long copies and wide launches. A core wants a batch that stays in its cache.
  const std::size_t batch_bytes = method == Method::fftw ? 1 << 20 : 18 << 20;
  std::map<std::tuple<int, int, int, int>, std::vector<Piece>> by_recipe;
  for (Input& input : inputs_) {
    const Recipe& recipe = input.source.recipe;
    std::vector<Piece>& pieces = by_recipe[{recipe.samples, recipe.size, recipe.half_width, recipe.phase_half_width}];
    const std::size_t count = input.source.stack.count();
    const std::size_t most =
        std::max<std::size_t>(1, batch_bytes / sizeof(double) / std::max(recipe.samples, recipe.size));
    for (std::size_t first = 0; first < count; first += most)
      pieces.push_back({&input, first, static_cast<int>(std::min(most, count - first))});
  }
  std::vector<Job> all;
  for (auto& entry : by_recipe) {
    const auto pieces = std::make_shared<std::vector<Piece>>(std::move(entry.second));
    all.push_back({pieces->front().input->source.recipe, pieces->size(),
                   std::ranges::max(*pieces, {}, &Piece::count).count,
                   [this, pieces](Batch& batch) { read(pieces->at(batch.number), batch); },
                   [this, pieces](const Batch& batch) { write(pieces->at(batch.number), batch); }});
  }
  return all;
}

void FileRun::read(const Piece& piece, Batch& batch) {
  batch.count = piece.count;
  const Source& source = piece.input->source;
  const std::size_t n = source.stack.samples_each;
  const std::span samples(batch.samples, piece.count * n);
  try {
    source.stack.read(piece.first, samples);
    for (int row = 0; row < piece.count && !choices_.is_unchecked; ++row)
      require_sound(source, piece.first + row, samples.subspan(row * n, n));
  } catch (const std::exception& error) {
    // The batch goes on its way like any other, and write() knows what to do with it.
    std::ranges::fill(samples, NAN);
    const std::lock_guard lock(mutex_);
    if (!std::exchange(piece.input->has_failed, true)) failures.emplace_back(error.what());
  }
}

void FileRun::write(const Piece& piece, const Batch& batch) {
  Input& input = *piece.input;
  const std::size_t bins = input.source.recipe.bins();
  std::unique_lock lock(mutex_);
  if (input.has_failed && input.output != nullptr) input.output->abandon();
  if (&input == &inputs_.front() && piece.first == 0) first_spectrum.assign(batch.spectra, batch.spectra + bins);
  for (int row = 0; row < batch.count && !input.has_failed; ++row) {
    if (std::isfinite(batch.spectra[row * bins])) {
      ++input.spectra_made;
    } else if (warnings.size() < 20) {
      warnings.push_back(
          fmt::format("{}: interferogram {}, counting from 0, has a NaN or a huge sample, so its spectrum is NaN",
                      input.source.stack.path, piece.first + row));
    }
  }
  lock.unlock();
  try {
    if (input.output != nullptr)
      input.output->write(input.first_row + piece.first, {batch.spectra, batch.count * bins});
    lock.lock();
  } catch (const std::exception& error) {
    lock.lock();
    failures.emplace_back(error.what());
  }
  if ((input.rows_left -= batch.count) == 0) show_progress(++inputs_done_, inputs_.size(), "files");
}

std::size_t FileRun::spectra_made() const {
  std::size_t count = 0;
  for (const Input& input : inputs_) count += input.has_failed ? 0 : input.spectra_made;
  return count;
}

Strings FileRun::published() const {
  Strings names;
  for (const SpectrumFile& output : outputs_) {
    if (output.is_published) names.push_back(output.path);
  }
  return names;
}

}  // namespace fftbook::ch20
