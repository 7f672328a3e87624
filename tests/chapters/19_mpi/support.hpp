/// @file
/// How chapter 19's tests name boxes, and cut a whole array into them.
#pragma once

#include <map>

#include "mpi.hpp"
#include "validate/step_test.hpp"

namespace fftbook::ch19::testing {

using Boxes = std::vector<Box>;

inline std::string text_of(Range range) { return fmt::format("[{}, {})", range.begin, range.end); }
inline std::string text_of(Extents extents) { return fmt::format("{} × {} × {}", extents.x, extents.y, extents.z); }
inline std::string text_of(const Box& box) {
  return fmt::format("{} × {} × {} in {}", text_of(box.x), text_of(box.y), text_of(box.z),
                     box.order == Order::xyz ? "xyz" : "yxz");
}
inline std::string on(std::size_t ranks) { return fmt::format(" on {} rank{}", ranks, ranks == 1 ? "" : "s"); }

inline Box whole(Extents extents) { return {{0, extents.x}, {0, extents.y}, {0, extents.z}}; }

/// Calls a function that gives no signal.
template <typename Call>
auto called(const std::string& name, const std::string& where, Call call) {
  decltype(call()) result;
  trial().attempt(name, where, [&] { return result = call(), Signal(); });
  return result;
}

inline bool is_box(const Box& yours, const Box& expected, const std::string& what) {
  const bool both_empty = yours.size() == 0 && expected.size() == 0;
  return holds(both_empty || text_of(yours) == text_of(expected), "",
               fmt::format("{} is {}, and should be {}.", what, text_of(yours),
                           expected.size() == 0 ? "empty" : text_of(expected)));
}

/// The array of `box`, taken from `all`.
inline Signal cut_out(const Signal& all, Extents extents, const Box& box) {
  Signal part(box.size());
  box.for_each([&](auto i, auto j, auto k) { part[box.index(i, j, k)] = all[whole(extents).index(i, j, k)]; });
  return part;
}

/// The reverse, for the arrays of all the ranks.
inline Signal put_together(const std::vector<Signal>& parts, Extents extents, const Boxes& boxes) {
  Signal all(extents.size(), poison);
  for (std::size_t rank = 0; rank < boxes.size(); ++rank) {
    boxes[rank].for_each([&](auto i, auto j, auto k) {
      all.at(whole(extents).index(i, j, k)) = parts[rank].at(boxes[rank].index(i, j, k));
    });
  }
  return all;
}

inline auto place_in(Extents extents) {
  return [=](std::size_t index) {
    return fmt::format("({}, {}, {})", index / extents.z / extents.y, index / extents.z % extents.y, index % extents.z);
  };
}

/// The row and the column of each rank.
inline std::vector<std::map<Line, std::size_t>> seats_in(Grid grid) {
  std::vector<std::map<Line, std::size_t>> seats;
  for (std::size_t row = 0; row < grid.rows; ++row) {
    for (std::size_t column = 0; column < grid.columns; ++column)
      seats.push_back({{Line::row, row}, {Line::column, column}});
  }
  return seats;
}

/// Slabs, or pencils on a grid.
struct Split {
  Extents extents;
  Grid grid;
  bool is_pencils = false;

  [[nodiscard]] std::size_t ranks() const { return grid.rows * grid.columns; }
  [[nodiscard]] std::string name() const { return is_pencils ? "Pencils" : "Slabs"; }
  [[nodiscard]] std::string where() const {
    return text_of(extents) + (is_pencils ? fmt::format(" on {} × {} ranks", grid.rows, grid.columns) : on(ranks()));
  }

  /// By the table in the contract, and by the student's own share(). Slabs skip its first row, and have one column.
  [[nodiscard]] Boxes boxes(std::size_t rank) const {
    const auto seat = seats_in(grid)[rank];
    const auto cut = [&](char how, std::size_t n) {
      if (how == '-' || (how == 'c' && !is_pencils)) return Range{0, n};
      return how == 'r' ? share(n, grid.rows, seat.at(Line::row)) : share(n, grid.columns, seat.at(Line::column));
    };
    Boxes all;
    for (const std::string& row : is_pencils ? Strings{"rc-", "r-c", "-rc"} : Strings{"r-c", "-rc"})
      all.push_back({cut(row[0], extents.x), cut(row[1], extents.y), cut(row[2], extents.z)});
    all.back().order = Order::yxz;
    return all;
  }

  [[nodiscard]] std::unique_ptr<Plan> plan(MPI_Comm group, const LocalFft& local) const {
    if (is_pencils) return std::make_unique<Pencils>(extents, group, grid, local);
    return std::make_unique<Slabs>(extents, group, local);
  }
};

}  // namespace fftbook::ch19::testing
