// No library that systems share reads APNG. So each frame is wrapped as a PNG of its own, for libpng to decode.

#include <fmt/format.h>
#include <libdeflate.h>

#include <utility>
#include <vector>

#include "io/read/animation.h"
#include "io/read/byte_reader.h"
#include "io/read/exif.h"
#include "io/read/still_decoders.h"
#include "io/write/png_chunks.h"

namespace brazier {
namespace {

struct PngChunk {
  std::string_view type;
  std::string_view data;
  std::uint32_t checksum = 0;
};

class PngChunks {
 public:
  PngChunks(std::string_view bytes, std::string_view name) : file_{ByteReader{bytes, name}.at(8)} {}

  /// Returns false at IEND, and throws Error if there is none.
  bool next(PngChunk& chunk) {
    const std::uint32_t length = file_.u32();
    chunk.type = file_.take(4);
    if (chunk.type == "IEND") return false;
    chunk.data = file_.take(length);
    chunk.checksum = file_.u32();
    return true;
  }

 private:
  ByteReader file_;
};

class ApngReader final : public PatchedAnimation {
 public:
  ApngReader(std::string file, const std::string& name)
      : PatchedAnimation{std::move(file), name}, size_{png_size(bytes(), name)} {
    std::uint32_t promised = 0;
    PngChunks chunks{bytes(), name};
    for (PngChunk chunk; chunks.next(chunk);) {
      if (chunk.type == "acTL") promised = ByteReader{chunk.data, name}.u32();
      if (chunk.type == "eXIf") orientation_ = exif_orientation(chunk.data);
      take(chunk);
    }
    if (frames_.size() != promised)
      throw damaged(name, fmt::format("it has {} of its {} frames", frames_.size(), promised));
  }

  [[nodiscard]] std::size_t stated_frames() const override { return frames_.size(); }

 private:
  struct Encoded {
    std::string_view control;
    std::vector<std::string_view> data{};
  };

  void take(const PngChunk& chunk) {
    if (chunk.type == "IHDR") {
      pixel_format_ = ByteReader{chunk.data, name()}.at(8).rest();
    } else if (chunk.type == "PLTE" || chunk.type == "tRNS") {
      png::append_chunk(colors_, chunk.type, chunk.data);
    } else if (chunk.type == "fcTL") {
      frames_.push_back({in_sequence(chunk)});
    } else if (chunk.type == "IDAT" || chunk.type == "fdAT") {
      const std::string_view data = chunk.type == "IDAT" ? chunk.data : in_sequence(chunk);
      // A picture before the first frame is only for programs that know no APNG.
      if (!frames_.empty()) frames_.back().data.push_back(data);
    } else {
      return;
    }
    if (libdeflate_crc32(0, chunk.type.data(), chunk.type.size() + chunk.data.size()) != chunk.checksum)
      throw damaged(name(), fmt::format("a checksum is wrong in frame {}", std::max<std::size_t>(frames_.size(), 1)));
  }

  /// What follows a chunk's number.
  std::string_view in_sequence(const PngChunk& chunk) {
    ByteReader data{chunk.data, name()};
    if (data.u32() != sequence_++) throw damaged(name(), "its frames are missing or out of order");
    return data.rest();
  }

  Size rewind() override { return size_; }
  [[nodiscard]] int orientation() const override { return orientation_; }

  std::optional<AnimationPatch> next_patch(int index) override {
    if (index == std::ssize(frames_)) return std::nullopt;
    const Encoded& frame = frames_[index];
    ByteReader control{frame.control, name()};
    const std::uint64_t width = control.u32();
    const std::uint64_t height = control.u32();
    const std::uint32_t left = control.u32();
    const std::uint32_t top = control.u32();
    const double numerator = control.u16();
    const double denominator = control.u16();
    const int disposal = std::min<int>(control.u8(), 2);
    const bool blends = control.u8() != 0;
    if (std::cmp_greater(left + width, size_.width) || std::cmp_greater(top + height, size_.height))
      throw damaged(name(), fmt::format("frame {} lies outside the picture", index + 1));

    std::string still{bytes().substr(0, 8)};
    png::append_chunk(still, "IHDR", std::string{frame.control.substr(0, 8)}.append(pixel_format_));
    still += colors_;
    for (const std::string_view data : frame.data) png::append_chunk(still, "IDAT", data);
    png::append_chunk(still, "IEND", "");
    return AnimationPatch{decode_png(still, fmt::format("frame {} of {}", index + 1, name())),
                          static_cast<int>(left),
                          static_cast<int>(top),
                          numerator / (denominator > 0 ? denominator : 100),
                          blends,
                          static_cast<AnimationPatch::Disposal>(disposal)};
  }

  Size size_;
  int orientation_ = 1;
  std::string_view pixel_format_;  ///< what follows the size in IHDR
  std::string colors_;             ///< the chunks of a palette
  std::vector<Encoded> frames_;
  std::uint32_t sequence_ = 0;
};

}  // namespace

bool is_apng(std::string_view bytes, std::string_view name) {
  PngChunks chunks{bytes, name};
  for (PngChunk chunk; chunks.next(chunk) && chunk.type != "IDAT";) {
    if (chunk.type == "acTL") return true;
  }
  return false;
}

std::unique_ptr<MovingPicture> open_apng(std::string bytes, const std::string& name) {
  return std::make_unique<ApngReader>(std::move(bytes), name);
}

}  // namespace brazier
