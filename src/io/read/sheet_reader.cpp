#include "io/read/sheet_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "brazier/error.h"
#include "core/color/color_math.h"
#include "core/grid/plane.h"

namespace brazier {
namespace {

class SheetPictures final : public MovingPicture {
 public:
  SheetPictures(std::map<int, Bitmap> pages, SheetAnimation animation)
      : pages_{std::move(pages)}, animation_{std::move(animation)} {}

  const Bitmap* frame(int index) override {
    if (index >= std::ssize(animation_.frames)) return nullptr;
    shown_.emplace(animation_.size);
    for (const SheetCel& cel : animation_.frames[index].cels) lay(cel);
    seconds_ = animation_.frames[index].seconds;
    return &*shown_;
  }

  [[nodiscard]] std::optional<double> seconds() const override { return seconds_; }

 private:
  void lay(const SheetCel& cel) {
    constexpr int turned_clockwise = 8;
    const Bitmap packed{pages_.at(cel.page).view().part(cel.box), cel.is_turned ? turned_clockwise : 1};
    const Box place = Box::at(cel.left, cel.top, packed.size()).within(Box::whole(animation_.size));
    for (int y = place.top; y < place.bottom; ++y) {
      const std::span<Color> row = shown_->row(y);
      for (int x = place.left; x < place.right; ++x) {
        const Color color = packed.at(x - cel.left, y - cel.top);
        row[x] = row[x].a == 0 ? color : over(color, row[x]);
      }
    }
  }

  std::map<int, Bitmap> pages_;
  SheetAnimation animation_;
  std::optional<Bitmap> shown_;
  std::optional<double> seconds_;
};

void straighten_alpha(Bitmap& page) {
  for (Color& pixel : page.pixels()) {
    const int alpha = pixel.a;
    const auto straight = [&](int value) {
      return static_cast<std::uint8_t>(std::min((value * 255 + alpha / 2) / alpha, 255));
    };
    if (alpha != 0) pixel = {straight(pixel.r), straight(pixel.g), straight(pixel.b), pixel.a};
  }
}

}  // namespace

SheetAnimation grid_animation(const Bitmap& sheet, Size grid, std::string_view name) {
  const auto [width, height] = sheet.size();
  if (width % grid.width != 0 || height % grid.height != 0) {
    throw Error{fmt::format("{} is {}x{} pixels, which fuel.grid does not divide into {} columns and {} rows", name,
                            width, height, grid.width, grid.height)};
  }
  SheetAnimation animation{{}, {width / grid.width, height / grid.height}, {}};
  for (int top = 0; top < height; top += animation.size.height) {
    for (int left = 0; left < width; left += animation.size.width)
      animation.frames.push_back({{SheetCel{Box::at(left, top, animation.size)}}});
  }
  while (animation.frames.size() > 1 && is_clear(sheet.view().part(animation.frames.back().cels.front().box)))
    animation.frames.pop_back();
  return animation;
}

void check_pixels_of_pages(std::size_t pixels, std::string_view name) {
  if (pixels <= max_picture_pixels) return;
  throw Error{
      fmt::format("the sheets of {} together pass the limit of {} megapixels", name, max_picture_pixels / 1'000'000)};
}

std::unique_ptr<MovingPicture> open_sheet(SheetAnimation animation, const std::function<Bitmap(int page)>& page_of,
                                          std::string_view name) {
  std::map<int, Bitmap> pages;
  std::size_t pixels = 0;
  for (std::size_t i = 0; i < animation.frames.size(); ++i) {
    for (const SheetCel& cel : animation.frames[i].cels) {
      if (!pages.contains(cel.page)) pixels += area(pages.emplace(cel.page, page_of(cel.page)).first->second.size());
      check_pixels_of_pages(pixels, name);
      const Size size = pages.at(cel.page).size();
      if (cel.box.within(Box::whole(size)) == cel.box) continue;
      throw Error{fmt::format("{} is not this sheet's atlas: frame {} lies outside its {}x{} pixels", name, i + 1,
                              size.width, size.height)};
    }
  }
  if (animation.is_premultiplied) {
    for (auto& page : pages) straighten_alpha(page.second);
  }
  return std::make_unique<SheetPictures>(std::move(pages), std::move(animation));
}

}  // namespace brazier
