#include "core/fuel/text_layout.h"

#include <gmock/gmock.h>

#include "brazier/brazier.h"
#include "core/fuel/line_breaks.h"

namespace brazier {
namespace {

using testing::ElementsAre;

TEST(LineBreaks, FallWhereAReaderExpectsThem) {
  EXPECT_THAT(words_of("  well-known  -5 1-2 (so) !"), ElementsAre("  well-", "known  ", "-5 ", "1-2 ", "(so) !"));
  EXPECT_THAT(words_of("「炎」の歌。Fire"), ElementsAre("「炎」", "の", "歌。", "Fire"));
  EXPECT_THAT(words_of("10\u00A0km"), ElementsAre("10\u00A0km"));
  EXPECT_THAT(paragraphs_of("a\r\n\nb\rc"), ElementsAre("a", "", "b", "c"));
}

TEST(LineBreaks, NeverPartALetter) {
  EXPECT_THAT(graphemes_of("e\u0301👩🏽\u200D🚒🇫🇷🇩🇪क्षिก็"),
              ElementsAre("e\u0301", "👩🏽\u200D🚒", "🇫🇷", "🇩🇪", "क्षि", "ก็"));
}

TEST(LineBreaks, AParagraphRunsTheWayOfItsFirstLetter) {
  EXPECT_TRUE(runs_right_to_left("12. אש fire"));
  EXPECT_FALSE(runs_right_to_left("12. fire אש"));
}

TEST(TextLayout, TheCLibraryWrapsAndFitsInTheCallersFont) {
  struct Drawn {
    std::string line;
    double x, y, scale;
  };
  // Every letter is a square of 50.
  const auto measure = [](void* /*user*/, const char* line, brazier_line_metrics* metrics) {
    const double width = 50.0 * static_cast<double>(std::string_view{line}.size());
    *metrics = {width, 50, 0, 0, -50, width, 0};
  };
  const auto draw = [](void* user, const char* line, double x, double y, double scale) {
    static_cast<std::vector<Drawn>*>(user)->push_back({line, x, y, scale});
  };
  brazier_recipe* recipe = nullptr;
  ASSERT_EQ(brazier_recipe_parse("size = [100, 100]\n[fuel]\ntext = 'ABCD EF'\nsize = [1, 1]\nposition = [0.5, 0.5]",
                                 nullptr, &recipe),
            BRAZIER_OK);
  std::vector<Drawn> drawn;
  EXPECT_EQ(brazier_draw_text(recipe, nullptr, measure, draw, &drawn), BRAZIER_OK);
  EXPECT_THAT(drawn, ElementsAre(testing::FieldsAre("ABCD", 0, 50, 0.5), testing::FieldsAre("EF", 25, 75, 0.5)));
  EXPECT_NE(brazier_draw_text(recipe, nullptr, nullptr, draw, &drawn), BRAZIER_OK);
  brazier_recipe_free(recipe);
}

}  // namespace
}  // namespace brazier
