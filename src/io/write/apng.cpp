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
        crops_{order.look.is_indexed() && order.look.index().front().a == 0},
        delays_{order.job, milliseconds},
        effort_{order.job.max_bytes > 0 ? png::Effort::small : png::Effort::fast},
        file_{&order.destination.open(order.job.path)} {
    std::string head = png::header(size_, order.look.index());
    const int plays = ClipKeys{order.job.recipe}.repeat ? 0 : 1;
    png::append_chunk(head, "acTL", big_endian(order.job.drawings()) + big_endian(plays));
    file_->write(head);
  }

  void encode(Shot& shot) const override {
    const std::span<const std::uint8_t> pixels = shot.paint();
    const Box box = crops_ ? box_to_draw(pixels, size_, shot.drawing) : Box::whole(size_);
    const char wipe_afterwards = crops_ ? 1 : 0;
    constexpr char replace = 0;
    // Chunks are numbered through the file, and the first frame's picture takes no number.
    const bool is_first = shot.drawing == 0;
    shot.packet.clear();
    png::append_chunk(shot.packet, "fcTL",
                      big_endian(is_first ? 0 : 2 * shot.drawing - 1) + big_endian(box.size().width) +
                          big_endian(box.size().height) + big_endian(box.left) + big_endian(box.top) +
                          big_endian(delays_.of(shot.drawing), 2) + big_endian(milliseconds.per_second, 2) +
                          wipe_afterwards + replace);
    png::append_picture(shot.packet, is_first ? "IDAT" : "fdAT", is_first ? "" : big_endian(2 * shot.drawing), pixels,
                        size_, box, effort_);
  }

  void write(Shot& shot) override { file_->write(shot.packet); }

  void finish() override {
    std::string tail;
    png::append_chunk(tail, "IEND", {});
    file_->write(tail);
  }

 private:
  Size size_;
  bool crops_;  ///< empty space is most of a fire, and costs as much time to compress as the flames do
  Delays delays_;
  png::Effort effort_;
  File* file_;
};

void adapt_to_apng(Job& job) { hold_for_browsers(job, milliseconds); }

}  // namespace

extern const Format apng_format{
    {"apng", ".apng", "Animated PNG, with soft alpha"}, make_writer<ApngWriter>, adapt_to_apng, raster_economies};

}  // namespace brazier
