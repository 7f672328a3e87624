#include "exchange.hpp"

#include <sys/statvfs.h>

#include <exception>

namespace fftbook::library {
namespace {

/// Freeing takes every rank, so one that is on its way out with an exception must not wait for the others.
bool can_free() {
  int is_over = 0;
  MPI_Finalized(&is_over);
  return is_over == 0 && std::uncaught_exceptions() == 0;
}

/// A plane's rows for one rank already lie side by side, and so does their place in that rank's inbox. So each plane is
/// sent as it is, as soon as it is done.
template <typename Real>
class Messages final : public Exchange<Real> {
 public:
  using Number = std::complex<Real>;
  using typename Exchange<Real>::PlaneTransform;

  explicit Messages(const Slabs& slabs)
      : slabs_(slabs), stride_(odd_lines<Real>(slabs.rows.size() * slabs.z)), inbox_(slabs.x * stride_) {}

  Rows<Number> from_planes(Number* data, const PlaneTransform& transform) override {
    post_inbox(MPI_Irecv);
    for (std::size_t x = slabs_.planes.begin; x < slabs_.planes.end; ++x, data += slabs_.y * slabs_.z) {
      transform(data, data);
      post_plane(MPI_Isend, data);
      std::copy_n(data + slabs_.rows.begin * slabs_.z, slabs_.rows.size() * slabs_.z, inbox(x));
    }
    wait_for_all();
    return columns();
  }

  Rows<Number> columns() override { return {inbox(0), stride_}; }

  void to_planes(Number* data, const PlaneTransform& transform) override {
    for (std::size_t x = 0; x < slabs_.planes.size(); ++x) post_plane(MPI_Irecv, data + x * slabs_.y * slabs_.z);
    post_inbox(MPI_Isend);
    wait_for_all();
    for (std::size_t x = slabs_.planes.begin; x < slabs_.planes.end; ++x, data += slabs_.y * slabs_.z) {
      std::copy_n(inbox(x), slabs_.rows.size() * slabs_.z, data + slabs_.rows.begin * slabs_.z);
      transform(data, data);
    }
  }

 private:
  [[nodiscard]] Number* inbox(std::size_t x) const { return inbox_.of(0) + x * stride_; }

  /// `call` is MPI_Isend or MPI_Irecv. Two ranks' messages are matched in the order in which they were posted.
  void post(auto call, Number* first, std::size_t rows, int rank) {
    if (rows == 0) return;
    call(first, static_cast<int>(rows * slabs_.z), sizeof(Real) == 4 ? MPI_C_FLOAT_COMPLEX : MPI_C_DOUBLE_COMPLEX, rank,
         0, slabs_.group.handle, &requests_.emplace_back());
  }

  /// Each rank starts with the one after it, so that they do not all turn to rank 0 at once.
  [[nodiscard]] int other_rank(int step) const { return (slabs_.group.rank + step) % slabs_.group.size; }

  /// For each other rank's rows of one of this rank's planes.
  void post_plane(auto call, Number* plane) {
    for (int step = 1; step < slabs_.group.size; ++step) {
      const mpi::Share theirs = slabs_.group.share(slabs_.y, other_rank(step));
      post(call, plane + theirs.begin * slabs_.z, theirs.size(), other_rank(step));
    }
  }

  /// For this rank's rows of each other rank's planes.
  void post_inbox(auto call) {
    for (int step = 1; step < slabs_.group.size; ++step) {
      const mpi::Share theirs = slabs_.group.share(slabs_.x, other_rank(step));
      for (std::size_t x = theirs.begin; x < theirs.end; ++x)
        post(call, inbox(x), slabs_.rows.size(), other_rank(step));
    }
  }

  void wait_for_all() {
    MPI_Waitall(static_cast<int>(requests_.size()), requests_.data(), MPI_STATUSES_IGNORE);
    requests_.clear();
  }

  Slabs slabs_;
  std::size_t stride_;  ///< From one plane of the inbox to the next.
  Scratch<Real> inbox_;
  std::vector<MPI_Request> requests_;
};

/// Ranks on one machine need no messages. The planes' transforms store to an array that they all share, and the
/// columns' transforms load from it.
template <typename Real>
class SharedArray final : public Exchange<Real> {
 public:
  using Number = std::complex<Real>;
  using typename Exchange<Real>::PlaneTransform;

  static std::size_t bytes_for(const Slabs& slabs) {
    return slabs.x * odd_lines<Real>(slabs.y * slabs.z) * sizeof(Number) + cache_line;
  }

  explicit SharedArray(const Slabs& slabs) : slabs_(slabs), stride_(odd_lines<Real>(slabs.y * slabs.z)) {
    auto bytes = static_cast<MPI_Aint>(slabs.group.rank == 0 ? bytes_for(slabs) : 0);
    char* start = nullptr;
    int unit = 1;
    MPI_Win_allocate_shared(bytes, unit, MPI_INFO_NULL, slabs.group.handle, static_cast<void*>(&start), &window_);
    MPI_Win_shared_query(window_, 0, &bytes, &unit, static_cast<void*>(&start));
    // Each rank sees the array at another address, but at the same place in a page.
    array_ = reinterpret_cast<Number*>(start + cache_line - reinterpret_cast<std::uintptr_t>(start) % cache_line);
    // A page is taken when it is first touched. So the next plan sees what room is left, and each plane is near its
    // rank.
    std::fill_n(array_ + slabs.planes.begin * stride_, slabs.planes.size() * stride_, Number{});
  }

  ~SharedArray() override {
    if (can_free()) MPI_Win_free(&window_);
  }

  Rows<Number> from_planes(Number* data, const PlaneTransform& transform) override {
    const Rows<Number> matrix = columns();
    for (std::size_t x = slabs_.planes.begin; x < slabs_.planes.end; ++x, data += slabs_.y * slabs_.z) {
      transform(data, array_ + x * stride_);
    }
    MPI_Win_fence(0, window_);
    return matrix;
  }

  Rows<Number> columns() override {
    MPI_Win_fence(0, window_);  // Another rank may still be reading for the last transform.
    return {array_ + slabs_.rows.begin * slabs_.z, stride_};
  }

  void to_planes(Number* data, const PlaneTransform& transform) override {
    MPI_Win_fence(0, window_);
    for (std::size_t x = slabs_.planes.begin; x < slabs_.planes.end; ++x, data += slabs_.y * slabs_.z) {
      transform(array_ + x * stride_, data);
    }
  }

 private:
  Slabs slabs_;
  std::size_t stride_;  ///< From one plane to the next.
  MPI_Win window_ = MPI_WIN_NULL;
  Number* array_ = nullptr;
};

/// MPI keeps shared memory in /dev/shm, which a container may hold to 64 MB.
bool can_share(const Group& group, std::size_t bytes) {
  MPI_Comm machine = MPI_COMM_NULL;
  int neighbours = 0;
  MPI_Comm_split_type(group.handle, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &neighbours);
  MPI_Comm_free(&machine);
  struct statvfs room {};
  int can = neighbours == group.size && statvfs("/dev/shm", &room) == 0 && 2 * bytes < room.f_bavail * room.f_frsize;
  MPI_Allreduce(MPI_IN_PLACE, &can, 1, MPI_INT, MPI_MIN, group.handle);
  return can != 0;
}

}  // namespace

Group::Group(MPI_Comm original) {
  MPI_Comm_dup(original, &handle);
  MPI_Comm_set_errhandler(handle, MPI_ERRORS_ARE_FATAL);
  MPI_Comm_rank(handle, &rank);
  MPI_Comm_size(handle, &size);
}

Group::~Group() {
  if (can_free()) MPI_Comm_free(&handle);
}

template <typename Real>
std::unique_ptr<Exchange<Real>> make_exchange(const Slabs& slabs, mpi::Transport transport) {
  if (transport == mpi::Transport::fastest && slabs.group.size > 1 &&
      can_share(slabs.group, SharedArray<Real>::bytes_for(slabs))) {
    return std::make_unique<SharedArray<Real>>(slabs);
  }
  return std::make_unique<Messages<Real>>(slabs);
}

template std::unique_ptr<Exchange<float>> make_exchange(const Slabs&, mpi::Transport);
template std::unique_ptr<Exchange<double>> make_exchange(const Slabs&, mpi::Transport);

}  // namespace fftbook::library
