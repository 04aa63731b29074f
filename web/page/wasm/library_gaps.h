#pragma once

// The parts of C++20 that the formats use, and that the libc++ of Debian 12's emscripten lacks.

#include <bit>
#include <memory>

namespace std {

#ifndef __cpp_lib_bit_cast
template <class To, class From>
constexpr To bit_cast(const From& from) noexcept {
  return __builtin_bit_cast(To, from);
}
#endif

#ifndef __cpp_lib_smart_ptr_for_overwrite
template <class Array>
unique_ptr<Array> make_unique_for_overwrite(size_t count) {
  return unique_ptr<Array>{new remove_extent_t<Array>[count]};
}
#endif

}  // namespace std
