#include "io/write/gif_lzw.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <vector>

namespace brazier {
namespace {

constexpr std::uint32_t most_codes = 4096;

/// Codes for the strings of pixels that have been seen, and the bits that they are written as.
class LzwEncoder {
 public:
  explicit LzwEncoder(int bits) : clear_{1U << bits}, next_{clear_ + 2} { forget(); }

  /// Writes the longest known string at the start of `pixels`, learns it with one pixel more, and returns its length.
  std::size_t write_string(std::span<const std::uint8_t> pixels) {
    const auto known = pixels.first(std::min(pixels.size(), runs_.size()));
    const auto zeros =
        static_cast<std::size_t>(std::find_if(known.begin(), known.end(), std::identity{}) - known.begin());
    std::size_t length = std::max<std::size_t>(zeros, 1);
    std::uint32_t code = zeros > 0 ? runs_[zeros - 1] : pixels[0];
    std::uint32_t* entry = nullptr;
    for (; length < pixels.size() && *(entry = &entry_for(code, pixels[length])) != 0; ++length)
      code = *entry % most_codes;
    write(code);
    if (length < pixels.size()) {
      *entry = (code << 8 | pixels[length]) * most_codes + next_;
      if (length == zeros && pixels[length] == 0) runs_.push_back(next_);
    }
    if (++next_ == most_codes) forget();
    return length;
  }

  std::string finish() {
    write(clear_ + 1);
    if (waiting_bits_ > 0) bytes_ += static_cast<char>(waiting_);
    return std::move(bytes_);
  }

 private:
  static constexpr int hash_bits = 14;

  /// It holds the string and then its code, or 0.
  std::uint32_t& entry_for(std::uint32_t code, std::uint8_t pixel) {
    const std::uint32_t string = code << 8 | pixel;
    std::uint32_t place = string * 0x9E3779B1U >> (32 - hash_bits);
    while (entries_[place] / most_codes != string && entries_[place] != 0) place = (place + 1) % (1U << hash_bits);
    return entries_[place];
  }

  /// A code has as many bits as the last one that was learnt.
  void write(std::uint32_t code) {
    waiting_ |= code << waiting_bits_;
    waiting_bits_ += static_cast<int>(std::bit_width(next_ - 1));
    for (; waiting_bits_ >= 8; waiting_bits_ -= 8, waiting_ >>= 8) bytes_ += static_cast<char>(waiting_);
  }

  void forget() {
    write(clear_);
    next_ = clear_ + 2;
    entries_.assign(1U << hash_bits, 0);
    runs_.assign(1, 0);
  }

  std::uint32_t clear_;
  std::uint32_t next_;
  std::vector<std::uint32_t> entries_;
  std::vector<std::uint32_t> runs_;  ///< the codes of one 0, two, and so on
  std::string bytes_;
  std::uint32_t waiting_ = 0;
  int waiting_bits_ = 0;
};

}  // namespace

std::string gif_lzw(std::span<const std::uint8_t> pixels, int bits) {
  constexpr std::size_t block_bytes = 255;
  bits = std::max(bits, 2);
  LzwEncoder encoder{bits};
  while (!pixels.empty()) pixels = pixels.subspan(encoder.write_string(pixels));
  const std::string bytes = encoder.finish();
  std::string data{static_cast<char>(bits)};
  for (std::size_t at = 0; at < bytes.size(); at += block_bytes) {
    data += static_cast<char>(std::min(block_bytes, bytes.size() - at));
    data.append(bytes, at, block_bytes);
  }
  return data += '\0';
}

}  // namespace brazier
