#include <fmt/ranges.h>

#include <numeric>

#include "scripted_machine.hpp"
#include "strict_fftw.hpp"

using namespace fftbook;
using strict::record;

namespace {

/// `call` breaks no rule of FFTW's.
bool obeys_fftw(const std::string& name, const std::string& where, const std::function<void()>& call) {
  record.fault.reset();
  trial().attempt(name, where, [&] {
    call();
    return Signal();
  });
  return !record.fault || holds(false, record.fault->id, record.fault->message);
}

bool obeys_and_matches(const Case& test) { return obeys_fftw(test.name, test.where, test.run) && matches(test); }

fftw_plan any_plan() {
  static Signal data(4);
  return fftw_plan_dft_1d(4, ch21::as_fftw(data.data()), ch21::as_fftw(data.data()), FFTW_FORWARD, FFTW_ESTIMATE);
}

/// `life` makes and drops Plans, and says whether each held the plan that it should.
bool leaves_no_plan(const std::string& name, const std::string& where, const std::function<bool()>& life) {
  bool is_held = false;
  return obeys_fftw(name, where, [&] { is_held = life(); }) &&
         holds(is_held, "plan-ownership", "The Plan that was moved to does not hold the plan, alive, afterwards.") &&
         holds(record.live_plans() == 0, "plan-ownership", "A plan is never destroyed, so its memory is leaked.");
}

bool is_alive_in(const ch21::Plan& owner, fftw_plan plan) {
  return owner.get() == plan && !record.plans[plan].is_destroyed;
}

using Planner = std::function<ch21::Plan(std::span<Complex>, std::span<Complex>, Direction)>;

/// Plans as a new run of a program would, with nothing remembered.
bool plans(const std::string& name, const Planner& planner, std::size_t n, Direction direction, bool is_in_place,
           const std::string& aside = "") {
  const Signal input = n <= 8 ? counting_signal(n, true) : trial().random(n);
  const auto unscaled = [&](Direction way) {
    return scaled(reference_transform(input, {n, 1, way}), way == Direction::inverse ? static_cast<double>(n) : 1);
  };
  const bool is_forward = direction == Direction::forward;
  Signal planned, output;
  bool is_measured = true;
  const auto run = [&] {
    fftw_forget_wisdom();
    record.searches = 0;
    Signal in = input, out(n, poison);
    const ch21::Plan plan = planner(in, is_in_place ? in : out, direction);
    planned = in;
    if (record.plans.contains(plan.get())) {
      const strict::Problem& problem = record.plans[plan.get()];
      is_measured = (problem.flags & FFTW_ESTIMATE) == 0;
      if (problem.in.data() != ch21::as_fftw(in.data())[0] && problem.in.data() != ch21::as_fftw(out.data())[0])
        record.blame("plan-ownership", "The plan is for another array than `in`, and would run on that one.");
    }
    if (!record.fault) fftw_execute(plan.get());
    return output = is_in_place ? in : out;
  };
  const std::string where =
      fmt::format("N = {} ({}{}){}", n, is_forward ? "forward" : "inverse", is_in_place ? ", in place" : "", aside);
  return obeys_fftw(name, where, run) &&
         holds(planned == input, "input-clobbered",
               "`in` has lost its values. The planner's trial runs overwrite the arrays that it is given.") &&
         holds(is_measured, "wrong-method", "The plan is from FFTW_ESTIMATE, which guesses and does not measure.") &&
         matches({.name = name,
                  .where = where,
                  .run = run,
                  .expected = unscaled(direction),
                  .input = input,
                  .lookalikes = {turned_backwards(unscaled(is_forward ? Direction::inverse : Direction::forward),
                                                  "FFTW_FORWARD is the forward sign, and FFTW_BACKWARD the inverse")}});
}

/// A new run of a program, which starts from `wisdom`, and whether it must search.
bool uses_wisdom(std::string& wisdom, std::size_t n, bool is_known, const std::string& where) {
  const std::string before = wisdom;
  const auto planner = [&](std::span<Complex> in, std::span<Complex> out, Direction direction) {
    return ch21::plan_with_wisdom(in, out, direction, wisdom = before);
  };
  if (!plans("plan_with_wisdom", planner, n, Direction::forward, false, " with " + where)) return false;
  const int searches = record.searches;
  fftw_forget_wisdom();
  Signal in(n), out(n);
  const bool is_saved = fftw_import_wisdom_from_string(wisdom.c_str()) != 0 &&
                        fftw_plan_dft_1d(static_cast<int>(n), ch21::as_fftw(in.data()), ch21::as_fftw(out.data()),
                                         FFTW_FORWARD, FFTW_WISDOM_ONLY) != nullptr;
  return holds(is_saved, "lost-wisdom",
               "`wisdom` lacks this plan afterwards. It must be replaced by an export from after the planning.") &&
         holds(!is_known || searches == 0, "lost-wisdom",
               "The planner searches again, though an earlier call made this plan. Wisdom helps only if it is "
               "imported before planning.") &&
         holds(!record.holds_exported_text(), "", "The text that FFTW exported is never given to std::free.");
}

/// `count` elements that start `offset` doubles past an aligned address.
template <typename Value>
struct Placed {
  Placed(const std::vector<Value>& values, std::size_t offset)
      : memory(offset + values.size() * sizeof(Value) / sizeof(double)),
        span(reinterpret_cast<Value*>(memory.data() + offset), values.size()) {
    std::ranges::copy(values, span.begin());
  }
  AlignedVector<double> memory;
  std::span<Value> span;
};

struct RealCase {
  RealCase(std::size_t n, std::size_t samples_offset, std::size_t bins_offset)
      : samples(random_samples(n, trial().settings.seed + n)),
        offsets{samples_offset, bins_offset},
        transform(n, FFTW_ESTIMATE),
        where(fmt::format("N = {}{}{}", n, samples_offset > 0 ? ", with the samples 8 bytes out of line" : "",
                          bins_offset > 0 ? ", with the bins 8 bytes out of line" : "")) {
    if (n <= 8) std::iota(samples.begin(), samples.end(), 1 + static_cast<double>(samples_offset));
    bins = reference_transform(to_signal(samples));
    bins.resize(n / 2 + 1);
  }

  bool goes_forward() {
    bool is_direct = false, is_kept = false;
    const auto run = [&] {
      const Placed in(samples, offsets[0]);
      const Placed out(Signal(bins.size(), poison), offsets[1]);
      transform.forward(in.span, out.span);
      is_direct = record.last_in == in.memory.data() && record.last_out == out.memory.data();
      is_kept = std::ranges::equal(in.span, samples);
      return Signal(out.span.begin(), out.span.end());
    };
    return obeys_and_matches({.name = "RealTransform::forward", .where = where, .run = run, .expected = bins}) &&
           holds(is_kept, "input-clobbered", "The samples are different after the call.") &&
           holds(
               is_direct || offsets[0] + offsets[1] > 0, "wrong-method",
               "The bins are right, but come by way of a copy. These arrays are aligned, so the plan can run on them.");
  }

  bool goes_back() {
    const auto n = static_cast<double>(samples.size());
    bool is_kept = false;
    const auto run = [&] {
      const Placed in(bins, offsets[1]);
      const Placed out(std::vector(samples.size(), poison.real()), offsets[0]);
      transform.inverse(in.span, out.span);
      is_kept = std::ranges::equal(in.span, bins);
      return to_signal(out.span);
    };
    const Signal expected = to_signal(samples);
    Case test{"RealTransform::inverse", where, run, expected, Quantity::reals};
    test.lookalikes = {
        {scaled(expected, n), {{"wrong-scale", "Every sample is N times too large. FFTW never divides by N."}}},
        {scaled(expected, n / static_cast<double>(bins.size())),
         {{"wrong-scale", "The samples are divided by the number of bins, and not by N."}}},
        scaled_by_zero(Signal(samples.size()))};
    return obeys_and_matches(test) &&
           holds(is_kept, "input-clobbered",
                 "The bins are different after the call. FFTW's real inverse uses its input as working space.");
  }

  std::vector<double> samples;
  Signal bins;
  std::array<std::size_t, 2> offsets;
  ch21::RealTransform transform;
  std::string where;
};

bool has_sizes(int n0, int n1, int n2, bool is_huge) {
  const double rows = 1.0 * n0 * n1, samples = rows * n2, bins = rows * (std::floor(n2 / 2.0) + 1);
  ch21::Sizes yours;
  obeys_fftw("sizes_of", fmt::format("{} × {} × {}", n0, n1, n2), [&] { yours = ch21::sizes_of(n0, n1, n2); });
  const auto is_right = [&](const char* name, double value, double expected, const char* id, const char* cause) {
    if (is_huge) id = "index-overflow", cause = " Small shapes pass, and here a product does not fit in 32 bits.";
    return holds(std::abs(value - expected) <= 1e-14 * expected, id,
                 fmt::format("`{}` is {:.17g}, and should be {:.17g}.{}", name, value, expected, cause));
  };
  const bool is_by_bins = std::abs(yours.scale * bins - 1) < 1e-9;
  return is_right("samples", static_cast<double>(yours.samples), samples, "", "") &&
         is_right("bins", static_cast<double>(yours.bins), bins, "layout",
                  " Only the last axis is cut, to half its length, rounded down, plus 1.") &&
         is_right("scale", yours.scale, 1 / samples, yours.scale == 0 ? "integer-division" : "wrong-scale",
                  yours.scale == 0 ? " In integers, 1 divided by the count is 0."
                  : is_by_bins     ? " It goes by the number of samples, and not of bins."
                                   : " FFTW multiplies by the length of each axis.");
}

bool summarises(const std::vector<double>& times, double lower, double median, double upper) {
  const auto run = [&] {
    const ch21::Summary summary = ch21::summarise(times);
    return Signal{summary.median, summary.spread};
  };
  const double mean = std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
  const double middle = (times[times.size() / 2] + times[(times.size() - 1) / 2]) / 2;
  return matches(
      {.name = "summarise",
       .where = fmt::format("the times {}", fmt::join(times, ", ")),
       .run = run,
       .expected = {median, (upper - lower) / median},
       .quantity = Quantity::reals,
       .lookalikes = {{{median, upper - lower}, {{"wrong-scale", "The spread is not divided by the median."}}}},
       .explain = [&](const Signal& yours) -> std::optional<Diagnosis> {
         if (std::abs(yours[0] - median) < 1e-9) return std::nullopt;
         if (std::abs(yours[0] - mean) < 1e-9)
           return {{"noisy-timing", "That is the mean, which one slow time moves."}};
         if (std::abs(yours[0] - middle) < 1e-9) return {{"", "That is the middle of the list before it is sorted."}};
         return std::nullopt;
       },
       .label = [](std::size_t index) { return index == 0 ? "median" : "spread"; }});
}

/// `cause` is how `script` differs from the last that passed.
bool times_rightly(const Script& script, const std::string& where, Diagnosis cause) {
  ScriptedMachine machine(script);
  ch21::Timing timing;
  obeys_fftw("time_runs", where,
             [&] { timing = ch21::time_runs([&] { return machine.prepare(); }, [&] { return machine.now(); }); });
  const auto [median, spread] = timing.seconds;
  const double ratio = median / script.run, allowed = 1 + 40 * script.run;
  if (cause.message.empty() && ratio > 1.5 && std::abs(ratio / std::round(ratio) - 1) < 1e-3)
    cause = {"wrong-scale", fmt::format("That is the time of {:.0f} runs.", ratio)};
  return holds(machine.plans == 1, machine.plans > 1 ? "planning-timed" : "",
               fmt::format("It plans {} times. Plan once, before any timing, and use the same run throughout.",
                           machine.plans)) &&
         holds(std::abs(ratio - 1) <= 0.02, cause.id,
               fmt::format("It gives {}, and a run takes {}. {}", format_seconds(median), format_seconds(script.run),
                           cause.message)) &&
         holds(timing.checksum == machine.checksum, "dropped-result",
               fmt::format("The checksum is {}, and the runs returned {} in all, the warm-up included. An optimiser "
                           "may drop any work whose result is not used.",
                           timing.checksum, machine.checksum)) &&
         holds(machine.samples >= 11, "", fmt::format("It takes {} samples, and needs 11.", machine.samples)) &&
         holds(script.varies ? spread > 0.04 && spread < 0.2 : spread >= 0 && (script.is_interrupted || spread < 0.03),
               "", fmt::format("The spread is {:.3g}, and should be about {}.", spread, script.varies ? 0.1 : 0)) &&
         holds(machine.seconds_since_planning() <= allowed, "",
               fmt::format("Timing takes {}, and may take {}. The repeats must suit the length of a run.",
                           format_seconds(machine.seconds_since_planning()), format_seconds(allowed)));
}

}  // namespace

STEP_TEST("own", "each plan is destroyed once") {
  REQUIRE(leaves_no_plan("Plan::~Plan", "the end of two Plans, of which one is empty,", [] {
    const ch21::Plan none, one(any_plan());
    return true;
  }));
  REQUIRE(leaves_no_plan("Plan::Plan", "`Plan second(std::move(first))`", [] {
    fftw_plan plan = any_plan();
    std::optional<ch21::Plan> first(std::in_place, plan);
    const ch21::Plan second(std::move(*first));
    const bool is_held = is_alive_in(second, plan);
    first.reset();
    return is_held;
  }));
  REQUIRE(leaves_no_plan("Plan::operator=", "`second = std::move(first)`, where both have plans,", [] {
    fftw_plan plan = any_plan();
    ch21::Plan first(plan), second(any_plan());
    second = std::move(first);
    return is_alive_in(second, plan);
  }));
}

STEP_TEST("measure", "both ways, in place and not") {
  for (const bool is_in_place : {false, true}) {
    for (const Direction direction : both_directions)
      REQUIRE(plans("plan_measured", ch21::plan_measured, 4, direction, is_in_place));
  }
  REQUIRE(plans("plan_measured", ch21::plan_measured, 15, Direction::forward, false));
}

STEP_TEST("wisdom", "one search for each plan, over several runs") {
  std::string wisdom;
  REQUIRE(uses_wisdom(wisdom, 4, false, "no wisdom"));
  REQUIRE(uses_wisdom(wisdom, 4, true, "the wisdom of an earlier run"));
  REQUIRE(uses_wisdom(wisdom, 6, false, "the wisdom for N = 4"));
  REQUIRE(uses_wisdom(wisdom, 4, true, "the wisdom for N = 4 and then 6"));
  wisdom.resize(wisdom.size() / 2);
  REQUIRE(uses_wisdom(wisdom, 4, false, "damaged wisdom"));
}

STEP_TEST("forward", "odd and even lengths, at each alignment") {
  for (const std::size_t n : {8, 5, 1, 64, 99}) {
    for (const std::size_t offsets : {0, 1, 2, 3}) REQUIRE(RealCase(n, offsets % 2, offsets / 2).goes_forward());
  }
}

STEP_TEST("inverse", "odd and even lengths, at each alignment") {
  for (const std::size_t n : {8, 5, 1, 64, 99}) {
    for (const std::size_t offsets : {0, 1, 2, 3}) REQUIRE(RealCase(n, offsets % 2, offsets / 2).goes_back());
  }
}

STEP_TEST("sizes", "small shapes, and shapes past 32 bits") {
  REQUIRE(has_sizes(3, 5, 8, false));
  REQUIRE(has_sizes(4, 6, 7, false));
  REQUIRE(has_sizes(1, 1, 1, false));
  REQUIRE(has_sizes(1024, 1024, 2048, true));
  REQUIRE(has_sizes(2048, 2048, 2048, true));
  REQUIRE(has_sizes(1 << 20, 1 << 20, 1 << 20, true));
}

STEP_TEST("summary", "on the places, and between them") {
  REQUIRE(summarises({12, 10, 50, 11, 13}, 11, 12, 13));
  REQUIRE(summarises({8, 2, 32, 4}, 3.5, 6, 14));
  REQUIRE(summarises({9, 1, 30, 4, 6, 2, 3}, 2.5, 4, 7.5));
  REQUIRE(summarises({3, 1}, 1.5, 2, 2.5));
  REQUIRE(summarises({5}, 5, 5, 5));
}

STEP_TEST("timer", "one trouble at a time") {
  Script script;
  REQUIRE(times_rightly(script, "a perfect clock on a quiet machine", {}));
  script.tick = 1e-5;
  script.reading = 1e-6;
  REQUIRE(times_rightly(
      script, "a clock that ticks once in 10 µs, and takes 1 µs to read",
      {"too-few-repeats", "It is right by a perfect clock, so too little work lies between two readings."}));
  script.starts_cold = true;
  REQUIRE(times_rightly(script, "a machine that is slow for its first 50 ms",
                        {"no-warm-up",
                         "It is right on a machine that starts warm. Cold runs must be in no sample, and "
                         "must not decide the number of repeats."}));
  script.planning = 2;
  REQUIRE(times_rightly(script, "planning that takes 2 s",
                        {"planning-timed",
                         "It is right when planning takes no time, so the planning is counted: in a "
                         "sample, or as part of the warm-up."}));
  script.is_interrupted = true;
  REQUIRE(times_rightly(script, "a machine that interrupts one sample in seven",
                        {"noisy-timing", "It is right with no interruptions, so a few slow samples move it."}));
  script.is_interrupted = false;
  script.varies = true;
  REQUIRE(times_rightly(script, "a machine whose speed varies by 10% either way",
                        {"noisy-timing", "It is right at a steady speed, so it is not the median of the samples."}));
  script.varies = false;
  script.run = 0.3;
  REQUIRE(times_rightly(script, "a run of 0.3 s", {"", "It is right for a short run."}));
  script.run = 1e-7;
  REQUIRE(times_rightly(script, "a run of 100 ns",
                        {"too-few-repeats", "It is right for longer runs, so the repeats do not grow to suit."}));
}
