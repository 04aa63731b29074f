#include "io/read/soundtrack.h"

#include <fmt/format.h>

#include <vector>

#include "io/read/byte_reader.h"
#include "io/read/file_kind.h"
#include "io/read/sound_meter.h"

namespace brazier {
namespace {

/// Decoders play what is left of a WAV without a word. One that was written to a pipe states a length of 0, or the
/// most.
void require_whole_wav(std::string_view head, std::uint64_t size, const std::string& name) {
  if (!head.starts_with("RIFF") || head.size() < 8) return;
  const std::uint64_t stated = ByteReader{head, name, ByteReader::Order::little_endian}.at(4).u32();
  if (stated > size && stated < INT32_MAX - 4096) throw damaged(name, "it is cut short");
}

}  // namespace

MediaFile sound_file(const std::string& name, Loading& loading) {
  const std::optional<StoredFile> stored = loading.find_stored(name);
  const auto bytes = stored ? nullptr : std::make_shared<const std::string>(loading.read(name, max_image_bytes));
  const std::string& head = stored ? stored->head : *bytes;
  if (head.empty()) throw Error{name + " is empty"};
  const FileKind kind = FileKind::of(head, name);
  if (kind.reader != FileKind::Reader::sound && kind.reader != FileKind::Reader::video) {
    throw Error{kind.title.empty() ? name + " is damaged, or is not a WAV, MP3, FLAC, Ogg, AAC or AIFF sound or a video"
                                   : fmt::format("{} is {}, which has no sound", name, kind.title)};
  }
  require_whole_wav(head, stored ? stored->size : bytes->size(), name);
  return {name, kind.format, bytes};
}

Hearing listen_to(SoundStream& sound, const std::string& name, Loading& loading) {
  const SoundStream::Facts& facts = sound.facts();
  const auto require_within_limit = [&](double seconds) {
    if (seconds > max_sound_seconds + 1)
      throw Error{fmt::format("{} is longer than the limit of {} hours; cut it", name, max_sound_seconds / 3600)};
  };
  require_within_limit(facts.seconds.value_or(0));
  SoundMeter meter{facts.rate, facts.channels};
  std::vector<float> block(std::size_t{1 << 14} * facts.channels);
  for (std::size_t count = block.size(); count == block.size();) {
    loading.check_cancel();
    count = sound.read(block);
    meter.add({block.data(), count - count % facts.channels});
    require_within_limit(meter.seconds());
  }
  if (meter.seconds() == 0) throw damaged(name, "it has no samples");
  if (1.1 * meter.seconds() + 0.2 < facts.seconds) {
    loading.warnings.push_back(
        fmt::format("{} ends after {:.1f} s, though it states {:.1f}; it may have been cut short", name,
                    meter.seconds(), *facts.seconds));
  }
  return {meter.seconds(), meter.is_silent() ? nullptr : std::make_shared<SoundLevels>(meter.levels())};
}

}  // namespace brazier
