#include <fmt/format.h>

#include "app/amounts.h"
#include "app/commands.h"
#include "app/reporter.h"
#include "brazier/export.h"

namespace brazier::app {
namespace {

std::string summary(const Exported& made) {
  const std::string names = made.files.size() <= 3 ? fmt::format("{}", fmt::join(made.files, ", "))
                                                   : made.files.front() + " to " + made.files.back();
  return fmt::format("{}: {}x{}, {} frame{}, {}", names, made.size.width, made.size.height, made.frames,
                     made.frames == 1 ? "" : "s", readable_size(made.bytes));
}

}  // namespace

void render(const RenderOptions& options) {
  const Recipe recipe = options.recipe.load();
  if (options.outputs.empty()) throw Error{"name a file to write with -o, as in: brazier render campfire -o fire.gif"};
  const bool has_pipe = std::find(options.outputs.begin(), options.outputs.end(), "-") != options.outputs.end();
  std::vector<Output> outputs;
  for (const std::string& path : options.outputs)
    outputs.push_back({path, !has_pipe || path == "-" ? options.format : ""});

  Reporter reporter{options.quiet};
  ExportOptions settings;
  settings.threads = options.threads;
  settings.monitor = reporter.monitor();
  if (!options.max_bytes.empty()) settings.max_bytes = parse_bytes("--max-bytes", options.max_bytes);
  if (!options.frames.empty()) {
    const Span frames = parse_span("--frames", options.frames, INT32_MAX);
    settings.first_frame = static_cast<int>(frames.first.value_or(0));
    settings.end_frame = frames.end;
  }
  for (const Exported& made : export_fire(recipe, outputs, settings)) reporter.summarise(summary(made));
}

}  // namespace brazier::app
