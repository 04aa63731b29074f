// NumPy's array file, version 1.0.

#include <fmt/format.h>

#include <bit>

#include "io/write/writer.h"

namespace brazier {
namespace {

template <class T>
void copy_rows(const Plane<T>& plane, std::string& out) {
  for (int y = 0; y < plane.height(); ++y)
    out.append(reinterpret_cast<const char*>(plane[y]), plane.width() * sizeof(T));
}

std::string header(const HeatMap& field, int frames) {
  constexpr std::string_view magic{"\x93NUMPY\1\0", 8};
  constexpr std::size_t length = 128 - magic.size() - 2;
  const char* floats = std::endian::native == std::endian::little ? "<f4" : ">f4";
  const std::string description =
      fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}, {}, {})}}", field.is_whole() ? "|u1" : floats,
                  frames, field.size().height, field.size().width);
  return fmt::format("{}{}{}{:<{}}\n", magic, char{length}, '\0', description, length - 1);
}

class NpyWriter final : public Writer {
 public:
  explicit NpyWriter(const WriterContext& context)
      : frames_{context.job.drawings()}, file_{&context.destination.open(context.job.path)} {}

  void encode(OutputFrame& frame) const override {
    frame.packet.clear();
    const HeatMap& field = frame.field();
    field.is_whole() ? copy_rows(field.cells, frame.packet) : copy_rows(field.values, frame.packet);
  }

  void write(OutputFrame& frame) override {
    if (frame.drawing == 0) file_->write(header(frame.field(), frames_));
    file_->write(frame.packet);
  }

 private:
  int frames_;
  File* file_;
};

}  // namespace

extern const Format npy_format{{"npy", ".npy", "The field itself, for NumPy: (frames, rows, columns)", "NumPy", "Other",
                                "", FormatInfo::Content::field, FormatInfo::Alpha::none},
                               make_writer<NpyWriter>};

}  // namespace brazier
