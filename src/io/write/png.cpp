// One still, or a numbered sequence.

#include "io/numbering.h"
#include "io/write/png_chunks.h"
#include "io/write/still_writer.h"

namespace brazier {
namespace {

class PngWriter final : public StillWriter {
 public:
  explicit PngWriter(const WriterContext& context)
      : StillWriter{context},
        picture_{context.picture},
        effort_{Numbering::in(context.job.path) ? png::Effort::fast : png::Effort::small} {}

  void encode(OutputFrame& frame) const override {
    frame.packet = png::still(picture_.size, picture_.index(), frame.paint(), effort_);
  }

 private:
  const Picture& picture_;
  png::Effort effort_;
};

}  // namespace

extern const Format png_format{{.name = "png",
                                .ending = ".png",
                                .description = "One still; or with a name such as f_%04d.png, a sequence",
                                .title = "PNG still",
                                .group = "Other",
                                .has_sequences = true},
                               make_writer<PngWriter>,
                               adapt_to_stills};

}  // namespace brazier
