#pragma once

#include <algorithm>
#include <string_view>

namespace brazier {

/// Without the byte order mark that some editors put before UTF-8, and some do more than once.
inline std::string_view without_bom(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  while (text.starts_with(mark)) text.remove_prefix(mark.size());
  return text;
}

inline bool is_utf16(std::string_view bytes) { return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"); }

struct Line {
  std::string_view text;  ///< without its end, or a byte order mark
  std::string_view end;   ///< LF, CR LF or CR; empty at the end of a file that has none
  int number = 0;         ///< from 1
};

/// Steps through a text file's lines, however they end.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_{text} {}

  /// Returns false after the last.
  bool next(Line& line) {
    if (rest_.empty()) return false;
    rest_ = without_bom(rest_);
    const auto is_end = [](char letter) { return letter == '\n' || letter == '\r'; };
    line.text = rest_.substr(0, std::find_if(rest_.begin(), rest_.end(), is_end) - rest_.begin());
    rest_.remove_prefix(line.text.size());
    line.end = rest_.substr(0, rest_.starts_with("\r\n") ? 2 : 1);
    rest_.remove_prefix(line.end.size());
    line.number = ++count_;
    return true;
  }

 private:
  std::string_view rest_;
  int count_ = 0;
};

}  // namespace brazier
