#pragma once

// A recipe to files, on any host. It knows no disk, font, thread or other program but through the host.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "brazier/export.h"
#include "core/engines/threads.h"
#include "io/write/sink.h"
#include "io/write/video.h"
#include "io/write/warning.h"

namespace brazier {

struct ExportHost {
  /// As load_scene(). It is asked again when a format changes the fire itself, as a sticker does its size.
  std::function<Scene(const Recipe& recipe, const CancelCheck& check_cancel)> load;
  Sink& sink;
  const Threads& threads;
  VideoEncoder video{};  ///< without one, a video is an Error before any work
};

/// As in ExportOptions and its Monitor.
struct ExportPlan {
  int first_frame = 0;
  std::optional<int> end_frame{};
  std::uint64_t max_bytes = 0;
  std::function<bool(double done)> progress{};
  std::function<void(const Warning& warning)> warn{};
};

/// export_fire(), where each Output's path is a name in the sink. After Error, IoError or Cancelled, what the sink
/// holds is not whole.
std::vector<Exported> export_clip(const Recipe& recipe, std::span<const Output> outputs, const ExportPlan& plan,
                                  const ExportHost& host);

}  // namespace brazier
