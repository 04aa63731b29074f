// GIF89a. Each frame is only as large as its flames, and many can be compressed at once.

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "core/engines/clip_keys.h"
#include "core/keys/layers.h"
#include "io/write/bytes.h"
#include "io/write/delays.h"
#include "io/write/frame_box.h"
#include "io/write/gif_lzw.h"
#include "io/write/gif_palette.h"
#include "io/write/raster_reductions.h"
#include "io/write/writer.h"

namespace brazier {
namespace {

constexpr char end_mark = ';';

std::string two_words(int first, int second) { return little_endian(first, 2) + little_endian(second, 2); }

/// A colour table holds a power of two of entries.
int table_bits(std::size_t colors) { return std::max(1, static_cast<int>(std::bit_width(colors - 1))); }

std::string header(Size size, std::span<const Color> colors, bool repeat) {
  constexpr int has_table_of_bytes = 0xF0;
  const int bits = table_bits(colors.size());
  std::string table;
  for (const Color color : colors) table += as_chars(std::array{color.r, color.g, color.b});
  table.resize(3 << bits);
  constexpr std::string_view for_ever{"!\xFF\x0BNETSCAPE2.0\3\1\0\0\0", 19};
  return "GIF89a" + two_words(size.width, size.height) + little_endian(has_table_of_bytes | (bits - 1), 3) + table +
         std::string{repeat ? for_ever : ""};
}

/// With a clear entry, each frame is wiped before the next, or they would pile up.
std::string timing(int delay, bool has_clear) {
  constexpr char keep = 1 << 2;
  constexpr char wipe_with_clear_entry = 2 << 2 | 1;
  return std::string{"!\xF9\4"} + (has_clear ? wipe_with_clear_entry : keep) + little_endian(delay, 2) +
         std::string(2, '\0');
}

/// An image block: its place, and its compressed pixels. The box's rows are moved together in `entries`.
std::string image(std::span<std::uint8_t> entries, Size size, const Box& box, std::size_t colors) {
  const auto [width, height] = box.size();
  for (int y = 0; y < height; ++y)
    std::memmove(&entries[area({width, y})], &entries[area({size.width, box.top + y}) + box.left], width);
  return ',' + two_words(box.left, box.top) + two_words(width, height) + '\0' +
         gif_lzw(entries.first(area(box.size())), table_bits(colors));
}

class GifWriter final : public Writer {
 public:
  explicit GifWriter(const WriterContext& context)
      : size_{context.picture.size},
        palette_{context.picture, context.fuel},
        delays_{context.job, centiseconds},
        file_{&context.destination.open(context.job.path)},
        header_{header(size_, palette_.colors(), ClipKeys{context.job.recipe}.repeat)} {}

  void encode(OutputFrame& frame) const override {
    const std::span<std::uint8_t> entries = palette_.paint(frame);
    const Box box = palette_.has_clear() ? box_to_draw(entries, size_, frame.drawing) : Box::whole(size_);
    frame.packet =
        timing(delays_.of(frame.drawing), palette_.has_clear()) + image(entries, size_, box, palette_.colors().size());
  }

  void write(OutputFrame& frame) override {
    if (frame.drawing == 0) file_->write(header_);
    file_->write(frame.packet);
  }

  void finish() override { file_->write({&end_mark, 1}); }

 private:
  Size size_;
  GifPalette palette_;
  Delays delays_;
  File* file_;
  std::string header_;
};

/// The flames stand well without the faint halo that finishes most recipes. One that is strong, or that was set over a
/// recipe's text and so is on none of its lines, was meant to be seen.
bool has_glow_that_matters(const Picture::Layer& layer) {
  if (layer.look.glowing.empty()) return false;
  const Entries& entries = Entries::of(layer.recipe);
  const auto entry = entries.by_key.find("glow.strength");
  const bool is_typed = !entries.source.empty() && entry != entries.by_key.end() && entry->second.line == 0;
  return is_typed || layer.look.glow_strength.most() > 0.5;
}

void adapt_to_gif(Job& job) {
  hold_for_browsers(job, centiseconds);
  if (ClipKeys{job.recipe}.background.a == 255) return;
  const Picture picture{job.recipe};
  if (picture.has_backdrop) return;
  if (picture.glows()) set_everywhere(job.recipe, "glow.strength", 0);
  if (std::none_of(picture.layers.begin(), picture.layers.end(), has_glow_that_matters)) return;
  job.warn(job.path + " has no glow, since a GIF's pixels are either solid or clear; a background would keep it");
}

}  // namespace

extern const Format gif_format{{"gif", ".gif", "Animated GIF; its alpha is one bit", "GIF", "Animation", "",
                                FormatInfo::Content::pixels, FormatInfo::Alpha::one_bit},
                               make_writer<GifWriter>,
                               adapt_to_gif,
                               raster_reductions};

}  // namespace brazier
