#include "emulator/runtime/counts/sampling.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <unordered_set>

#include "emulator/runtime/api/queue.hpp"
#include "emulator/runtime/faults/findings.hpp"
#include "emulator/runtime/threads/mode.hpp"

namespace fftbook::emulator {
namespace {

constexpr std::size_t blocks_at_each_end = 4, launches_at_each_end = 8, bytes_at_each_end = 32 << 10;

/// A launch this small runs whole. It may be filling a table that the code will keep.
constexpr std::size_t few_blocks = 64;

/// Each page that is touched takes a few more for its cells, so a thread that strides across an array must be stopped.
constexpr std::size_t most_pages = 20'000, page_bytes = 4096;

constexpr std::size_t most_bytes_in_whole_copy = 256 << 20;

/// What a block has done, or the most that any of a kernel's blocks has.
struct BlockWork {
  std::uint64_t accesses = 0, bytes_read = 0, bytes_written = 0;
};

struct SampledKernel {
  std::uint64_t blocks = 0, blocks_run = 0;
  BlockWork busiest;
  bool is_partial = false;
};

struct SampledRun {
  Coverage coverage = Coverage::ends;
  Sample result;
  bool has_stopped = false;
  std::map<std::string, SampledKernel> kernels;
  std::unordered_set<Address> pages;
  Clock first_launch = 0;
  std::uint64_t bytes_rewritten = 0;

  // The launch that is running.
  SampledKernel* kernel = nullptr;
  bool is_partial = false;
  std::uint64_t ordinary_bytes_written = 0, accesses_left_at_block = 0;
  BlockWork block;
};

SampledRun* sampled_run = nullptr;

/// The start of the latest operation that was not run whole. What was written before then may have been overwritten.
Clock known_since = 0;

void note_omission() {
  sampled_run->result.is_whole = false;
  known_since = timeline.operation_start;
}

void stop_sample() {
  sampled_run->has_stopped = true;
  sampled_run->result.is_whole = false;
  known_since = std::numeric_limits<Clock>::max();
}

std::uint64_t bytes_written_to_ordinary_memory() {
  std::uint64_t bytes = 0;
  for_each_region([&](const Region& region) {
    if (!region.is_sparse && region.space != Space::shared) bytes += region.traffic.kernel_written;
  });
  return bytes;
}

/// Turns the unknown words among these bytes into NaNs, and returns whether there were any.
bool blank_unknown(const Region& region, std::size_t offset, std::size_t bytes) {
  if (known_since == 0 || region.is_input) return false;
  bool has_unknown = false;
  for (std::size_t word = offset / 4; word * 4 < offset + bytes; ++word) {
    if (region.cells[word].write.clock >= known_since) continue;
    std::memset(region.data + word * 4, 0xff, 4);
    has_unknown = true;
  }
  return has_unknown;
}

void copy_known(Region* to, char* target, const Region* from, const char* source, std::size_t bytes) {
  if (from != nullptr && from->is_sparse) blank_unknown(*from, source - from->data, bytes);
  std::memmove(target, source, bytes);
  if (to == nullptr) return;
  if (to->is_sparse) mark_known(*to, target - to->data, bytes);
  if (to->initialised != nullptr) std::memset(to->initialised + (target - to->data), 1, bytes);
}

void estimate_whole_run(SampledRun& run) {
  for (const auto& [name, kernel] : run.kernels) {
    const std::uint64_t reach = kernel.blocks * std::max(kernel.busiest.bytes_read, kernel.busiest.bytes_written);
    if (kernel.is_partial && reach != 0) run.result.least_reach = std::min(run.result.least_reach, reach);
    run.result.greatest_reach = std::max(run.result.greatest_reach, reach);
    run.result.accesses_in_all += kernel.blocks * kernel.busiest.accesses;
    run.result.bytes_written_in_all += (kernel.blocks - kernel.blocks_run) * kernel.busiest.bytes_written;
  }
  run.result.bytes_written_in_all -= std::min(run.bytes_rewritten, run.result.bytes_written_in_all);
  run.result.has_wasted_work |= run.bytes_rewritten != 0;
}

}  // namespace

Sample run_sampled(Coverage coverage, std::uint64_t most_accesses, const std::function<void()>& work) {
  struct Scope {
    SampledRun run;

    Scope() {
      wait_for_device();
      sampled_run = &run;
    }
    ~Scope() {
      wait_for_device();
      sampled_run = nullptr;
      known_since = 0;
      accesses_left = std::numeric_limits<std::uint64_t>::max();
    }
  } scope;
  scope.run.coverage = coverage;
  accesses_left = most_accesses;
  work();
  wait_for_device();
  scope.run.result.accesses = most_accesses - accesses_left;
  estimate_whole_run(scope.run);
  return scope.run.result;
}

void declare_input(const void* device_pointer) { find_region(address_of(device_pointer))->is_input = true; }

bool should_be_sparse(std::size_t bytes) { return sampled_run != nullptr && bytes >= 2 * bytes_at_each_end; }

OmittedBlocks begin_sampled_launch(const std::string& kernel, std::size_t blocks) {
  if (sampled_run == nullptr) return {};
  SampledRun& run = *sampled_run;
  const bool is_in_middle = ++run.result.launches > launches_at_each_end &&
                            pending_operations() > launches_at_each_end && run.kernels.contains(kernel);
  run.result.most_blocks = std::max<std::uint64_t>(run.result.most_blocks, blocks);
  if (run.first_launch == 0) run.first_launch = timeline.operation_start;
  run.kernel = &run.kernels[kernel];
  run.kernel->blocks += blocks;

  OmittedBlocks omitted;
  if (run.has_stopped) {
    omitted = {0, blocks};
  } else if (run.coverage == Coverage::ends && blocks > few_blocks) {
    omitted = is_in_middle ? OmittedBlocks{0, blocks} : OmittedBlocks{blocks_at_each_end, blocks - blocks_at_each_end};
  }
  run.is_partial = omitted.first != omitted.last;
  run.kernel->is_partial |= run.is_partial;
  run.ordinary_bytes_written = bytes_written_to_ordinary_memory();
  run.accesses_left_at_block = accesses_left;
  return omitted;
}

void end_sampled_block() {
  if (sampled_run == nullptr) return;
  SampledRun& run = *sampled_run;
  BlockWork& busiest = run.kernel->busiest;
  busiest = {std::max(busiest.accesses, run.accesses_left_at_block - accesses_left),
             std::max(busiest.bytes_read, run.block.bytes_read),
             std::max(busiest.bytes_written, run.block.bytes_written)};
  ++run.kernel->blocks_run;
  run.result.bytes_written_in_all += run.block.bytes_written;
  run.result.has_wasted_work |= run.block.bytes_written == 0;
  run.block = {};
  run.accesses_left_at_block = accesses_left;
}

void end_sampled_launch() {
  if (sampled_run == nullptr) return;
  SampledRun& run = *sampled_run;
  if (run.is_partial && !run.has_stopped) note_omission();
  // Ordinary memory has no way to be unknown. A counter or a table that is half made would mislead whatever used it.
  if ((run.is_partial || run.has_stopped) && bytes_written_to_ordinary_memory() != run.ordinary_bytes_written) {
    run.result.leaves_partial_state = true;
    stop_sample();
  }
}

void cut_sample_short() {
  sampled_run->result.is_cut_short = true;
  stop_sample();
  abandon_launch();
}

void sparse_access(Site& site, Region& region, std::size_t offset, std::size_t bytes, Use use) {
  if (sampled_run == nullptr || sampled_run->coverage == Coverage::all) return;
  const Unwatched unwatched;
  SampledRun& run = *sampled_run;
  run.pages.insert((region.start() + offset) / page_bytes);
  if (run.pages.size() > most_pages || (offset | bytes) % 4 != 0) cut_sample_short();
  if (use != Use::read) {
    run.block.bytes_written += bytes;
    const Clock written = region.cells[offset / 4].write.clock;
    if (written >= run.first_launch && written < timeline.operation_start) run.bytes_rewritten += bytes;
  }
  if (use != Use::write) {
    run.block.bytes_read += bytes;
    if (region.is_input) return;
    // An unknown number can only spoil other numbers. Anything else might be used as an index.
    if (blank_unknown(region, offset, bytes) && !region.holds_reals) cut_sample_short();
  }
  shadow_access(region, offset, bytes, use, site.number, [&](std::size_t at, Mark earlier, Use earlier_use) {
    if (site.memo.last_rival != earlier.site) found_race(site, use, region, at, earlier, earlier_use);
  });
}

bool omits_bulk_operation(const Region* region, std::size_t bytes) {
  if (sampled_run == nullptr || region == nullptr || !region->is_sparse) return false;
  const bool is_whole_run = sampled_run->coverage == Coverage::all;
  if (bytes <= (is_whole_run ? most_bytes_in_whole_copy : 2 * bytes_at_each_end)) return false;
  sampled_run->result.bytes_written_in_all += bytes;
  is_whole_run || sampled_run->has_stopped ? stop_sample() : note_omission();
  return true;
}

bool sampled_copy(Region* to, char* target, Region* from, const char* source, std::size_t bytes) {
  const auto is_sparse = [](const Region* region) { return region != nullptr && region->is_sparse; };
  if (sampled_run == nullptr || (!is_sparse(to) && !is_sparse(from))) return false;
  const bool is_long = is_sparse(to) && is_sparse(from) && bytes > 2 * bytes_at_each_end;
  if (is_long) {
    const std::size_t tail = bytes - bytes_at_each_end;
    copy_known(to, target, from, source, bytes_at_each_end);
    copy_known(to, target + tail, from, source + tail, bytes_at_each_end);
    if (omits_bulk_operation(to, bytes)) return true;
  }
  copy_known(to, target, from, source, bytes);
  return true;
}

void mark_known(Region& region, std::size_t offset, std::size_t bytes) {
  if (sampled_run == nullptr || sampled_run->coverage == Coverage::all) return;
  for (std::size_t word = offset / 4; word * 4 < offset + bytes; ++word) {
    region.cells[word].write = {timeline.now, 0, 0, 0};
  }
}

bool keep_for_sample(const Fault& fault) {
  if (sampled_run == nullptr || fault.id == "unsupported") return false;
  // The write that seems to be missing may be in a block that was left out.
  const bool is_certain = fault.id != "uninitialised-read" || sampled_run->result.is_whole;
  if (is_certain && !sampled_run->result.fault) sampled_run->result.fault = fault;
  stop_sample();
  accesses_left = 1;
  return true;
}

bool sample_has_stopped() { return sampled_run != nullptr && sampled_run->has_stopped; }

}  // namespace fftbook::emulator
