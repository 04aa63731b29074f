#include "core/recipe/keys.h"

#include "core/engines/clip_keys.h"
#include "core/engines/engine_list.h"
#include "core/fuel/fuel_keys.h"
#include "core/paint/glow.h"
#include "core/paint/paint_keys.h"
#include "core/paint/smoke_look.h"
#include "core/recipe/ass_keys.h"
#include "core/recipe/output_keys.h"
#include "core/recipe/value_check.h"
#include "core/scene/scene_keys.h"
#include "core/time/burn_envelope.h"
#include "core/time/spark_keys.h"
#include "core/trace/vector_keys.h"

namespace brazier {
namespace {

void publish_traits(KeyDeclaration& declaration) {
  using enum Key::Affects;
  const auto has = [&](unsigned trait) { return (declaration.traits & trait) != 0; };
  Key& key = declaration.key;
  key.accepts = describe_accepted(key);
  key.affects = has(trait::affects_fuel)     ? fuel
                : has(trait::affects_paint)  ? paint
                : has(trait::affects_output) ? output
                                             : field;
  key.is_clip = has(trait::clip);
  key.animates = has(trait::animates);
}

}  // namespace

std::span<const KeyDeclaration> key_declarations() {
  static const std::vector<KeyDeclaration> all = [] {
    std::vector<KeyDeclaration> list;
    declare<ClipKeys>(list);
    declare<FuelKeys>(list);
    declare<BurnKeys>(list);
    for (const EngineKind* engine : engine_kinds()) engine->declare_keys(list);
    declare<SmokePaintKeys>(list);
    declare<PaintKeys>(list);
    declare<GlowKeys>(list);
    declare<SparkKeys>(list);
    declare<SceneKeys>(list);
    declare<VectorKeys>(list);
    declare<AssKeys>(list);
    declare<SheetKeys>(list);
    declare<VideoKeys>(list);
    for (KeyDeclaration& declaration : list) publish_traits(declaration);
    return list;
  }();
  return all;
}

std::span<const Key> keys() {
  static const std::vector<Key> all = [] {
    std::vector<Key> list;
    for (const KeyDeclaration& declaration : key_declarations()) list.push_back(declaration.key);
    return list;
  }();
  return all;
}

std::string_view version() { return BRAZIER_VERSION; }

}  // namespace brazier
