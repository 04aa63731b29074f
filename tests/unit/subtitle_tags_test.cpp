// The override tags in a line of subtitles: when it is sung, and how large its letters are.

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <map>

#include "io/subtitles/tags.h"

namespace brazier {
namespace {

using testing::DoubleEq;
using testing::ElementsAre;
using testing::FieldsAre;

auto sung(double start, double end, bool sweeps) { return FieldsAre(DoubleEq(start), DoubleEq(end), sweeps); }

TEST(MarkedText, TimesEachKindOfSyllable) {
  EXPECT_THAT(MarkedText{R"(a{\k50}b{\b1\kf12.5}c{\K}d{\ko 25\k(25)}e{\kt500\k10}f\{\k9}{\k7)"}.syllables,
              ElementsAre(sung(0, 0, false), sung(0, 0.5, false), sung(0.5, 0.625, true), sung(0.625, 1.625, true),
                          sung(1.625, 1.875, false), sung(1.875, 2.125, false), sung(5, 5.1, false)));
}

TEST(MarkedText, OnlyAddsMarks) {
  EXPECT_TRUE(rc::check([] {
    const auto line = *rc::gen::container<std::string>(rc::gen::elementOf(std::string{R"({}\kf5(t) r)"}));
    std::string text = MarkedText{line}.text;
    for (std::size_t at = 0; (at = text.find(R"({\1c)")) != std::string::npos;)
      text.erase(at, text.find('}', at) + 1 - at);
    RC_ASSERT(text == line);
  }));
}

TEST(LetterHeight, IsThatOfTheLargestLettersAtTheirLargest) {
  const auto style = [](std::string_view name) { return name == "Big" ? LetterSize{80, 1.5} : LetterSize{40, 1}; };
  const std::map<std::string, double> heights{{"a", 40},
                                              {R"({\fs20\fsp9\fscx300}a)", 20},
                                              {R"({\fs20}a{\fs}b{\fs99} )", 40},
                                              {R"({\fs+5}a)", 60},
                                              {R"(a{\rBig}b{\r}c)", 120},
                                              {R"({\fscy0\t(0,200,\fscy150)}a)", 60},
                                              {R"({\t(\fscy0)\fs10}a)", 10}};
  for (const auto& [text, height] : heights) EXPECT_DOUBLE_EQ(letter_height(text, style), height) << text;
}

}  // namespace
}  // namespace brazier
