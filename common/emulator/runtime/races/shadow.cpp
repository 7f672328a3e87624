#include "emulator/runtime/races/shadow.hpp"

#include <cstdlib>

#include "emulator/runtime/faults/faults.hpp"
#include "emulator/runtime/threads/mode.hpp"

namespace fftbook::emulator {

void fit_cells(Region& region, bool whole_words) {
  const Unwatched unwatched;
  const unsigned shift = whole_words ? 2 : 0;
  // calloc takes large blocks straight from the system, so only the cells that are used take up memory.
  const std::size_t count = (region.capacity >> shift) + 1;
  auto* const cells = static_cast<Cell*>(std::calloc(count, sizeof(Cell)));
  if (cells == nullptr) machine_refuses(count * sizeof(Cell), "its search for races");
  for (std::size_t i = 0; region.cells != nullptr && i < region.capacity; ++i) cells[i] = region.cells[i / 4];
  std::free(region.cells);
  region.cells = cells;
  region.cell_shift = shift;
}

void rewind_if_late() {
  if (timeline.now < Clock{1} << 31) return;
  for_each_region(clear_cells);
  rewind_clock();
}

}  // namespace fftbook::emulator
