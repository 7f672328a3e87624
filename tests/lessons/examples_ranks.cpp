// The listings of chapter 19, on one rank.

#include "19_mpi/mpi.hpp"
#include "lesson.hpp"

namespace fftbook::ch19 {
namespace {

/// The first half of a plan for slabs.
class Halfway : public Plan {
 public:
  Halfway(Extents extents, const std::array<Box, 2>& boxes, MPI_Comm group)
      : Plan(extents, {boxes[0], boxes[1]}, on_cpu(extents)), route_(route_between(group, boxes[0], boxes[1])) {}

 private:
  void forward(std::span<Complex> data) override { run(data, samples(), route_, Direction::forward); }
  void inverse(std::span<Complex> data) override { run(data, bins(), route_.reversed(), Direction::inverse); }

  void run(std::span<Complex> data, const Box& box, const Route& route, Direction direction) {
    transform(data, box, {Axis::z, Axis::y}, direction);
    exchange(data, route);  // or route.reversed()
  }

  Route route_;
};

std::vector<int> trade_with_self(MPI_Comm group) {
  const int outbox[] = {1, 2, 3}, send_counts[] = {2}, send_offsets[] = {1};
  const int receive_counts[] = {2}, receive_offsets[] = {0};
  int inbox[3] = {};
  MPI_Datatype type = MPI_INT;
  MPI_Alltoallv(outbox, send_counts, send_offsets, type, inbox, receive_counts, receive_offsets, type, group);
  return {inbox[0], inbox[1], inbox[2]};
}

MPI_Comm part_of(MPI_Comm group, int colour, int key) {
  MPI_Comm part;
  MPI_Comm_split(group, colour, key, &part);
  return part;
}

}  // namespace

TEST_CASE("chapter 19's calls") {
  const World world;
  const Communicator part(part_of(MPI_COMM_WORLD, 3, 5));
  CHECK(size_of(part.handle()) == 1);
  CHECK(trade_with_self(part.handle()) == std::vector{2, 3, 0});

  const Extents extents{2, 2, 2};
  std::vector<Complex> data(8, 1);
  Halfway(extents, slab_boxes(extents, 1, 0), part.handle()).execute(data, Direction::forward);
  CHECK(list_of(data) == "4, 0, 4, 0, 0, 0, 0, 0");
}

}  // namespace fftbook::ch19
