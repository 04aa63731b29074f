#include "io/media/ffmpeg_sound.h"

#include <fmt/format.h>

#include <bit>

#include "io/media/ffmpeg_input.h"
#include "io/media/ffmpeg_output.h"
#include "io/system/ffmpeg_writer.h"

namespace brazier {
namespace {

class SoundReader final : public SoundStream {
 public:
  explicit SoundReader(const MediaFile& file)
      : input_{file, FfmpegInput::Use::sound}, facts_{sound_in_report(input_.report(), file.name)} {}

  [[nodiscard]] const Facts& facts() const override { return facts_; }

  std::size_t read(std::span<float> samples) override {
    if (!ffmpeg_) {
      ffmpeg_ = input_.start(
          "ffmpeg -nostdin -copyts",
          fmt::format("-map 0:a:0 -af {} -ar {} -ac {} -f {} pipe:1", ffmpeg_sound_from(facts_.origin), facts_.rate,
                      facts_.channels, std::endian::native == std::endian::little ? "f32le" : "f32be"));
    }
    const std::size_t count = ffmpeg_->read(std::as_writable_bytes(samples)) / sizeof(float);
    seconds_ += static_cast<double>(count) / facts_.channels / facts_.rate;
    if (count < samples.size()) input_.finish(*ffmpeg_, "ffmpeg", seconds_ == 0 || seconds_ + 0.2 < facts_.seconds);
    return count;
  }

 private:
  FfmpegInput input_;
  Facts facts_;
  std::unique_ptr<ProgramOutput> ffmpeg_;
  double seconds_ = 0;
};

}  // namespace

std::unique_ptr<SoundStream> listen_with_ffmpeg(const MediaFile& file) { return std::make_unique<SoundReader>(file); }

}  // namespace brazier
