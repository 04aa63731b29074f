#pragma once

#include <functional>
#include <string_view>

#include "io/write/cels.h"
#include "io/write/held_size.h"
#include "io/write/lattice.h"
#include "io/write/lottie_shapes.h"
#include "io/write/morph_recorder.h"

namespace brazier {

/// Gathers drawings into a Lottie document, which a format then wraps. A part that morphs is one shape layer. In any
/// other, each drawing is a shape layer of its own: that is the one compact encoding that every player draws rightly
/// when outlines split and merge at will.
class LottieWriter : public Writer {
 public:
  using Printer = std::function<void(std::string_view)>;

  /// Lottie calls its units of time frames. Here they are ticks, since a format may want more than the clip has. The
  /// picture is put in the middle of `page`. A sticker may have no blends and no mattes.
  LottieWriter(const WriterContext& context, FrameRate ticks, Size page, bool is_sticker);

  void encode(OutputFrame& frame) const final;
  void write(OutputFrame& frame) override;

 protected:
  /// Call it once. Returns what the document takes of rlottie's budget.
  std::size_t print(const Printer& put);
  /// The document will be at least so long.
  [[nodiscard]] std::uint64_t least_bytes() const { return morphs_.is_on() ? 0 : held_.total(); }

 private:
  struct DrawnPart : Part {
    Lattice lattice;
    Cels cels{};
    std::size_t rlottie_points = 0;
  };

  [[nodiscard]] double ticks_a_frame() const { return picture_.clock.seconds(1) * ticks_.per_second(); }
  [[nodiscard]] long tick_of(int drawing) const;
  [[nodiscard]] std::string name_of(std::size_t band) const;
  [[nodiscard]] std::string name_of(const Part& part) const;
  [[nodiscard]] bool needs_matte(const Part& part) const;
  [[nodiscard]] std::size_t rlottie_points() const;
  void share_paths_for_rlottie();

  [[nodiscard]] std::string morphing_groups(const DrawnPart& part) const;
  /// These give `put` each layer's text.
  void print_part(const DrawnPart& part, std::span<const float> opacities, const Printer& put) const;
  void print_matted(const DrawnPart& part, const Printer& put) const;
  void print_rectangle(Color color, const std::string& name, std::span<const float> opacities, const lottie::Json& more,
                       const Printer& put) const;
  [[nodiscard]] lottie::Json layer(int type, const Cels::Cel& cel, const std::string& name, lottie::Json transform,
                                   Blend blend) const;
  [[nodiscard]] lottie::Json shape_layer(const Cels::Cel& cel, const std::string& name, const Lattice& lattice,
                                         std::span<const float> opacities, Blend blend) const;

  const Job& job_;
  const Picture& picture_;
  FrameRate ticks_;
  Size page_;
  bool is_sticker_;
  bool has_blends_;
  HeldSize held_;
  MorphRecorder morphs_;
  std::vector<DrawnPart> parts_;               ///< back to front
  std::vector<std::vector<float>> opacities_;  ///< of each layer, in each drawing
};

}  // namespace brazier
