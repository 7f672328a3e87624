/// @file
/// fft_kernel with its tables, for any ends. On a card NVRTC compiles it. The emulator and `profile` have no such
/// compiler, so they choose from a fixed list, which is compiled with the exercise. Include this after the exercise.
#pragma once

#include <limits>
#include <optional>

#include "24_gpu_any_length/given/costs.hpp"
#include "24_gpu_any_length/given/tables.hpp"
#include "core/error.hpp"
#include "gpu/device_buffer.hpp"
#include "gpu/limits.hpp"
#include "gpu/run_time/kernel.hpp"

namespace fftbook::ch24 {

FFTBOOK_EMBED(inline_text, "core/inline.hpp");
FFTBOOK_EMBED(direction_text, "core/direction.hpp");
FFTBOOK_EMBED(complex_text, "gpu/complex.hpp");
FFTBOOK_EMBED(butterflies_text, "11_butterfly_generator/butterflies.hpp");
FFTBOOK_EMBED(scale_text, "gpu/scale.hpp");
FFTBOOK_EMBED(prime_text, "24_gpu_any_length/given/prime_butterfly.cuh");
FFTBOOK_EMBED(legs_text, "24_gpu_any_length/given/legs.cuh");
FFTBOOK_EMBED(layout_text, "24_gpu_any_length/given/layout.cuh");
FFTBOOK_EMBED(methods_text, "24_gpu_any_length/given/methods.cuh");

/// The exercise, after all that it includes.
static std::vector<SourceFile> source_files() {
  return {{"core/inline.hpp", inline_text},
          {"core/direction.hpp", direction_text},
          {"gpu/complex.hpp", complex_text},
          {"11_butterfly_generator/butterflies.hpp", butterflies_text},
          {"gpu/scale.hpp", scale_text},
          {"24_gpu_any_length/given/prime_butterfly.cuh", prime_text},
          {"24_gpu_any_length/given/legs.cuh", legs_text},
          {"24_gpu_any_length/given/layout.cuh", layout_text},
          {"24_gpu_any_length/given/methods.cuh", methods_text},
          {"finished/gpu_any_length.cu", any_length_text}};
}

/// The flag that keeps only these of chapter 11's butterflies.
inline std::string keeping(const std::vector<int>& radices) {
  std::uint64_t bits = 0;
  for (const int radix : radices) bits |= std::uint64_t{1} << radix;
  return "-DFFTBOOK_RADICES=" + std::to_string(bits);
}

inline std::string keeping(Recipe recipe) {
  recipe.radices.insert(recipe.radices.end(), {recipe.first, recipe.last});
  return keeping(recipe.radices);
}

template <typename Point>
inline constexpr const char* point_name = sizeof(Point) == sizeof(float2) ? "float2" : "double2";

template <typename... Types>
struct Fixed {};

/// Each kind of ends has its own version of this, with the `Point`, the `fixed` methods, and a `source(recipe)`.
template <typename Ends>
struct KernelsFor;

template <int... Radix>
std::vector<int> values_of(Radices<Radix...> /*list*/) {
  return {Radix...};
}

template <typename L>
Recipe recipe_of() {
  const Method method = L::slots < L::middle   ? Method::rader
                        : L::slots > L::middle ? Method::bluestein
                                               : Method::mixed_radix;
  return {method,    L::first,     L::middle,      L::last,      values_of(typename L::Passes()), L::ffts, L::threads,
          L::blocks, L::after_row, L::after_group, L::after_fft, L::row_lanes == Lanes::across};
}

/// The blocks that hold `count` pieces of work, at `each` to a block.
inline unsigned grid_for(std::int64_t count, int each) {
  const std::int64_t blocks = (count + each - 1) / each;
  if (blocks > std::numeric_limits<int>::max())
    throw Error("a batch of " + std::to_string(count) + " is too long for one launch");
  return static_cast<unsigned>(blocks);
}

/// A recipe's tables, on the device.
template <typename Point>
class DeviceTables {
 public:
  explicit DeviceTables(const Recipe& recipe, RaderSlots slots = rader_slots)
      : DeviceTables(HostTables(recipe, slots)) {}

  [[nodiscard]] Tables<Point> pointers() const { return pointers_; }

 private:
  explicit DeviceTables(const HostTables& host) : numbers_(host.numbers.size()), slots_(host.slots.size()) {
    std::vector<Point> rounded;
    rounded.reserve(host.numbers.size());
    for (const Complex value : host.numbers)
      rounded.push_back({static_cast<RealOf<Point>>(value.real()), static_cast<RealOf<Point>>(value.imag())});
    numbers_.upload(rounded.data());
    slots_.upload(host.slots.data());
    const Point* start = numbers_.data();
    const auto twiddles = [&](std::size_t offset) { return reinterpret_cast<const Twiddle<Point>*>(start + offset); };
    pointers_ = {twiddles(0),
                 twiddles(host.last),
                 twiddles(host.rows),
                 start + host.spectrum,
                 start + host.chirp,
                 slots_.data(),
                 slots_.data() + slots_.size() / 2};
  }

  DeviceBuffer<Point> numbers_;
  DeviceBuffer<std::uint16_t> slots_;
  Tables<Point> pointers_{};
};

template <typename Ends>
class Kernel {
 public:
  using Point = typename KernelsFor<Ends>::Point;

  /// The likely recipes for a length on this card, the best first. There are none if no block can hold it.
  static std::vector<Recipe> recipes(int n, std::size_t most = 1) {
    const std::size_t shared_bytes = card_limits().shared_bytes;
#if FFTBOOK_HAS_NVRTC
    return recipes_for({n, sizeof(Point), shared_bytes, Ends::load_lanes == Lanes::across,
                        Ends::store_lanes == Lanes::across, KernelsFor<Ends>::is_round_trip},
                       most);
#else
    std::vector<Recipe> found;
    for (const auto& [recipe, kernel] : compiled(typename KernelsFor<Ends>::fixed())) {
      if (recipe.n() == n && bytes_of(recipe) <= shared_bytes && found.size() < most) found.push_back(recipe);
    }
    return found;
#endif
  }

  explicit Kernel(const Recipe& recipe) : recipe_(recipe), tables_(recipe) {
#if FFTBOOK_HAS_NVRTC
    const std::size_t bytes = bytes_of(recipe), most = carve_out(bytes, card_limits().shared_bytes);
    launch_ = load_kernel(KernelsFor<Ends>::source(recipe), recipe.threads, bytes,
                          std::min(most, (recipe.blocks + recipe.blocks / 4) * (bytes + 1024)));
#else
    for (const auto& [its_recipe, kernel] : compiled(typename KernelsFor<Ends>::fixed())) {
      if (its_recipe == recipe) kernel_ = kernel;
    }
    if (kernel_ == nullptr) throw Error("with no GPU or no NVRTC, there is no kernel for " + to_string(recipe));
    allow_shared_memory(kernel_, bytes_of(recipe));
#endif
  }

  /// Launches `count` transforms between `ends`.
  void run(Ends ends, std::int64_t count, cudaStream_t stream) const {
    if (count < 1) return;
    Tables<Point> tables = tables_.pointers();
    const unsigned blocks = grid_for(count, recipe_.ffts);
#if FFTBOOK_HAS_NVRTC
    void* arguments[] = {&ends, &tables, &count};
    launch_(blocks, stream, arguments);
#else
    kernel_<<<blocks, recipe_.threads, bytes_of(recipe_), stream>>>(ends, tables, count);
    CUDA_CHECK(cudaGetLastError());
#endif
  }

  [[nodiscard]] const Recipe& recipe() const { return recipe_; }

 private:
  using Function = void (*)(Ends, Tables<Point>, std::int64_t);

  static std::size_t bytes_of(const Recipe& recipe) { return recipe.shared_elements() * sizeof(Point); }

  template <typename... Methods>
  static std::vector<std::pair<Recipe, Function>> compiled(Fixed<Methods...> /*list*/) {
    return {{recipe_of<Methods>(), fft_kernel<Methods, Ends>}...};
  }

  Recipe recipe_;
  DeviceTables<Point> tables_;
  Launcher launch_;
  Function kernel_ = nullptr;
};

}  // namespace fftbook::ch24
