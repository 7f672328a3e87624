// Chapter 19's slabs: each plane along z and y, an exchange, and then columns along x that store their bins in place.

#include <algorithm>
#include <climits>

#include "exchange.hpp"
#include "plans/arguments.hpp"
#include "plans/axes.hpp"

namespace fftbook::mpi {
namespace {

using library::parts_of;
using library::refuse;

/// Every rank throws, or none does. One that threw alone would leave the others waiting.
void check_arguments(const Lengths& shape, MPI_Comm group, const PlanOptions& options, Transport transport) {
  int is_running = 0;
  MPI_Initialized(&is_running);
  if (is_running == 0 || group == MPI_COMM_NULL) refuse("a plan over MPI needs MPI_Init() first, and a communicator");
  constexpr int count = 8;
  std::uint64_t ours[count] = {options.batch, options.threads, options.vector_bits,
                               static_cast<std::uint64_t>(transport), shape.size()};
  std::uint64_t least[count], greatest[count];
  std::copy_n(shape.begin(), std::min<std::size_t>(3, shape.size()), ours + 5);
  MPI_Allreduce(ours, least, count, MPI_UINT64_T, MPI_MIN, group);
  MPI_Allreduce(ours, greatest, count, MPI_UINT64_T, MPI_MAX, group);
  const std::string named = library::to_string(shape);
  if (!std::equal(least, least + 4, greatest)) refuse("the ranks have different options, or different transports");
  if (!std::ranges::equal(least, greatest)) refuse("the ranks have different shapes. This one has " + named);
  if (options.batch != 1 || options.threads != 1) refuse("a plan over MPI takes no batch and no threads");
  library::checked_size(shape, 1);
  if (shape.size() != 3) refuse("a plan over MPI needs a shape of three axes, not " + named);
  if (shape[1] * shape[2] > INT_MAX) refuse("a plane of " + named + " has more elements than MPI can count");
}

}  // namespace

template <typename Real>
class Plan<Real>::Parts {
 public:
  Parts(const Lengths& shape, MPI_Comm ranks, library::Planner<Real> planner, Transport transport)
      : group(ranks),
        slabs{group, shape[0], shape[1], shape[2]},
        room(std::max(slabs.planes.size() * slabs.y, slabs.rows.size() * slabs.x) * slabs.z),
        along_z_(planner.line(slabs.z, slabs.y * std::max<std::size_t>(1, slabs.planes.size()), product(shape))),
        along_y_(planner.columns(slabs.y, slabs.z, slabs.x, true)),
        along_x_(planner.columns(slabs.x, slabs.z, slabs.y, false)),
        scratch_(std::max({along_z_->needs.scratch, along_y_->needs.scratch, along_x_->needs.scratch})),
        exchange_(library::make_exchange<Real>(slabs, transport)) {}

  void run(Number* data, Direction direction) {
    Number* const scratch = scratch_.of(0);
    const auto transform_plane = [&](const Number* in, Number* out) {
      along_z_->run(in, out, slabs.y, scratch, direction);
      along_y_->run_all({out, slabs.z}, {out, slabs.z}, scratch, direction);
    };
    const bool is_forward = direction == Direction::forward;
    const library::Rows<Number> columns =
        is_forward ? exchange_->from_planes(data, transform_plane) : exchange_->columns();
    for (std::size_t y = 0; y < slabs.rows.size(); ++y) {
      const library::Rows<Number> exchanged{columns.data + y * slabs.z, columns.stride},
          bins{data + y * slabs.x * slabs.z, slabs.z};
      const library::Rows<Number> in = is_forward ? exchanged : bins;
      along_x_->run_all({in.data, in.stride}, is_forward ? bins : exchanged, scratch, direction);
    }
    if (!is_forward) exchange_->to_planes(data, transform_plane);
  }

  const library::Group group;
  const library::Slabs slabs;
  const std::size_t room;

 private:
  library::LinePointer<Real> along_z_;
  library::ColumnsPointer<Real> along_y_, along_x_;
  library::Scratch<Real> scratch_;
  std::unique_ptr<library::Exchange<Real>> exchange_;
};

template <typename Real>
Plan<Real>::Plan(const Lengths& shape, MPI_Comm group, const PlanOptions& options, Transport transport) {
  check_arguments(shape, group, options, transport);
  parts_ =
      std::make_unique<Parts>(shape, group, library::Planner<Real>(library::checked_options(options, 1)), transport);
}

template <typename Real>
Plan<Real>::Plan(Plan&&) noexcept = default;

template <typename Real>
Plan<Real>& Plan<Real>::operator=(Plan&&) noexcept = default;

template <typename Real>
Plan<Real>::~Plan() = default;

template <typename Real>
Share Plan<Real>::samples() const {
  return parts_of(parts_).slabs.planes;
}

template <typename Real>
Share Plan<Real>::bins() const {
  return parts_of(parts_).slabs.rows;
}

template <typename Real>
std::size_t Plan<Real>::room() const {
  return parts_of(parts_).room;
}

template <typename Real>
void Plan<Real>::execute(std::span<Number> data, Direction direction) {
  int is_short = data.size() < room() ? 1 : 0;
  MPI_Allreduce(MPI_IN_PLACE, &is_short, 1, MPI_INT, MPI_MAX, parts_->group.handle);
  if (data.size() < room()) library::refuse_size("data", data.size(), room());
  if (is_short != 0) refuse("another rank's data is too small for its plan");
  parts_->run(data.data(), direction);
}

template class Plan<float>;
template class Plan<double>;

}  // namespace fftbook::mpi
