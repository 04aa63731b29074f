// Two ways of storing bare rows of pixels. No library that Debian, conda-forge and WebAssembly share reads them.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <vector>

#include "core/grid/plane.h"
#include "io/read/byte_reader.h"
#include "io/read/still_decoders.h"

namespace brazier {
namespace {

/// How a number stands for a colour: by a table, or by the bits of red, green, blue and alpha in it.
struct PixelCode {
  static PixelCode of_depth(int bits) {
    if (bits <= 16) return {{0x7C00, 0x03E0, 0x001F, 0}};
    return {{0xFF0000, 0xFF00, 0xFF, bits == 32 ? 0xFF000000 : 0}};
  }

  [[nodiscard]] Color color(std::uint32_t number) const {
    if (!table.empty()) return number < table.size() ? table[number] : Color{0, 0, 0, UINT8_MAX};
    const auto channel = [&](std::uint64_t mask) {
      if (std::popcount(mask) == 8) return static_cast<std::uint8_t>(number >> std::countr_zero(mask));
      return static_cast<std::uint8_t>(mask == 0 ? UINT8_MAX : ((number & mask) * UINT8_MAX + mask / 2) / mask);
    };
    return {channel(masks[0]), channel(masks[1]), channel(masks[2]), channel(masks[3])};
  }

  std::array<std::uint32_t, 4> masks{};
  std::vector<Color> table{};
};

/// Many programs write a fourth byte that they leave at 0.
void drop_unused_alpha(Bitmap& picture) {
  if (!is_clear(picture.view())) return;
  for (Color& pixel : picture.pixels()) pixel.a = UINT8_MAX;
}

constexpr std::uint32_t oldest_bmp_header = 12;

PixelCode bmp_code(const ByteReader& file, int bits, std::string_view name) {
  enum Compression { none = 0, masks = 3, masks_with_alpha = 6 };
  const std::uint32_t header = file.at(14).u32();
  const bool is_oldest = header == oldest_bmp_header;
  const std::uint32_t compression = is_oldest ? 0 : file.at(30).u32();
  if (compression == masks || compression == masks_with_alpha) {
    ByteReader fields = file.at(54);
    return {{fields.u32(), fields.u32(), fields.u32(), header >= 56 || compression != masks ? fields.u32() : 0}};
  }
  if (compression != none) throw damaged(name, "it is packed in an unknown way");
  if (bits > 8) return PixelCode::of_depth(bits);
  const std::uint32_t used = is_oldest ? 0 : file.at(46).u32();
  PixelCode indexed{{}, std::vector<Color>(used > 0 ? std::min(used, 256U) : 1U << bits)};
  ByteReader entries = file.at(std::uint64_t{14} + header);
  for (Color& entry : indexed.table) entry = PixelCode::of_depth(24).color(entries.number(is_oldest ? 3 : 4));
  return indexed;
}

}  // namespace

Bitmap decode_bmp(std::string_view bytes, std::string_view name) {
  const ByteReader file{bytes, name, ByteReader::Order::little_endian};
  const bool is_oldest = file.at(14).u32() == oldest_bmp_header;
  // Rows that run from the top have a negative height.
  const std::int64_t height = is_oldest ? file.at(20).u16() : static_cast<std::int32_t>(file.at(22).u32());
  const Size size = checked_picture_size(is_oldest ? file.at(18).u16() : file.at(18).u32(), std::abs(height), name);
  const int bits = file.at(is_oldest ? 24 : 28).u16();
  if (bits != 24 && (bits > 32 || !std::has_single_bit(1U * bits))) throw damaged(name, "its depth is unknown");
  const PixelCode code = bmp_code(file, bits, name);
  const std::uint64_t row_bits = static_cast<std::uint64_t>(bits) * size.width;
  const std::uint64_t stride = (row_bits + 31) / 32 * 4;
  const ByteReader rows = file.at(file.at(10).u32());
  // Some programs do not pad the last row.
  rows.at(stride * (size.height - 1)).take((row_bits + 7) / 8);

  Bitmap picture{size};
  for (int y = 0; y < size.height; ++y) {
    ByteReader row = rows.at(stride * (height < 0 ? y : size.height - 1 - y));
    std::uint64_t packed = 0;
    int unread = 0;
    for (Color& pixel : picture.row(y)) {
      if (unread == 0) {
        unread = std::max(bits, 8);
        packed = row.number(unread / 8);
      }
      unread -= bits;
      pixel = code.color(static_cast<std::uint32_t>(packed >> unread & ((std::uint64_t{1} << bits) - 1)));
    }
  }
  drop_unused_alpha(picture);
  return picture;
}

Bitmap decode_tga(std::string_view bytes, std::string_view name) {
  enum Type { indexed = 1, true_color = 2, grey = 3, run_length_coded = 8 };
  const ByteReader file{bytes, name, ByteReader::Order::little_endian};
  const Size size = checked_picture_size(file.at(12).u16(), file.at(14).u16(), name);
  const int type = file.at(2).u8() & ~run_length_coded;
  const bool has_runs = (file.at(2).u8() & run_length_coded) != 0;
  const int pixel_bytes = (file.at(16).u8() + 7) / 8;
  const int entry_bytes = (file.at(7).u8() + 7) / 8;
  if (type < indexed || type > grey || pixel_bytes < 1 || pixel_bytes > 4 || entry_bytes > 4)
    throw damaged(name, "its kind of pixel is unknown");

  ByteReader data = file.at(18 + file.at(0).u8());
  std::vector<Color> table(file.at(3).u16());
  for (int left = file.at(1).u8() != 0 ? file.at(5).u16() : 0; left > 0; --left)
    table.push_back(PixelCode::of_depth(8 * entry_bytes).color(data.number(entry_bytes)));
  PixelCode code = PixelCode::of_depth(8 * pixel_bytes);
  if (type == indexed) code.table = std::move(table);
  if (type == grey) code.masks = {0xFF, 0xFF, 0xFF, pixel_bytes == 2 ? 0xFF00U : 0};

  constexpr int longest_run = 128;
  data.at(0).take(area(size) * pixel_bytes / (has_runs ? longest_run : 1));
  Bitmap picture{size};
  for (std::span<Color> rest = picture.pixels(); !rest.empty();) {
    const int packet = has_runs ? data.u8() : longest_run - 1;
    const std::span<Color> run = rest.first(std::min<std::size_t>(packet % longest_run + 1, rest.size()));
    const auto next = [&] { return code.color(data.number(pixel_bytes)); };
    packet >= longest_run ? std::fill(run.begin(), run.end(), next()) : std::generate(run.begin(), run.end(), next);
    rest = rest.subspan(run.size());
  }
  drop_unused_alpha(picture);
  // The corner that it starts from, as Exif numbers them.
  constexpr std::array corners{4, 3, 1, 2};
  return upright(std::move(picture), corners[file.at(17).u8() >> 4 & 3]);
}

}  // namespace brazier
