#pragma once

#include <memory>
#include <string>
#include <vector>

#include "brazier/export.h"
#include "core/engines/threads.h"
#include "io/write/destination.h"
#include "io/write/job.h"
#include "io/write/output_frame.h"
#include "io/write/video.h"

namespace brazier {

/// What a writer is made from. All of it outlives the writer.
struct WriterContext {
  const Job& job;
  const Picture& picture;
  const Fuel& fuel;
  Destination& destination;
  const Threads& threads;
  const VideoEncoder& video;  ///< may be empty
};

/// Turns drawings into one format. Its constructor makes every check, and opens its files.
class Writer {
 public:
  virtual ~Writer() = default;

  /// The slow part: called for many frames at once, from any thread and in any order.
  virtual void encode(OutputFrame& frame) const = 0;
  /// Called for one frame at a time, in order.
  virtual void write(OutputFrame& frame) = 0;
  virtual void finish() {}
  /// After finish(), adds what only the writer knows.
  virtual void describe(Exported& /*made*/) const {}
  /// About what an OutputFrame comes to hold for each pixel.
  [[nodiscard]] virtual std::size_t bytes_a_pixel() const { return 10; }
};

/// A way to make an output smaller.
struct Reduction {
  Job job;
  std::string sacrifice;  ///< to end the sentence "to fit, it has ..."
};

struct Format {
  FormatInfo info;
  std::unique_ptr<Writer> (*make)(const WriterContext& context);
  /// Changes the job to what the format can hold, and warns of it, or throws Error. May be null.
  void (*adapt)(Job& job) = nullptr;
  /// From the mildest to the most drastic. Null where the format takes no limit on its size.
  std::vector<Reduction> (*reductions)(const Job& job) = nullptr;
  /// A format whose files this one writes too, byte for byte, so that the two may be asked for together. May be null.
  const Format* includes = nullptr;
};

template <class Kind>
std::unique_ptr<Writer> make_writer(const WriterContext& context) {
  return std::make_unique<Kind>(context);
}

/// Reserves a file for each frame of a job whose path is numbered. Otherwise there are none.
std::vector<File*> reserve_sequence(const WriterContext& context);

/// By its name if the output gives one, or else by the longest ending that its path has. Throws Error.
const Format& format_of(const Output& output);

}  // namespace brazier
