#include "io/system/disk.h"

#include <system_error>

namespace brazier {

ScratchFolder::~ScratchFolder() {
  const auto lock = ExitHook::delay();
  remove();
}

void ScratchFolder::remove() const {
  // At a quick exit, another thread may still be adding files.
  std::error_code cause;
  for (int tries = 0; tries < 100; ++tries) {
    std::filesystem::remove_all(path_, cause);
    if (cause != std::errc::directory_not_empty) return;
  }
}

}  // namespace brazier
