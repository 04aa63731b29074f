#include "core/engines/engine_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/engines/clip_keys.h"
#include "core/fuel/fuel_keys.h"

namespace brazier {

extern const EngineKind flow_engine, heat_engine, noise_engine, metaball_engine, volume_engine, no_engine;

namespace {

std::string_view table_of(std::string_view key) { return key.substr(0, key.find('.') + 1); }

/// Whether an engine declares a key whose name `matches`.
bool declares(const EngineKind& kind, const auto& matches) {
  std::vector<KeyDeclaration> declarations;
  kind.declare_keys(declarations);
  return std::any_of(declarations.begin(), declarations.end(), [&](auto& each) { return matches(each.key.name); });
}

/// Null for a table that all engines share.
const EngineKind* owner_of(std::string_view table) {
  for (const EngineKind* kind : engine_kinds()) {
    if (declares(*kind, [&](std::string_view name) { return table_of(name) == table; })) return kind;
  }
  return nullptr;
}

}  // namespace

std::span<const EngineKind* const> engine_kinds() {
  static constexpr std::array kinds{&flow_engine,     &heat_engine,   &noise_engine,
                                    &metaball_engine, &volume_engine, &no_engine};
  return kinds;
}

std::vector<std::string_view> engine_names() {
  std::vector<std::string_view> names;
  for (const EngineKind* kind : engine_kinds()) names.push_back(kind->info.name);
  return names;
}

std::span<const EngineInfo> engines() {
  static const std::vector<EngineInfo> all = [] {
    std::vector<EngineInfo> list;
    for (const EngineKind* kind : engine_kinds()) list.push_back(kind->info);
    return list;
  }();
  return all;
}

const EngineKind& engine_of(const Recipe& recipe) { return *engine_kinds()[ClipKeys{recipe}.engine]; }

bool draws_fuel(const Recipe& recipe) {
  return FuelKeys{recipe}.drawing(plume_of(recipe).has_flames) != FuelDrawing::none;
}

Clock clock_of(const Recipe& recipe) { return {recipe.frame_rate(), recipe.frame_count(), ClipKeys{recipe}.loop}; }

Stage stage_of(const Recipe& recipe) {
  const ClipKeys clip{recipe};
  const auto [width, height] = clip.size;
  const double finest = static_cast<double>(std::max(width, height)) / max_side;
  const double cell = clip.cell ? *clip.cell : std::max(engine_of(recipe).auto_cell(recipe), finest);
  const auto cells_in = [&](int pixels) { return static_cast<int>(std::ceil(pixels / cell - 1e-9)); };
  Hash seed = hash(0, clip.seed);
  for (const unsigned char letter : clip.variant) seed = hash(seed, letter);
  const auto frame_at = [&](double seconds) { return static_cast<int>(std::llround(seconds * clip.fps.per_second())); };
  Clock clock = clock_of(recipe);
  if (clip.end) clock = {clip.fps, std::clamp(frame_at(*clip.end), 1, clock.frames), false};
  return {.canvas = clip.size,
          .cell = cell,
          .grid = {cells_in(width), cells_in(height)},
          .aspect = static_cast<double>(width) / height,
          .clock = clock,
          .seed = seed,
          .tile = clip.tile,
          .overflow = clip.overflow,
          .start = frame_at(clip.start)};
}

std::string why_ignored(const Recipe& recipe, std::string_view key) {
  const EngineKind& kind = engine_of(recipe);
  if (key == "swirl" && !kind.has_air)
    return fmt::format(R"(the {} engine has no air to turn; set engine = "flow" or "volume")", kind.info.name);
  const std::string_view table = table_of(key);
  const EngineKind* owner = owner_of(table);
  if (owner == nullptr || owner == &kind) return std::string{kind.why_idle(recipe, key)};
  if (table == "smoke.") {
    return fmt::format(R"(the {} engine has no smoke; put the chimney preset behind it, or set engine = "{}")",
                       kind.info.name, owner->info.name);
  }
  const std::string namesake = fmt::format("{}.{}", kind.info.name, key.substr(table.size()));
  if (declares(kind, [&](std::string_view name) { return name == namesake; }))
    return fmt::format("the engine is {}, not {}; use {}", kind.info.name, owner->info.name, namesake);
  return fmt::format(R"(the {} engine has no such thing; it takes engine = "{}")", kind.info.name, owner->info.name);
}

double engine_bytes(const Recipe& recipe) { return engine_of(recipe).bytes(recipe, stage_of(recipe)); }

double field_bytes(const Recipe& recipe) {
  return (plume_of(recipe).has_smoke ? 3 : 1) * bytes_of_plane(stage_of(recipe).grid);
}

}  // namespace brazier
