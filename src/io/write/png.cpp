// One still, or a numbered sequence.

#include <vector>

#include "io/numbering.h"
#include "io/write/png_chunks.h"
#include "io/write/writer.h"

namespace brazier {
namespace {

class PngWriter final : public Writer {
 public:
  explicit PngWriter(const WriterContext& context)
      : picture_{context.picture},
        files_{reserve_sequence(context)},
        effort_{files_.empty() ? png::Effort::small : png::Effort::fast} {
    if (files_.empty()) files_.push_back(&context.destination.reserve(context.job.path));
  }

  void encode(OutputFrame& frame) const override {
    frame.packet = png::still(picture_.size, picture_.index(), frame.paint(), effort_);
  }

  void write(OutputFrame& frame) override {
    files_[frame.drawing]->write(frame.packet);
    files_[frame.drawing]->close();
  }

 private:
  const Picture& picture_;
  std::vector<File*> files_;
  png::Effort effort_;
};

void adapt_to_png(Job& job) {
  if (!Numbering::in(job.path)) job.end_frame = job.first_frame + 1;
}

}  // namespace

extern const Format png_format{{.name = "png",
                                .ending = ".png",
                                .description = "One still; or with a name such as f_%04d.png, a sequence",
                                .title = "PNG still",
                                .group = "Other",
                                .has_sequences = true},
                               make_writer<PngWriter>,
                               adapt_to_png};

}  // namespace brazier
