#pragma once

#include "brazier/load.h"
#include "io/read/file_source.h"

namespace brazier {

class Media;

/// Pango, librsvg, gdk-pixbuf and ffmpeg.
const Media& system_media();

/// The disk's reader can also list its files, and leave them there.
FileSource source_of(const FileReader& read);

}  // namespace brazier
