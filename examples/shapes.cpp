// Prints one frame's outlines as an SVG picture.

#include <brazier/fire.h>

#include <cstdio>

int main() {
  brazier::Fire fire{brazier::Recipe::preset("contour")};
  brazier::Shapes shapes;
  fire.trace(shapes);

  std::printf("<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d'>\n", fire.size().width,
              fire.size().height);
  for (const brazier::Band& band : shapes.bands) {
    const auto [r, g, b, a] = band.color;
    std::printf("<path fill='rgb(%d,%d,%d)' fill-opacity='%g' d='", r, g, b, a / 255.0);
    for (std::size_t i = 0; i < band.ring_count(); ++i) {
      const brazier::Point start = band.ring(i).back().end;
      std::printf("M%g %g", start.x, start.y);
      for (const auto& [first, second, end] : band.ring(i)) {
        std::printf("C%g %g %g %g %g %g", first.x, first.y, second.x, second.y, end.x, end.y);
      }
    }
    std::puts("'/>");
  }
  std::puts("</svg>");
}
