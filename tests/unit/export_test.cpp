#include "brazier/export.h"

#include <gmock/gmock.h>

#include <filesystem>

#include "io/pipeline/export.h"
#include "support/scratch_folder.h"

namespace brazier {
namespace {

namespace fs = std::filesystem;

class Exporting : public testing::Test {
 protected:
  Exporting() {
    recipe.set("size", "[24, 24]");
    recipe.set("duration", "0.3");
  }

  std::vector<Exported> write(const std::vector<std::string>& names) {
    std::vector<Output> outputs;
    outputs.reserve(names.size());
    for (const std::string& name : names) outputs.push_back({(folder / name).string()});
    return export_fire(recipe, outputs, options);
  }

  /// There is a report for each frame that is simulated.
  std::vector<double> reports_of(const std::vector<std::string>& names) {
    std::vector<double> reports;
    options.monitor.progress = [&](double done) {
      reports.push_back(done);
      return true;
    };
    write(names);
    // Asking whether to cancel repeats the last report.
    reports.erase(std::unique(reports.begin(), reports.end()), reports.end());
    return reports;
  }

  test::ScratchFolder scratch;
  fs::path folder = scratch.path;
  Recipe recipe = Recipe::preset("contour");
  ExportOptions options;
};

TEST_F(Exporting, OutputsShareOneSimulationThoughTheyAdaptTheLook) {
  recipe.set("glow.strength", "0.5");
  const std::vector<double> alone = reports_of({"f.apng"});
  EXPECT_EQ(alone.size(), recipe.frame_count() + 1);
  EXPECT_EQ(reports_of({"f.apng", "f.gif", "f.webp", "f.png", "f.tres", "f.svg", "f.npy"}), alone);
}

TEST_F(Exporting, ProgressRisesToOneOverSeveralSimulations) {
  recipe.set("sheet.pixels", "heat");
  const std::vector<double> reports = reports_of({"f.gif", "f.sheet.png"});
  EXPECT_EQ(reports.size(), 2 * recipe.frame_count() + 1);
  EXPECT_TRUE(std::is_sorted(reports.begin(), reports.end()));
  EXPECT_EQ(reports.back(), 1);
}

TEST_F(Exporting, CancellingAtAnyMomentLeavesNothing) {
  for (int allowed = 0; allowed <= recipe.frame_count(); ++allowed) {
    options.monitor.progress = [left = allowed](double /*done*/) mutable { return left-- > 0; };
    EXPECT_THROW(write({"f.gif", "f_%d.png", "f.tres"}), Cancelled);
    EXPECT_TRUE(fs::is_empty(folder));
  }
}

TEST_F(Exporting, TellsWhatEachOutputMade) {
  options.first_frame = 2;
  const std::vector<Exported> made = write({"f.sheet.png", "f.png"});
  ASSERT_EQ(made.size(), 2);
  EXPECT_THAT(made[0].files, testing::ElementsAre(folder / "f.sheet.png", folder / "f.sheet.json"));
  EXPECT_EQ(made[0].bytes, fs::file_size(made[0].files[0]) + fs::file_size(made[0].files[1]));
  EXPECT_EQ(made[0].size, (Size{24, 24}));
  EXPECT_EQ(made[0].frames, recipe.frame_count() - 2);
  EXPECT_EQ(made[1].frames, 1);
}

/// As a web page has it: no disk, no threads and no encoder of video.
class ExportingToMemory : public Exporting {
 protected:
  std::vector<Exported> write_to_memory(const std::string& name) {
    const auto load = [](const Recipe& adapted, const CancelCheck& /*check_cancel*/) { return Scene{adapted, {}, {}}; };
    return export_clip(recipe, std::vector<Output>{{name}}, plan, {load, sink, Threads{}});
  }

  MemorySink sink;
  ExportPlan plan;
};

TEST_F(ExportingToMemory, GivesTheBytesThatTheDiskGets) {
  for (const std::string name : {"f.gif", "f.webp", "f_%d.png", "f.tres", "f.svg", "f.ass"}) {
    sink.files.clear();
    const Exported made = write_to_memory(name).front();
    EXPECT_EQ(made.bytes, write({name}).front().bytes);
    ASSERT_EQ(sink.files.size(), made.files.size());
    for (const auto& [file, bytes] : sink.files)
      EXPECT_EQ(bytes, read_file((folder / file).string(), SIZE_MAX)) << file;
  }
}

TEST_F(ExportingToMemory, FitsALimitAndSaysWhatThatCost) {
  plan.max_bytes = write_to_memory("f.svg").front().bytes - 1;
  std::vector<Warning::Kind> kinds;
  plan.warn = [&](const Warning& warning) { kinds.push_back(warning.kind); };
  write_to_memory("f.svg");
  EXPECT_LE(sink.files.back().bytes.size(), plan.max_bytes);
  EXPECT_THAT(kinds, testing::Contains(Warning::Kind::sacrifice));
}

TEST_F(ExportingToMemory, RefusesAVideoBeforeAnyWork) {
  plan.progress = [](double /*done*/) { return false; };
  EXPECT_THROW(write_to_memory("f.mov"), Error);
}

}  // namespace
}  // namespace brazier
