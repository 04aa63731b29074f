#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/scene/simulation.h"
#include "io/pipeline/export.h"
#include "io/write/writer.h"

namespace brazier {

/// A job with all that it needs to be written. Making one makes every check, and opens its files.
struct OutputStream {
  OutputStream(const Format& format, Job job, const Fuel& fuel, const ExportHost& host, Destination::Mode mode,
               CancelCheck check_cancel);

  const Format& format;
  Job job;
  Picture picture;
  Destination destination;
  std::unique_ptr<Writer> writer;
};

/// Goes to frame 0. No frame can be encoded until then, so the threads help the engine. `progress` is told the share of
/// this and of run_pipeline() that is done, and may throw. Returns where that share ends.
double run_in(Simulation& simulation, std::span<OutputStream* const> streams, const Threads& threads,
              const std::function<void(double)>& progress);

/// Simulates frames one after another, encodes several at once, and writes them in order. Only a few are in flight, so
/// memory does not grow with the clip. `progress` is told the share done, and may throw. Returns warnings of the
/// bands that stayed empty.
std::vector<std::string> run_pipeline(Simulation& simulation, std::span<OutputStream* const> streams,
                                      const Threads& threads, const std::function<void(double)>& progress);

}  // namespace brazier
