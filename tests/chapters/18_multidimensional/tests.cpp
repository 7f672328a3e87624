#include <omp.h>

#include <algorithm>

#include "given/model_cache.hpp"
#include "multidimensional.hpp"
#include "validate/step_test.hpp"

using namespace fftbook;

namespace {

/// The machine's number of cores must not decide what happens to a loop that has no num_threads.
const bool has_one_thread = (omp_set_num_threads(1), true);

auto row_and_column(std::size_t stride) {
  return [stride](std::size_t index) { return fmt::format("row {}, column {}", index / stride, index % stride); };
}

/// The last `gap` places of each row, in both matrices, are no part of the view.
bool transposes(std::size_t rows, std::size_t columns, std::size_t gap) {
  const std::size_t from_stride = columns + gap, to_stride = rows + gap;
  const Signal original = counting_signal(rows * from_stride, false);
  Signal expected(columns * to_stride, -1);
  for (std::size_t i = 0; i < rows * columns; ++i) {
    expected[i % columns * to_stride + i / columns] = original[i / columns * from_stride + i % columns];
  }
  const auto run = [&] {
    Signal from = original, to(expected.size(), -1);
    for (std::size_t i = 0; i < to.size(); ++i) to[i] = i % to_stride < rows ? poison : to[i];
    ch18::transpose<Complex>({from, rows, columns, from_stride}, {to, columns, rows, to_stride});
    holds(from == original, "input-clobbered", "`from` is different after the call. It must be left as it was.");
    return to;
  };
  Case test{.name = "transpose",
            .where = fmt::format("{} × {}{}", rows, columns,
                                 gap == 0 ? "" : fmt::format(", with a stride of {}", from_stride)),
            .run = run,
            .expected = expected,
            .quantity = Quantity::indices,
            .label = row_and_column(to_stride)};
  if (gap > 0) {
    test.cause = {"layout",
                  "This shape passes when the rows lie end to end. Here there is a gap after each, which must be "
                  "stepped over and left alone. A row is `columns` long, and starts `stride` after the one before."};
  }
  return matches(test);
}

bool is_blocked(std::size_t rows, std::size_t columns, const char* advice) {
  ch18::Traffic traffic;
  trial().attempt("transpose", fmt::format("{} × {}", rows, columns), [&] {
    traffic = ch18::model_traffic(rows, columns, ch18::transpose<ch18::Watched>);
    return Signal();
  });
  // Two plain loops fetch each line 2.5 times on average.
  const double fetches = static_cast<double>(traffic.misses) / static_cast<double>(traffic.lines);
  return holds(traffic.is_seen, "", "The model cache did not see every element move. Copy each one with =.") &&
         holds(fetches < 1.6, "wrong-method",
               fmt::format("The result is right, but in the model cache it fetches each line {:.1f} times on average, "
                           "and the limit is 1.6. {}",
                           fetches, advice));
}

template <typename Real>
Transform rows_of(ch18::Team<Real>& team, bool in_place) {
  return {in_place ? "transform_rows, in place," : "transform_rows", Method::planned, precision_of<Real>,
          [&team, in_place](const Signal& input, const Shape& shape) {
            if (team.front().length() != shape.n) team = ch18::make_team<Real>(shape.n, team.size());
            const auto in = converted<Real>(input);
            auto out = in_place ? in : converted<Real>(Signal(in.size(), poison));
            ch18::transform_rows<Real>(in_place ? out : in, out, team, shape.direction);
            return converted<double>(out);
          }};
}

/// `count` matrices of `n` × `columns`.
template <typename Real>
Case columns_case(ch18::Team<Real>& team, std::size_t count, std::size_t columns, Direction direction) {
  const std::size_t n = team.front().length(), size = n * columns;
  const Signal input =
      count * size <= 6 ? counting_signal(count * size, false) : trial().random(count * size, precision_of<Real>);
  const auto with_done = [&](std::size_t matrices, const Shape& shape) {
    Signal all = input;
    for (std::size_t m = 0; m < matrices; ++m) {
      const Signal done = reference_transform(Signal(&all[m * size], &all[m * size] + size), shape);
      std::ranges::copy(done, &all[m * size]);
    }
    return all;
  };
  const auto first_columns = [&](std::size_t done) { return Shape{n, done, direction, {}, columns, 1}; };
  const auto run = [&team, input, columns, direction] {
    auto data = converted<Real>(input);
    ch18::transform_columns<Real>(data, columns, team, direction);
    return converted<double>(data);
  };
  Case test{.name = "transform_columns",
            .where = fmt::format("{}{} × {} ({}, {})", count > 1 ? fmt::format("{} matrices of ", count) : "", n,
                                 columns, name_of(precision_of<Real>), to_string(direction)),
            .run = run,
            .expected = with_done(count, first_columns(columns)),
            .precision = precision_of<Real>,
            .input = input,
            .label = row_and_column(columns)};
  test.lookalikes = {
      {input, {{"unwritten-output", "The data is as it was: no transform is stored in it."}}},
      {with_done(1, first_columns(columns)),
       {{"batch-offset", "Only the first matrix is transformed. Matrix m starts at element m · length · columns."}}},
      {with_done(count, {n, columns, direction}),
       {{"layout", "You transform runs of neighbours. The elements of a column lie a whole row apart."}}},
      {with_done(
           count,
           {n, columns, direction == Direction::forward ? Direction::inverse : Direction::forward, {}, columns, 1}),
       {{"wrong-sign", "Yours is the transform in the other direction."}}}};
  if (const std::size_t whole = columns - columns % team.front().tile_rows(); whole > 0) {
    test.lookalikes.push_back(
        {with_done(count, first_columns(whole)),
         {{"unwritten-output",
           fmt::format("The columns from {} on are left out. The last tile may be narrower.", whole)}}});
  }
  return test;
}

template <typename Real>
bool transforms_columns(std::size_t count, std::size_t n, std::size_t columns,
                        Direction direction = Direction::forward) {
  ch18::Team<Real> team = ch18::make_team<Real>(n, 1);
  return matches(columns_case(team, count, columns, direction));
}

template <typename Real>
bool transforms_shape(const Lengths& shape, std::size_t threads = 1, bool in_place = false) {
  const auto run = [=](const Signal& input, const Shape& wanted) {
    const auto in = converted<Real>(input);
    auto out = in_place ? in : converted<Real>(Signal(in.size(), poison));
    ch18::Plan<Real>(shape, threads).execute(in_place ? out : in, out, wanted.direction);
    return converted<double>(out);
  };
  const Transform transform{in_place ? "Plan::execute, in place," : "Plan::execute", Method::planned,
                            precision_of<Real>, run};
  return std::ranges::all_of(both_directions, [&](Direction direction) {
    return is_transform_in(transform, {product(shape), 1, direction, shape}, product(shape));
  });
}

/// Runs `work`, which has `lines` lines for `team` to do, and reads the workers' tallies.
bool is_shared_out(const Case& work, const ch18::Team<double>& team, std::size_t lines) {
  trial().attempt(work.name, fmt::format("{}, with {} workers,", work.where, team.size()), work.run);
  ch18::Tally all;
  for (const ch18::Worker<double>& worker : team) {
    all.lines += worker.tally.lines;
    all.threads = std::max(all.threads, worker.tally.threads);
  }
  // That is a race too, which has failed the step by now.
  if (all.threads > 1 && all.lines == lines * all.threads) {
    trial().fail(trial().latest() + " repeats its work.",
                 {"wrong-method",
                  fmt::format("There are {} rows or columns, and {} transforms were done. Without `for`, #pragma omp "
                              "parallel has every thread run the whole loop.",
                              lines, all.lines)});
  }
  for (std::size_t t = 0; t < team.size(); ++t) {
    if (!holds(team[t].tally.intruder < 0, "shared-race",
               fmt::format("More than one thread uses worker {}, so they would overwrite each other's working space. "
                           "Choose the worker inside the loop, by omp_get_thread_num().",
                           t))) {
      return false;
    }
  }
  return holds(all.threads > 0, "wrong-method",
               "The result is right, but one thread does it all. Put #pragma omp parallel for before the loop.") &&
         holds(all.threads != 2 || omp_get_thread_limit() == 2, "wrong-method",
               "The loop has as many threads as OpenMP chooses, which may be more than there are workers. Add "
               "num_threads(team.size()).") &&
         holds(all.lines <= lines, "wrong-method",
               fmt::format("There are {} rows or columns, and {} transforms were done.", lines, all.lines));
}

bool shares_one_matrix() {
  ch18::Team<double> team = ch18::make_team<double>(64, 2);
  const Case work = columns_case(team, 1, 400, Direction::forward);
  const auto is_idle = [](const ch18::Worker<double>& worker) { return worker.tally.lines == 0; };
  // Where threads take tiles as they come, one that is slow to start may find none left. It has many chances.
  for (int chance = 0; chance < 30 && std::ranges::any_of(team, is_idle); ++chance) {
    trial().attempt(work.name, work.where + ", with 2 workers,", work.run);
  }
  return holds(
      std::ranges::none_of(team, is_idle), "wrong-method",
      "The result is right, but one thread does a whole matrix, and a picture is only one. Share out the tiles.");
}

}  // namespace

STEP_TEST("transpose", "any shape, with and without gaps") {
  for (const auto& [rows, columns] :
       {std::pair(2, 2), {2, 3}, {3, 2}, {1, 1}, {1, 9}, {16, 16}, {17, 5}, {15, 23}, {40, 67}, {131, 70}}) {
    REQUIRE(transposes(rows, columns, 0));
    REQUIRE(transposes(rows, columns, 3));
  }
}

STEP_TEST("transpose", "in blocks") {
  REQUIRE(is_blocked(600, 604, "Work in small squares, whose lines all stay in the cache."));
  REQUIRE(is_blocked(256, 256,
                     "Your squares suit other strides. At this one, all the lines of a column compete for one set, "
                     "which has 8 places."));
}

STEP_TEST("rows", "one row, and then many") {
  ch18::Team<double> team = ch18::make_team<double>(1, 1);
  REQUIRE(is_transform(rows_of(team, false), {1, 4, 6}));
  REQUIRE(is_transform(rows_of(team, false), {2, 3, 17, 48}, 5));
  REQUIRE(is_transform(rows_of(team, true), {4, 30}, 3));
  ch18::Team<float> in_float = ch18::make_team<float>(1, 1);
  REQUIRE(is_transform(rows_of(in_float, false), {20}, 7));
}

STEP_TEST("columns", "one tile, several, and several matrices") {
  const std::size_t tile = ch18::make_team<double>(1, 1).front().tile_rows();
  for (const std::size_t columns : {2UL, 1UL, tile, tile + 1, 3 * tile + 5})
    REQUIRE(transforms_columns<double>(1, 3, columns));
  REQUIRE(transforms_columns<double>(2, 4, 3));
  REQUIRE(transforms_columns<double>(3, 30, 2 * tile + 3, Direction::inverse));
  REQUIRE(transforms_columns<float>(2, 17, 70));
}

STEP_TEST("columns", "several at a time") {
  ch18::Team<double> team = ch18::make_team<double>(12, 1);
  REQUIRE(matches(columns_case(team, 1, 64, Direction::forward)));
  REQUIRE(holds(team.front().tally.lines > 0, "wrong-method",
                "The result is right, but the team's own worker did none of it. A copy of a worker is a whole new "
                "plan: take a reference, with &."));
  REQUIRE(holds(team.front().tally.lines_in_tile >= 32, "wrong-method",
                "The result is right, but the columns do not go through the worker's tile several at a time. To fetch "
                "one column alone is to use a quarter of each cache line, or less."));
}

STEP_TEST("axes", "two, three, one and four") {
  for (const Lengths& shape : {Lengths{2, 2},
                               {4, 4},
                               {2, 3},
                               {5, 4},
                               {1, 7},
                               {7, 1},
                               {33, 50},
                               {17, 19},
                               {2, 3, 4},
                               {2, 2, 2},
                               {7, 1, 3},
                               {9, 20, 17},
                               {12},
                               {3, 2, 5, 4}}) {
    REQUIRE(transforms_shape<double>(shape));
  }
  REQUIRE(transforms_shape<double>({6, 10, 4}, 1, true));
  REQUIRE(transforms_shape<float>({5, 6, 37}));
}

STEP_TEST("threads", "a worker for each") {
  omp_set_dynamic(0);
  omp_set_num_threads(2);
  ch18::Team<double> for_rows = ch18::make_team<double>(64, 3), for_columns = for_rows;
  const Signal input = trial().random(64 * 240);
  const Transform rows = rows_of(for_rows, false);
  REQUIRE(is_shared_out({rows.name, "240 rows of 64", [&] { return rows.run(input, {64, 240}); }}, for_rows, 240));
  REQUIRE(is_shared_out(columns_case(for_columns, 3, 100, Direction::forward), for_columns, 300));

  REQUIRE(shares_one_matrix());

  REQUIRE(is_transform(rows, {64}, 50));
  Case again = columns_case(for_columns, 3, 100, Direction::forward);
  again.where += " on 3 threads";
  REQUIRE(matches(again));
  for (const std::size_t threads : {2, 3, 7}) {
    for (const Lengths& shape : {Lengths{2, 3}, {45, 70}, {10, 9, 21}})
      REQUIRE(transforms_shape<double>(shape, threads));
  }

  // A limit on threads, or a call from within a parallel region, has the same effect.
  omp_set_max_active_levels(0);
  const Signal expected = reference_transform(input, {64, 240});
  for (Case alone : {Case{rows.name, "240 rows of 64",
                          [&] {
                            return rows.run(input, {64, 240});
                          },
                          expected},
                     columns_case(for_columns, 3, 100, Direction::forward)}) {
    alone.where += " with 3 workers and only 1 thread";
    alone.cause = {"wrong-method",
                   "It is right when there is a thread for each worker. OpenMP may start fewer than num_threads asks "
                   "for, so share the work out with `for`, or by omp_get_num_threads()."};
    REQUIRE(matches(alone));
  }
}
