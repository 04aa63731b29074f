#include <fmt/format.h>

#include <cmath>

#include "core/paint/color_math.h"
#include "core/recipe/clip_keys.h"
#include "io/write/held_size.h"
#include "io/write/vector_economies.h"

namespace brazier {
namespace {

std::string fill(Color color) {
  const std::string opacity = color.a == 255 ? "" : fmt::format(R"( fill-opacity="{:.3g}")", color.a / 255.0);
  return fmt::format(R"(fill="{}"{})", to_hex(color).substr(0, 7), opacity);
}

/// An empty entry would break the band on the other frames too.
std::string path_data(const Band& band) {
  std::string data = band.ring_count() == 0 ? "M0 0" : "";
  for (std::size_t i = 0; i < band.ring_count(); ++i) {
    char command = 'M';
    for (const Segment& segment : band.ring(i)) {
      fmt::format_to(std::back_inserter(data), "{}{:.2f} {:.2f}", std::exchange(command, ' '), segment.end.x,
                     segment.end.y);
    }
    data += 'z';
  }
  return data;
}

class SvgWriter final : public Writer {
 public:
  explicit SvgWriter(const Order& order)
      : order_{order}, held_{order.job}, file_{&order.destination.open(order.job.path)} {}

  void encode(Shot& shot) const override { shot.trace(); }

  void write(Shot& shot) override {
    tracks_.resize(shot.shapes.bands.size());
    std::size_t bytes = 0;
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
      tracks_[i].color = shot.shapes.bands[i].color;
      bytes += tracks_[i].paths.emplace_back(path_data(shot.shapes.bands[i])).size();
    }
    held_.add(bytes);
  }

  void finish() override {
    const auto [width, height] = order_.look.stage.canvas;
    file_->write(
        fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}">)"
                    "\n",
                    width, height));
    if (order_.look.background.a > 0)
      file_->write(fmt::format(R"(<rect width="{}" height="{}" {}/>)"
                               "\n",
                               width, height, fill(order_.look.background)));
    const bool repeat = ClipKeys{order_.job.recipe}.repeat;
    for (const Track& track : tracks_) {
      file_->write(fmt::format(
          R"(<path {} d="{}"><animate attributeName="d" calcMode="discrete" dur="{}s" {} values="{}"/></path>)"
          "\n",
          fill(track.color), track.paths.front(), order_.look.stage.clock.seconds(order_.job.frames()),
          repeat ? R"(repeatCount="indefinite")" : R"(fill="freeze")", fmt::join(track.paths, ";")));
    }
    file_->write("</svg>\n");
  }

 private:
  struct Track {
    Color color;
    std::vector<std::string> paths;
  };

  Order order_;
  HeldSize held_;
  File* file_;
  std::vector<Track> tracks_;
};

}  // namespace

extern const Format svg_format{
    {"svg", ".svg", "Animated vector shapes, with no script"}, make_writer<SvgWriter>, nullptr, vector_economies};

}  // namespace brazier
