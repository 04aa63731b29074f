#include "studio/uploads.h"

namespace brazier::studio {
namespace {

/// Room for a few files of the largest size, such as a picture, a backdrop, a sound and a font.
constexpr std::size_t max_total_bytes = 4 * max_file_bytes;
constexpr std::size_t max_uploads = std::size_t{2} * max_files_of_recipe;

}  // namespace

void Uploads::keep(const std::string& id, std::string bytes) {
  const std::scoped_lock lock{mutex_};
  if (by_id_.contains(id)) return;
  total_bytes_ += bytes.size();
  by_id_[id] = shared(std::move(bytes));
  oldest_first_.push_back(id);
  for (; total_bytes_ > max_total_bytes || by_id_.size() > max_uploads; oldest_first_.pop_front())
    total_bytes_ -= by_id_.extract(oldest_first_.front()).mapped()->size();
}

Bytes Uploads::find(const std::string& id) const {
  const std::scoped_lock lock{mutex_};
  const auto file = by_id_.find(id);
  return file == by_id_.end() ? nullptr : file->second;
}

Bytes Uploads::with_id(const std::string& id) const { return with_ids({{"", id}}).begin()->second; }

Files Uploads::with_ids(const std::map<std::string, std::string>& ids_by_name) const {
  Files files;
  std::vector<std::string> missing;
  for (const auto& [name, id] : ids_by_name) {
    if (!(files[name] = find(id))) missing.push_back(id);
  }
  if (!missing.empty()) throw MissingUpload{std::move(missing)};
  return files;
}

}  // namespace brazier::studio
