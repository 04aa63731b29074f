// A sprite sheet with its atlas and its passes, and with a resource for Godot if that is asked for.

#include <fmt/format.h>

#include <cmath>
#include <filesystem>

#include "core/engines/clip_keys.h"
#include "core/fuel/fuel_places.h"
#include "core/keys/layers.h"
#include "core/keys/words.h"
#include "core/scene/scene_keys.h"
#include "core/scene/simulation.h"
#include "io/path.h"
#include "io/write/atlas.h"
#include "io/write/flipbook.h"
#include "io/write/sheet_page.h"
#include "io/write/writer.h"

namespace brazier {
namespace {

namespace fs = std::filesystem;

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

/// GameMaker looks for "_strip" and a number at the very end.
std::string name_of_pass(const std::string& image, Pass pass) {
  if (!cells_of_strip(image)) return with_extension(image, fmt::format(".{}.png", name_of(pass)));
  return std::string{image}.insert(image.rfind('_'), fmt::format("_{}", name_of(pass)));
}

void require_whole_loop(const Job& job) {
  const SheetKeys keys{job.recipe};
  if (keys.animations() == 1) return;
  const auto is_one_shot = [](const Recipe& layer) { return BurnKeys{layer}.ignite > 0 || BurnKeys{layer}.die > 0; };
  const std::vector<Recipe> layers = layers_of(job.recipe);
  if (!ClipKeys{job.recipe}.loop || job.frames() != job.recipe.frame_count() ||
      std::any_of(layers.begin(), layers.end(), is_one_shot)) {
    throw key_error(job.recipe, keys.ignite > 0 ? "sheet.ignite" : "sheet.die",
                    "it joins a whole loop, so it needs loop = true, all the frames, and no burn.ignite or burn.die; "
                    "or set it to 0");
  }
}

/// The recipe with this key set in every layer that has flames or sparks. So a torch's handle stays when its fire goes
/// out.
Recipe variation_of(Recipe recipe, const Picture& picture, std::string_view key, double seconds) {
  for (const Picture::Layer& layer : picture.layers) {
    if (layer.look.has_flames || SparkKeys{layer.recipe}.any())
      recipe.set(layer_path(layer.name, key), fmt::format("{}", seconds));
  }
  return recipe;
}

class SheetWriter final : public Writer {
 public:
  SheetWriter(const WriterContext& context, const std::string& image, File* godot)
      : context_{context},
        keys_{context.job.recipe},
        kept_{keys_.trim ? Box{} : Box::whole(context.picture.size)},
        layout_{checked_layout()},
        godot_{godot} {
    add_page(std::nullopt, image);
    if (files_.front()->is_stream()) {
      // A pipe has no folder for other files to go in.
      if (context.picture.passes.empty()) return;
      throw key_error(context.job.recipe, "passes", "they go beside the sheet, so it cannot go to a pipe or a device");
    }
    json_ = &context.destination.open(with_extension(image, ".json"));
    for (const Pass pass : context.picture.passes) add_page(pass, name_of_pass(image, pass));
  }

  void encode(OutputFrame& frame) const override {
    frame.patches.clear();
    for (const SheetPage& page : pages_) frame.patches.push_back(page.cut(frame));
  }

  void write(OutputFrame& frame) override {
    for (std::size_t i = 0; i < pages_.size(); ++i) patches_[i].push_back(std::move(frame.patches[i]));
    kept_ = kept_.joined(patches_.front().back().box);
    if (kept_.size() != layout_.frame) layout_ = checked_layout();
  }

  void finish() override {
    Recipe recipe = context_.job.recipe;
    add_variations(recipe);
    const int skipped = keys_.grid ? fill_grid(recipe) : 0;
    if (kept_.empty()) kept_ = {0, 0, 1, 1};

    const fs::path image = path_of(files_.front()->name());
    Atlas atlas{title_of(image),
                name_of(image.filename()),
                layout_,
                context_.picture.size,
                kept_,
                keys_.anchor ? *keys_.anchor : base_of_fire(context_),
                context_.picture.clock.rate.per_second(),
                animations(keys_.grid ? recipe.frame_count() : context_.job.drawings(), skipped),
                keys_.pixels};
    if (keys_.grid) {
      // Without its blank frames, the action still lasts as long as the clip.
      const int frames = atlas.animations[keys_.ignite > 0 ? 1 : 0].count;
      atlas.fps = std::round(1000 * frames / ClipKeys{context_.job.recipe}.duration) / 1000;
    }
    for (std::size_t i = 0; i < pages_.size(); ++i) {
      context_.destination.check_cancel()();
      if (const std::optional<Pass> pass = pages_[i].pass()) {
        atlas.passes.push_back({std::string{name_of(*pass)}, name_of(path_of(files_[i]->name()).filename()),
                                pages_[i].unify_scale(patches_[i], layout_.cell)});
      }
      files_[i]->write(pages_[i].png(std::move(patches_[i]), layout_, kept_));
    }
    if (json_ != nullptr) json_->write(atlas_json(atlas));
    if (godot_ != nullptr) godot_->write(godot_sprite_frames(atlas));
    warn_of_waste(layout_, context_.job);
  }

  [[nodiscard]] std::size_t bytes_a_pixel() const override {
    return Writer::bytes_a_pixel() + (pages_.size() > 1 ? sizeof(Color) * (sizeof(float) + pages_.size()) : 0);
  }

  void describe(Exported& made) const override {
    made.sheet = layout_.size;
    made.frames = layout_.frames;
  }

 private:
  void add_page(std::optional<Pass> pass, const std::string& name) {
    pages_.emplace_back(keys_, context_.picture, pass);
    files_.push_back(&context_.destination.open(name));
    patches_.emplace_back();
  }

  /// Adds all the frames of a recipe that the pipeline does not burn.
  void record(const Recipe& recipe) {
    Simulation simulation{recipe, context_.fuel};
    const CancelCheck& check_cancel = context_.destination.check_cancel();
    simulation.watch([&](double /*frames*/) { check_cancel(); });
    simulation.share_work(context_.threads);
    const Picture picture{recipe, context_.fuel};
    Frame frame;
    OutputFrame output{picture, frame};
    for (int number = 0; number < picture.clock.frames; ++number) {
      check_cancel();
      simulation.seek(number);
      simulation.capture(frame);
      encode(output);
      write(output);
    }
  }

  /// Puts "ignite" before the loop's frames, and "die" after them.
  void add_variations(const Recipe& recipe) {
    const SheetKeys keys{recipe};
    if (keys.ignite > 0) {
      record(variation_of(recipe, context_.picture, "burn.ignite", keys.ignite));
      for (std::vector<Patch>& page : patches_)
        std::rotate(page.begin(), page.begin() + std::ssize(page) / 2, page.end());
    }
    if (keys.die > 0) record(variation_of(recipe, context_.picture, "burn.die", keys.die));
  }

  /// Leaves a frame for each cell. `recipe` becomes the one that they are of. Returns how many it skipped at the start.
  int fill_grid(Recipe& recipe) {
    const auto shows = [&](const Patch& patch) { return pages_.front().shows(patch); };
    FlipbookCut cut{recipe};
    while (true) {
      std::vector<bool> showing(patches_.front().size());
      std::transform(patches_.front().begin(), patches_.front().end(), showing.begin(), shows);
      const std::optional<int> frames = cut.retake(showing);
      if (!frames) break;
      for (std::vector<Patch>& page : patches_) page.clear();
      recipe = with_frame_count(context_.job.recipe, *frames);
      record(recipe);
      add_variations(recipe);
    }
    for (std::vector<Patch>& page : patches_) {
      page.erase(page.begin() + cut.first_frame() + layout_.frames, page.end());
      page.erase(page.begin(), page.begin() + cut.first_frame());
    }
    const auto blank = layout_.frames - std::count_if(patches_.front().begin(), patches_.front().end(), shows);
    if (blank > 0) context_.job.warn(fmt::format("nothing shows in {} of the cells of {}", blank, context_.job.path));
    return cut.first_frame();
  }

  /// The clip has `lap` frames, and the sheet starts `skipped` frames into its first animation.
  [[nodiscard]] std::vector<AtlasAnimation> animations(int lap, int skipped) const {
    if (keys_.animations() == 1) return {{"", 0, layout_.frames, ClipKeys{context_.job.recipe}.repeat}};
    const int start = keys_.ignite > 0 ? lap - skipped : 0;
    std::vector<AtlasAnimation> all;
    if (keys_.ignite > 0) all.push_back({"ignite", 0, start, false});
    all.push_back({"loop", start, lap, true});
    if (keys_.die > 0) all.push_back({"die", start + lap, layout_.frames - start - lap, false});
    return all;
  }

  /// What is kept only grows, so a trimmed sheet is refused as soon as it is too large.
  [[nodiscard]] SheetLayout checked_layout() const {
    const int frames = keys_.grid ? static_cast<int>(area(*keys_.grid)) : keys_.animations() * context_.job.drawings();
    const SheetLayout layout{keys_, kept_.empty() ? Size{1, 1} : kept_.size(), frames};
    check_fit(layout, context_.job);
    return layout;
  }

  WriterContext context_;
  SheetKeys keys_;
  Box kept_;
  SheetLayout layout_;
  File* godot_;
  File* json_ = nullptr;
  // The colours, and then each pass.
  std::vector<SheetPage> pages_;
  std::vector<File*> files_;
  std::vector<std::vector<Patch>> patches_;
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
void adapt_to_heat(Job& job) {
  for (const Recipe& layer : layers_of(job.recipe)) {
    if (PaintKeys{layer}.style == Style::bands)
      job.recipe.set(layer_path(Entries::of(layer).layer, "paint.style"), "smooth");
  }
  set_everywhere(job.recipe, "paint.shades", 256);
  set_everywhere(job.recipe, "paint.dither", 0);
}

void adapt_to_sheet(Job& job) {
  require_whole_loop(job);
  adapt_to_flipbook(job);
  if (SheetKeys{job.recipe}.pixels == SheetPixels::heat) adapt_to_heat(job);
}

}  // namespace

extern const Format sheet_format{{.name = "sheet",
                                  .ending = ".sheet.png",
                                  .description = "A sprite sheet, with a .sheet.json atlas for PixiJS and Phaser",
                                  .title = "Sprite sheet",
                                  .group = "Games",
                                  .tables = "sheet",
                                  .has_passes = true},
                                 make_sheet,
                                 adapt_to_sheet};
extern const Format tres_format{{.name = "tres",
                                 .ending = ".tres",
                                 .description = "SpriteFrames for Godot 4, with its sheet",
                                 .title = "Godot",
                                 .group = "Games",
                                 .tables = "sheet",
                                 .has_passes = true},
                                make_tres,
                                adapt_to_sheet,
                                nullptr,
                                &sheet_format};

}  // namespace brazier
