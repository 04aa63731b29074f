#include <algorithm>
#include <cmath>
#include <iterator>
#include <memory>

#include "brazier/fire.h"
#include "core/engines/engine_list.h"
#include "core/keys/animated.h"
#include "core/keys/layers.h"
#include "core/keys/sound_levels.h"
#include "core/scene/keyframe_warnings.h"
#include "core/scene/passes.h"
#include "io/read/clip_media.h"
#include "studio/drafts.h"
#include "studio/jobs.h"

namespace brazier::studio {
namespace {

/// A page cannot play larger frames than this. Exports are never reduced.
constexpr int max_preview_side = 2048;

/// The page's timeline shows those where they are, and offers to mend them.
bool is_of_keyframes(const std::string& warning, const Recipe& recipe) {
  for (const Recipe& layer : layers_of(recipe)) {
    for (const KeyframeWarning& one : keyframe_warnings(layer)) {
      if (warning.ends_with(one.text)) return true;
    }
  }
  return false;
}

void describe_sound(const Recipe& recipe, Clip& clip) {
  // As many as a lane of the timeline can show.
  constexpr std::size_t most_levels = 400;
  const Soundtrack* sound = soundtrack_of(recipe);
  clip.has_sound = sound != nullptr;
  clip.sound_lap = clip.has_sound ? sound->lap : 0;
  const Entries& entries = Entries::of(recipe);
  for (const auto& [path, entry] : entries.by_key) {
    if (path.find(animate_table) == std::string::npos || !follows_sound(entry.value)) continue;
    const std::string& band = entry.value.list().front().text();
    const std::vector<double> levels = levels_by_frame(entries.sound_levels.get(), band, clock_of(recipe));
    std::vector<double>& peaks = clip.levels[band];
    peaks.resize(std::min(levels.size(), most_levels));
    for (std::size_t frame = 0; frame < levels.size(); ++frame) {
      double& peak = peaks[frame * peaks.size() / levels.size()];
      peak = std::max(peak, std::round(100 * levels[frame]) / 100);
    }
  }
}

class Camera {
 public:
  Camera(Fire fire, const Request& request, double fps, const Channel& channel)
      : fire_{std::move(fire)}, view_{request.view}, pass_{request.pass}, fps_{fps}, channel_{channel} {}

  /// Sends the fire at `moment` as the clip's `frame`.
  void send(int moment, int frame) {
    fire_.seek(moment);
    switch (view_) {
      case View::fire:
        pixels_.resize(sizeof(Color) * fire_.size().width * fire_.size().height);
        fire_.paint(pixels_);
        return channel_.picture(frame, fire_.size(), pixels_);
      case View::field: return send_grey(frame, fire_.field());
      case View::fuel: return send_grey(frame, fire_.fuel());
      case View::outlines: fire_.trace(shapes_); return channel_.outlines(frame, shapes_);
      case View::pass: return send_pass(frame);
    }
  }

 private:
  void send_grey(int frame, const Field& field) {
    pixels_.resize(field.heat.size());
    std::transform(field.heat.begin(), field.heat.end(), pixels_.begin(),
                   [](float heat) { return static_cast<std::uint8_t>(std::clamp(256 * heat, 0.0F, 255.0F)); });
    channel_.picture(frame, {field.columns, field.rows}, pixels_);
  }

  /// A sheet scales its vectors by the clip's longest, which is not known yet. These show the usual ones well.
  void send_pass(int frame) {
    constexpr double fastest_heights_a_second = 2.5;
    constexpr double most_bend_in_heights = 0.012;
    const double heights = pass_ == Pass::motion ? fastest_heights_a_second / fps_ : most_bend_in_heights;
    floats_.resize(4 * area(fire_.size()));
    pixels_.resize(floats_.size());
    fire_.paint_pass(pass_, floats_);
    encode_pass(pass_, floats_, static_cast<float>(heights * fire_.size().height), pixels_);
    channel_.picture(frame, fire_.size(), pixels_);
  }

  Fire fire_;
  View view_;
  Pass pass_;
  double fps_;
  const Channel& channel_;
  std::vector<std::uint8_t> pixels_;
  std::vector<float> floats_;
  Shapes shapes_;
};

}  // namespace

void send_frames(const Job& job) {
  const Request& request = job.request;
  const Channel& channel = job.channel;
  Recipe recipe = with_only_layer(job.recipe(), request.layer);
  // They are for exports, and motion would cost every frame its velocities.
  recipe.reset("passes");
  const int side = request.fit > 0 ? std::min(request.fit, max_preview_side) : max_preview_side;
  const Recipe shown = request.view == View::outlines ? recipe : reduced(recipe, side);
  const Draft draft = draft_worth_making(shown, request.draft);
  const Scene scene = job.scenes.load(drafted(shown, draft), job);
  channel.check();
  Fire fire{scene.recipe, scene.fuel, [&channel] {
              channel.check();
              return true;
            }};

  Clip clip{recipe.size(), fire.size(),   scene.recipe.frame_count(), scene.recipe.frame_rate().per_second(),
            draft,         scene.warnings};
  std::copy_if(fire.warnings().begin(), fire.warnings().end(), std::back_inserter(clip.warnings),
               [&](const std::string& warning) { return !is_of_keyframes(warning, scene.recipe); });
  describe_sound(scene.recipe, clip);
  channel.clip(clip);

  // A rough draft is not flame for flame anyway, so its first frame may stand for the one that is wanted.
  const bool starts_anywhere = draft == Draft::rough && is_steady(recipe);
  const int count = request.count > 0 ? std::min(request.count, clip.frames) : clip.frames;
  job.next_step = [camera = std::make_shared<Camera>(std::move(fire), request, clip.fps, channel), starts_anywhere,
                   count, frames = clip.frames, first = request.first % clip.frames, sent = 0]() mutable {
    const int frame = (first + sent) % frames;
    camera->send(starts_anywhere ? sent : frame, frame);
    return ++sent < count;
  };
}

}  // namespace brazier::studio
