#include "validate/cuda/huge_batch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/error.hpp"
#include "emulator/inspect.hpp"
#include "gpu/device.hpp"
#include "validate/checks.hpp"

namespace fftbook {
namespace {

using emulator::Coverage;
using emulator::Sample;

/// The loads and stores that a sample may take. A whole run may take several seconds, and only wrong code needs one.
constexpr std::uint64_t sample_accesses = 8'000'000, whole_run_accesses = 1'500'000'000;

/// The elements at each end of an array that have input, and are checked.
constexpr int window = 256;

struct SampledCall {
  Sample sample;
  std::string error;  ///< What the call threw.
};

SampledCall sample_call(Coverage coverage, const std::function<void()>& work) {
  SampledCall run;
  run.sample = emulator::run_sampled(coverage, coverage == Coverage::all ? whole_run_accesses : sample_accesses, [&] {
    try {
      work();
    } catch (const Error& error) {
      run.error = error.what();
    }
  });
  return run;
}

/// Runs a sample of `work`. If some kernel seems to stop short of an array's `bytes`, only a whole run can prove it.
SampledCall sample_or_run_whole(std::uint64_t bytes, const std::function<void()>& work) {
  constexpr std::uint64_t most_bytes_written = 600 << 20;  // A step has a gigabyte.
  SampledCall run = sample_call(Coverage::ends, work);
  const Sample& sample = run.sample;
  if (sample.fault || !run.error.empty() || sample.is_cut_short) return run;
  // Right code may have one kernel that reaches little, such as the second of a reduction, and must not wait long.
  const bool is_quick = sample.accesses_in_all < 4 * sample_accesses;
  const bool seems_short = sample.least_reach < bytes && (is_quick || sample.greatest_reach < bytes);
  const bool is_affordable =
      sample.accesses_in_all < whole_run_accesses && sample.bytes_written_in_all < most_bytes_written;
  return seems_short && is_affordable ? sample_call(Coverage::all, work) : run;
}

std::string cap_advice(const Sample& sample) {
  return fmt::format(
      "Its largest launch has {} blocks. Round the number of blocks up, and where a grid has a greatest size, let "
      "each thread go on through the array in steps of the whole grid.",
      sample.most_blocks);
}

/// One size of one call, and what came of it.
class HugeCase {
 public:
  HugeCase(const BatchedCall& subject, std::int64_t batch)
      : subject_(subject),
        size_(batch * subject.n),
        width_(subject.n < window ? window / subject.n * subject.n : window) {
    for (Signal& input : inputs_) input = trial().random(width_, Precision::float32);
    const std::string where =
        subject.where ? subject.where(batch) : fmt::format("N = {} (batch of {})", subject.n, batch);
    trial().attempt(subject.name, where, [&] {
      run_ = sample_or_run_whole(size_ * sizeof(float2), [&] { launch(batch); });
      return Signal();
    });
  }

  [[nodiscard]] const Sample& sample() const { return run_.sample; }

  /// Whether the blocks that ran were enough to give the last element.
  [[nodiscard]] bool has_known_end() const { return !outputs_[1].empty() && !std::isnan(outputs_[1].back().real()); }

  /// What is certainly wrong, if anything.
  [[nodiscard]] std::optional<Diagnosis> mistake() const {
    if (const auto& fault = sample().fault) return Diagnosis{fault->id, fault->message, fault->file, fault->line};
    if (!run_.error.empty()) return Diagnosis{"", run_.error + "."};
    for (const int end : {0, 1}) {
      const Signal expected = subject_.right ? subject_.right(inputs_[end], end == 0) : transformed(inputs_[end]);
      double largest = 0;
      for (const Complex value : expected) largest = std::max(largest, std::abs(value));
      for (int i = 0; i < width_; ++i) {
        const Complex yours = outputs_[end][i];
        const bool is_unknown = !sample().is_whole && (std::isnan(yours.real()) || std::isnan(yours.imag()));
        if (!is_unknown && !(std::abs(yours - expected[i]) <= 1e-3 * largest)) return wrong_at(end, i, expected[i]);
      }
    }
    return std::nullopt;
  }

  /// The end is missing, some of the work that ran was wasted, and the blocks that did not run are too few to make up
  /// for it. They could be busier than any that ran, so this counts only where a slightly smaller size is right.
  [[nodiscard]] std::optional<Diagnosis> shortfall() const {
    const bool falls_short = sample().has_wasted_work && sample().bytes_written_in_all < size_ * sizeof(float2);
    if (has_known_end() || sample().is_cut_short || sample().leaves_partial_state || !falls_short) return std::nullopt;
    return Diagnosis{"", "The last blocks do not store the last elements, and the other blocks are too few to."};
  }

 private:
  [[nodiscard]] std::int64_t start_of(int end) const { return end == 0 ? 0 : size_ - width_; }

  [[nodiscard]] Signal transformed(const Signal& input) const {
    const auto n = static_cast<std::size_t>(subject_.n);
    return reference_transform(input, {n, input.size() / n});
  }

  [[nodiscard]] Diagnosis wrong_at(int end, int i, Complex expected) const {
    const Complex yours = outputs_[end][i];
    const std::string element = fmt::format("Element {} of {}", start_of(end) + i, size_);
    if (sample().is_whole && yours == (subject_.is_in_place ? inputs_[end][i] : poison)) {
      return {"unwritten-output", fmt::format("{} is left as it was. {}", element, cap_advice(sample()))};
    }
    return {"",
            fmt::format("{} is {:.3g}{:+.3g}i, where {:.3g}{:+.3g}i is right. Its largest launch has {} blocks.",
                        element, yours.real(), yours.imag(), expected.real(), expected.imag(), sample().most_blocks)};
  }

  void launch(std::int64_t batch) {
    const DeviceBuffer<float2> in(size_), out(size_);
    emulator::declare_input(in.data());
    const auto upload = [&](float2* place, const Signal& values) {
      CUDA_CHECK(cudaMemcpy(place, to_float2(values).data(), width_ * sizeof(float2), cudaMemcpyHostToDevice));
    };
    for (const int end : {0, 1}) {
      upload(in.data() + start_of(end), inputs_[end]);
      upload(out.data() + start_of(end), subject_.is_in_place ? inputs_[end] : Signal(width_, poison));
    }
    subject_.call(in.data(), out.data(), batch);
    for (const int end : {0, 1}) outputs_[end] = download(out.data() + start_of(end), width_);
  }

  const BatchedCall& subject_;
  std::int64_t size_;
  int width_;
  Signal inputs_[2], outputs_[2];
  SampledCall run_;
};

/// A batch to try.
struct Rung {
  std::int64_t batch = 0;
  bool passes_overflow = false;  ///< Whether it is just beyond an overflow that the rung before falls just short of.
};

/// Each of the first rungs is 32 times the last, so a capped grid is found while its blocks still do little each.
std::vector<Rung> rungs_of(const BatchedCall& subject) {
  std::vector<Rung> rungs;
  // No higher, since `i += gridDim.x * blockDim.x` would overflow in loops that are otherwise right.
  for (const int bits : {14, 19, 24, 29}) {
    const std::int64_t batch = (std::int64_t{1} << bits) / subject.n + 1;
    if (rungs.empty() || batch != rungs.back().batch) rungs.push_back({batch});
  }
  for (const std::int64_t length : subject.overflows) {
    rungs.push_back({(length - (1 << 16)) / subject.n});
    // With so few beyond it, an index that wraps round falls among those of the first blocks, which run too.
    rungs.push_back({length / subject.n + 3, true});
  }
  return rungs;
}

/// `passing_size` is one that is right and just short of an overflow that this case has passed, or else 0.
void fail_at_huge_size(Diagnosis mistake, std::int64_t passing_size) {
  if (passing_size != 0 || mistake.id == "index-overflow") {
    // What follows the first sentence is advice for other causes.
    if (const std::size_t stop = mistake.message.find(". "); stop != std::string::npos)
      mistake.message.resize(stop + 1);
    if (passing_size != 0) mistake.message += fmt::format(" The same call is right on {} elements.", passing_size);
    mistake.message +=
        " An index, offset or count has overflowed 32 bits. Keep it in std::int64_t, from the first product on.";
    mistake.id = "index-overflow";
  }
  trial().fail(fmt::format("{} is wrong, though smaller sizes pass.", trial().latest()), mistake);
}

std::uint64_t bytes_through_host() {
  const emulator::Traffic traffic = emulator::total_traffic();
  return traffic.copied_from_host + traffic.copied_to_host;
}

/// Climbs the rungs for as long as that can tell anything. Returns false if no other call should be tried.
bool climb(const BatchedCall& subject) {
  constexpr std::int64_t unsigned_range = std::int64_t{1} << 32;
  struct {
    double batch = 0, bytes_through_host = 0;
    Sample sample;
    bool has_known_end = false;
  } last;
  for (const auto [batch, passes_overflow] : rungs_of(subject)) {
    if (last.batch > 0) {
      const auto grown = [&, batch = batch](auto amount) {
        return static_cast<double>(amount) * static_cast<double>(batch) / last.batch;
      };
      // The host's share of the work cannot be sampled, and no contract asks for more blocks than a grid can have.
      if (grown(last.sample.launches) > 20'000 || grown(last.bytes_through_host) > 16 << 20) break;
      if (grown(last.sample.most_blocks) > INT32_MAX) break;
      // Blocks that loop over the array would be cut short from here on. One size is still worth that, since each
      // thread's loop takes it beyond 2³¹.
      const bool blocks_loop = last.sample.is_cut_short || last.sample.accesses > sample_accesses / 4;
      const std::int64_t size = batch * subject.n;
      if (blocks_loop && (size < unsigned_range / 4 * 3 || size >= unsigned_range)) continue;
    }
    const std::uint64_t before = bytes_through_host();
    const HugeCase tried(subject, batch);
    const bool is_across_overflow = passes_overflow && last.has_known_end;
    std::optional<Diagnosis> mistake = tried.mistake();
    if (!mistake && is_across_overflow) mistake = tried.shortfall();
    if (mistake) {
      fail_at_huge_size(*mistake, is_across_overflow ? static_cast<std::int64_t>(last.batch) * subject.n : 0);
      return false;
    }
    if (tried.sample().leaves_partial_state) return false;
    last = {static_cast<double>(batch), static_cast<double>(bytes_through_host() - before), tried.sample(),
            tried.has_known_end()};
  }
  return true;
}

}  // namespace

BatchedCall forward_batches(const std::string& name, const DeviceTransform& function, int n) {
  return {name, n, [=](const float2* in, float2* out, std::int64_t batch) {
            function(in, out, n, static_cast<int>(batch), Direction::forward);
          }};
}

std::vector<std::int64_t> overflows_of_elements_and(std::int64_t run) {
  const std::set lengths{std::int64_t{1} << 31, std::int64_t{1} << 32, run << 31, run << 32};
  return {lengths.begin(), lengths.end()};
}

bool reaches_both_ends(const std::vector<BatchedCall>& calls) {
  for (const BatchedCall& subject : calls) {
    if (!climb(subject)) break;
  }
  return !trial().has_failed();
}

bool searches_to_the_end(const std::string& name, int count, const std::function<int(const float2*)>& search) {
  int found = -1;
  SampledCall run;
  trial().attempt(name, fmt::format("count = {}, with the last bin strongest,", count), [&] {
    run = sample_or_run_whole(count * sizeof(float2), [&] {
      const DeviceBuffer<float2> bins(count);
      emulator::declare_input(bins.data());
      const float2 strongest{1, 1};
      CUDA_CHECK(cudaMemcpy(bins.data() + count - 1, &strongest, sizeof(float2), cudaMemcpyHostToDevice));
      found = search(bins.data());
    });
    return Signal();
  });
  if (const auto& fault = run.sample.fault) {
    fail_at_huge_size({fault->id, fault->message, fault->file, fault->line}, 0);
  } else if (run.sample.is_whole && found != count - 1) {
    const std::string outcome = run.error.empty() ? fmt::format("It gives bin {}", found) : run.error;
    fail_at_huge_size({"", fmt::format("{}. {}", outcome, cap_advice(run.sample))}, 0);
  }
  return !trial().has_failed();
}

}  // namespace fftbook
