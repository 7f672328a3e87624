/// @file
/// Draws SVG pictures: the lessons' figures, the emulator's traces and the bars of `compare`.
#pragma once

#include <string>
#include <vector>

namespace fftbook::svg {

struct Point {
  double x = 0;
  double y = 0;  ///< Downwards.
};

// Okabe and Ito's colours, as in the charts.
inline const std::string ink = "#1c2430", grey = "#8a93a0", pale = "#e8ecf1", blue = "#0072b2", orange = "#d55e00",
                         green = "#009e73", pink = "#cc79a7", yellow = "#e69f00", sky = "#56b4e9";

/// A picture on a white ground, which reads in light and dark themes alike.
class Canvas {
 public:
  static constexpr int margin = 16;

  /// With no size, it grows to hold its boxes and its text.
  Canvas() = default;
  Canvas(double width, double height) : size_{width, height}, grows_(false) {}

  void line(Point from, Point to, const std::string& colour = ink, double width = 1.2, bool dashed = false);
  void arrow(Point from, Point to, const std::string& colour = ink, double width = 1.5);
  void circle(Point centre, double radius, const std::string& fill, const std::string& outline = "none");
  void polygon(const std::vector<Point>& corners, const std::string& fill, const std::string& outline = "none");

  /// A browser shows `tip` when the pointer rests on the box.
  void box(Point corner, double width, double height, const std::string& fill, const std::string& outline = "none",
           const std::string& tip = "");

  /// The text is centred on `at.y`. `anchor` is "start", "middle" or "end", and `style` is more SVG attributes.
  /// Returns about where text that starts at `at` ends.
  double text(Point at, const std::string& words, const std::string& colour = ink, double size = 14,
              const std::string& anchor = "middle", const std::string& style = "");

  [[nodiscard]] std::string svg() const;

 private:
  void grow_to(Point corner);

  Point size_;
  bool grows_ = true;
  std::string body_;
};

}  // namespace fftbook::svg
