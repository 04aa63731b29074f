// BMP, TGA, Exif notes, APNG, the piecing together of frames, atlases and the rewriting of SVG.

#include <string>
#include <vector>

#include "fuzz.h"
#include "io/media/svg_source.h"
#include "io/media/system_media.h"
#include "io/read/atlas_reader.h"
#include "io/read/file_kind.h"
#include "io/read/moving_picture.h"

void brazier::fuzz::take(std::string_view input) {
  std::vector<std::string> warnings;
  const FileKind kind = FileKind::of(input, "fuzz");
  if (kind.reader == FileKind::Reader::svg)
    return require(SvgSource{std::string{input}, "fuzz"}.omissions.size() < 100);
  const auto page_of = [](int /*page*/) { return Bitmap{Size{16, 16}}; };
  const auto frames = kind.reader == FileKind::Reader::atlas
                          ? open_sheet(parse_atlas(input, "fuzz", "", warnings), page_of, "fuzz")
                          : open_bitmap_file(std::string{input}, "fuzz", system_media(), warnings);
  const Size size = frames->frame(0)->size();
  for (const int index : {1, 2, 3, 0}) {
    const Bitmap* frame = frames->frame(index);
    require(frame == nullptr ? index > 0 : frame->size() == size);
  }
}
