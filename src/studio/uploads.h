#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <mutex>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "studio/files.h"

namespace brazier::studio {

/// The page answers this by sending the files, and asking again.
struct MissingUpload : std::runtime_error {
  explicit MissingUpload(std::vector<std::string> ids)
      : std::runtime_error{"a file has not been sent yet"}, ids{std::move(ids)} {}

  std::vector<std::string> ids;
};

/// The files that the page has sent, in memory. A request can name no others.
/// The oldest are forgotten when there are too many. Any thread may call.
class Uploads {
 public:
  void keep(const std::string& id, std::string bytes);
  /// Null if it is not here.
  [[nodiscard]] Bytes find(const std::string& id) const;
  /// These two throw MissingUpload.
  [[nodiscard]] Bytes with_id(const std::string& id) const;
  [[nodiscard]] Files with_ids(const std::map<std::string, std::string>& ids_by_name) const;

 private:
  mutable std::mutex mutex_;
  Files by_id_;
  std::deque<std::string> oldest_first_;
  std::size_t total_bytes_ = 0;
};

}  // namespace brazier::studio
