#include "io/write/destination.h"

namespace brazier {

void File::open() {
  if (state_ != State::reserved) return;
  state_ = State::open;
  if (target_) target_->open();
}

void File::write(std::string_view bytes) {
  count(bytes.size());
  open();
  if (target_ && !bytes.empty()) target_->write(bytes);
}

void File::expect(std::uint64_t bytes) const {
  if (bytes > limit_) throw PastLimit{};
}

void File::close() {
  if (state_ != State::open) return;
  state_ = State::closed;
  if (target_) target_->close();
}

std::string File::identity() const {
  const std::string own = target_ ? target_->identity() : "";
  return own.empty() ? name_ : own;
}

File& Destination::open(const std::string& name) {
  File& file = reserve(name);
  file.open();
  return file;
}

File& Destination::reserve(const std::string& name) {
  constexpr std::size_t files_between_checks = 1024;
  if ((files_.size() + 1) % files_between_checks == 0) check_cancel_();
  return files_.emplace_back(name, mode_.sink != nullptr ? mode_.sink->add(name, check_cancel_) : nullptr, mode_.limit);
}

void Destination::close() {
  for (File& file : files_) file.close();
}

std::uint64_t Destination::bytes() const {
  std::uint64_t total = 0;
  for (const File& file : files_) total += file.bytes_;
  return total;
}

std::vector<std::string> Destination::names() const {
  std::vector<std::string> names;
  for (const File& file : files_) names.push_back(file.name());
  return names;
}

}  // namespace brazier
