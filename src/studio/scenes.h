#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <string>

#include "brazier/load.h"

namespace brazier {
struct ClipMedia;
}

namespace brazier::studio {

struct Job;

/// For what needs only the fire, in a clip that has its size and length already.
Recipe without_media(Recipe recipe);

/// The recipe with a palette file's colours in place of its name. The fuel is not read.
Recipe with_palette_read(Recipe recipe, const Job& job);

/// load_scene() for previews. It remembers the last few fuels, so that a photograph is not decoded again at each step
/// of a slider. Any thread may call.
class Scenes {
 public:
  /// As following(), with the recipe's backdrop and sound, which are looked through only when they change.
  Recipe follow(const Recipe& recipe, const Job& job);
  Scene load(const Recipe& recipe, const Job& job);

 private:
  struct Entry {
    std::string identity;
    std::shared_ptr<const Scene> scene;
  };

  std::shared_ptr<const Scene> find(const std::string& identity);

  std::mutex mutex_;
  std::string identity_of_media_;
  std::shared_ptr<const ClipMedia> media_;
  std::deque<Entry> entries_;
};

}  // namespace brazier::studio
