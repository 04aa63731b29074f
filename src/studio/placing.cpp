// Finding where the fuel lies, so that the page can put a box around it whatever "auto" has chosen.

#include <algorithm>
#include <cmath>

#include "brazier/fire.h"
#include "studio/jobs.h"
#include "studio/scopes.h"

namespace brazier::studio {
namespace {

/// The box around what burns.
FuelBox ink_of(const Field& fuel, Size canvas) {
  const float faint = fuel.heat.empty() ? 0 : *std::max_element(fuel.heat.begin(), fuel.heat.end()) / 4;
  int left = fuel.columns;
  int top = fuel.rows;
  int right = 0;
  int bottom = 0;
  for (int y = 0; y < fuel.rows; ++y) {
    for (int x = 0; x < fuel.columns; ++x) {
      if (fuel.heat[static_cast<std::size_t>(y) * fuel.columns + x] <= faint) continue;
      left = std::min(left, x);
      top = std::min(top, y);
      right = std::max(right, x + 1);
      bottom = y + 1;
    }
  }
  const auto share = [](int part, int whole) { return static_cast<float>(std::abs(part)) / static_cast<float>(whole); };
  return {{share(left + right, 2 * fuel.columns), share(top + bottom, 2 * fuel.rows)},
          {share(right - left, fuel.columns) * share(canvas.width, canvas.height), share(bottom - top, fuel.rows)}};
}

/// All that burns at any time. Of a long film, some of its pictures stand for the rest.
std::vector<float> union_of_pictures(const Fuel& fuel) {
  constexpr std::size_t most_pictures = 32;
  std::vector<float> all(fuel.mask.begin(), fuel.mask.end());
  const std::size_t count = fuel.footage.ends.size();
  const std::size_t looked_at = std::min(count, most_pictures);
  Fuel picture;
  for (std::size_t i = 1; i < looked_at; ++i) {
    fuel.footage.read(static_cast<int>(i * (count - 1) / (looked_at - 1)), picture);
    std::transform(all.begin(), all.end(), picture.mask.begin(), all.begin(),
                   [](float most, float one) { return std::max(most, one); });
  }
  return all;
}

/// Where the one layer of `recipe` has its fuel, as it is before anything moves it.
FuelBox ink_at_rest(Recipe recipe, const std::string& scope, const Job& job) {
  for (const auto& [key, value] :
       {std::pair{"fuel.angle", "0"}, {"fuel.scale", "1"}, {"strength", "1"}, {"start", "0"}})
    recipe.set(scope + key, value);
  // A fire that ignites starts cold, and so needs no run-in.
  recipe.set(scope + "burn.ignite", "1");
  recipe.set("loop", "false");
  const Scene scene = job.load(recipe);
  const Fuel& fuel = scene.fuel.layers.empty() ? scene.fuel : scene.fuel.layers.front();
  if (fuel.mask.empty()) return ink_of(Fire{scene.recipe}.fuel(), recipe.size());
  const std::vector<float> mask = union_of_pictures(fuel);
  return ink_of({fuel.width, fuel.height, mask}, recipe.size());
}

Placing place_fuel(const Job& job) {
  const Request& request = job.request;
  constexpr int side = 512;
  Recipe recipe = reduced(with_only_layer(without_media(job.recipe()), request.layer), side);
  const std::string scope = scope_of(request.layer);
  if (recipe.get(scope + "animate.fuel.position") != "[]") recipe.set(scope + "fuel.position", "[0.5, 0.5]");
  const FuelBox ink = ink_at_rest(recipe, scope, job);
  if (recipe.get(scope + "fuel.image") == R"("")" || recipe.get(scope + "fuel.size") != R"("auto")") return {ink, ink};

  // With no size a picture's margins are trimmed, and with one they count. See how it lies in a box that is known.
  const float aspect = static_cast<float>(recipe.size().width) / static_cast<float>(recipe.size().height);
  recipe.set("size", std::to_string(side));
  recipe.set(scope + "fuel.position", "[0.5, 0.5]");
  recipe.set(scope + "fuel.size", "[1, 1]");
  const FuelBox known = ink_at_rest(recipe, scope, job);
  const float scale = (ink.size.x + ink.size.y) / (known.size.x + known.size.y);
  return {ink,
          {{ink.centre.x - (known.centre.x - 0.5F) * scale / aspect, ink.centre.y - (known.centre.y - 0.5F) * scale},
           {scale, scale}}};
}

}  // namespace

void send_placing(const Job& job) { job.channel.placing(place_fuel(job)); }

}  // namespace brazier::studio
