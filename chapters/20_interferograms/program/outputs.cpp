#include "outputs.hpp"

#include <fmt/format.h>

#include <bit>
#include <utility>

#include "core/error.hpp"

namespace fftbook::ch20 {

std::string npy_header(const Lengths& shape) {
  std::string lengths;
  for (const std::size_t length : shape) lengths += fmt::format("{}, ", length);
  std::string text = fmt::format("{{'descr': '{}f8', 'fortran_order': False, 'shape': ({}), }}",
                                 std::endian::native == std::endian::little ? '<' : '>', lengths);
  // Ten bytes come first, and the whole must be a multiple of 64.
  text.resize((10 + text.size() + 64) / 64 * 64 - 10, ' ');
  text.back() = '\n';
  return std::string("\x93NUMPY\x01\x00", 8) + static_cast<char>(text.size() % 256) +
         static_cast<char>(text.size() / 256) + text;
}

SpectrumFile::SpectrumFile(std::string its_path, Lengths shape, double step, std::string axis)
    : path(std::move(its_path)), shape_(std::move(shape)), step_(step), axis_(std::move(axis)) {}

std::string SpectrumFile::as_table(std::span<const double> spectrum) const {
  std::string text = axis_ + ",value\n";
  for (std::size_t k = 0; k < spectrum.size(); ++k)
    text += fmt::format("{},{}\n", static_cast<double>(k) * step_, spectrum[k]);
  return text;
}

void SpectrumFile::write(std::size_t first, std::span<const double> spectra) {
  const std::string header = npy_header(shape_);
  try {
    std::unique_lock lock(mutex_);
    if (is_abandoned_) return;
    if (!draft_) draft_ = std::make_shared<Draft>(path);
    const std::shared_ptr<Draft> draft = draft_;
    lock.unlock();

    if (path.ends_with(".csv")) {
      draft->write(0, as_table(spectra));
    } else {
      if (first == 0) draft->write(0, header);
      draft->write(header.size() + first * shape_.back() * sizeof(double),
                   {reinterpret_cast<const char*>(spectra.data()), spectra.size_bytes()});
    }

    lock.lock();
    if ((values_written_ += spectra.size()) < product(shape_) || is_abandoned_ || is_temporary) return;
    draft->publish();
    draft_.reset();
    is_published = true;
  } catch (const Error&) {
    const std::lock_guard lock(mutex_);
    draft_.reset();
    if (!std::exchange(is_abandoned_, true)) throw;
  }
}

void SpectrumFile::abandon() {
  const std::lock_guard lock(mutex_);
  is_abandoned_ = true;
  draft_.reset();
}

}  // namespace fftbook::ch20
