// GIF89a. giflib compresses each frame as a file of its own, so that many can be compressed at once, and each only as
// large as its flames. The blocks that join them into an animation are written here.

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <memory>

#include "core/engines/clip_keys.h"
#include "core/keys/layers.h"
#include "io/write/bytes.h"
#include "io/write/delays.h"
#include "io/write/frame_box.h"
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

int append_to_string(GifFileType* gif, const GifByteType* bytes, int count) {
  try {
    static_cast<std::string*>(gif->UserData)->append(as_chars({bytes, static_cast<std::size_t>(count)}));
    return count;
  } catch (const std::bad_alloc&) {
    return 0;  // no exception may pass through C
  }
}

/// An image block: its place, and its compressed pixels.
std::string image(std::span<std::uint8_t> entries, Size size, const Box& box, std::size_t colors) {
  std::array<GifColorType, 256> black{};
  const ColorMapObject table{1 << table_bits(colors), table_bits(colors), false, black.data()};
  const auto [width, height] = box.size();
  std::string block;
  const auto close = [](GifFileType* open) { EGifCloseFile(open, nullptr); };
  const std::unique_ptr<GifFileType, decltype(close)> gif{EGifOpen(&block, append_to_string, nullptr), close};
  const auto check = [](int result) {
    if (result == GIF_ERROR) throw std::bad_alloc{};
  };
  check(gif ? EGifPutScreenDesc(gif.get(), size.width, size.height, 8, 0, &table) : GIF_ERROR);
  block.clear();
  check(EGifPutImageDesc(gif.get(), box.left, box.top, width, height, false, nullptr));
  for (int y = box.top; y < box.bottom; ++y)
    check(EGifPutLine(gif.get(), &entries[area({size.width, y}) + box.left], width));
  return {block};  // a copy, as closing adds the end of a file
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
