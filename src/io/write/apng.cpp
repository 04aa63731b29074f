#include "core/recipe/clip_keys.h"
#include "io/write/bytes.h"
#include "io/write/delays.h"
#include "io/write/png_chunks.h"
#include "io/write/raster_economies.h"
#include "io/write/writer.h"

namespace brazier {
namespace {

class ApngWriter final : public Writer {
 public:
  explicit ApngWriter(const Order& order)
      : size_{order.look.stage.canvas},
        delays_{order.job, milliseconds},
        effort_{order.job.max_bytes > 0 ? png::Effort::small : png::Effort::fast},
        file_{&order.destination.open(order.job.path)} {
    std::string head = png::header(size_, order.look.index());
    const int plays = ClipKeys{order.job.recipe}.repeat ? 0 : 1;
    png::append_chunk(head, "acTL", big_endian(order.job.drawings()) + big_endian(plays));
    file_->write(head);
  }

  void encode(Shot& shot) const override {
    // Chunks are numbered through the file, and the first frame's picture takes no number.
    const bool is_first = shot.drawing == 0;
    const std::string at_origin(8, '\0');
    const std::string keep_and_replace(2, '\0');
    shot.packet.clear();
    png::append_chunk(shot.packet, "fcTL",
                      big_endian(is_first ? 0 : 2 * shot.drawing - 1) + big_endian(size_.width) +
                          big_endian(size_.height) + at_origin + big_endian(delays_.of(shot.drawing), 2) +
                          big_endian(milliseconds.per_second, 2) + keep_and_replace);
    png::append_picture(shot.packet, is_first ? "IDAT" : "fdAT", is_first ? "" : big_endian(2 * shot.drawing),
                        shot.paint(), size_.height, effort_);
  }

  void write(Shot& shot) override { file_->write(shot.packet); }

  void finish() override {
    std::string tail;
    png::append_chunk(tail, "IEND", {});
    file_->write(tail);
  }

 private:
  Size size_;
  Delays delays_;
  png::Effort effort_;
  File* file_;
};

void adapt(Job& job) { hold_for_browsers(job, milliseconds); }

}  // namespace

extern const Format apng_format{
    {"apng", ".apng", "Animated PNG, with soft alpha"}, make_writer<ApngWriter>, adapt, raster_economies};

}  // namespace brazier
