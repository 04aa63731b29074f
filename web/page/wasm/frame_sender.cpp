#include "frame_sender.h"

#include <algorithm>
#include <cmath>

#include "brazier/error.h"
#include "browser.h"
#include "io/read/clip_media.h"
#include "io/write/writer.h"

namespace brazier::page {
namespace {

float luma_of(float red, float green, float blue) { return 0.2126F * red + 0.7152F * green + 0.0722F * blue; }

char video_level(float level) { return static_cast<char>(static_cast<std::uint8_t>(std::rint(level))); }

/// Planes of Y, Cb and Cr at 4:2:0 and of alpha, in BT.709's limited range. Browsers would each pick their own.
void put_in_planes(const auto& pixel, Size size, bool has_alpha, std::string& planes) {
  const std::size_t pixels = std::size_t{1} * size.width * size.height;
  const std::size_t blocks = std::size_t{1} * ((size.width + 1) / 2) * ((size.height + 1) / 2);
  planes.resize(pixels + 2 * blocks + (has_alpha ? pixels : 0));
  std::size_t block = pixels;
  for (int top = 0; top < size.height; top += 2) {
    for (int left = 0; left < size.width; left += 2, ++block) {
      // What can be seen decides a block's colour, or the edge of a flame would take the grey of clear pixels.
      float blue = 0;
      float red = 0;
      float weight = 1e-3F;
      for (int y = top; y < std::min(top + 2, size.height); ++y) {
        for (int x = left; x < std::min(left + 2, size.width); ++x) {
          const auto [r, g, b, a] = pixel(x, y);
          const float luma = luma_of(r, g, b);
          const std::size_t at = std::size_t{1} * y * size.width + x;
          planes[at] = video_level(16 + luma * (219.0F / 255));
          if (has_alpha) planes[pixels + 2 * blocks + at] = static_cast<char>(a);
          blue += a * (b - luma);
          red += a * (r - luma);
          weight += a;
        }
      }
      planes[block] = video_level(128 + blue / weight * (224.0F / 255 / 1.8556F));
      planes[block + blocks] = video_level(128 + red / weight * (224.0F / 255 / 1.5748F));
    }
  }
}

class FrameSender final : public Writer {
 public:
  FrameSender(VideoCodec codec, const WriterContext& context)
      : picture_{context.picture},
        has_alpha_{codec == VideoCodec::vp9},
        has_backdrop_{context.fuel.backdrop != nullptr},
        size_{picture_.size} {
    const Job& job = context.job;
    if (codec == VideoCodec::prores) throw Error{job.path + " is ProRes, which no browser can write"};
    if (codec == VideoCodec::h264) size_ = {size_.width + size_.width % 2, size_.height + size_.height % 2};
    nlohmann::json head{{"type", "video"},
                        {"name", job.path},
                        {"format", has_alpha_ ? "webm" : "mp4"},
                        {"size", {size_.width, size_.height}},
                        {"frames", job.drawings()},
                        {"fps", picture_.clock.rate.per_second()},
                        {"quality", video_quality(job.recipe)},
                        {"maxBytes", job.max_bytes}};
    const Soundtrack* sound = soundtrack_of(job.recipe);
    if (sound != nullptr)
      head["sound"] = {
          {"name", sound->file.name}, {"start", picture_.clock.seconds(job.first_frame)}, {"lap", sound->lap}};
    send(head.dump(), sound != nullptr ? std::string_view{*sound->file.bytes} : "");
  }

  void encode(OutputFrame& frame) const override {
    const auto* painted = reinterpret_cast<const Color*>(frame.paint_rgba().data());
    // The extra row goes on top, since a fire often stands on the bottom edge.
    const auto [width, height] = picture_.size;
    const auto pixel = [&, width = width, padding = size_.height - height](int x, int y) {
      if (has_backdrop_) return painted[std::size_t{1} * std::max(y - padding, 0) * width + std::min(x, width - 1)];
      return x < width && y >= padding ? painted[std::size_t{1} * (y - padding) * width + x] : picture_.background;
    };
    put_in_planes(pixel, size_, has_alpha_, frame.packet);
  }

  void write(OutputFrame& frame) override { send(R"({"type":"planes"})", frame.packet); }

  void finish() override { throw Cancelled{}; }

 private:
  static void send(std::string_view head, std::string_view body = {}) {
    if (!tell(head, body)) throw Cancelled{};
  }

  const Picture& picture_;
  bool has_alpha_;
  bool has_backdrop_;
  Size size_;
};

}  // namespace

std::unique_ptr<Writer> make_frame_sender(VideoCodec codec, const WriterContext& context) {
  return std::make_unique<FrameSender>(codec, context);
}

}  // namespace brazier::page
