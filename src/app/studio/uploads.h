#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <string>
#include <utility>

#include "brazier/load.h"

namespace brazier::app::studio {

constexpr std::size_t max_upload_bytes = std::size_t{64} << 20;

/// The page answers this by sending the file, and asking again.
struct MissingUpload : std::runtime_error {
  explicit MissingUpload(std::string id) : std::runtime_error{"a file has not been sent yet"}, id{std::move(id)} {}

  std::string id;
};

/// The part of a file's name after its folders, whichever way the slashes lean.
std::string base_name(const std::string& path);

/// The pictures, palettes and fonts that the page has sent, in memory. They are all the files that a request can name.
/// The oldest are forgotten when there are too many. Any thread may call.
class Uploads {
 public:
  void keep(const std::string& id, std::string bytes);
  /// Gives the files with these names and ids, whatever folder a recipe puts before a name. Throws MissingUpload.
  [[nodiscard]] FileReader reader(const std::map<std::string, std::string>& ids) const;

 private:
  using Bytes = std::shared_ptr<const std::string>;

  [[nodiscard]] Bytes find(const std::string& id) const;

  mutable std::mutex mutex_;
  std::deque<std::pair<std::string, Bytes>> files_;
  std::size_t total_bytes_ = 0;
};

}  // namespace brazier::app::studio
