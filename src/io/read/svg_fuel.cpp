#include "io/read/svg_fuel.h"

#include <fmt/format.h>
#include <libdeflate.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/engines/clip_keys.h"
#include "core/scene/fitting_of.h"
#include "core/time/burn_envelope.h"
#include "io/owned.h"
#include "io/read/byte_reader.h"
#include "io/read/media.h"
#include "io/read/picture_fitter.h"
#include "io/read/resample.h"
#include "io/read/svg_strokes.h"

namespace brazier {
namespace {

/// Enough to find what is on a page, and to cut its matte.
constexpr double svg_side = 1024;

}  // namespace

std::string unpacked_svg(std::string bytes, const std::string& name) {
  if (!bytes.starts_with("\x1F\x8B")) return bytes;
  // The last four bytes give the size.
  const ByteReader file{bytes, name, ByteReader::Order::little_endian};
  const std::size_t size = file.at(std::max<std::size_t>(bytes.size(), 4) - 4).u32();
  std::string text(size <= max_svg_bytes ? size : 0, '\0');
  const Owned<libdeflate_decompressor, libdeflate_free_decompressor> gzip{libdeflate_alloc_decompressor()};
  if (libdeflate_gzip_decompress(gzip.get(), bytes.data(), bytes.size(), text.data(), text.size(), nullptr) !=
      LIBDEFLATE_SUCCESS)
    throw Error{fmt::format("{} is damaged, or unpacks to more than the limit of {} MiB", name, max_svg_bytes >> 20)};
  return text;
}

/// The whole page is drawn to find the art on it, and then the art alone, as finely as the canvas needs.
Fuel svg_fuel(std::string bytes, const Recipe& recipe, Loading& loading) {
  const FuelKeys keys{recipe};
  std::string xml = unpacked_svg(std::move(bytes), keys.image);
  const bool is_followed = BurnKeys{recipe}.from == Side::path;
  const std::unique_ptr<SvgPicture> svg =
      loading.media.open_svg(is_followed ? xml : std::exchange(xml, {}), keys.image);
  const Pair units = svg->page();
  if (!(units[0] > 0 && units[1] > 0 && std::isnormal(svg_side / std::max(units[0], units[1]))))
    throw Error{fmt::format("{} is not a usable SVG: it has no size", keys.image)};
  const Size page = with_longer_side(units, svg_side);
  const MatteSurvey survey{svg->draw(page, {0, 0}, pair_of(page)).view(), keys};
  const MatteSurvey::Finding found = survey.finding(plume_of(recipe).has_flames);
  const std::vector<std::string> omissions = svg->omissions();
  if (!omissions.empty() && found.bounds.empty()) throw Error{omissions.front()};
  loading.warnings.insert(loading.warnings.end(), omissions.begin(), omissions.end());

  const Placement placement = fitting_of(recipe).place(page, found.bounds);
  // Art that is far larger than the canvas is mostly outside it, and not worth the memory.
  const int wanted = std::min(longer_side(placement.place.size()), 4 * longer_side(recipe.size()));
  const Box& part = placement.part;
  const Size size = with_longer_side(pair_of(part.size()), std::clamp<double>(wanted, svg_side, max_side));
  const Pair scale{1.0 * size.width / part.size().width, 1.0 * size.height / part.size().height};
  const Bitmap art =
      svg->draw(size, {-part.left * scale[0], -part.top * scale[1]}, {page.width * scale[0], page.height * scale[1]});
  const PictureFitter fitter{recipe, {found.matte, found.matte.bounds(art.view())}, size, std::nullopt};
  Fuel fuel;
  fitter.put_on_canvas(fitter.cut_out(art), fuel);
  fuel.strokes = svg_strokes(xml, units);
  for (Stroke& stroke : fuel.strokes) {
    for (Pair& point : stroke) {
      point = fitter.place_of({(point[0] / units[0] * page.width - part.left) * scale[0],
                               (point[1] / units[1] * page.height - part.top) * scale[1]});
    }
  }
  return fuel;
}

}  // namespace brazier
