// The worked examples of chapters 23 to 25 are what the finished kernels give.

#include "23_gpu_spectrogram/given/reference.hpp"
#include "24_gpu_any_length/gpu_any_length.hpp"
#include "25_gpu_flow/gpu_flow.hpp"
#include "lesson.hpp"
#include "through.hpp"

using namespace fftbook;

namespace {

const Signal digits{3, 1, 4, 1, 5, 9, 2, 6};

void check_row(const std::string& chapter, std::size_t first, const Signal& cells) {
  std::string row = fmt::format("| {} |", first);
  for (const Complex cell : cells) row += " " + by_hand(cell) + " |";
  check_says(chapter, row);
}

}  // namespace

TEST_CASE("chapter 23's unpacking, and its tiles") {
  const Signal z = reference_transform(Signal{{3, 1}, {4, 1}, {5, 9}, {2, 6}});
  const Signal x = through(z, [](auto in, auto out) { ch23::run_unpack(in, out, 4); });
  for (std::size_t k = 0; k < 4; ++k) check_row("23_gpu_spectrogram", k, {z[k], z[(4 - k) % 4], x[k]});
  const Signal columns = through(Signal(16), [](auto /*in*/, auto out) { ch23::run_column_in(out, 4, 16); });
  for (std::size_t tile = 0; tile < 4; ++tile)
    check_row("23_gpu_spectrogram", tile, {&columns[4 * tile], &columns[4 * tile] + 4});
}

TEST_CASE("chapter 23's pair of frames") {
  const float samples[] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8};
  const DeviceBuffer<float> in(12), power(10);
  in.upload(samples);
  const ch23::Spectra spectra(std::vector(8, 1.0), 4);
  const ch23::Frames frames = spectra.whole_frames(in.data(), 12);
  spectra.spectrogram(frames, power.data());
  const std::vector<float> powers = ch23::fetch(power.data(), 10);
  const Signal z =
      reference_transform(through(digits, [&](auto /*in*/, auto out) { ch23::run_load_frames(frames, out, 8, 1); }));
  for (std::size_t k = 0; k <= 4; ++k)
    check_row("23_gpu_spectrogram", k, {z[k], z[(8 - k) % 8], powers[k], powers[5 + k]});
}

TEST_CASE("chapter 24's two splits") {
  const Signal once = through(digits, [](auto in, auto out) {
    run_on_rows(ch24::RowStep::split, {1, {2, 4}}, in, out);
  });
  const Signal twice = reference_transform(once, {4, 2}), bins = reference_transform(digits);
  for (std::size_t slot = 0; slot < 8; ++slot) {
    const auto bin = std::ranges::min_element(bins, {}, [&](Complex x) { return std::abs(x - twice[slot]); });
    check_row("24_gpu_any_length", slot,
              {digits[slot], once[slot], twice[slot], static_cast<double>(bin - bins.begin())});
  }
}

TEST_CASE("chapter 24's prime") {
  const std::vector<std::uint16_t> slots = ch24::run_rader_slots(5, 2);
  check_says("24_gpu_any_length", "`sample_slot` is " + list_of(Signal(slots.begin(), slots.begin() + 5)));
  const Signal bins = through({3, 1, 4, 1, 5},
                              [](auto in, auto out) { ch24::Plan<float2>(5).execute(in, out, 1, Direction::forward); });
  for (std::size_t j = 1; j < 5; ++j) {
    const std::size_t k = std::find(slots.begin() + 5, slots.end(), slots[j]) - slots.begin() - 5;
    check_row("24_gpu_any_length", slots[j], {static_cast<double>(j), bins[k] - 3.0, static_cast<double>(k), bins[k]});
  }
}

TEST_CASE("chapter 25's column, and its wavenumbers") {
  check_says("25_gpu_flow", fmt::format("24 + 6 + 1 = {}", ch25::find_index(4, 3, 7, 2)));
  std::string row = "| wavenumber |";
  for (int bin = 0; bin < 8; ++bin) row += fmt::format(" {} |", ch25::wavenumber(bin, 8));
  check_says("25_gpu_flow", row);
}
