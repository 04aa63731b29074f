// The export as this host does it: from the disk to the disk, on every core, with ffmpeg for video.

#include "brazier/export.h"
#include "io/pipeline/export.h"
#include "io/system/ffmpeg_writer.h"
#include "io/system/tbb_threads.h"
#include "io/system/transaction.h"

namespace brazier {

std::vector<Exported> export_fire(const Recipe& recipe, std::span<const Output> outputs, const ExportOptions& options) {
  Transaction transaction;
  transaction.protect(options.inputs);
  const auto load = [&](const Recipe& adapted, const CancelCheck& check_cancel) {
    Scene scene = load_scene(adapted, options.read, check_cancel, options.fuel);
    transaction.protect(scene.files);
    return scene;
  };
  const auto warn = [&](const Warning& warning) {
    if (options.monitor.warn) options.monitor.warn(warning.text);
  };
  const TbbThreads threads{options.threads};
  std::vector<Exported> made = export_clip(
      recipe, outputs, {options.first_frame, options.end_frame, options.max_bytes, options.monitor.progress, warn},
      {load, transaction, threads, ffmpeg_encoder()});
  transaction.commit();
  return made;
}

}  // namespace brazier
