// A sprite sheet with its atlas, and with a resource for Godot if that is asked for.

#include <fmt/format.h>

#include <deque>
#include <filesystem>

#include "core/engines/clip_keys.h"
#include "core/fuel/fuel_places.h"
#include "core/keys/layers.h"
#include "core/keys/words.h"
#include "core/scene/simulation.h"
#include "io/path.h"
#include "io/write/atlas.h"
#include "io/write/bleed.h"
#include "io/write/bytes.h"
#include "io/write/png_chunks.h"
#include "io/write/writer.h"

namespace brazier {
namespace {

namespace fs = std::filesystem;

/// What shows of one frame.
struct Patch {
  Box box;
  std::vector<Color> pixels;
};

Color premultiplied(Color color, std::uint8_t new_alpha) {
  const auto scaled = [&](int channel) { return static_cast<std::uint8_t>((channel * color.a + 127) / 255); };
  return {scaled(color.r), scaled(color.g), scaled(color.b), new_alpha};
}

Pair base_of_fire(const WriterContext& context) {
  Simulation unlit{context.job.recipe, context.fuel};
  const Plane<float>& fuel = unlit.fuel();
  const Box bounds = fuel_bounds(fuel);
  if (bounds.empty()) return {0.5, 1};
  return {(bounds.left + bounds.right) / 2.0 / fuel.width(), 1.0 * bounds.bottom / fuel.height()};
}

/// "torch" for "art/torch.sheet.png".
std::string title_of(const fs::path& image) {
  const fs::path stem = image.stem();
  return name_of(lower_case(name_of(stem.extension())) == ".sheet" ? stem.stem() : stem);
}

std::vector<AtlasAnimation> animations_of(const Job& job) {
  const SheetKeys keys{job.recipe};
  const int count = job.drawings();
  if (keys.ignite == 0 && keys.die == 0) return {{"", 0, count, ClipKeys{job.recipe}.repeat}};
  const auto is_one_shot = [](const Recipe& layer) { return BurnKeys{layer}.ignite > 0 || BurnKeys{layer}.die > 0; };
  const std::vector<Recipe> layers = layers_of(job.recipe);
  if (!ClipKeys{job.recipe}.loop || job.frames() != job.recipe.frame_count() ||
      std::any_of(layers.begin(), layers.end(), is_one_shot)) {
    throw key_error(job.recipe, keys.ignite > 0 ? "sheet.ignite" : "sheet.die",
                    "it joins a whole loop, so it needs loop = true, all the frames, and no burn.ignite or burn.die; "
                    "or set it to 0");
  }
  std::vector<AtlasAnimation> animations;
  const auto add = [&](const char* name, bool repeats) {
    animations.push_back({name, static_cast<int>(animations.size()) * count, count, repeats});
  };
  if (keys.ignite > 0) add("ignite", false);
  add("loop", true);
  if (keys.die > 0) add("die", false);
  return animations;
}

class SheetWriter final : public Writer {
 public:
  SheetWriter(const WriterContext& context, const std::string& image, File* godot)
      : context_{context},
        keys_{context.job.recipe},
        canvas_{context.picture.size},
        blank_{keys_.pixels == SheetPixels::additive || keys_.pixels == SheetPixels::heat ? Color{0, 0, 0, 255}
                                                                                          : Color{}},
        animations_{animations_of(context.job)},
        kept_{keys_.trim ? Box{} : Box::whole(canvas_)},
        layout_{checked_layout()},
        image_{&context.destination.open(image)},
        // A pipe has no folder for the atlas to go in.
        json_{image_->is_stream() ? nullptr : &context.destination.open(with_extension(image, ".json"))},
        godot_{godot} {}

  void encode(OutputFrame& frame) const override {
    if (keys_.pixels == SheetPixels::heat) return paint_heat(frame);
    for (Color& color : as_colors(frame.paint_rgba())) {
      if (color.a == 0) {
        color = blank_;
      } else if (keys_.pixels != SheetPixels::straight) {
        color = premultiplied(color, std::max(color.a, blank_.a));
      }
    }
  }

  void write(OutputFrame& frame) override {
    const std::span<const Color> pixels = as_colors(frame.pixels);
    Patch& patch = patches_.emplace_back(Patch{box_around(pixels, canvas_.width, blank_), {}});
    kept_ = kept_.joined(patch.box);
    if (kept_.size() != layout_.frame) layout_ = checked_layout();
    patch.pixels.reserve(area(patch.box.size()));
    for (int y = patch.box.top; y < patch.box.bottom; ++y) {
      const auto row = pixels.begin() + std::ptrdiff_t{y} * canvas_.width;
      patch.pixels.insert(patch.pixels.end(), row + patch.box.left, row + patch.box.right);
    }
  }

  void finish() override {
    if (keys_.ignite > 0) {
      add_variation("burn.ignite", keys_.ignite);
      std::rotate(patches_.begin(), patches_.begin() + context_.job.drawings(), patches_.end());
    }
    if (keys_.die > 0) add_variation("burn.die", keys_.die);
    if (kept_.empty()) kept_ = {0, 0, 1, 1};
    write_image();
    const fs::path image = path_of(image_->name());
    const Atlas atlas{title_of(image),
                      name_of(image.filename()),
                      layout_,
                      canvas_,
                      kept_,
                      keys_.anchor ? *keys_.anchor : base_of_fire(context_),
                      context_.picture.clock.rate.per_second(),
                      animations_,
                      keys_.pixels};
    if (json_ != nullptr) json_->write(atlas_json(atlas));
    if (godot_ != nullptr) godot_->write(godot_sprite_frames(atlas));
    warn_of_waste(layout_, context_.job);
  }

  [[nodiscard]] Size sheet_size() const override { return layout_.size; }

 private:
  /// Adds the clip's frames once more, with this key set in every layer that has flames or sparks. So a torch's handle
  /// stays when its fire goes out.
  void add_variation(std::string_view key, double seconds) {
    Recipe recipe = context_.job.recipe;
    for (const Picture::Layer& layer : context_.picture.layers) {
      if (layer.look.has_flames || SparkKeys{layer.recipe}.any())
        recipe.set(layer_path(layer.name, key), fmt::format("{}", seconds));
    }
    Simulation simulation{recipe, context_.fuel};
    const CancelCheck& check_cancel = context_.destination.check_cancel();
    simulation.watch([&](double /*frames*/) { check_cancel(); });
    Frame frame;
    OutputFrame output{context_.picture, frame};
    for (int number = 0; number < context_.job.frames(); ++number) {
      check_cancel();
      simulation.seek(number);
      simulation.capture(frame);
      encode(output);
      write(output);
    }
  }

  /// What is kept only grows, so a trimmed sheet is refused as soon as it is too large.
  [[nodiscard]] SheetLayout checked_layout() const {
    const SheetLayout layout{keys_, kept_.empty() ? Size{1, 1} : kept_.size(),
                             animations_.back().first + animations_.back().count};
    check_fit(layout, context_.job);
    return layout;
  }

  void paint_heat(OutputFrame& frame) const {
    const std::size_t count = frame.paint_shades().size();
    frame.pixels.resize(sizeof(Color) * count);
    const std::span<Color> colors = as_colors(frame.pixels);
    // From the end, so that no shade is overwritten before it is read.
    for (std::size_t i = count; i-- > 0;) colors[i] = {frame.pixels[i], frame.pixels[i], frame.pixels[i], 255};
  }

  /// Past the canvas's edge, a fire that tiles goes on with its other side, and any other repeats the edge.
  [[nodiscard]] Color pixel_of(const Patch& patch, int x, int y) const {
    if (x < 0 || x >= canvas_.width)
      x = context_.picture.tile ? wrapped(x, canvas_.width) : std::clamp(x, 0, canvas_.width - 1);
    y = std::clamp(y, 0, canvas_.height - 1);
    if (!patch.box.holds(x, y)) return blank_;
    return patch.pixels[area({patch.box.size().width, y - patch.box.top}) + x - patch.box.left];
  }

  void write_image() {
    std::vector<std::uint8_t> rgba(sizeof(Color) * area(layout_.size));
    const std::span<Color> sheet = as_colors(rgba);
    std::fill(sheet.begin(), sheet.end(), blank_);
    for (int i = 0; !patches_.empty(); ++i, patches_.pop_front()) {
      const Box box = layout_.box_of(i);
      for (int y = box.top - keys_.extrude; y < box.bottom + keys_.extrude; ++y) {
        for (int x = box.left - keys_.extrude; x < box.right + keys_.extrude; ++x) {
          sheet[area({layout_.size.width, y}) + x] =
              pixel_of(patches_.front(), x - box.left + kept_.left, y - box.top + kept_.top);
        }
      }
    }
    if (keys_.pixels == SheetPixels::straight) bleed(sheet, layout_.size);
    image_->write(png::still(layout_.size, {}, rgba, png::Effort::small));
  }

  WriterContext context_;
  SheetKeys keys_;
  Size canvas_;
  Color blank_;
  std::vector<AtlasAnimation> animations_;
  Box kept_;
  SheetLayout layout_;
  File* image_;
  File* json_;
  File* godot_;
  std::deque<Patch> patches_;
};

std::unique_ptr<Writer> make_sheet(const WriterContext& context) {
  return std::make_unique<SheetWriter>(context, context.job.path, nullptr);
}

std::unique_ptr<Writer> make_tres(const WriterContext& context) {
  File& resource = context.destination.open(context.job.path);
  if (resource.is_stream()) throw Error{"a .tres needs its sheet beside it, so it cannot go to a pipe or a device"};
  return std::make_unique<SheetWriter>(context, with_extension(context.job.path, ".sheet.png"), &resource);
}

/// In the heat pass, a shade is its own grey.
void adapt_to_sheet(Job& job) {
  if (SheetKeys{job.recipe}.pixels != SheetPixels::heat) return;
  for (const Recipe& layer : layers_of(job.recipe)) {
    if (PaintKeys{layer}.style == Style::bands)
      job.recipe.set(layer_path(Entries::of(layer).layer, "paint.style"), "smooth");
  }
  set_everywhere(job.recipe, "paint.shades", 256);
  set_everywhere(job.recipe, "paint.dither", 0);
}

}  // namespace

extern const Format sheet_format{
    {"sheet", ".sheet.png", "A sprite sheet, with a .sheet.json atlas for PixiJS and Phaser", "Sprite sheet", "Games",
     "sheet"},
    make_sheet,
    adapt_to_sheet};
extern const Format tres_format{
    {"tres", ".tres", "SpriteFrames for Godot 4, with its sheet", "Godot", "Games", "sheet"},
    make_tres,
    adapt_to_sheet,
    nullptr,
    &sheet_format};

}  // namespace brazier
