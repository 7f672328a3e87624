#include <algorithm>
#include <numeric>

#include "ranks/jobs.hpp"
#include "support.hpp"

using namespace fftbook;
using namespace fftbook::ch19;
using namespace fftbook::ch19::testing;

namespace {

bool shares_out(std::size_t n, std::size_t parts) {
  const auto ranges = called("share", fmt::format("n = {} in {} parts", n, parts), [&] {
    std::vector<Range> all(parts);
    for (std::size_t part = 0; part < parts; ++part) all[part] = share(n, parts, part);
    return all;
  });
  Strings texts;
  std::size_t next = 0;
  bool follow_on = true;
  for (const Range& range : ranges) {
    texts.push_back(text_of(range));
    follow_on = follow_on && (range.size() == 0 || range.begin == next);
    next += range.size();
  }
  const auto [least, most] = std::ranges::minmax(ranges, {}, &Range::size);
  const std::string id = n % parts == 0 ? "" : "uneven-split",
                    lead = fmt::format("Your parts are {}.", join(texts, " "));
  return holds(follow_on && next == n, id,
               fmt::format("{} They must follow one another from 0, and end at {}.", lead, n)) &&
         holds(most.size() - least.size() <= 1, id,
               lead + " Their sizes may differ by one at most, since all wait for the busiest rank.");
}

bool overlaps(const Box& a, const Box& b, const Box& expected) {
  return is_box(called("overlap", text_of(a) + " and " + text_of(b), [&] { return overlap(a, b); }), expected, "it");
}

bool copies(const Box& region, const Box& from_box, const Box& to_box) {
  const Signal from = counting_signal(from_box.size(), false);
  Signal expected(to_box.size(), -1), start = expected;
  region.for_each([&](auto i, auto j, auto k) {
    expected[to_box.index(i, j, k)] = from[from_box.index(i, j, k)];
    start[to_box.index(i, j, k)] = poison;
  });
  Case test{.name = "copy_region",
            .where = fmt::format("{}, from {} to {}", text_of(region), text_of(from_box), text_of(to_box)),
            .run =
                [&] {
                  Signal to = start;
                  copy_region(region, from_box, from, to_box, to);
                  return to;
                },
            .expected = expected,
            .quantity = Quantity::indices};
  if (from_box.order == Order::yxz || to_box.order == Order::yxz) {
    test.cause = {"layout",
                  "Boxes in the order xyz pass. In the order yxz, only runs along z lie together. Ask each box's "
                  "index() where a run starts."};
  }
  return matches(test);
}

/// From slabs across x to slabs across y. Each rank has the number of planes that is listed for it.
Job exchange_job(const Lengths& x_planes, const Lengths& y_planes, std::size_t depth, bool is_first_uneven = false) {
  const std::size_t ranks = x_planes.size();
  const Extents extents{std::reduce(x_planes.begin(), x_planes.end()), std::reduce(y_planes.begin(), y_planes.end()),
                        depth};
  Boxes before, after;
  Range x{0, 0}, y{0, 0};
  for (std::size_t rank = 0; rank < ranks; ++rank) {
    x = {x.end, x.end + x_planes[rank]};
    y = {y.end, y.end + y_planes[rank]};
    before.push_back({x, {0, extents.y}, {0, depth}});
    after.push_back({{0, extents.x}, y, {0, depth}, Order::yxz});
  }
  const Signal all = counting_signal(extents.size(), true);
  Job job{"The exchange", text_of(extents) + on(ranks), ranks};
  if (is_first_uneven) {
    job.cause = {"uneven-split",
                 "Messages that are all of one size pass, and here they differ. Each has its own count and offset, and "
                 "those that come in are not those that go out."};
  }
  job.work = [=](MPI_Comm group) {
    const Route route = route_between(group, before[rank_in(group)], after[rank_in(group)]);
    Signal outbox(route.before.size(), poison), inbox(route.after.size(), poison), data = inbox;
    pack(route, cut_out(all, extents, route.before), outbox);
    trade(route, outbox, inbox);
    unpack(route, inbox, data);
    return data;
  };
  job.judge = [=](const std::vector<Signal>& results) {
    return matches({.name = job.name,
                    .where = job.where,
                    .run = [&] { return put_together(results, extents, after); },
                    .expected = all,
                    .cause = job.cause,
                    .explain = [](const Signal& yours) -> std::optional<Diagnosis> {
                      if (2 * std::ranges::count_if(yours, is_poisoned) != std::ssize(yours)) return std::nullopt;
                      return Diagnosis{
                          "unwritten-output",
                          "Just half of the elements arrive. Either only half are packed, sent or unpacked, or their "
                          "type is half the size of MPI_CXX_DOUBLE_COMPLEX, as MPI_DOUBLE is."};
                    },
                    .label = place_in(extents)});
  };
  return job;
}

bool has_right_boxes(const Split& split) {
  const auto where = [&](std::size_t rank) { return fmt::format("{}, for rank {}", split.where(), rank); };
  const char* const name = split.is_pencils ? "pencil_boxes" : "slab_boxes";
  const auto boxes_of = [&](std::size_t rank) {
    const auto listed = [](const auto& boxes) { return Boxes(boxes.begin(), boxes.end()); };
    return split.is_pencils ? listed(pencil_boxes(split.extents, split.grid, rank))
                            : listed(slab_boxes(split.extents, split.ranks(), rank));
  };
  // This step's own gap is to be met before that of share().
  called(name, where(0), [&] { return boxes_of(0); });
  for (const std::size_t n : {split.extents.x, split.extents.y, split.extents.z}) {
    if (!shares_out(n, split.grid.rows) || !shares_out(n, split.grid.columns)) return false;
  }
  for (std::size_t rank = 0; rank < split.ranks(); ++rank) {
    const Boxes yours = called(name, where(rank), [&] { return boxes_of(rank); });
    for (std::size_t i = 0; i < yours.size(); ++i) {
      if (!is_box(yours[i], split.boxes(rank)[i], fmt::format("box {}", i))) return false;
    }
  }
  return true;
}

Job transform_job(const Split& split, Direction direction) {
  const bool is_forward = direction == Direction::forward;
  const Extents extents = split.extents;
  const Signal input = trial().random(extents.size());
  Job job{split.name() + "::" + to_string(direction), split.where(), split.ranks()};
  job.work = [=](MPI_Comm group) {
    const std::unique_ptr<Plan> plan = split.plan(group, on_cpu(extents));
    Signal data = cut_out(input, extents, is_forward ? plan->samples() : plan->bins());
    data.resize(plan->room(), poison);
    plan->execute(data, direction);
    return data;
  };
  job.judge = [=](const std::vector<Signal>& results) {
    Boxes held;
    for (std::size_t rank = 0; rank < split.ranks(); ++rank)
      held.push_back(is_forward ? split.boxes(rank).back() : split.boxes(rank).front());
    const Shape shape{extents.size(), 1, direction, {extents.x, extents.y, extents.z}};
    Case test{.name = job.name,
              .where = job.where,
              .run = [&] { return put_together(results, extents, held); },
              .expected = reference_transform(input, shape),
              .input = input,
              .shape = shape,
              .label = place_in(extents)};
    // To leave an axis out is to do them all, and then to undo that one.
    const Direction back = is_forward ? Direction::inverse : Direction::forward;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::size_t n = shape.axes[axis], stride = product({shape.axes.begin() + axis + 1, shape.axes.end()});
      Signal undone;
      for (auto start = test.expected.begin(); start != test.expected.end(); start += n * stride) {
        const Signal part = reference_transform(Signal(start, start + n * stride), {n, stride, back, {}, stride, 1});
        undone.insert(undone.end(), part.begin(), part.end());
      }
      test.lookalikes.push_back(
          {undone,
           {{"layout",
             fmt::format("There is no transform along {}. Each axis needs one, in the box that has the whole of it.",
                         "xyz"[axis])}}});
    }
    return matches(test);
  };
  return job;
}

/// Counts the bytes that each rank holds, and the messages that it sends. The local transforms are left out.
Job thrift_job(const Split& split) {
  Job job{split.name() + "::forward", split.where(), split.ranks()};
  job.work = [=](MPI_Comm group) {
    std::size_t messages = 0;
    const std::size_t bytes = peak_heap_in([&] {
      const std::unique_ptr<Plan> plan = split.plan(group, [](const auto&... /*arguments*/) {});
      Signal data(plan->room());
      plan->execute(data, Direction::forward);
      messages = plan->costs.messages;
    });
    return Signal{Complex(bytes, messages)};
  };
  job.judge = [=](const std::vector<Signal>& results) {
    trial().attempt(job.name, job.where, [] { return Signal(); });
    const auto share_bytes =
        static_cast<double>(split.extents.size() * sizeof(Complex)) / static_cast<double>(split.ranks());
    const std::size_t fewest = split.grid.rows + split.grid.columns - 2;
    return std::ranges::all_of(results, [&](const Signal& result) {
      const double shares = result[0].real() / share_bytes, messages = result[0].imag();
      return holds(shares < 5.5, "wrong-method",
                   fmt::format("The result is right, but a rank holds {:.1f} times its share of the array. Its data, "
                               "outbox and inbox make 3. No rank may gather the whole.",
                               shares)) &&
             holds(messages <= static_cast<double>(fewest), "wrong-method",
                   fmt::format("The result is right, but a rank sends {} messages where {} would do. Each exchange is "
                               "needed once, and only among the ranks that share a line of the grid.",
                               messages, fewest));
    });
  };
  return job;
}

bool transform_on_ranks(const std::vector<Split>& splits, const Split& large) {
  if (!std::ranges::all_of(splits, has_right_boxes)) return false;
  std::vector<Job> jobs;
  for (const Direction direction : both_directions) {
    for (const Split& split : splits) jobs.push_back(transform_job(split, direction));
  }
  jobs.push_back(thrift_job(large));
  return pass_on_ranks(jobs);
}

Job grid_job(Grid grid, Line line) {
  const std::size_t ranks = grid.rows * grid.columns;
  Job job{"split_grid",
          fmt::format("{} × {} ranks, by {}", grid.rows, grid.columns, line == Line::row ? "row" : "column"), ranks};
  job.work = [=](MPI_Comm group) {
    const Communicator part(split_grid(group, grid, line));
    const Complex mine(rank_in(group));
    Signal members(size_of(part.handle()));
    MPI_Allgather(&mine, 1, MPI_CXX_DOUBLE_COMPLEX, members.data(), 1, MPI_CXX_DOUBLE_COMPLEX, part.handle());
    std::ranges::sort(members, {}, [](Complex member) { return member.real(); });
    return members;
  };
  job.judge = [=](const std::vector<Signal>& results) {
    trial().attempt(job.name, job.where, [] { return Signal(); });
    const auto line_of = [&](std::size_t rank) { return seats_in(grid)[rank].at(line); };
    for (std::size_t rank = 0; rank < ranks; ++rank) {
      Strings yours, expected;
      for (const Complex member : results[rank]) yours.push_back(fmt::format("{}", member.real()));
      for (std::size_t other = 0; other < ranks; ++other) {
        if (line_of(other) == line_of(rank)) expected.push_back(std::to_string(other));
      }
      if (!holds(yours == expected, "",
                 fmt::format("rank {}'s group is {{{}}}, and should be {{{}}}. A rank's number is rank_in(group).",
                             rank, join(yours, ", "), join(expected, ", "))))
        return false;
    }
    return true;
  };
  return job;
}

}  // namespace

STEP_TEST("share", "parts that divide the length, and then any") {
  for (const auto& [n, parts] :
       {std::pair(4, 1), {4, 2}, {6, 3}, {12, 12}, {5, 2}, {8, 3}, {10, 4}, {2, 3}, {1, 6}, {100, 7}})
    REQUIRE(shares_out(n, parts));
}

STEP_TEST("boxes", "overlaps") {
  const Box a{{0, 4}, {2, 6}, {1, 5}};
  REQUIRE(overlaps(a, a, a));
  REQUIRE(overlaps(a, {{1, 9}, {0, 3}, {2, 4}}, {{1, 4}, {2, 3}, {2, 4}}));
  REQUIRE(overlaps({{1, 9}, {0, 3}, {2, 4}, Order::yxz}, {a.x, a.y, a.z, Order::yxz}, {{1, 4}, {2, 3}, {2, 4}}));
  for (const Box& apart : {Box{{4, 8}, a.y, a.z}, {a.x, {0, 1}, a.z}, {a.x, a.y, {7, 9}}})
    REQUIRE(overlaps(a, apart, {}));
}

STEP_TEST("boxes", "copies") {
  const Box small = whole({2, 2, 2}), region{{2, 4}, {1, 4}, {3, 5}}, a{{1, 5}, {0, 4}, {2, 6}},
            b{{2, 7}, {1, 6}, {0, 5}};
  REQUIRE(copies(small, small, small));
  REQUIRE(copies(region, a, region));
  REQUIRE(copies(region, a, b));
  REQUIRE(copies(region, a, {b.x, b.y, b.z, Order::yxz}));
  REQUIRE(copies(region, {a.x, a.y, a.z, Order::yxz}, region));
  REQUIRE(copies({region.x, region.y, {9, 9}}, a, b));
  REQUIRE(copies({region.x, region.y, {5, 2}}, a, b));
}

STEP_TEST("exchange", "the list of messages") {
  const Box mine{{2, 5}, {0, 4}, {0, 2}};
  const Boxes theirs{
      {{0, 8}, {0, 1}, {0, 2}}, {{0, 8}, {1, 1}, {0, 2}}, {{0, 8}, {1, 3}, {0, 2}}, {{0, 8}, {3, 4}, {0, 2}}};
  const Messages messages = called("messages_for", text_of(mine) + ", with slabs across y of 1, 0, 2 and 1 planes",
                                   [&] { return messages_for(mine, theirs); });
  const auto is_list = [](const char* name, const std::vector<int>& yours, const std::vector<int>& expected) {
    const auto text = [](const std::vector<int>& list) {
      Strings words;
      for (const int number : list) words.push_back(std::to_string(number));
      return "{" + join(words, ", ") + "}";
    };
    return holds(yours == expected, "",
                 fmt::format("`{}` is {}, and should be {}.", name, text(yours), text(expected)));
  };
  REQUIRE(is_list("counts", messages.counts, {6, 0, 12, 6}));
  REQUIRE(is_list("offsets", messages.offsets, {0, 6, 6, 18}));
  REQUIRE(
      holds(messages.boxes.size() == theirs.size(), "", "there must be a box for every rank, even if it is empty."));
  for (std::size_t r = 0; r < theirs.size(); ++r)
    REQUIRE(is_box(messages.boxes[r], {mine.x, theirs[r].y, mine.z}, fmt::format("box {}", r)));
}

STEP_TEST("exchange", "messages of one size, long ones, and then any") {
  // MPI keeps a short message until it is asked for, so only long ones show whether a send waits for ever.
  REQUIRE(pass_on_ranks(
      {exchange_job({2}, {2}, 1), exchange_job({1, 1}, {1, 1}, 1), exchange_job({2, 2, 2}, {1, 1, 1}, 2),
       exchange_job({4, 4}, {4, 4}, 400), exchange_job({1, 2}, {1, 1}, 1, true), exchange_job({2, 3, 3}, {1, 1, 2}, 2),
       exchange_job({1, 2, 2, 2}, {2, 2, 2, 3}, 5), exchange_job({0, 1, 1, 0, 1, 1}, {0, 0, 1, 0, 0, 1}, 3)}));
}

STEP_TEST("slabs", "1, 2, 3, 4 and 6 ranks") {
  REQUIRE(transform_on_ranks({{{2, 3, 4}, {1, 1}},
                              {{4, 4, 3}, {2, 1}},
                              {{8, 4, 2}, {3, 1}},
                              {{9, 7, 5}, {4, 1}},
                              {{17, 20, 6}, {6, 1}},
                              {{4, 5, 3}, {6, 1}}},
                             {{48, 48, 48}, {6, 1}}));
}

STEP_TEST("pencils", "rows and columns of the grid") {
  REQUIRE(has_right_boxes({{4, 6, 8}, {2, 3}, true}));
  REQUIRE(pass_on_ranks({grid_job({2, 3}, Line::row), grid_job({2, 3}, Line::column), grid_job({3, 1}, Line::row),
                         grid_job({1, 2}, Line::column)}));
}

STEP_TEST("pencils", "1, 2, 3, 4 and 6 ranks, and more ranks than planes") {
  std::vector<Split> splits{{{2, 4, 6}, {2, 2}}, {{2, 3, 4}, {1, 1}},  {{5, 3, 7}, {1, 2}}, {{8, 4, 2}, {3, 1}},
                            {{9, 7, 5}, {2, 3}}, {{3, 4, 17}, {3, 2}}, {{2, 1, 5}, {3, 2}}};
  for (Split& split : splits) split.is_pencils = true;
  REQUIRE(transform_on_ranks(splits, {{48, 48, 48}, {3, 2}, true}));
}
