// Slabs with no packing. A plane's rows for one rank already lie side by side, and so does their place in that rank's
// inbox. So each plane is sent as it is, as soon as it is done, and the last transforms read the inbox and store their
// bins in the order that is wanted.

#include <algorithm>
#include <climits>

#include "fftbook/fft_mpi.hpp"
#include "plans/arguments.hpp"
#include "plans/axes.hpp"

namespace fftbook::mpi {
namespace {

using library::parts_of;
using library::refuse;

/// A copy of the user's communicator, so that no message of theirs can be taken for one of ours.
class Group {
 public:
  explicit Group(MPI_Comm original) {
    MPI_Comm_dup(original, &handle);
    MPI_Comm_rank(handle, &rank);
    MPI_Comm_size(handle, &size);
  }
  ~Group() {
    int is_over = 0;
    MPI_Finalized(&is_over);
    if (is_over == 0) MPI_Comm_free(&handle);
  }
  Group(const Group&) = delete;
  Group& operator=(const Group&) = delete;

  [[nodiscard]] Share share(std::size_t n, int of_rank) const { return {n * of_rank / size, n * (of_rank + 1) / size}; }

  MPI_Comm handle = MPI_COMM_NULL;
  int rank = 0, size = 0;
};

/// Every rank throws, or none does.
void check_shape(const Lengths& shape, MPI_Comm group) {
  int is_running = 0;
  MPI_Initialized(&is_running);
  if (is_running == 0 || group == MPI_COMM_NULL) refuse("a plan over MPI needs MPI_Init() first, and a communicator");
  std::uint64_t ours[4] = {shape.size()}, least[4], greatest[4];
  std::copy_n(shape.begin(), std::min<std::size_t>(3, shape.size()), ours + 1);
  MPI_Allreduce(ours, least, 4, MPI_UINT64_T, MPI_MIN, group);
  MPI_Allreduce(ours, greatest, 4, MPI_UINT64_T, MPI_MAX, group);
  const std::string named = library::to_string(shape);
  if (!std::ranges::equal(least, greatest)) refuse("the ranks have different shapes. This one has " + named);
  library::checked_size(shape, 1);
  if (shape.size() != 3) refuse("a plan over MPI needs a shape of three axes, not " + named);
  if (shape[1] * shape[2] > INT_MAX) refuse("a plane of " + named + " has more elements than MPI can count");
}

}  // namespace

template <typename Real>
class Plan<Real>::Parts {
 public:
  Parts(const Lengths& shape, MPI_Comm ranks, library::Planner<Real> planner)
      : group(ranks),
        samples(group.share(shape[0], group.rank)),
        bins(group.share(shape[1], group.rank)),
        room(std::max(samples.size() * shape[1], bins.size() * shape[0]) * shape[2]),
        x_(shape[0]),
        y_(shape[1]),
        z_(shape[2]),
        stride_(library::odd_lines<Real>(bins.size() * z_)),
        along_z_(planner.line(z_, y_ * std::max<std::size_t>(1, samples.size()), product(shape))),
        along_y_(planner.columns(y_, z_, 1)),
        along_x_(planner.columns(x_, z_, bins.size())),
        scratch_(std::max({along_z_->needs.scratch, along_y_->needs.scratch, along_x_->needs.scratch})),
        inbox_(x_ * stride_) {}

  void forward(Number* data) {
    for_other_planes([&](Number* rows, int count, int rank) {
      MPI_Irecv(rows, count, type(), rank, 0, group.handle, next_request());
    });
    for (std::size_t x = samples.begin; x < samples.end; ++x) {
      transform_plane(plane(data, x), Direction::forward);
      for_other_ranks(plane(data, x), [&](Number* rows, int count, int rank) {
        MPI_Isend(rows, count, type(), rank, 0, group.handle, next_request());
      });
      std::copy_n(plane(data, x) + bins.begin * z_, bins.size() * z_, inbox(x));
    }
    wait_for_all();
    for (std::size_t y = 0; y < bins.size(); ++y) {
      along_x_->run_all({inbox(0) + y * z_, stride_}, {data + y * x_ * z_, z_}, scratch_.of(0), Direction::forward);
    }
  }

  void inverse(Number* data) {
    for (std::size_t y = 0; y < bins.size(); ++y) {
      along_x_->run_all({data + y * x_ * z_, z_}, {inbox(0) + y * z_, stride_}, scratch_.of(0), Direction::inverse);
    }
    for (std::size_t x = samples.begin; x < samples.end; ++x) {
      for_other_ranks(plane(data, x), [&](Number* rows, int count, int rank) {
        MPI_Irecv(rows, count, type(), rank, 0, group.handle, next_request());
      });
    }
    for_other_planes([&](Number* rows, int count, int rank) {
      MPI_Isend(rows, count, type(), rank, 0, group.handle, next_request());
    });
    wait_for_all();
    for (std::size_t x = samples.begin; x < samples.end; ++x) {
      std::copy_n(inbox(x), bins.size() * z_, plane(data, x) + bins.begin * z_);
      transform_plane(plane(data, x), Direction::inverse);
    }
  }

  const Group group;
  const Share samples, bins;
  const std::size_t room;

 private:
  static MPI_Datatype type() { return sizeof(Real) == 4 ? MPI_C_FLOAT_COMPLEX : MPI_C_DOUBLE_COMPLEX; }

  Number* plane(Number* data, std::size_t x) const { return data + (x - samples.begin) * y_ * z_; }

  /// This rank's rows of plane `x`.
  [[nodiscard]] Number* inbox(std::size_t x) const { return inbox_.of(0) + x * stride_; }

  void transform_plane(Number* rows, Direction direction) const {
    along_z_->run(rows, rows, y_, scratch_.of(0), direction);
    along_y_->run_all({rows, z_}, {rows, z_}, scratch_.of(0), direction);
  }

  /// Calls `visit(rows, count, rank)` for each other rank's rows of one of this rank's planes. Each rank starts with
  /// the one after it, so that they do not all turn to rank 0 at once.
  template <typename Visit>
  void for_other_ranks(Number* rows, const Visit& visit) const {
    for (int step = 1; step < group.size; ++step) {
      const int rank = (group.rank + step) % group.size;
      const Share theirs = group.share(y_, rank);
      if (theirs.size() > 0) visit(rows + theirs.begin * z_, static_cast<int>(theirs.size() * z_), rank);
    }
  }

  /// The same for this rank's rows of each other rank's planes. Two ranks' messages arrive in the order they were sent.
  template <typename Visit>
  void for_other_planes(const Visit& visit) const {
    for (int step = 1; step < group.size && bins.size() > 0; ++step) {
      const int rank = (group.rank + step) % group.size;
      const Share theirs = group.share(x_, rank);
      for (std::size_t x = theirs.begin; x < theirs.end; ++x) visit(inbox(x), static_cast<int>(bins.size() * z_), rank);
    }
  }

  MPI_Request* next_request() { return &requests_.emplace_back(); }

  void wait_for_all() {
    MPI_Waitall(static_cast<int>(requests_.size()), requests_.data(), MPI_STATUSES_IGNORE);
    requests_.clear();
  }

  std::size_t x_, y_, z_;
  std::size_t stride_;  ///< From one plane of the inbox to the next.
  library::LinePointer<Real> along_z_;
  library::ColumnsPointer<Real> along_y_, along_x_;
  library::Scratch<Real> scratch_, inbox_;
  std::vector<MPI_Request> requests_;
};

template <typename Real>
Plan<Real>::Plan(const Lengths& shape, MPI_Comm group, const PlanOptions& options) {
  check_shape(shape, group);
  if (options.batch != 1 || options.threads != 1) refuse("a plan over MPI takes no batch and no threads");
  parts_ = std::make_unique<Parts>(shape, group, library::Planner<Real>(library::checked_options(options, 1)));
}

template <typename Real>
Plan<Real>::Plan(Plan&&) noexcept = default;

template <typename Real>
Plan<Real>& Plan<Real>::operator=(Plan&&) noexcept = default;

template <typename Real>
Plan<Real>::~Plan() = default;

template <typename Real>
Share Plan<Real>::samples() const {
  return parts_of(parts_).samples;
}

template <typename Real>
Share Plan<Real>::bins() const {
  return parts_of(parts_).bins;
}

template <typename Real>
std::size_t Plan<Real>::room() const {
  return parts_of(parts_).room;
}

template <typename Real>
void Plan<Real>::execute(std::span<Number> data, Direction direction) {
  if (data.size() < room()) library::refuse_size("data", data.size(), room());
  if (direction == Direction::forward) return parts_->forward(data.data());
  parts_->inverse(data.data());
}

template class Plan<float>;
template class Plan<double>;

}  // namespace fftbook::mpi
