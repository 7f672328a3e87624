#include "support/output/svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/text.hpp"

namespace fftbook::svg {

void Canvas::line(Point from, Point to, const std::string& colour, double width, bool dashed) {
  body_ += fmt::format("<path d=\"M{:.1f} {:.1f}L{:.1f} {:.1f}\" stroke=\"{}\" stroke-width=\"{}\"{}/>\n", from.x,
                       from.y, to.x, to.y, colour, width, dashed ? " stroke-dasharray=\"4 3\"" : "");
}

void Canvas::arrow(Point from, Point to, const std::string& colour, double width) {
  line(from, to, colour, width);
  const double heading = std::atan2(to.y - from.y, to.x - from.x);
  for (const double side : {-0.45, 0.45}) {
    line(to, {to.x - 8 * std::cos(heading + side), to.y - 8 * std::sin(heading + side)}, colour, width);
  }
}

void Canvas::circle(Point centre, double radius, const std::string& fill, const std::string& outline) {
  body_ += fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{:.1f}\" fill=\"{}\" stroke=\"{}\"/>\n", centre.x,
                       centre.y, radius, fill, outline);
}

void Canvas::polygon(const std::vector<Point>& corners, const std::string& fill, const std::string& outline) {
  std::string points;
  for (const Point corner : corners) points += fmt::format("{:.1f},{:.1f} ", corner.x, corner.y);
  body_ += fmt::format("<polygon points='{}' fill='{}' stroke='{}' stroke-linejoin='round'/>\n", points, fill, outline);
}

void Canvas::box(Point corner, double width, double height, const std::string& fill, const std::string& outline,
                 const std::string& tip) {
  body_ += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}" stroke="{}")", corner.x,
                       corner.y, width, height, fill, outline);
  body_ += tip.empty() ? "/>\n" : "><title>" + escape_markup(tip) + "</title></rect>\n";
  grow_to({corner.x + width, corner.y + height});
}

double Canvas::text(Point at, const std::string& words, const std::string& colour, double size,
                    const std::string& anchor, const std::string& style) {
  body_ +=
      fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" fill=\"{}\" font-size=\"{}\" text-anchor=\"{}\"{}>{}</text>\n", at.x,
                  at.y + 0.35 * size, colour, size, anchor, style.empty() ? "" : " " + style, escape_markup(words));
  const double end = at.x + 0.6 * size * static_cast<double>(display_width(words));
  grow_to({end, at.y});
  return end;
}

std::string Canvas::svg() const {
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
                     R"(font-family="sans-serif">{3}<rect x="0.0" y="0.0" width="{0:.1f}" height="{1:.1f}" )"
                     R"(fill="white" stroke="none"/>{3}{2}</svg>{3})",
                     size_.x, size_.y, body_, '\n');
}

void Canvas::grow_to(Point corner) {
  if (grows_)
    size_ = {std::max(size_.x, std::ceil(corner.x) + margin), std::max(size_.y, std::ceil(corner.y) + margin)};
}

}  // namespace fftbook::svg
