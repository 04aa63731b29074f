#include "io/write/png_chunks.h"

#include <algorithm>
#include <functional>
#include <memory>

#include "io/write/bytes.h"
#include "io/write/compressor.h"

namespace brazier::png {
namespace {

/// Fills in the length of the chunk that starts at `start` and runs to the end, and adds its checksum.
void seal_chunk(std::string& out, std::size_t start) {
  out.replace(start, 4, big_endian(static_cast<std::uint32_t>(out.size() - start - 8)));
  out += big_endian(libdeflate_crc32(0, &out[start + 4], out.size() - start - 4));
}

/// Palettes are in the order of heat, so even an indexed row is much like the one above it.
void filter_up(const std::uint8_t* row, std::size_t stride, std::size_t width, int rows, std::uint8_t* out) {
  constexpr std::uint8_t up = 2;
  for (int y = 0; y < rows; ++y) {
    *out++ = up;
    if (y > 0) row += stride;
    out = y == 0 ? std::copy_n(row, width, out)
                 : std::transform(row, row + width, row - stride, out, std::minus<std::uint8_t>{});
  }
}

}  // namespace

void append_chunk(std::string& out, std::string_view type, std::string_view data) {
  const std::size_t start = out.size();
  out.append(4, '\0').append(type).append(data);
  seal_chunk(out, start);
}

std::string header(Size size, std::span<const Color> palette) {
  constexpr char indexed = 3;
  constexpr char rgba = 6;
  std::string out = "\x89PNG\r\n\x1a\n";
  append_chunk(
      out, "IHDR",
      big_endian(size.width) + big_endian(size.height) + std::string{8, palette.empty() ? rgba : indexed, 0, 0, 0});
  std::string colors;
  std::string alphas;
  for (const Color color : palette) {
    colors += {static_cast<char>(color.r), static_cast<char>(color.g), static_cast<char>(color.b)};
    alphas += static_cast<char>(color.a);
  }
  alphas.erase(alphas.find_last_not_of('\xff') + 1);
  if (!colors.empty()) append_chunk(out, "PLTE", colors);
  if (!alphas.empty()) append_chunk(out, "tRNS", alphas);
  return out;
}

void append_picture(std::string& out, std::string_view type, std::string_view prefix,
                    std::span<const std::uint8_t> pixels, Size size, const Box& box, Effort effort) {
  const Compressor compressor = compressor_of(static_cast<int>(effort));
  const std::size_t stride = pixels.size() / size.height;
  const std::size_t depth = stride / size.width;
  const auto [width, rows] = box.size();
  const std::size_t filtered = (depth * width + 1) * rows;
  const std::size_t bound = libdeflate_zlib_compress_bound(compressor.get(), filtered);
  // Left uninitialised: most of the room for the worst case is never touched.
  const auto scratch = std::make_unique_for_overwrite<std::uint8_t[]>(filtered + bound);  // NOLINT(*-avoid-c-arrays)
  filter_up(&pixels[stride * box.top + depth * box.left], stride, depth * width, rows, scratch.get());
  const std::size_t packed =
      libdeflate_zlib_compress(compressor.get(), scratch.get(), filtered, &scratch[filtered], bound);

  const std::size_t start = out.size();
  out.append(4, '\0').append(type).append(prefix).append(as_chars({&scratch[filtered], packed}));
  seal_chunk(out, start);
}

std::string still(Size size, std::span<const Color> palette, std::span<const std::uint8_t> pixels, Effort effort) {
  std::string out = header(size, palette);
  append_picture(out, "IDAT", {}, pixels, size, Box::whole(size), effort);
  append_chunk(out, "IEND", {});
  return out;
}

}  // namespace brazier::png
