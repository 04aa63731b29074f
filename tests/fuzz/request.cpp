// A request to the studio: a letter for its route, a line of JSON, the recipe, and after a ~, the file "given".
//
// Through it come zips, typed settings, amounts, texts to wrap, numbered names, sheets, backdrops and sounds. The
// routes that go on to burn the recipe are left to tests/stress.

#include <fmt/format.h>

#include <array>
#include <cstring>
#include <nlohmann/json.hpp>

#include "core/grid/plane.h"
#include "fuzz.h"
#include "io/read/media.h"
#include "studio/byte_counts.h"
#include "studio/jobs.h"

namespace brazier::fuzz {
namespace {

/// Each byte is a square.
struct BlockFont final : Font {
  [[nodiscard]] LineMetrics measure(const std::string& line) const override {
    const double width = text_em * static_cast<double>(line.size());
    return {width, text_em, 0, 0, -text_em, width, 0};
  }
  [[nodiscard]] Bitmap draw(const TextLayout& /*text*/, Size canvas, Color letters) const override {
    Bitmap picture{canvas};
    picture.pixels().front() = letters;
    return picture;
  }
};

/// The file's bytes are its samples.
struct RawSound final : SoundStream {
  explicit RawSound(std::string_view bytes) : rest{bytes} {}

  [[nodiscard]] const Facts& facts() const override { return stereo; }
  std::size_t read(std::span<float> samples) override {
    const std::size_t count = std::min(samples.size(), rest.size() / sizeof(float));
    std::memcpy(samples.data(), rest.data(), count * sizeof(float));
    rest.remove_prefix(count * sizeof(float));
    return count;
  }

  Facts stereo{1000, 2};
  std::string_view rest;
};

/// Other people's decoders would take all the time.
struct PlainMedia final : Media {
  [[noreturn]] static void refuse() { throw Error{"that is for the host to read"}; }

  [[nodiscard]] std::unique_ptr<Font> installed_font(const std::string& /*family*/) const override {
    return std::make_unique<BlockFont>();
  }
  [[nodiscard]] std::unique_ptr<SoundStream> open_sound(const MediaFile& file) const override {
    return std::make_unique<RawSound>(*file.bytes);
  }
  [[nodiscard]] std::unique_ptr<Font> open_font(std::string, const std::string&) const override { refuse(); }
  [[nodiscard]] Bitmap decode(std::string_view, std::string_view, const std::string&) const override { refuse(); }
  [[nodiscard]] std::unique_ptr<SvgPicture> open_svg(std::string, const std::string&) const override { refuse(); }
  [[nodiscard]] std::unique_ptr<MovingPicture> open_video(VideoRequest) const override { refuse(); }
  [[nodiscard]] VideoSurvey survey_video(const MediaFile&, const std::function<void()>&) const override { refuse(); }
  [[nodiscard]] std::unique_ptr<MovingPicture> play_video(const MediaFile&, Size, FrameRate, int) const override {
    refuse();
  }
};

/// A TGA of 16x16 greys.
std::string grey_page() {
  std::string page{"\0\0\3\0\0\0\0\0\0\0\0\0\x10\0\x10\0\x08\0", 18};
  for (int grey = 0; grey < 256; ++grey) page += static_cast<char>(grey);
  return page;
}

void load_if_small(const studio::Job& job) {
  const Recipe recipe = job.recipe();
  if (area(recipe.size()) <= area(Recipe{}.size())) studio::send_check(job);
}

void read_amounts(const studio::Job& job) { require(parse_bytes("size", job.request.max_bytes) > 0); }

/// From "a" on. The service itself would pass off any exception as a problem with the request.
constexpr std::array routes{load_if_small,         read_amounts,         studio::send_reading, studio::send_value,
                            studio::send_stops,    studio::send_applied, studio::send_fires,   studio::send_following,
                            studio::send_settings, studio::send_packed,  studio::send_unpacked};

}  // namespace

void take(std::string_view input) try {
  using Json = nlohmann::json;
  const std::string_view head = take_part(input, '\n');
  const auto index = static_cast<std::size_t>(head.empty() ? -1 : head.front() - 'a');
  if (index >= routes.size()) return;
  const std::string toml = Json(take_part(input, '~')).dump(-1, ' ', false, Json::error_handler_t::replace);
  const studio::Request request = studio::parse_request(fmt::format(R"({{"toml": {},{}}})", toml, head.substr(1)));

  studio::Uploads uploads;
  uploads.keep("given", std::string{input});
  uploads.keep("page", grey_page());
  const studio::Send send = [](std::string_view message, std::string_view /*body*/) {
    require(message.empty() || Json::accept(message));
    return true;
  };
  const PlainMedia media;
  const Threads threads;
  studio::Scenes scenes;
  std::function<bool()> next_step;
  routes[index]({request,
                 studio::FileSet{uploads.with_ids(request.files)},
                 studio::Channel{send},
                 {media, threads},
                 uploads,
                 scenes,
                 next_step});
} catch (const studio::MissingUpload& missing) {
  require(!missing.ids.empty());
}

}  // namespace brazier::fuzz
