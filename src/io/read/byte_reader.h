#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "brazier/error.h"

namespace brazier {

inline Error damaged(std::string_view name, std::string_view cause = "it ends too soon") {
  return Error{fmt::format("{} is damaged: {}", name, cause)};
}

/// `max_bytes` is whole KiB, or from 1 MiB on, whole MiB.
inline Error too_large(std::string_view name, std::size_t max_bytes) {
  const bool is_small = max_bytes < 1 << 20;
  return Error{fmt::format("{} is larger than the limit of {} {}", name, max_bytes >> (is_small ? 10 : 20),
                           is_small ? "KiB" : "MiB")};
}

/// Steps through a binary file, and throws Error sooner than pass its end.
class ByteReader {
 public:
  enum class Order { big_endian, little_endian };

  /// `name` is the file's.
  ByteReader(std::string_view bytes, std::string_view name, Order order = Order::big_endian)
      : rest_{bytes}, name_{name}, order_{order} {}

  [[nodiscard]] std::string_view rest() const { return rest_; }

  std::string_view take(std::uint64_t count) {
    if (count > rest_.size()) throw damaged(name_);
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  /// A reader of what lies `offset` bytes ahead.
  [[nodiscard]] ByteReader at(std::uint64_t offset) const {
    ByteReader ahead = *this;
    ahead.take(offset);
    return ahead;
  }

  std::uint8_t u8() { return static_cast<std::uint8_t>(take(1).front()); }
  std::uint16_t u16() { return static_cast<std::uint16_t>(number(2)); }
  std::uint32_t u32() { return number(4); }
  /// Of up to four bytes.
  std::uint32_t number(int bytes) {
    std::uint32_t value = 0;
    for (int i = 0; i < bytes; ++i)
      value |= std::uint32_t{u8()} << 8 * (order_ == Order::big_endian ? bytes - 1 - i : i);
    return value;
  }

 private:
  std::string_view rest_;
  std::string_view name_;
  Order order_;
};

}  // namespace brazier
