#pragma once

// What the page and the service say to each other; web/studio/types.js is the other side. The page holds all the state,
// so each request carries its whole recipe.

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "brazier/catalog.h"
#include "brazier/export.h"
#include "brazier/fire.h"
#include "brazier/shapes.h"
#include "studio/drafts.h"
#include "studio/reading.h"

namespace brazier::studio {

enum class View { fire, field, fuel, outlines, pass };

/// Each route reads the members that it needs.
struct Request {
  std::string toml;
  std::map<std::string, std::string> files;  ///< by the path that the recipe names it by, the id of each upload
  std::string layer;                         ///< the only one that is wanted, if any

  std::string key;
  std::string value;                ///< for the key, as for Recipe::set()
  std::optional<std::string> text;  ///< or as for Recipe::set_text()
  std::string preset;               ///< that the user began with

  View view = View::fire;
  Pass pass{};                ///< of that view
  int first = 0;              ///< frames go on from here, and round the end of the clip
  int count = 0;              ///< the most frames that are wanted; 0 asks for each once
  int fit = 0;                ///< the longest side that is wanted, in pixels
  Draft draft = Draft::none;  ///< the roughest that will do

  std::string name;  ///< of the download, without its ending
  std::string format;
  bool sequence = false;
  std::string max_bytes;

  std::string archive;             ///< the id of a zip: to unpack, or that the recipe came in
  std::set<std::string> drawings;  ///< the paths of the files that were drawn in the studio
  std::string stamp;               ///< that the opened file had when the page last read or wrote it
};

/// Throws Error.
Request parse_request(std::string_view json);

/// Whether a message can carry the text unchanged.
bool is_utf8(const std::string& text);

/// What the core makes of a text.
struct Verdict {
  std::optional<Error> mistake;
  std::map<std::string, std::vector<std::string>> withheld;  ///< by layer, the top level's paths that it does not take
  std::map<std::string, std::map<std::string, std::string>> idle;  ///< by layer and key, why it can do nothing there
  std::map<std::string, std::vector<std::string>> leaps;  ///< by layer, the keys that jump back at the loop's end
  std::vector<Change> upgrade;                            ///< to a text of today's version
};

/// In the units of fuel.position and fuel.size.
struct FuelBox {
  Point centre;
  Point size;
};

struct Placing {
  FuelBox ink;
  FuelBox keys;  ///< the values that would put it where "auto" has
};

/// What the page is told before a preview's first frame.
struct Clip {
  Size size;
  Size shown;  ///< smaller than `size` when that would not fit
  int frames = 0;
  double fps = 0;
  Draft draft = Draft::none;
  std::vector<std::string> warnings;
  bool has_sound = false;
  double sound_lap = 0;                                 ///< the seconds after which that starts again, or 0
  std::map<std::string, std::vector<double>> levels{};  ///< of each band that a key follows, evenly through the clip
};

/// The recipe that a command line gave.
struct Beginning {
  std::string name;
  std::string preset;  ///< if it is one
  std::string toml;
  std::vector<Change> changes;  ///< that its options make to that text
};

struct Saved {
  std::string stamp;               ///< that the file has now
  std::vector<std::string> taken;  ///< as in a SavePlan
  std::vector<std::string> newer;
  bool is_stale = false;  ///< the file did not have the request's stamp, so nothing was written
};

/// Passes on one message: a head in JSON, whose "type" says what else it has, and a body. Returns false to cancel. An
/// empty head is no message, and only asks whether to go on. It is called one at a time, from any thread.
using Send = std::function<bool(std::string_view head, std::string_view body)>;

/// The messages that answer one request. Every call throws Cancelled once nobody is listening.
class Channel {
 public:
  explicit Channel(const Send& send) : send_{send} {}

  void check() const;

  // Each of these is a "reply".
  void catalog() const;
  void verdict(const Verdict& verdict) const;
  void value(const std::string& written) const;
  void stops(const std::vector<Stop>& stops) const;
  void changes(const std::optional<std::vector<Change>>& changes) const;
  /// Each is a layer's recipe.
  void fires(const std::vector<Recipe>& layers) const;
  void animations(const std::vector<std::string>& names) const;
  void placing(const Placing& placing) const;
  void beginning(const Beginning& beginning) const;
  void saved(const Saved& saved) const;

  void clip(const Clip& clip) const;
  /// One byte a pixel is grey, and four are RGBA.
  void picture(int frame, Size size, std::span<const std::uint8_t> pixels) const;
  void outlines(int frame, const Shapes& shapes) const;

  void progress(double done) const;
  void warning(const std::string& text) const;
  void exported(const Exported& made) const;
  /// A long file goes as several messages with the same name, which the page joins.
  void file(const std::string& name, std::string_view bytes) const;

  void missing(const std::vector<std::string>& ids) const;
  void problem(const Error& problem) const;

 private:
  void send(std::string_view head, std::string_view body = {}) const;

  const Send& send_;
  mutable std::mutex mutex_;
};

}  // namespace brazier::studio
