#include "io/morph/morph.h"

#include <algorithm>
#include <cstdint>

#include "io/morph/lineage.h"

namespace brazier {
namespace {

/// A tween is fitted afresh to all its last frames at each step, and copied. These keep the time linear.
constexpr std::size_t longest_span = 30;
constexpr std::size_t most_keys = 64;

Curve point_at(Point point, int vertices) { return {std::vector<Point>(3 * vertices, point)}; }

/// More vertices that add nothing: they sit on the first.
void pad(Curve& curve, int vertices) {
  curve.controls.insert(curve.controls.begin() + 1, 3 * (vertices - curve.vertices()), curve.vertex(0));
}

/// Turns one lineage into keyframes.
class Animator {
 public:
  Animator(const BandClip& clip, const Lineage& lineage)
      : clip_{clip}, lineage_{lineage}, end_{lineage.first_frame + lineage.outlines.size()} {
    for (const Outline* outline : lineage.outlines)
      most_vertices_ = std::max(most_vertices_, outline->drawing.vertices());
  }

  std::vector<PathKey> run(const std::function<bool(std::size_t)>& go_on) {
    for (std::size_t frame = lineage_.first_frame; frame < end_;) {
      const std::size_t first = frame;
      const Tween tween = longest_tween(frame);
      append(tween, first, frame - 1);
      if (!go_on(std::max<std::size_t>(tween.keys().size(), 2) * tween.keys().front().curve.vertices())) break;
    }
    int vertices = 0;
    for (const PathKey& key : keys_) vertices = std::max(vertices, key.curve.vertices());
    for (PathKey& key : keys_) {
      pad(key.curve, vertices);
      key.curve.keep_within(clip_.canvas);
    }
    return std::move(keys_);
  }

 private:
  [[nodiscard]] TimedOutline moment(std::size_t frame) const {
    return {clip_.times[frame], lineage_.outlines[frame - lineage_.first_frame]};
  }

  /// Adds a keyframe as far on as it can be. Returns the frames that this takes in, which may be none.
  std::size_t add_span(Tween& tween, std::size_t frame) const {
    std::size_t taken = 0;
    for (Tween tried = tween; taken < longest_span && frame + taken < end_; ++taken) {
      const TimedOutline next = moment(frame + taken);
      if (!(taken == 0 ? tried.add_key_at(next) : tried.stretch_to(next))) break;
      // A vertex that outruns the flames is swimming, or pulling in a tongue that has really broken off.
      if (tried.fastest_vertex() > clip_.top_speed + 4 * clip_.tolerance) break;
      tween = tried;
    }
    if (taken > 0) tween.relax();
    return taken;
  }

  /// Moves `frame` on to the first that it leaves out. As waves rise they take the vertices along, until too few are
  /// left at the root. Then keyframes come close together, and it is cheaper to lay the vertices out afresh.
  Tween longest_tween(std::size_t& frame) const {
    Tween tween = fresh_tween(frame);
    while (tween.keys().size() > 1 && frame < end_ && tween.keys().size() < most_keys) {
      Tween longer = tween;
      const std::size_t span = add_span(longer, frame);
      if (span == 0) break;
      if (frame + span < end_ && span < 3) {
        std::size_t fresh_end = frame;
        fresh_tween(fresh_end);
        if (2 * span < fresh_end - frame) break;
      }
      tween = std::move(longer);
      frame += span;
    }
    return tween;
  }

  Tween fresh_tween(std::size_t& frame) const {
    Tween tween{moment(frame++), most_vertices_, clip_.tolerance, clip_.canvas};
    frame += add_span(tween, frame);
    return tween;
  }

  /// A tween runs on for half a frame at each end, so that the motion does not stop where the next takes over.
  void append(const Tween& tween, std::size_t first, std::size_t last) {
    const std::vector<PathKey>& keys = tween.keys();
    const int vertices = keys.front().curve.vertices();
    const auto key_at = [&](float time) { return PathKey{time, tween.at(time)}; };
    const auto vanished = [&](float time) { return PathKey{time, point_at(tween.at(time).middle(), vertices)}; };
    const auto hidden = [&](float time) { return PathKey{time, point_at({}, vertices)}; };

    float start = clip_.times[first];
    if (first > 0) {
      const bool is_born = first == lineage_.first_frame;
      if (is_born && stands_alone(tween, first, first - 1)) {
        keys_.push_back(vanished(clip_.times[first - 1]));
      } else {
        start = (start + clip_.times[first - 1]) / 2;
        if (is_born) keys_.push_back(hidden(start));
      }
    }
    keys_.push_back(key_at(start));
    if (keys.size() > 2) keys_.insert(keys_.end(), keys.begin() + 1, keys.end() - 1);
    const bool goes_on = last + 1 < clip_.times.size();
    const bool dies = goes_on && last + 1 == end_;
    const bool dwindles = dies && stands_alone(tween, last, last + 1);
    const float stop = goes_on && !dwindles ? (clip_.times[last] + clip_.times[last + 1]) / 2 : clip_.times[last];
    if (stop > start) keys_.push_back(key_at(stop));
    if (dies) keys_.push_back(dwindles ? vanished(clip_.times[last + 1]) : hidden(stop));
  }

  /// Whether the outline of one frame is gone in the next or the last, rather than being a part of another there.
  [[nodiscard]] bool stands_alone(const Tween& tween, std::size_t frame, std::size_t other) const {
    constexpr std::size_t probes = 12;
    const Outline& outline = *moment(frame).outline;
    const Point drift = tween.at(clip_.times[other]).middle() - tween.at(clip_.times[frame]).middle();
    std::size_t found = 0;
    for (std::size_t i = 0; i < probes; ++i) {
      const Point probe =
          between(outline.samples[i * outline.samples.size() / probes].point, outline.middle, 0.5F) + drift;
      const auto surrounds = [&](const Outline& ring) { return ring.surrounds(probe); };
      const bool is_hot = std::count_if(clip_.frames[other].begin(), clip_.frames[other].end(), surrounds) % 2 == 1;
      found += is_hot != outline.is_hole() ? 1 : 0;
    }
    return 4 * found < probes;
  }

  const BandClip& clip_;
  const Lineage& lineage_;
  std::size_t end_;
  int most_vertices_ = 3;
  std::vector<PathKey> keys_;
};

bool meets_hole(const BandClip& clip, const Lineage& lineage) {
  for (std::size_t frame = lineage.first_frame; const Outline* outline : lineage.outlines) {
    for (const Outline& other : clip.frames[frame++]) {
      if (other.is_hole() && (&other == outline || outline->surrounds(other.samples.front().point))) return true;
    }
  }
  return false;
}

bool stands_still(const Lineage& lineage) {
  const auto differs = [](const Outline* a, const Outline* b) { return a->drawing != b->drawing; };
  return std::adjacent_find(lineage.outlines.begin(), lineage.outlines.end(), differs) == lineage.outlines.end();
}

/// Whether the path is hidden for good before `next` shows.
bool is_free_for(const Morph& path, const Morph& next) {
  const PathKey& death = path.keys.back();
  const PathKey& birth = next.keys.front();
  return death.curve.is_point() && birth.curve.is_point() && death.time < birth.time;
}

/// Each stretch for which a path shows, in the order that they start.
std::vector<Morph> lives_in(std::span<const Morph> morphs) {
  std::vector<Morph> lives;
  for (const Morph& morph : morphs) {
    lives.emplace_back();
    for (const PathKey& key : morph.keys) {
      if (!lives.back().keys.empty() && is_free_for(lives.back(), {{key}})) lives.emplace_back();
      lives.back().keys.push_back(key);
    }
  }
  std::stable_sort(lives.begin(), lives.end(),
                   [](const Morph& a, const Morph& b) { return a.keys.front().time < b.keys.front().time; });
  return lives;
}

/// A lick takes over the path of one that has gone, so that a long clip has no more paths than a short one.
void add_path(std::vector<Morph>& morphs, Morph morph) {
  const auto free = std::find_if(morphs.begin(), morphs.end(), [&](const Morph& old) {
    return old.vertices() == morph.vertices() && old.meets_hole == morph.meets_hole && is_free_for(old, morph);
  });
  if (free == morphs.end()) return morphs.push_back(std::move(morph));
  free->keys.insert(free->keys.end(), morph.keys.begin(), morph.keys.end());
}

}  // namespace

Curve Morph::at(float time, int side) const {
  const auto next = std::partition_point(
      keys.begin(), keys.end(), [&](const PathKey& key) { return side < 0 ? key.time < time : key.time <= time; });
  if (next == keys.begin() || next == keys.end()) return (next == keys.end() ? keys.back() : keys.front()).curve;
  const PathKey& last = *(next - 1);
  return Curve::mixed(last.curve, next->curve, (time - last.time) / (next->time - last.time));
}

std::vector<Morph> morph_band(const BandClip& clip, const std::function<bool(std::size_t)>& go_on) {
  std::vector<Morph> morphs;
  for (const Lineage& lineage : follow(clip.frames, clip.top_speed * (clip.times.size() > 1 ? clip.times[1] : 1))) {
    if (!go_on(0)) break;
    const bool is_still = lineage.outlines.size() == clip.frames.size() && stands_still(lineage);
    add_path(morphs, {is_still ? std::vector<PathKey>{{0, lineage.outlines.front()->drawing}}
                               : Animator{clip, lineage}.run(go_on),
                      meets_hole(clip, lineage)});
  }
  return morphs;
}

std::vector<Morph> on_fewest_paths(std::span<const Morph> morphs) {
  std::vector<Morph> paths;
  for (Morph& life : lives_in(morphs)) {
    const auto misfit = [&](const Morph& path) {
      return is_free_for(path, life) ? std::abs(path.vertices() - life.vertices()) : INT32_MAX;
    };
    const auto best = std::min_element(paths.begin(), paths.end(),
                                       [&](const Morph& a, const Morph& b) { return misfit(a) < misfit(b); });
    if (best == paths.end() || !is_free_for(*best, life)) {
      paths.push_back(std::move(life));
      continue;
    }
    const int vertices = std::max(best->vertices(), life.vertices());
    best->keys.insert(best->keys.end(), life.keys.begin(), life.keys.end());
    for (PathKey& key : best->keys) pad(key.curve, vertices);
  }
  return paths;
}

}  // namespace brazier
