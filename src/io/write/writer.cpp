#include "io/write/writer.h"

#include "io/numbering.h"

namespace brazier {

std::vector<File*> reserve_sequence(const WriterContext& context) {
  const std::optional<Numbering> numbering = Numbering::in(context.job.path);
  std::vector<File*> files;
  for (int frame = context.job.first_frame; numbering && frame < context.job.end_frame; ++frame)
    files.push_back(&context.destination.reserve(numbering->name(frame)));
  return files;
}

}  // namespace brazier
