#pragma once

// Writing a fire to files. Part of brazier::io. File names are UTF-8.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "brazier/error.h"
#include "brazier/load.h"
#include "brazier/recipe.h"

namespace brazier {

/// A failure that is not the input's fault, such as a full disk.
class IoError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct FormatInfo {
  /// What its files hold of a frame. Shapes are flat bands, with no gradient, glow or sparks.
  enum class Content { pixels, shapes, field };
  enum class Alpha { soft, one_bit, none };

  std::string_view name;    ///< such as "gif"
  std::string_view ending;  ///< of the file names that ask for it, such as ".gif"
  std::string_view description;
  std::string_view title{};   ///< as people know it, such as "Sprite sheet"
  std::string_view group{};   ///< what it is for: "Animation", "Games", "Video", "Vector" or "Other"
  std::string_view tables{};  ///< of the keys that are its options, parted by spaces
  Content content = Content::pixels;
  Alpha alpha = Alpha::soft;
  bool is_video = false;
  bool has_sequences = false;  ///< a name such as f_%04d or f_#### asks for a file for each frame
  bool fits_bytes = false;     ///< it takes ExportOptions::max_bytes
  bool has_passes = false;     ///< it writes the recipe's `passes`
};

[[nodiscard]] std::span<const FormatInfo> formats();

struct Output {
  std::string path;      ///< "-" is standard output
  std::string format{};  ///< a FormatInfo's name; when empty, the path decides
};

/// How a long job talks to its caller. Either may be empty. They are called one at a time, from any thread.
struct Monitor {
  /// Is told the share of the job that is done, from 0 to 1, many times a second. Returns false to cancel.
  std::function<bool(double done)> progress{};
  std::function<void(const std::string& message)> warn{};
};

struct ExportOptions {
  int first_frame = 0;
  std::optional<int> end_frame;  ///< the first frame left out; by default, the clip's end
  int threads = 0;               ///< 0 uses every core
  std::uint64_t max_bytes = 0;   ///< simplifies each output until it fits; 0 sets no limit
  FileReader read = read_file;   ///< for the files that the recipe names
  Monitor monitor;
  std::vector<std::string> inputs{};  ///< more files that no output may replace, such as the recipe's own
  Fuel fuel{};                        ///< burns in place of the recipe's, as in a Fire
};

struct Exported {
  std::vector<std::string> files;  ///< all that one Output made
  std::uint64_t bytes = 0;
  Size size;  ///< of a frame
  int frames = 0;
  Size sheet{};  ///< of the sprite sheet, if there is one
};

/// Renders the recipe to every output, and returns what each made. Outputs share one simulation where they can.
/// Everything is checked before the first frame, and files take their names only when all are whole: after Error,
/// IoError or Cancelled, the disk is as it was. A device or named pipe is written to, never replaced; if its reader
/// goes away, the other outputs are still written. An output that is read-only, or by any name a file that the recipe
/// needs, is an Error. A program that cannot wait for a cancel may call std::quick_exit, which tidies up too.
std::vector<Exported> export_fire(const Recipe& recipe, std::span<const Output> outputs,
                                  const ExportOptions& options = {});

}  // namespace brazier
