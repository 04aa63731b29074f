#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/color/color_math.h"
#include "core/engines/clip_keys.h"
#include "core/trace/vector_keys.h"
#include "io/write/cels.h"
#include "io/write/held_size.h"
#include "io/write/morph_recorder.h"
#include "io/write/svg_path.h"
#include "io/write/vector_limits.h"
#include "io/write/vector_reductions.h"

namespace brazier {
namespace {

/// No style stops a SMIL animation, so those who ask for less motion are shown a still in its place.
constexpr std::string_view reduced_motion =
    "<style>@media (prefers-reduced-motion:reduce){.brazier-moving{display:none}.brazier-still{display:inline}}"
    "</style>\n";

std::string fill(Color color) {
  const std::string opacity = color.a == 255 ? "" : fmt::format(R"( fill-opacity="{:.3g}")", color.a / 255.0);
  return fmt::format(R"(fill="{}"{})", to_hex(color).substr(0, 7), opacity);
}

/// Each band is one path, whose outline an animation swaps from drawing to drawing; or with vector.morph, a group of
/// paths with keyframes. Both play inside <img>.
class SvgWriter final : public Writer {
 public:
  SvgWriter(const WriterContext& context, File& file)
      : job_{context.job}, picture_{context.picture}, held_{context.job}, morphs_{context}, file_{file} {
    for (const Picture::BandStyle& band : picture_.bands) paths_.push_back({band.color, {job_.recipe, band.role}, {}});
    opacities_.resize(picture_.layers.size());
  }

  void encode(OutputFrame& frame) const override { frame.trace(morphs_.is_on()); }

  void write(OutputFrame& frame) override {
    std::size_t bytes = morphs_.add(frame);
    std::size_t segments = 0;
    for (std::size_t i = 0; i < paths_.size(); ++i) {
      bytes += paths_[i].cels.add(svg::path_data(frame.shapes.bands[i], paths_[i].lattice));
      segments += picture_.bands[i].role != Picture::Role::fuel ? frame.shapes.bands[i].segments.size() : 0;
    }
    for (std::size_t i = 0; i < opacities_.size(); ++i)
      bytes += opacities_[i].add(fmt::format("{:.3f}", frame.shapes.layers[i].opacity));
    held_.add(bytes);
    if (!morphs_.is_on()) file_.expect(held_.total());
    flame_segments_.push_back(segments);
  }

  void finish() override {
    morphs_.finish(svg::vertices_in_keyframes);
    const auto [width, height] = picture_.size;
    line(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}">)", width, height);
    if (picture_.background.a > 0)
      line(R"(<rect width="{}" height="{}" {}/>)", width, height, fill(picture_.background));
    if (std::any_of(paths_.begin(), paths_.end(), moves) || std::any_of(opacities_.begin(), opacities_.end(), changes))
      file_.write(reduced_motion);
    const int poster = poster_drawing();
    for (std::size_t i = 0; i < picture_.layers.size(); ++i) {
      if (changes(opacities_[i])) write_layer(i, poster, Shown::still);
      write_layer(i, poster, changes(opacities_[i]) ? Shown::moving : Shown::always);
    }
    line("</svg>");
  }

 private:
  struct Path {
    Color color;
    Lattice lattice;
    Cels cels;
  };

  /// Which visitors an element is for: all, or those who ask for less motion, or the others.
  enum class Shown { always, still, moving };

  static bool changes(const Cels& cels) { return cels.list().size() > 1; }
  static bool moves(const Path& path) { return changes(path.cels); }

  template <class... Values>
  void line(fmt::format_string<Values...> text, Values&&... values) {
    file_.write(fmt::format(text, std::forward<Values>(values)...) + '\n');
  }

  /// What a viewer shows that does not animate: the first drawing that is well alight.
  [[nodiscard]] int poster_drawing() const {
    const std::size_t most = *std::max_element(flame_segments_.begin(), flame_segments_.end());
    const auto is_alight = [&](std::size_t segments) { return 2 * segments >= most; };
    return static_cast<int>(std::find_if(flame_segments_.begin(), flame_segments_.end(), is_alight) -
                            flame_segments_.begin());
  }

  void write_layer(std::size_t index, int poster, Shown shown) {
    const Picture::Layer& layer = picture_.layers[index];
    const bool is_group = !layer.name.empty() || !layer.is_plain();
    if (is_group) {
      const std::string_view marks = shown == Shown::still    ? R"( brazier-still" display="none)"
                                     : shown == Shown::moving ? " brazier-moving"
                                                              : "";
      // A layer's name is only letters, digits and dashes.
      line(R"(<g class="brazier-layer{}{}{}" opacity="{}"{}>)", layer.name.empty() ? "" : "-", layer.name, marks,
           opacities_[index].at(poster), layer.look.blend == Blend::normal ? "" : R"( style="mix-blend-mode:screen")");
      if (shown == Shown::moving) write_animation("opacity", opacities_[index].list());
    }
    for (std::size_t band = layer.first_band; band < layer.end_band; ++band) write_band(band, poster, shown);
    if (is_group) line("</g>");
  }

  void write_band(std::size_t band, int poster, Shown shown) {
    const Path& path = paths_[band];
    std::string look = fmt::format(R"svg({} transform="scale({})")svg", fill(path.color), path.lattice.step());
    if (morphs_.is_on()) line(R"(<g class="brazier-{}" {}>)", band_name(picture_, band), std::exchange(look, ""));
    const std::string still = fmt::format(R"({}{}d="{}")", look, look.empty() ? "" : " ", path.cels.at(poster));
    if (!moves(path) || shown == Shown::still) {
      line("<path {}/>", still);
    } else {
      if (shown == Shown::always) line(R"(<path class="brazier-still" display="none" {}/>)", still);
      const std::vector<Morph>* morphs = morphs_.morphs_of(band);
      morphs != nullptr ? write_morphs(path, *morphs, poster) : write_drawings(path, still);
    }
    if (morphs_.is_on()) line("</g>");
  }

  void write_drawings(const Path& path, const std::string& still) {
    line(R"(<path class="brazier-moving" {}>)", still);
    write_animation("d", path.cels.list());
    line("</path>");
  }

  void write_morphs(const Path& path, std::span<const Morph> morphs, int poster) {
    // Until an animation takes over, the first path shows the whole band.
    std::string_view still = path.cels.at(poster);
    const auto end = static_cast<float>(job_.frames());
    for (const svg::Compound& compound : svg::compounds_of(morphs)) {
      std::vector<float> times;
      std::vector<std::string> values;
      for (svg::Keyframe& keyframe : svg::keyframes_of(compound, path.lattice, end)) {
        times.push_back(keyframe.time / end);
        values.push_back(std::move(keyframe.value));
      }
      line(
          R"(<path class="brazier-moving" d="{}"><animate attributeName="d" {} keyTimes="{:.7g}" values="{}"/></path>)",
          std::exchange(still, svg::empty_path), timing(), fmt::join(times, ";"), fmt::join(values, ";"));
    }
  }

  [[nodiscard]] std::string timing() const {
    return fmt::format(R"(dur="{:.6f}s" {})", picture_.clock.seconds(job_.frames()),
                       ClipKeys{job_.recipe}.repeat ? R"(repeatCount="indefinite")" : R"(fill="freeze")");
  }

  void write_animation(std::string_view attribute, const std::vector<Cels::Cel>& cels) {
    file_.write(fmt::format(R"(<animate attributeName="{}" calcMode="discrete" {}{} values=")", attribute, timing(),
                            key_times(cels)));
    for (const Cels::Cel& cel : cels) {
      if (cel.first_drawing > 0) file_.write(";");
      file_.write(cel.text);
    }
    file_.write(R"("/>)");
  }

  /// Without these, the values share the time equally.
  [[nodiscard]] std::string key_times(const std::vector<Cels::Cel>& cels) const {
    if (std::ssize(cels) * job_.hold == job_.frames()) return "";
    std::vector<double> times;
    times.reserve(cels.size());
    for (const Cels::Cel& cel : cels)
      times.push_back(static_cast<double>(job_.start_of(cel.first_drawing)) / job_.frames());
    return fmt::format(R"( keyTimes="{:.7f}")", fmt::join(times, ";"));
  }

  const Job& job_;
  const Picture& picture_;
  HeldSize held_;
  MorphRecorder morphs_;
  File& file_;
  std::vector<Path> paths_;                  ///< one for each band
  std::vector<Cels> opacities_;              ///< one for each layer
  std::vector<std::size_t> flame_segments_;  ///< in each drawing
};

/// Each file is what a clip of that one frame would be.
class SvgSequenceWriter final : public Writer {
 public:
  SvgSequenceWriter(const WriterContext& context, std::vector<File*> files)
      : context_{context}, files_{std::move(files)} {}

  void encode(OutputFrame& frame) const override { frame.trace(VectorKeys{context_.job.recipe}.morph); }

  void write(OutputFrame& frame) override {
    Job job = context_.job;
    job.first_frame += frame.drawing;
    job.end_frame = job.first_frame + 1;
    job.warn = [](const std::string& /*of morphs, which a still has none of*/) {};
    File& file = *files_[frame.drawing];
    SvgWriter still{{job, context_.picture, context_.fuel, context_.destination, context_.threads, context_.video},
                    file};
    still.write(frame);
    still.finish();
    file.close();
  }

 private:
  WriterContext context_;
  std::vector<File*> files_;
};

std::unique_ptr<Writer> make_svg(const WriterContext& context) {
  std::vector<File*> files = reserve_sequence(context);
  if (!files.empty()) return std::make_unique<SvgSequenceWriter>(context, std::move(files));
  return std::make_unique<SvgWriter>(context, context.destination.open(context.job.path));
}

}  // namespace

extern const Format svg_format{{.name = "svg",
                                .ending = ".svg",
                                .description = "Animated vector shapes, with no script",
                                .title = "SVG",
                                .group = "Vector",
                                .tables = "vector",
                                .content = FormatInfo::Content::shapes,
                                .has_sequences = true},
                               make_svg,
                               [](Job& job) { check_vector_limits(job, true); },
                               vector_reductions};

}  // namespace brazier
