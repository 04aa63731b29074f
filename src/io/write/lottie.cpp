#include <fmt/format.h>

#include "io/write/lottie_shapes.h"
#include "io/write/lottie_writer.h"
#include "io/write/vector_limits.h"
#include "io/write/vector_reductions.h"

namespace brazier {
namespace {

class JsonWriter final : public LottieWriter {
 public:
  explicit JsonWriter(const WriterContext& context)
      : LottieWriter{context, context.picture.clock.rate, context.picture.size, false},
        job_{context.job},
        file_{context.destination.open(context.job.path)} {}

  void write(OutputFrame& frame) override {
    LottieWriter::write(frame);
    file_.expect(least_bytes());
  }

  void finish() override {
    const std::size_t points = print([&](std::string_view text) { file_.write(text); });
    if (points <= lottie::rlottie_budget) return;
    job_.warn(fmt::format(
        "{} has {} points as rlottie counts them: lottie-web and ThorVG draw them all, but recent rlottie stops "
        "at {}; for that player, raise vector.tolerance, shorten the clip or use fewer paint.levels",
        job_.path, points, lottie::rlottie_budget));
  }

 private:
  const Job& job_;
  File& file_;
};

}  // namespace

extern const Format lottie_format{
    {"lottie", ".json", "Lottie vector animation", "Lottie", "Vector", "vector", FormatInfo::Content::shapes},
    make_writer<JsonWriter>,
    [](Job& job) { check_vector_limits(job, true); },
    vector_reductions};

}  // namespace brazier
