#pragma once

#include <memory>

namespace brazier {

template <auto release>
struct ReleaseWith {
  void operator()(auto* object) const { release(object); }
};

/// An object of a C library, with the function that frees it.
template <class T, auto release>
using Owned = std::unique_ptr<T, ReleaseWith<release>>;

}  // namespace brazier
