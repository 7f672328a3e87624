/// @file
/// The one header that a chapter's test file needs.
#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "reference/network.hpp"
#include "support/format.hpp"
#include "validate/checks.hpp"
#include "validate/describe.hpp"

/// A test of the step `step`, as `chapter.json` names it. A step's tests run in the order they are written, and stop
/// at the first failure, so put small cases first.
#define STEP_TEST(step, description) TEST_CASE((description)*doctest::test_suite(step))

namespace fftbook {

inline constexpr Direction both_directions[] = {Direction::forward, Direction::inverse};

}  // namespace fftbook
