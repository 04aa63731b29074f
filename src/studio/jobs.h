#pragma once

// The work behind each route. Each throws Error for bad input.

#include <functional>

#include "core/engines/threads.h"
#include "io/write/video.h"
#include "studio/files.h"
#include "studio/protocol.h"
#include "studio/scenes.h"
#include "studio/uploads.h"

namespace brazier {
class Media;
}

namespace brazier::studio {

/// What the service needs of the place where it runs. It must outlive the service.
struct Host {
  const Media& media;
  const Threads& threads;  ///< for exports
  VideoEncoder video{};    ///< may be empty
  /// Whether that writes to the sink. If not, the host sends a video's file itself, and a video's sample is a PNG.
  bool writes_video = true;
};

/// One request, and all that answering it may use.
struct Job {
  /// The request's, with the size, rate and duration that its backdrop and its sound give it.
  [[nodiscard]] Recipe recipe() const;
  /// From the request's files and no others. It can be cancelled.
  [[nodiscard]] Scene load(const Recipe& recipe) const;

  const Request& request;
  const FileSet& files;
  const Channel& channel;
  const Host& host;
  const Uploads& uploads;
  Scenes& scenes;
  /// Work that goes on in steps leaves the next here, which returns whether there is another. Of all the above, only
  /// the channel lasts as long.
  std::function<bool()>& next_step;
};

/// Checks each key alone. Whether they suit each other shows when the fire is made.
void send_reading(const Job& job);
/// What the words that were typed for a key mean, such as "50%".
void send_value(const Job& job);
void send_stops(const Job& job);
/// What --set must give to make the request's preset into its recipe.
void send_settings(const Job& job);
/// The changes that a key makes when it is typed for the whole recipe, as a duration retimes the keyframes.
void send_applied(const Job& job);
/// The changes that fit the clip to the backdrop or the sound that the request's key names, whatever its text has set.
void send_following(const Job& job);
/// The layers of the request's preset, as they would burn in its recipe's clip.
void send_fires(const Job& job);
/// Reads the recipe's files, and lists the animations of its layer's atlas.
void send_check(const Job& job);
/// Of the request's layer, or of a recipe that has none.
void send_placing(const Job& job);

/// The clip's facts, and then its frames.
void send_frames(const Job& job);
/// The warnings that an export would give, and one frame in a file that a browser can show.
void send_sample(const Job& job);
/// Progress, and one file: a zip if the format makes several.
void send_export(const Job& job);

/// The recipe and its files as a zip, or the names that they cannot have in one.
void send_packed(const Job& job);
/// Each file of the request's archive.
void send_unpacked(const Job& job);

}  // namespace brazier::studio
