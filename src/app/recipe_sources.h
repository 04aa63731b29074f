#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "brazier/load.h"
#include "brazier/recipe.h"
#include "studio/files.h"

namespace brazier::app {

/// By its name, or else by how it starts.
bool is_zip(const std::string& name);

/// The presets, .toml files and saved zips that a command line names. Several are stacked as layers.
class RecipeSources {
 public:
  /// Throws Error.
  explicit RecipeSources(std::span<const std::string> names);

  [[nodiscard]] const Recipe& recipe() const { return recipe_; }
  /// For the files that the recipe names. A zip stands as a folder, as in "saved.zip/logo.png".
  [[nodiscard]] FileReader reader() const;
  /// What the recipe was read from.
  [[nodiscard]] const std::vector<std::string>& files() const { return files_; }
  /// The recipe as it was written, with its comments. A stack has no text.
  [[nodiscard]] const std::string& toml() const { return toml_; }

 private:
  using Zips = std::map<std::string, studio::FileSet>;

  Recipe load(const std::string& name);
  /// Returns the path of the recipe in it.
  std::string open_zip(const std::string& name);

  std::shared_ptr<Zips> zips_ = std::make_shared<Zips>();
  std::vector<std::string> files_;
  std::string toml_;
  Recipe recipe_;
};

}  // namespace brazier::app
