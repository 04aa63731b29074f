#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace brazier::app {

/// 128 random bits, in hexadecimal.
std::string random_word();

/// Nothing unless it is a regular file that can be read, and no larger than a zip may be.
std::optional<std::string> contents_of(const std::filesystem::path& path);

/// Throws IoError if the file is there, and read-only.
void check_writable(const std::filesystem::path& path);

/// Whenever the program is cut off, the file is either the old one or the new. It keeps its mode, and a link to it
/// stays a link. Throws IoError.
void replace_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace brazier::app
