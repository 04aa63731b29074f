#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "app/commands.h"
#include "app/recipe_sources.h"
#include "app/reporter.h"
#include "app/span.h"
#include "brazier/export.h"
#include "studio/byte_counts.h"

namespace brazier::app {
namespace {

constexpr std::string_view seed_mark = "{seed}";

std::string summary(const Exported& made) {
  const std::string names = made.files.size() <= 3 || made.sheet.width > 0
                                ? fmt::format("{}", fmt::join(made.files, ", "))
                                : made.files.front() + " to " + made.files.back();
  const std::string sheet =
      made.sheet.width > 0 ? fmt::format(" on a sheet of {}x{}", made.sheet.width, made.sheet.height) : "";
  return fmt::format("{}: {}x{}, {} frame{}{}, {}", names, made.size.width, made.size.height, made.frames,
                     made.frames == 1 ? "" : "s", sheet, readable_size(made.bytes));
}

/// The seeds to render, with `end` left out.
struct Seeds {
  std::int64_t first;
  std::int64_t end;
};

Seeds seeds_of(const RenderOptions& options, const Recipe& recipe) {
  if (options.seeds.empty()) {
    const auto own = static_cast<std::int64_t>(std::stod(recipe.get("seed")));
    return {own, own + 1};
  }
  constexpr std::int64_t most = 10'000;
  const Span span = parse_span("--seeds", options.seeds, std::int64_t{UINT32_MAX} + 1);
  const Seeds seeds{span.first.value_or(0), span.end.value_or(0)};
  if (seeds.end <= seeds.first || seeds.end - seeds.first > most) {
    throw Error{fmt::format(R"(--seeds: expected from 1 to {} seeds, such as 1:9 for 1 to 8, but found "{}")", most,
                            options.seeds)};
  }
  for (const std::string& path : options.outputs) {
    if (seeds.end - seeds.first > 1 && path.find(seed_mark) == std::string::npos) {
      throw Error{fmt::format("--seeds: every seed would be written to {}; put {} in the name", path, seed_mark)};
    }
  }
  return seeds;
}

std::vector<Output> outputs_for(const RenderOptions& options, std::int64_t seed) {
  const bool has_pipe = std::find(options.outputs.begin(), options.outputs.end(), "-") != options.outputs.end();
  std::vector<Output> outputs;
  for (std::string path : options.outputs) {
    for (std::size_t at = 0; (at = path.find(seed_mark)) != std::string::npos;)
      path.replace(at, seed_mark.size(), std::to_string(seed));
    outputs.push_back({path, !has_pipe || path == "-" ? options.format : ""});
  }
  return outputs;
}

void refuse_outputs_as_recipes(const RenderOptions& options) {
  for (const std::string& name : options.recipe.names) {
    const auto is_of = [&](const FormatInfo& format) { return name.ends_with(format.ending); };
    if (std::any_of(formats().begin(), formats().end(), is_of))
      throw Error{
          fmt::format("{} is not a recipe; a file to write needs -o before it, and a picture to burn --image", name)};
  }
}

ExportOptions settings_of(const RenderOptions& options) {
  ExportOptions settings;
  settings.threads = options.threads;
  if (!options.max_bytes.empty()) settings.max_bytes = parse_bytes("--max-bytes", options.max_bytes);
  if (!options.frames.empty()) {
    const Span frames = parse_span("--frames", options.frames, INT32_MAX);
    settings.first_frame = static_cast<int>(frames.first.value_or(0));
    settings.end_frame = frames.end;
  }
  return settings;
}

}  // namespace

void render(const RenderOptions& options) {
  refuse_outputs_as_recipes(options);
  const RecipeSources sources{options.recipe.names};
  const Recipe recipe = options.recipe.applied_to(sources.recipe());
  if (options.outputs.empty()) throw Error{"name a file to write with -o, as in: brazier render campfire -o fire.gif"};
  const Seeds seeds = seeds_of(options, recipe);
  ExportOptions settings = settings_of(options);
  settings.read = sources.reader();
  settings.inputs = sources.files();

  Reporter reporter{options.quiet};
  const Monitor monitor = reporter.monitor();
  std::set<std::string> warned;
  settings.monitor.warn = [&](const std::string& message) {
    if (warned.insert(message).second) monitor.warn(message);
  };
  for (std::int64_t seed = seeds.first; seed < seeds.end; ++seed) {
    settings.monitor.progress = [&](double done) {
      return monitor.progress((static_cast<double>(seed - seeds.first) + done) /
                              static_cast<double>(seeds.end - seeds.first));
    };
    const Recipe seeded = options.seeds.empty() ? recipe : recipe.with({{Setting{"seed", std::to_string(seed)}}});
    for (const Exported& made : export_fire(seeded, outputs_for(options, seed), settings))
      reporter.summarise(summary(made));
  }
}

}  // namespace brazier::app
