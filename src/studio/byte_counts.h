#pragma once

// Numbers of bytes as people type and read them, in the studio and on the command line.

#include <cstdint>
#include <string>
#include <string_view>

namespace brazier {

/// "50000", "64K", "1.5M" or "1G". K is 1024 bytes, and so on; a B or iB may follow. Throws Error, naming the flag.
std::uint64_t parse_bytes(std::string_view flag, std::string_view text);

/// Such as "12.3 kB".
std::string readable_size(std::uint64_t bytes);

}  // namespace brazier
