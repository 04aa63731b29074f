#include "io/read/exif.h"

#include "io/read/byte_reader.h"

namespace brazier {
namespace {

constexpr std::uint64_t tiff_entry_bytes = 12;

/// Exif notes are laid out as a TIFF is. A directory is a count, its entries, and where the next one starts.
ByteReader first_directory(std::string_view bytes, std::string_view name) {
  using enum ByteReader::Order;
  const ByteReader file{bytes, name, bytes.starts_with("II") ? little_endian : big_endian};
  return file.at(file.at(4).u32());
}

}  // namespace

int exif_orientation(std::string_view exif) try {
  constexpr std::string_view jpeg_prefix{"Exif\0\0", 6};
  constexpr int orientation_tag = 274;
  constexpr int short_type = 3;
  if (exif.starts_with(jpeg_prefix)) exif.remove_prefix(jpeg_prefix.size());
  ByteReader directory = first_directory(exif, {});
  for (int left = directory.u16(); left > 0; --left, directory.take(tiff_entry_bytes)) {
    if (directory.at(0).u16() != orientation_tag) continue;
    const std::uint32_t turn = directory.at(2).u16() == short_type ? directory.at(8).u16() : directory.at(8).u32();
    return turn >= 1 && turn <= 8 ? static_cast<int>(turn) : 1;
  }
  return 1;
} catch (const Error&) {
  return 1;
}

bool tiff_has_more_pages(std::string_view tiff, std::string_view name) {
  ByteReader directory = first_directory(tiff, name);
  directory.take(tiff_entry_bytes * directory.u16());
  return directory.u32() != 0;
}

}  // namespace brazier
