#include "core/recipe/rescale.h"

#include <algorithm>
#include <cmath>

#include "core/keys/animated.h"
#include "core/keys/layers.h"
#include "core/keys/toml_reader.h"
#include "core/recipe/idle_keys.h"

namespace brazier {

double tidied(double number) { return std::round(number * 1e6) / 1e6; }

Value scaled(const Key& key, const Value& value, double factor) {
  if (value.is_number()) return std::clamp(tidied(value.number() * factor), key.min, key.max);
  if (!value.is_list()) return value;
  return Value::List{scaled(key, value.list()[0], factor), scaled(key, value.list()[1], factor)};
}

void rescale(Entries& recipe, const Recipe& layer, const std::function<double(const Key&)>& factor_for) {
  const Entries& own = Entries::of(layer);
  for (const Key& key : keys()) {
    const double factor = factor_for(key);
    if (factor == 1 || !why_idle(layer, key).empty()) continue;
    if (const Value* keyframes = own.keyframes(key.name)) {
      recipe.put(layer_path(own.layer, std::string{animate_table} + key.name),
                 with_values(*keyframes, [&](const Value& value) { return scaled(key, value, factor); }));
      continue;
    }
    const Value before = *read_toml_value(layer.get(key.name));
    const Value after = scaled(key, before, factor);
    if (after.written() != before.written()) recipe.put(layer_path(own.layer, key.name), after);
  }
}

}  // namespace brazier
