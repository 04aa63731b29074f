#pragma once

#include <libdeflate.h>

#include <new>

#include "io/owned.h"

namespace brazier {

using Compressor = Owned<libdeflate_compressor, libdeflate_free_compressor>;

/// `level` is libdeflate's, from 1 to 12.
inline Compressor compressor_of(int level) {
  Compressor compressor{libdeflate_alloc_compressor(level)};
  if (!compressor) throw std::bad_alloc{};
  return compressor;
}

}  // namespace brazier
