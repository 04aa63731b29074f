#include "browser_media.h"

#include <fmt/format.h>
#include <libdeflate.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "browser.h"
#include "core/color/color_math.h"
#include "io/read/still_decoders.h"

namespace brazier::page {
namespace {

using Json = nlohmann::json;
using Sentences = std::vector<std::string>;

/// The start of a question about a file. Answers are remembered by their questions, so it tells one file from another.
Json about(const char* topic, std::string_view bytes, const std::string& name) {
  const std::uint32_t checksum = libdeflate_crc32(0, bytes.data(), bytes.size());
  return {{"topic", topic}, {"name", name}, {"file", fmt::format("{:x}-{:x}", bytes.size(), checksum)}};
}

class BrowserFont final : public Font {
 public:
  explicit BrowserFont(const Json& found) : font_{found.at("font")}, warnings_(found.at("warnings").get<Sentences>()) {}

  [[nodiscard]] LineMetrics measure(const std::string& line) const override {
    const Json ems = ask({{"topic", "measure"}, {"font", font_}, {"line", line}});
    const auto pixels = [&](const char* name) { return text_em * ems.at(name).get<double>(); };
    return {pixels("advance"), pixels("ascent"), pixels("descent"), pixels("left"),
            pixels("top"),     pixels("right"),  pixels("bottom")};
  }

  [[nodiscard]] Bitmap draw(const TextLayout& text, Size canvas, Color letters) const override {
    Json lines = Json::array();
    for (const auto& [line, origin] : text.lines) lines.push_back({{"line", line}, {"origin", origin}});
    return ask_for_picture({{"topic", "lettering"},
                            {"font", font_},
                            {"lines", lines},
                            {"em", text_em * text.scale},
                            {"canvas", {canvas.width, canvas.height}},
                            {"color", to_hex(letters)}});
  }

  [[nodiscard]] Sentences warnings(const std::string& /*text*/) const override { return warnings_; }

 private:
  std::string font_;
  Sentences warnings_;
};

class BrowserSvg final : public SvgPicture {
 public:
  BrowserSvg(std::string xml, const std::string& name)
      : xml_{std::move(xml)}, question_(about("svg", xml_, name)), facts_(ask(question_, xml_)) {}

  [[nodiscard]] Pair page() const override { return facts_.at("page").get<Pair>(); }
  [[nodiscard]] Sentences omissions() const override { return facts_.at("omissions").get<Sentences>(); }

  [[nodiscard]] Bitmap draw(Size canvas, Pair corner, Pair extent) const override {
    Json question = question_;
    question.update(
        {{"topic", "drawnSvg"}, {"canvas", {canvas.width, canvas.height}}, {"corner", corner}, {"extent", extent}});
    return ask_for_picture(question, xml_);
  }

 private:
  std::string xml_;
  Json question_;
  Json facts_;
};

/// What the browser has decoded beforehand, in pieces. It holds them for as long as this lives.
class Decoded {
 public:
  explicit Decoded(Json answer) : facts(std::move(answer)) {}
  Decoded(const Decoded&) = delete;
  Decoded& operator=(const Decoded&) = delete;

  ~Decoded() {
    try {
      ask({{"topic", "close"}, {"handle", facts.at("handle")}});
    } catch (const std::exception&) {
      // With no memory to ask in, the worker is about to be ended.
    }
  }

  [[nodiscard]] int pieces() const { return facts.at("count"); }
  [[nodiscard]] Json question_for(int index) const {
    return {{"topic", "piece"}, {"handle", facts.at("handle")}, {"index", index}};
  }

  const Json facts;
};

/// Each piece is a frame: its pixels, or where those would be too many, a JPEG or a PNG.
class BrowserVideo final : public MovingPicture {
 public:
  BrowserVideo(Json opened, std::string name) : frames_{std::move(opened)}, name_{std::move(name)} {}

  const Bitmap* frame(int index) override {
    if (index >= frames_.pieces()) return nullptr;
    const Json question = frames_.question_for(index);
    const std::string packing = frames_.facts.value("packing", "");
    shown_ = packing.empty()    ? ask_for_picture(question)
             : packing == "png" ? decode_png(ask_for_bytes(question), name_)
                                : decode_jpeg(ask_for_bytes(question), name_);
    index_ = index;
    return &*shown_;
  }

  [[nodiscard]] std::optional<double> seconds() const override {
    return frames_.facts.at("durations").at(index_).get<double>();
  }
  [[nodiscard]] std::optional<double> length() const override { return frames_.facts.at("length").get<double>(); }

 private:
  Decoded frames_;
  std::string name_;
  std::optional<Bitmap> shown_;
  int index_ = 0;
};

/// It is decoded only if it is read.
class BrowserSound final : public SoundStream {
 public:
  explicit BrowserSound(const MediaFile& file)
      : bytes_{file.bytes}, question_(about("soundFacts", *bytes_, file.name)) {
    const Json facts = ask(question_, *bytes_);
    facts_ = {facts.at("rate"), facts.at("channels"), facts.at("seconds").get<double>()};
    question_["topic"] = "sound";
  }

  [[nodiscard]] const Facts& facts() const override { return facts_; }

  std::size_t read(std::span<float> samples) override {
    if (!decoded_) decoded_.emplace(ask(question_, *bytes_));
    while (unread_.size() < samples.size_bytes() && next_ < decoded_->pieces())
      unread_ += ask_for_bytes(decoded_->question_for(next_++));
    const std::size_t length = std::min(unread_.size(), samples.size_bytes());
    std::memcpy(samples.data(), unread_.data(), length);
    unread_.erase(0, length);
    return length / sizeof(float);
  }

 private:
  std::shared_ptr<const std::string> bytes_;
  Json question_;
  Facts facts_;
  std::optional<Decoded> decoded_;
  int next_ = 0;
  std::string unread_;
};

/// Sides are rounded up, so that a draft, a thumbnail and a small change do not each decode a video again.
unsigned rounded_side(int pixels) { return std::bit_ceil(static_cast<unsigned>(std::max(pixels, 512))); }

class BrowserMedia final : public Media {
 public:
  [[nodiscard]] std::unique_ptr<Font> installed_font(const std::string& family) const override {
    return std::make_unique<BrowserFont>(ask({{"topic", "installedFont"}, {"name", family}}));
  }

  [[nodiscard]] std::unique_ptr<Font> open_font(std::string bytes, const std::string& name) const override {
    return std::make_unique<BrowserFont>(ask(about("fontFile", bytes, name), bytes));
  }

  [[nodiscard]] Bitmap decode(std::string_view bytes, std::string_view /*format*/,
                              const std::string& name) const override {
    return ask_for_picture(about("still", bytes, name), bytes);
  }

  [[nodiscard]] std::unique_ptr<SvgPicture> open_svg(std::string xml, const std::string& name) const override {
    return std::make_unique<BrowserSvg>(std::move(xml), name);
  }

  [[nodiscard]] std::unique_ptr<MovingPicture> open_video(VideoRequest video) const override {
    Json question = about("video", video.bytes.value(), video.name);
    const auto rounded = [](double seconds) { return 2 * std::ceil(std::min(seconds, 1e6) / 2); };
    question.update({{"side", rounded_side(longer_side(video.canvas))},
                     {"mostSeconds", rounded(video.seconds)},
                     {"secondsOfLonger", rounded(video.seconds_of_longer)}});
    return std::make_unique<BrowserVideo>(ask(question, *video.bytes), video.name);
  }

  [[nodiscard]] VideoSurvey survey_video(const MediaFile& file,
                                         const std::function<void()>& /*check_cancel*/) const override {
    const Json found = ask(about("videoSurvey", *file.bytes, file.name), *file.bytes);
    return {.size = checked_picture_size(found.at("width"), found.at("height"), file.name),
            .ends = found.at("ends").get<std::vector<double>>(),
            .nominal = std::nullopt,
            .has_sound = found.at("hasSound")};
  }

  [[nodiscard]] std::unique_ptr<MovingPicture> play_video(const MediaFile& file, Size canvas, FrameRate rate,
                                                          int frames) const override {
    Json question = about("backdrop", *file.bytes, file.name);
    question.update({{"canvas", {rounded_side(canvas.width), rounded_side(canvas.height)}},
                     {"fps", rate.per_second()},
                     {"count", frames}});
    return std::make_unique<BrowserVideo>(ask(question, *file.bytes), file.name);
  }

  [[nodiscard]] std::unique_ptr<SoundStream> open_sound(const MediaFile& file) const override {
    return std::make_unique<BrowserSound>(file);
  }
};

}  // namespace

const Media& browser_media() {
  static const BrowserMedia media;
  return media;
}

}  // namespace brazier::page
