#pragma once

#include <vector>

#include "io/numbering.h"
#include "io/write/writer.h"

namespace brazier {

/// For a format whose file is one frame: a still, or a numbered sequence. encode() leaves the file in `frame.packet`.
class StillWriter : public Writer {
 public:
  explicit StillWriter(const WriterContext& context) : files_{reserve_sequence(context)} {
    if (files_.empty()) files_.push_back(&context.destination.reserve(context.job.path));
  }

  void write(OutputFrame& frame) final {
    files_[frame.drawing]->write(frame.packet);
    files_[frame.drawing]->close();
  }

 private:
  std::vector<File*> files_;
};

/// A name with no number takes only the first frame.
inline void adapt_to_stills(Job& job) {
  if (!Numbering::in(job.path)) job.end_frame = job.first_frame + 1;
}

}  // namespace brazier
