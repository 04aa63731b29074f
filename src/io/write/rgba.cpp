#include "io/write/bytes.h"
#include "io/write/writer.h"

namespace brazier {
namespace {

class RgbaWriter final : public Writer {
 public:
  explicit RgbaWriter(const Order& order) : file_{&order.destination.open(order.job.path)} {}

  void encode(Shot& shot) const override { shot.paint_rgba(); }
  void write(Shot& shot) override { file_->write(as_chars(shot.pixels)); }

 private:
  File* file_;
};

}  // namespace

extern const Format rgba_format{{"rgba", ".rgba", "Raw R, G, B, A bytes with no header, for a pipe"},
                                make_writer<RgbaWriter>};

}  // namespace brazier
