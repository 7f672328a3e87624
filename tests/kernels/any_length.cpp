// Chapter 24's planner, and on a card the kernel that it chooses for each length.

#include <cstdlib>
#include <string>

#include "24_gpu_any_length/given/planner.hpp"
#include "24_gpu_any_length/gpu_any_length.hpp"
#include "support.hpp"

using namespace fftbook;

TEST_CASE("the planner's choice is a factorisation that fits the card") {
  // An H100, a T4, and the least that any card has.
  for (const std::size_t shared_bytes : {227 << 10, 64 << 10, 48 << 10}) {
    for (const int point_bytes : {8, 16}) {
      for (int n = 1; n <= 4096; n += n < 64 ? 1 : 61) {
        INFO("N = ", n, " with points of ", point_bytes, " bytes in ", shared_bytes);
        const auto recipes = ch24::recipes_for({n, point_bytes, shared_bytes});
        // Bluestein's circle, with its padding, takes under three times the data.
        if (std::cmp_less_equal(3 * n * point_bytes, shared_bytes)) REQUIRE(recipes.size() == 1);
        for (const ch24::Recipe& recipe : recipes) {
          CHECK(recipe.n() == n);
          CHECK(std::cmp_less_equal(recipe.shared_elements() * point_bytes, shared_bytes));
          CHECK((recipe.threads <= 1024 && recipe.blocks >= 1));
        }
      }
    }
  }
}

TEST_CASE("a length that no block can hold is refused at once, with the reason") {
  CHECK_THROWS_WITH(ch24::Plan<float2>(0), doctest::Contains("at least 1"));
  CHECK_THROWS_WITH(ch24::Plan<double2>(2'000'000'011),
                    doctest::Contains(is_emulated ? "given/fixed.cuh" : "too little shared memory"));
}

#ifndef FFTBOOK_EMULATED
TEST_SUITE("every length") {
  // Each length is compiled, so CTest shares them among 16 processes.
  TEST_CASE_TEMPLATE("each length to 4096 meets the bound", Point, float2, double2) {
    const char* const share = std::getenv("FFTBOOK_SHARE");
    REQUIRE(share != nullptr);
    // Neighbours go to one share, since odd lengths take longer to compile than even ones.
    for (int n = 1; n <= 4096; ++n) {
      if (n / 2 % 16 == std::stoi(share)) check_kernel<Point>(n, [n](int /*batch*/) { return ch24::Plan<Point>(n); });
    }
  }
}
#endif
