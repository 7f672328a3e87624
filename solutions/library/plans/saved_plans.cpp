// The file is chapter 14's. This keeps that class's headers out of the installed ones.

#include "14_simd/given/saved_plans.hpp"

#include "fftbook/fft.hpp"

namespace fftbook {

SavedPlans::SavedPlans(std::string path) : file_(std::make_unique<ch14::SavedPlans>(std::move(path))) {}
SavedPlans::SavedPlans(SavedPlans&&) noexcept = default;
SavedPlans& SavedPlans::operator=(SavedPlans&&) noexcept = default;
SavedPlans::~SavedPlans() = default;

void SavedPlans::save() { file_->save(); }

const std::vector<std::string>& SavedPlans::notices() const { return file_->notices(); }

}  // namespace fftbook
