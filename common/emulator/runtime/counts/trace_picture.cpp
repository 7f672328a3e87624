// Draws a trace. Each request is a row: its source line, its cost, and the array as a strip of elements, each marked
// with the thread that touches it. The strips line up, so a column is the history of one element.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "emulator/runtime/counts/trace.hpp"
#include "emulator/runtime/faults/findings.hpp"
#include "support/output/svg.hpp"

namespace fftbook::emulator {
namespace {

using svg::Canvas;

constexpr int cell = 15, row_height = 20, ruler_height = 12;
constexpr int source_left = Canvas::margin, deed_left = 330, cost_left = 440, strip_left = 570;
constexpr std::size_t longest_source = 50, longest_strip = 144;
constexpr const char *clash_colour = "#c8102e", *sector_colour = "#c9ced6", *rule_colour = "#d9dde3";

struct Style {
  const char *colour = "#222", *anchor = "start", *more = "";
};

// Text lets the pointer through, so that the box beneath it shows its tip.
constexpr Style centred{"#222", "middle", R"(pointer-events="none")"}, faint{"#667"}, faint_right{"#667", "end"},
    bold{.more = R"(font-weight="bold")"}, alarming{clash_colour, "start", bold.more};

struct Box {
  int x = 0, y = 0, width = 0, height = 0;
};

/// The trace is laid out in whole pixels, with text placed by its baseline.
struct Page : Canvas {
  void box(Box at, const std::string& fill, const std::string& outline = "none", const std::string& tip = "") {
    Canvas::box({1.0 * at.x, 1.0 * at.y}, at.width, at.height, fill, outline, tip);
  }
  int text(int x, int y, const std::string& words, int size = 11, Style style = {}) {
    return static_cast<int>(
        Canvas::text({1.0 * x, y - 0.35 * size}, words, style.colour, size, style.anchor, style.more));
  }
};

/// The colours run from yellow through green to violet along a warp, so order and disorder show at a glance.
std::string thread_colour(unsigned thread) { return fmt::format("hsl({}, 80%, 76%)", 45 + thread % warp_size * 8); }

void draw_thread(Page& canvas, Box box, unsigned thread, const std::string& tip = "") {
  canvas.box(box, thread_colour(thread), "white", tip);
  canvas.text(box.x + (box.width + 1) / 2, box.y + 11, std::to_string(thread), 9, centred);
}

void draw_crowd(Page& canvas, Box box, const std::string& tip = "") {
  canvas.box(box, "#445", "white", tip);
  canvas.text(box.x + (box.width + 1) / 2, box.y + 11, "+", 10, {"white", "middle", centred.more});
}

void draw_collision(Page& canvas, int x, int y) { canvas.box({x + 1, y + cell - 1, cell - 2, 3}, clash_colour); }

/// The line's number and as much of its code as fits.
std::string source_of(const Site& site) {
  const SourceLine where = line_of(site);
  std::string code = code_at(where);
  // A cut through a character of several bytes would spoil the SVG.
  std::erase_if(code, [](unsigned char c) { return c < ' ' || c > '~'; });
  code.erase(0, code.find_first_not_of(' '));
  code.erase(code.find_last_not_of(' ') + 1);
  code = fmt::format("{} {}", where.line, code);
  return code.size() <= longest_source ? code : code.substr(0, longest_source - 1) + "…";
}

using Elements = std::map<std::size_t, std::vector<Touch>>;

Elements elements_of(const TracedRequest& request) {
  Elements elements;
  const std::size_t size = request.element_bytes;
  for (const Touch& touch : request.touches) {
    for (std::size_t i = touch.offset / size; i * size < touch.offset + touch.bytes; ++i) elements[i].push_back(touch);
  }
  return elements;
}

class Painter {
 public:
  explicit Painter(const Trace& trace) {
    for (const Phase& phase : trace.phases) {
      for (const TracedRequest& request : phase.requests) {
        std::size_t& length = lengths_[request.region];
        length = std::max(length, elements_of(request).rbegin()->first + 1);
      }
    }
    draw_legend();
    for (const Phase& phase : trace.phases) draw_phase(phase);
    if (trace.phases.empty()) canvas_.text(source_left, y_ + 30, "No kernel touched memory.", 14);
    if (trace.phases_left_out != 0) {
      canvas_.text(source_left, y_ + 30, fmt::format("Later phases left out: {}.", trace.phases_left_out), 14);
    }
  }

  std::string picture() const { return canvas_.svg(); }

 private:
  void draw_legend() {
    canvas_.text(source_left, 28, "Which thread touches which element, in block 0", 17, bold);
    canvas_.text(source_left, 48,
                 "A row is one request: one load or store, made by the threads of a warp together. A column is an "
                 "element of the array.",
                 12);
    int x = source_left;
    const auto explain = [&](const char* meaning) { x = canvas_.text(x + cell + 5, 70, meaning) + 6; };
    draw_thread(canvas_, {x, 58, cell, cell}, 5);
    explain("touched by thread 5");
    draw_crowd(canvas_, {x, 58, cell, cell});
    explain("by several threads");
    canvas_.box({x, 58, cell, cell}, sector_colour, "white");
    explain("not wanted, but moved with its 32-byte sector");
    draw_thread(canvas_, {x, 58, cell, cell}, 5);
    draw_collision(canvas_, x, 58);
    explain("collides with another thread in a bank");
    y_ = 78;
  }

  void draw_phase(const Phase& phase) {
    if (phase.starts_launch) {
      canvas_.box({source_left, y_ + 10, strip_left - 2 * source_left, 2}, "#222");
      canvas_.text(source_left, y_ += 28, phase.title, 13, bold);
    } else {
      canvas_.box({source_left, y_ + 10, strip_left - 2 * source_left, 1}, "#889");
      canvas_.text(source_left, y_ += 25, phase.title, 11, {.more = R"(font-style="italic")"});
    }
    y_ += 6;
    std::size_t ruler = 0;
    const TracedRequest* worst = nullptr;
    for (const TracedRequest& request : phase.requests) {
      if (lengths_[request.region] <= longest_strip) ruler = std::max(ruler, lengths_[request.region]);
      if (request.worst_passes > (worst == nullptr ? 1 : worst->worst_passes)) worst = &request;
    }
    for (int i = 0; i < static_cast<int>(ruler); i += 4) draw_index(strip_left + i * cell, i);
    for (const TracedRequest& request : phase.requests) draw_request(request);
    if (phase.requests_left_out != 0) {
      canvas_.text(source_left, y_ + 11, fmt::format("Further requests of the block: {}", phase.requests_left_out), 10,
                   faint);
      y_ += row_height;
    }
    if (worst != nullptr) draw_banks(*worst);
  }

  int draw_index(int x, std::size_t element) { return canvas_.text(x + 2, y_ - 3, std::to_string(element), 9, faint); }

  void draw_request(const TracedRequest& request) {
    const bool whole = lengths_[request.region] <= longest_strip;
    if (!whole) y_ += ruler_height;
    canvas_.text(source_left, y_ + 11, source_of(*request.site), 10, {.more = R"(font-family="monospace")"});
    canvas_.text(deed_left, y_ + 11,
                 fmt::format("{} {}[]", request.use == Use::atomic ? "updates" : verb(request.use), request.array), 10);
    std::string cost = fmt::format("{} {}", request.cost, request.shared() ? "pass" : "sector");
    if (request.cost != 1) cost += request.shared() ? "es" : "s";
    const bool wasteful = request.cost > request.least_cost;
    if (wasteful) cost += fmt::format(", best {}", request.least_cost);
    canvas_.text(cost_left, y_ + 11, cost, 10, wasteful ? alarming : Style());
    whole ? draw_whole_strip(request) : draw_touched_only(request);
    y_ += row_height;
  }

  void draw_whole_strip(const TracedRequest& request) {
    std::set<std::size_t> sectors;
    for (const Touch& touch : request.touches) sectors.insert(touch.offset / sector_bytes);
    for (int i = 0; i < static_cast<int>(lengths_[request.region]); ++i) {
      const bool moved = !request.shared() && sectors.contains(i * request.element_bytes / sector_bytes);
      canvas_.box({strip_left + i * cell, y_, cell, cell}, moved ? sector_colour : "none",
                  moved ? "white" : rule_colour);
    }
    for (const auto& [element, touches] : elements_of(request)) {
      draw_element(strip_left + static_cast<int>(element) * cell, request, element, touches);
    }
  }

  /// For an array that is too long to draw: each run of touched elements, with its index above it where that fits.
  void draw_touched_only(const TracedRequest& request) {
    int x = strip_left, free_from = 0;
    std::size_t next = ~std::size_t{0};
    for (const auto& [element, touches] : elements_of(request)) {
      if (element != next && x != strip_left) x += cell * 2 / 3;
      if (element != next && x >= free_from) free_from = draw_index(x, element);
      draw_element(x, request, element, touches);
      x += cell;
      next = element + 1;
    }
  }

  void draw_element(int x, const TracedRequest& request, std::size_t element, const std::vector<Touch>& touches) {
    const Touch& touch = touches.front();
    const bool alone = touches.size() == 1;
    std::string tip = fmt::format("{}[{}]: ", request.array, element);
    tip += alone ? fmt::format("thread {}", touch.thread) : fmt::format("{} threads", touches.size());
    if (request.shared()) tip += fmt::format(", bank {}", touch.offset / bank_bytes % bank_count);
    if (touch.collided) tip += ", collides";
    alone ? draw_thread(canvas_, {x, y_, cell, cell}, touch.thread, tip)
          : draw_crowd(canvas_, {x, y_, cell, cell}, tip);
    if (touch.collided) draw_collision(canvas_, x, y_);
  }

  /// The queue at each bank, for the threads that collide the most.
  void draw_banks(const TracedRequest& request) {
    y_ += ruler_height + 6;
    canvas_.text(
        source_left, y_ + 11,
        fmt::format("{}-way bank conflict on line {}: threads {} to {} go to the banks together,", request.worst_passes,
                    line_of(*request.site).line, request.worst_group.front().thread, request.worst_group.back().thread),
        11, {clash_colour});
    canvas_.text(source_left, y_ + 26, "and a bank serves one 4-byte word in a pass.", 11, {clash_colour});
    canvas_.text(strip_left - 6, y_ - 3, "bank", 9, faint_right);
    for (int bank = 0; bank < static_cast<int>(bank_count); ++bank) draw_index(strip_left + bank * cell, bank);
    const int passes = static_cast<int>(request.worst_passes);
    for (int pass = 0; pass < passes; ++pass) {
      canvas_.text(strip_left - 6, y_ + pass * cell + 11, fmt::format("pass {}", pass + 1), 9, faint_right);
      for (int bank = 0; bank < static_cast<int>(bank_count); ++bank) {
        canvas_.box({strip_left + bank * cell, y_ + pass * cell, cell, cell}, "none", rule_colour);
      }
    }
    int queued[bank_count] = {};
    std::set<std::size_t> served;
    for (const Touch& touch : request.worst_group) {
      // Threads that want the same word are served together.
      const std::size_t word = touch.offset / bank_bytes;
      if (!served.insert(word).second) continue;
      const int bank = static_cast<int>(word % bank_count), banks = static_cast<int>((touch.bytes + 3) / bank_bytes);
      draw_thread(canvas_, {strip_left + bank * cell, y_ + queued[bank]++ * cell, banks * cell, cell}, touch.thread);
    }
    y_ += passes * cell;
  }

  Page canvas_;
  int y_ = 0;
  std::map<const Region*, std::size_t> lengths_;  ///< As far as each array is touched in the whole trace.
};

}  // namespace

std::string draw_trace(const Trace& trace) { return Painter(trace).picture(); }

}  // namespace fftbook::emulator
