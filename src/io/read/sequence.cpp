#include "io/read/sequence.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <numeric>

#include "brazier/error.h"
#include "io/numbering.h"

namespace brazier {
namespace {

/// Gives the bytes of each number's file.
using NumberedFiles = std::map<int, std::function<std::string()>>;

/// Unless they are stored, the frames' bytes are all held at once.
class FrameGatherer {
 public:
  FrameGatherer(std::string_view pattern, const Numbering& numbering, Loading& loading)
      : pattern_{pattern}, numbering_{numbering}, loading_{loading} {}

  NumberedFiles gather() && {
    loading_.files.list ? take_listed() : try_numbers();
    return std::move(found_);
  }

 private:
  void take_listed() {
    const std::string folder = numbering_.before.substr(0, numbering_.before.find_last_of("/\\") + 1);
    std::vector<int> numbers;
    for (const std::string& entry : loading_.files.list(folder)) {
      const std::string name = folder + entry;
      if (!name.starts_with(numbering_.before)) continue;
      int number = -1;
      std::from_chars(name.data() + numbering_.before.size(), name.data() + name.size(), number);
      if (number >= 0 && numbering_.name(number) == name) numbers.push_back(number);
    }
    check_frame_count(numbers.size(), pattern_);
    for (const int number : numbers) {
      const std::string name = numbering_.name(number);
      if (std::optional<StoredFile> file = loading_.find_stored(name)) {
        loading_.used_files.push_back(name);
        found_[number] = [read = std::move(file->read)] { return read(max_image_bytes); };
      } else {
        hold(number, loading_.read(name, max_image_bytes));
      }
    }
  }

  /// At first past 1001, where film shots start.
  void try_numbers() {
    constexpr int latest_start = 1100;
    constexpr int widest_gap = 100;
    for (int number = 0, last = latest_start; number <= last; ++number) {
      std::string bytes;
      try {
        bytes = loading_.read(numbering_.name(number), max_image_bytes);
      } catch (const Error&) {
        continue;
      }
      hold(number, std::move(bytes));
      check_frame_count(found_.size(), pattern_);
      last = number + widest_gap;
    }
  }

  void hold(int number, std::string bytes) {
    held_bytes_ += bytes.size();
    if (held_bytes_ > max_image_bytes)
      throw Error{
          fmt::format("the frames up to {} pass the limit of {} MiB", numbering_.name(number), max_image_bytes >> 20)};
    found_[number] = [held = std::move(bytes)] { return held; };
  }

  std::string_view pattern_;
  const Numbering& numbering_;
  Loading& loading_;
  NumberedFiles found_;
  std::size_t held_bytes_ = 0;
};

class NumberedPictures final : public MovingPicture {
 public:
  NumberedPictures(Numbering numbering, NumberedFiles files, const Media& media)
      : media_{media}, numbering_{std::move(numbering)} {
    for (auto& file : files) {
      if (!drawings_.empty()) drawings_.back().beats = file.first - drawings_.back().number;
      drawings_.push_back({file.first, std::move(file.second)});
    }
    // Of drawings on twos, the last is held for two as well.
    int step = 0;
    for (const Drawing& drawing : drawings_) step = std::gcd(step, drawing.beats);
    drawings_.back().beats = std::max(step, 1);
  }

  const Bitmap* frame(int index) override {
    if (index >= std::ssize(drawings_)) return nullptr;
    const std::string name = numbering_.name(drawings_[index].number);
    Bitmap picture = decode_only_still(drawings_[index].read(), name, media_);
    if (shown_ && picture.size() != shown_->size()) {
      throw Error{fmt::format("{} is {}x{} pixels, but {} is {}x{}; the frames must all have one size", name,
                              picture.size().width, picture.size().height, numbering_.name(drawings_.front().number),
                              shown_->size().width, shown_->size().height)};
    }
    beats_ = drawings_[index].beats;
    return &shown_.emplace(std::move(picture));
  }

  [[nodiscard]] int beats() const override { return beats_; }

  /// Where nearly all numbers follow one another, a gap is likelier a lost file than a hold.
  void warn_of_gaps(std::vector<std::string>& warnings) const {
    const auto is_held = [](const Drawing& drawing) { return drawing.beats > 1; };
    const auto held = std::find_if(drawings_.begin(), drawings_.end(), is_held);
    if (held == drawings_.end() || 5 * std::count_if(held, drawings_.end(), is_held) > std::ssize(drawings_)) return;
    warnings.push_back(fmt::format("there is no {}, so {} is held in its place", numbering_.name(held->number + 1),
                                   numbering_.name(held->number)));
  }

 private:
  struct Drawing {
    int number;
    std::function<std::string()> read;
    int beats = 0;
  };

  const Media& media_;
  Numbering numbering_;
  std::vector<Drawing> drawings_;
  std::optional<Bitmap> shown_;
  int beats_ = 1;
};

}  // namespace

std::unique_ptr<MovingPicture> open_sequence(const std::string& pattern, Loading& loading) {
  const std::optional<Numbering> numbering = Numbering::in(pattern);
  if (!numbering || loading.find_stored(pattern)) return nullptr;
  NumberedFiles found = FrameGatherer{pattern, *numbering, loading}.gather();
  if (found.empty() && !loading.files.list) return nullptr;
  if (found.empty()) {
    throw Error{fmt::format("there are no frames of {}; expected files such as {} and {}", pattern, numbering->name(1),
                            numbering->name(2))};
  }
  auto pictures = std::make_unique<NumberedPictures>(*numbering, std::move(found), loading.media);
  pictures->warn_of_gaps(loading.warnings);
  return pictures;
}

}  // namespace brazier
