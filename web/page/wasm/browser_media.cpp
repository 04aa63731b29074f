#include "browser_media.h"

#include <fmt/format.h>
#include <libdeflate.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "browser.h"
#include "core/color/color_math.h"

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

/// The browser has decoded all its frames, and holds them for as long as this lives.
class BrowserVideo final : public MovingPicture {
 public:
  explicit BrowserVideo(const Json& opened)
      : handle_{opened.at("handle")},
        durations_(opened.at("durations").get<std::vector<double>>()),
        length_{opened.at("length")} {}

  ~BrowserVideo() override {
    try {
      ask({{"topic", "closeVideo"}, {"handle", handle_}});
    } catch (const std::exception&) {
      // With no memory to ask in, the worker is about to be ended.
    }
  }

  const Bitmap* frame(int index) override {
    if (index >= std::ssize(durations_)) return nullptr;
    shown_ = ask_for_picture({{"topic", "videoFrame"}, {"handle", handle_}, {"index", index}});
    index_ = index;
    return &*shown_;
  }

  [[nodiscard]] std::optional<double> seconds() const override { return durations_[index_]; }
  [[nodiscard]] std::optional<double> length() const override { return length_; }

 private:
  int handle_;
  std::vector<double> durations_;
  double length_;
  std::optional<Bitmap> shown_;
  int index_ = 0;
};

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
    // These are rounded up, so that a draft, a thumbnail and a small change do not each decode it again.
    const auto side = static_cast<unsigned>(std::max({video.canvas.width, video.canvas.height, 512}));
    const auto rounded = [](double seconds) { return 2 * std::ceil(std::min(seconds, 1e6) / 2); };
    question.update({{"side", std::bit_ceil(side)},
                     {"mostSeconds", rounded(video.seconds)},
                     {"secondsOfLonger", rounded(video.seconds_of_longer)}});
    return std::make_unique<BrowserVideo>(ask(question, *video.bytes));
  }
};

}  // namespace

const Media& browser_media() {
  static const BrowserMedia media;
  return media;
}

}  // namespace brazier::page
