#include <algorithm>

#include "given/plan.hpp"
#include "given/twiddles.hpp"
#include "validate/step_test.hpp"
#include "validate/stockham.hpp"

using namespace fftbook;
using namespace fftbook::ch14;

namespace {

template <typename Real>
using Array = std::vector<std::complex<Real>>;

/// `values`, a whole number of vectors, in the split format.
template <typename Real>
Array<Real> split_up(const Signal& values) {
  Array<Real> array = converted<Real>(values);
  for (std::size_t j = 0; j < array.size(); j += lanes<Real>) {
    Split<Real>{array.data(), 0}.store(0, j, interleaved(array.data()).load(0, j));
  }
  return array;
}

template <typename Real>
Signal joined_up(Array<Real> array) {
  for (std::size_t j = 0; j < array.size(); j += lanes<Real>) {
    interleaved(array.data()).store(0, j, Split<Real>{array.data(), 0}.load(0, j));
  }
  return converted<double>(array);
}

template <typename Real>
std::string with_lanes() {
  return fmt::format("{}, W = {}", name_of(precision_of<Real>), lanes<Real>);
}

template <typename Real>
bool multiplies(std::size_t n, bool in_place) {
  const Signal a = trial().random(n, precision_of<Real>), b = trial().random(n, precision_of<Real>);
  const auto model = [&](const std::function<Complex(Complex, Complex)>& product) {
    Signal products(n);
    const std::size_t in_vectors = n - n % lanes<Real>;
    for (std::size_t j = 0; j < n; ++j) products[j] = j < in_vectors ? product(a[j], b[j]) : a[j] * b[j];
    return Lookalike{products,
                     {{"complex-product", "The product is wrong: (a + ib)(c + id) = (ac − bd) + i(ad + bc)."}}};
  };
  const auto run = [&] {
    Array<Real> left = converted<Real>(a), out = converted<Real>(Signal(n, poison));
    multiply<Real>(left, converted<Real>(b), in_place ? left : out);
    return converted<double>(in_place ? left : out);
  };
  return matches(
      {.name = "multiply",
       .where = fmt::format("{} elements ({})", n, with_lanes<Real>()),
       .run = run,
       .expected = model(std::multiplies()).output,
       .precision = precision_of<Real>,
       .lookalikes = {model([](Complex x, Complex y) { return Complex(x.real() * y.real(), x.imag() * y.imag()); }),
                      model([](Complex x, Complex y) { return Complex((x * std::conj(y)).real(), (x * y).imag()); }),
                      model([](Complex x, Complex y) { return x * std::conj(y); }),
                      model([](Complex x, Complex y) { return std::conj(x) * y; })}});
}

template <typename Real>
double blocks_to_multiply(std::size_t n) {
  Array<Real> a(n);
  return basic_blocks_in([&] { multiply<Real>(a, a, a); });
}

/// Columns are as independent as butterflies are, so a stage on `width` of them is one with that many times the
/// butterflies. The output's rows have a gap between them, which must be left alone.
template <typename Real>
Case stage_case(const StageShape& shape, std::size_t vectors) {
  const std::size_t width = vectors * lanes<Real>, stride = width + lanes<Real>;
  const Array<Real> twiddles = converted<Real>(reference_stage_twiddles(shape));
  const auto run = [=](const Signal& input) {
    Array<Real> in = split_up<Real>(input), out = converted<Real>(Signal(shape.size() * stride, poison));
    run_stage<Real>({shape.radix, shape.sections, shape.butterflies, twiddles.data()}, Split<Real>{in.data(), width},
                    Split<Real>{out.data(), stride}, width);
    Signal output, all = joined_up(out);
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (i % stride < width) output.push_back(all[i]);
      holds(i % stride < width || all[i] == poison, "out-of-bounds", "It writes to columns beyond `width`.");
    }
    return output;
  };
  Case test = stockham_case({shape.radix, shape.sections, shape.butterflies * width},
                            trial().random(shape.size() * width), run);
  test.where = fmt::format("radix = {}, sections = {}, butterflies = {}, width = {} ({})", shape.radix, shape.sections,
                           shape.butterflies, width, with_lanes<Real>());
  test.precision = precision_of<Real>;
  // The contract gives a stage several sections, or several butterflies in each, but never both.
  const StageShape richer = shape.sections > 1 ? StageShape{shape.radix, 7, 1} : StageShape{shape.radix, 1, 7};
  test.richer = [richer] { return stage_case<Real>(richer, 2); };
  return test;
}

struct Twist {
  std::size_t rows, columns, first, width;
};

/// The rows of `middle` that belong to the tile's columns, with or without each part of the work.
Signal twisted(const Twist& twist, const Signal& tile, Direction direction, bool twiddles, bool knows_first,
               bool mirrors) {
  const std::size_t n = twist.rows * twist.columns, stride = padded<float>(twist.width);
  const bool inverse = direction == Direction::inverse;
  Signal rows;
  for (std::size_t c = 0; c < twist.width; ++c) {
    for (std::size_t k = 0; k < twist.rows; ++k) {
      const Complex twiddle =
          reference_twiddle(k * (c + (knows_first ? twist.first : 0)), n, direction) / (inverse ? n : 1.0);
      rows.push_back(tile[(inverse && mirrors ? (twist.rows - k) % twist.rows : k) * stride + c] *
                     (twiddles ? twiddle : 1));
    }
  }
  return rows;
}

template <Direction direction>
bool twist_matches(const Twist& shape) {
  const auto [rows, columns, first, width] = shape;
  const std::size_t stride = padded<float>(rows);
  const Signal tile = trial().random(stride * padded<float>(width), Precision::float32);
  const auto run = [&, shape] {
    Array<float> from = split_up<float>(tile),
                 to = converted<float>(Signal(padded<float>(shape.columns) * stride, poison));
    twist<direction>(Split<float>{from.data(), padded<float>(shape.width)}, shape.first, shape.width,
                     Twiddles<float>(shape.rows, shape.columns), Split<float>{to.data(), stride});
    const Signal middle = joined_up(to);
    Signal output;
    for (std::size_t c = shape.first; c < shape.first + shape.width; ++c) {
      const auto row = middle.begin() + mirrored<direction>(c, shape.columns) * stride;
      output.insert(output.end(), row, row + shape.rows);
    }
    return output;
  };
  const Signal expected = twisted(shape, tile, direction, true, true, true);
  Signal untransposed = expected;
  for (std::size_t i = 0; i < expected.size() && rows == width; ++i)
    untransposed[i] = expected[i % rows * rows + i / rows];
  return matches(
      {.name = "twist",
       .where = fmt::format("R = {}, C = {}, first = {}, width = {} ({}, {})", rows, columns, first, width,
                            to_string(direction), with_lanes<float>()),
       .run = run,
       .expected = expected,
       .precision = Precision::float32,
       .lookalikes = {{untransposed,
                       {{"layout", "The square is stored as it was loaded. It must be transposed first."}}},
                      {twisted(shape, tile, direction, false, true, true),
                       {{"wrong-stage", "The twiddles are left out."}}},
                      {twisted(shape, tile, direction, true, false, true),
                       {{"wrong-stage",
                         "The twiddles count columns from the start of the tile. They need the column's "
                         "place in the whole matrix, which is `first` more."}}},
                      {twisted(shape, tile, direction, true, true, false),
                       {{"wrong-sign", "The inverse reads the tile's rows in order. It needs row mirrored(k, R)."}}}},
       .cause =
           direction == Direction::forward
               ? std::nullopt
               : std::optional(Diagnosis{"",
                                         "Forward passes. The inverse has twiddles of its own, and mirrors the row "
                                         "that it loads and the row that it stores, but not the twiddle's row."}),
       .label = [shape](std::size_t index) {
         return fmt::format("c = {}, k = {}", shape.first + index / shape.rows, index % shape.rows);
       }});
}

template <typename Real>
bool follows(const Recipe& recipe) {
  const auto make = [&](std::size_t /*n*/) { return FourStep<Real>(recipe); };
  const std::string where =
      fmt::format("R = {}, C = {}, tile_ = {}", recipe.rows(), recipe.columns(), recipe.tile * lanes<Real>);
  return std::ranges::all_of(both_directions, [&](Direction direction) {
    const Shape shape{recipe.size(), 1, direction};
    const Signal input = trial().random(shape.n, precision_of<Real>);
    const Signal expected = reference_transform(input, shape);
    const Signal forward = reference_transform(input);
    return matches(
        {.name = "FourStep::transform",
         .where = fmt::format("{} ({}, {})", where, to_string(direction), with_lanes<Real>()),
         .run = [&] { return planned<Real>("", make).run(input, shape); },
         .expected = expected,
         .precision = precision_of<Real>,
         .input = input,
         .lookalikes = {
             {forward,
              {{"wrong-sign",
                "The inverse gives the forward transform. Only twist() tells the two apart, by its `direction`."}}}}});
  });
}

/// Candidate `winner` is 2% faster than the next best. The timings from number `burst` on are spoiled, `count` in all.
bool picks(std::size_t count, std::size_t winner, std::size_t burst) {
  std::size_t calls = 0, choice = 0;
  const auto time = [&](std::size_t candidate) {
    if (candidate >= count) throw std::out_of_range(fmt::format("it asks for the time of candidate {}", candidate));
    const double seconds = 1e-3 * (1 + 0.02 * static_cast<double>((candidate + count - winner) % count));
    const bool is_spoiled = calls >= burst && calls < burst + count;
    ++calls;
    return !is_spoiled ? seconds : candidate == winner ? 9 * seconds : 1.5 * seconds;
  };
  trial().attempt("fastest", fmt::format("count = {}", count), [&] {
    choice = fastest(count, time);
    return Signal();
  });
  const std::string picked = fmt::format("it picks candidate {}, but {} is the fastest.", choice, winner);
  const bool was_spoiled = burst < calls;
  return holds(calls <= 8 * count, "", fmt::format("it takes {} timings, and may take {}.", calls, 8 * count)) &&
         holds(choice == winner || was_spoiled, "", picked) &&
         holds(choice == winner, "noisy-timing",
               fmt::format("When timings {} to {} are too long, {} Time the candidates in turn, more than once, and "
                           "let no one slow timing count against any.",
                           burst + 1, burst + count, picked));
}

}  // namespace

STEP_TEST("product", "whole vectors, and what is left over") {
  for (const std::size_t n : {2, 4, 1, 3, 9}) REQUIRE(multiplies<double>(n, false));
  for (const std::size_t n : {4, 3, 8, 39}) REQUIRE(multiplies<float>(n, false));
  REQUIRE(multiplies<float>(21, true));
  REQUIRE(holds(blocks_to_multiply<float>(4096) < 0.75 * blocks_to_multiply<double>(4096), "wrong-method",
                "Floats take as much work as doubles, though a vector holds twice as many. Work on whole vectors, and "
                "not on one lane or one element at a time."));
}

STEP_TEST("stage", "first stages and later ones, at every radix") {
  for (const auto& [sections, butterflies] : {std::pair(1UL, 1UL), {1, 3}, {3, 1}}) {
    for (const std::size_t radix : {2, 3, 4}) REQUIRE(matches(stage_case<double>({radix, sections, butterflies}, 1)));
    for (const std::size_t radix : Radices::values)
      REQUIRE(matches(stage_case<float>({radix, sections, butterflies}, 3)));
  }
}

STEP_TEST("twist", "one square, several, and ragged ones") {
  constexpr std::size_t w = lanes<float>;
  const Twist shapes[] = {{w, w, 0, w},     {3 * w, w, 0, w},         {w, 2 * w, 0, 2 * w},
                          {w, 3 * w, w, w}, {2 * w, 4 * w, w, 2 * w}, {w + 1, 2 * w + 3, w, w + 3}};
  for (const Twist& shape : shapes) REQUIRE(twist_matches<Direction::forward>(shape));
  for (const Twist& shape : shapes) REQUIRE(twist_matches<Direction::inverse>(shape));
}

STEP_TEST("tiles", "one tile, several, and a last one that is narrower") {
  for (const Recipe& recipe : {Recipe{{4}, {4}, 2, true},
                               {{4}, {4, 3}, 1},
                               {{4, 4}, {4, 3}, 1},
                               {{5, 4}, {4, 7}, 2},
                               {{3}, {5}, 1},
                               {{7, 3}, {13}, 2},
                               {{8, 8}, {16, 4}, 4, true}}) {
    REQUIRE(follows<double>(recipe));
    REQUIRE(follows<float>(recipe));
  }
}

STEP_TEST("tiles", "a plan of any length") {
  const Transform fft = planned<Plan, double>("Plan::execute");
  REQUIRE(is_transform(fft, every_length(1, 36)));
  REQUIRE(can_be_reused(fft, 105));
  REQUIRE(is_transform(planned<Plan, float>("Plan::execute"), {64, 360, 1009, 4096}));
}

STEP_TEST("planner", "on a quiet machine, and on a busy one") {
  constexpr std::size_t never = 1000;
  for (const std::size_t count : {1, 2, 3, 7, 12}) {
    for (std::size_t winner = 0; winner < count; ++winner) REQUIRE(picks(count, winner, never));
  }
  for (const std::size_t count : {2, 3, 7, 12}) {
    for (std::size_t winner = 0; winner < count; ++winner) {
      for (std::size_t burst = 0; burst < 8 * count; ++burst) REQUIRE(picks(count, winner, burst));
    }
  }
}
