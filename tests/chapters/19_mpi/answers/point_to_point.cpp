// Another right answer: the long parts first, messages posted one by one, and the inverse's axes in another order.
#include <algorithm>

#include "mpi.hpp"

namespace fftbook::ch19 {

Range share(std::size_t n, std::size_t parts, std::size_t part) {
  const std::size_t begin = n / parts * part + std::min(part, n % parts);
  return {begin, begin + n / parts + (part < n % parts ? 1 : 0)};
}

Box overlap(const Box& a, const Box& b) {
  Box both;
  for (Range Box::*axis : {&Box::x, &Box::y, &Box::z}) {
    both.*axis = {std::max((a.*axis).begin, (b.*axis).begin), std::min((a.*axis).end, (b.*axis).end)};
  }
  return both.size() == 0 ? Box() : both;
}

void copy_region(const Box& region, const Box& from_box, std::span<const Complex> from, const Box& to_box,
                 std::span<Complex> to) {
  region.for_each([&](auto... place) { to[to_box.index(place...)] = from[from_box.index(place...)]; });
}

Messages messages_for(const Box& mine, std::span<const Box> theirs) {
  Messages list{std::vector<Box>(theirs.size()), std::vector<int>(theirs.size()), std::vector<int>(theirs.size())};
  for (std::size_t r = 0; r < theirs.size(); ++r) {
    list.boxes[r] = overlap(theirs[r], mine);
    list.counts[r] = static_cast<int>(list.boxes[r].size());
    if (r > 0) list.offsets[r] = list.offsets[r - 1] + list.counts[r - 1];
  }
  return list;
}

void pack(const Route& route, std::span<const Complex> data, std::span<Complex> outbox) {
  auto next = outbox.begin();
  for (const Box& box : route.outgoing.boxes)
    box.for_each([&](auto... place) { *next++ = data[route.before.index(place...)]; });
}

void trade(const Route& route, std::span<const Complex> outbox, std::span<Complex> inbox) {
  const int ranks = static_cast<int>(size_of(route.group));
  std::vector<MPI_Request> requests(2 * size_of(route.group));
  for (int r = 0; r < ranks; ++r) {
    MPI_Irecv(inbox.data() + route.incoming.offsets[r], 2 * route.incoming.counts[r], MPI_DOUBLE, r, 0, route.group,
              &requests[r]);
    MPI_Isend(outbox.data() + route.outgoing.offsets[r], 2 * route.outgoing.counts[r], MPI_DOUBLE, r, 0, route.group,
              &requests[ranks + r]);
  }
  MPI_Waitall(2 * ranks, requests.data(), MPI_STATUSES_IGNORE);
}

void unpack(const Route& route, std::span<const Complex> inbox, std::span<Complex> data) {
  auto next = inbox.begin();
  for (const Box& box : route.incoming.boxes)
    box.for_each([&](auto... place) { data[route.after.index(place...)] = *next++; });
}

std::array<Box, 2> slab_boxes(Extents extents, std::size_t ranks, std::size_t rank) {
  const std::array<Box, 3> boxes = pencil_boxes(extents, {ranks, 1}, rank);
  return {boxes[1], boxes[2]};
}

void Slabs::forward(std::span<Complex> data) {
  for (const Axis axis : {Axis::y, Axis::z}) transform(data, samples(), {axis}, Direction::forward);
  exchange(data, route_);
  transform(data, bins(), {Axis::x}, Direction::forward);
}

void Slabs::inverse(std::span<Complex> data) {
  transform(data, bins(), {Axis::x, Axis::z}, Direction::inverse);
  exchange(data, route_.reversed());
  transform(data, samples(), {Axis::y}, Direction::inverse);
}

std::array<Box, 3> pencil_boxes(Extents extents, Grid grid, std::size_t rank) {
  const std::size_t row = rank / grid.columns, column = rank % grid.columns;
  Box first{share(extents.x, grid.rows, row), share(extents.y, grid.columns, column), {0, extents.z}};
  Box second{first.x, {0, extents.y}, share(extents.z, grid.columns, column)};
  return {first, second, Box{{0, extents.x}, share(extents.y, grid.rows, row), second.z, Order::yxz}};
}

MPI_Comm split_grid(MPI_Comm group, Grid grid, Line line) {
  const int rank = static_cast<int>(rank_in(group)), width = static_cast<int>(grid.columns);
  MPI_Comm made = MPI_COMM_NULL;
  MPI_Comm_split(group, line == Line::row ? rank - rank % width : rank % width, -rank, &made);
  return made;
}

void Pencils::forward(std::span<Complex> data) {
  transform(data, boxes_[0], {Axis::z}, Direction::forward);
  exchange(data, within_row_);
  transform(data, boxes_[1], {Axis::y}, Direction::forward);
  exchange(data, within_column_);
  transform(data, boxes_[2], {Axis::x}, Direction::forward);
}

void Pencils::inverse(std::span<Complex> data) {
  const Axis whole[] = {Axis::z, Axis::y, Axis::x};
  for (int box = 2; box >= 0; --box) {
    transform(data, boxes_[box], {whole[box]}, Direction::inverse);
    if (box > 0) exchange(data, (box == 2 ? within_column_ : within_row_).reversed());
  }
}

}  // namespace fftbook::ch19
