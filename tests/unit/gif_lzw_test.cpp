// What we compress, giflib must read back.

#include "io/write/gif_lzw.h"

#include <gif_lib.h>
#include <gtest/gtest.h>

#include <random>
#include <vector>

#include "io/write/bytes.h"

namespace brazier {
namespace {

std::vector<std::uint8_t> read_by_giflib(const std::string& data, int width) {
  const std::string size = little_endian(width, 2) + little_endian(1, 2);
  const std::string file =
      "GIF89a" + size + std::string(3, '\0') + ',' + std::string(4, '\0') + size + '\0' + data + ';';
  std::string_view left = file;
  const auto read = [](GifFileType* gif, GifByteType* bytes, int count) {
    auto& rest = *static_cast<std::string_view*>(gif->UserData);
    const std::size_t copied = rest.copy(reinterpret_cast<char*>(bytes), count);
    rest.remove_prefix(copied);
    return static_cast<int>(copied);
  };
  GifFileType* gif = DGifOpen(&left, read, nullptr);
  std::vector<std::uint8_t> pixels;
  if (DGifSlurp(gif) == GIF_OK) pixels.assign(gif->SavedImages->RasterBits, gif->SavedImages->RasterBits + width);
  DGifCloseFile(gif, nullptr);
  return pixels;
}

TEST(GifLzw, AnyPixelsComeBack) {
  std::mt19937 random{1};
  const auto check = [&](int count, int bits, unsigned longest_gap) {
    std::vector<std::uint8_t> pixels(count);
    for (std::size_t at = random() % longest_gap; at < pixels.size(); at += 1 + random() % longest_gap)
      pixels[at] = random() % (1U << bits);
    ASSERT_EQ(read_by_giflib(gif_lzw(pixels, bits), count), pixels) << count << ' ' << bits << ' ' << longest_gap;
  };
  for (const int bits : {1, 2, 5, 8}) {
    for (const unsigned longest_gap : {1, 4, 300, 100'000}) {
      for (const int count : {1, 2, 3, 17, 60'000}) check(count, bits, longest_gap);
    }
  }
  // Some of these end just as the codes get wider, or run out.
  for (const int first : {250, 3930}) {
    for (int count = first; count < first + 50; ++count) check(count, 8, 1);
  }
}

}  // namespace
}  // namespace brazier
