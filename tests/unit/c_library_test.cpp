// The shared C library, against the C++ one. tests/python uses it for files.

#include <cmath>
#include <thread>
#include <tuple>

#include "brazier/brazier.h"
#include "support/fires.h"

namespace brazier::test {
namespace {

using testing::HasSubstr;

constexpr const char* two_fires = R"(
  size = [24, 16]
  duration = 0.2
  engine = "noise"
  layers = ["left", "right"]
  layer.left.fuel = { shape = "rectangle", position = [0.2, 0.8], size = [0.2, 0.2] }
  layer.right.blend = "add")";

class CLibrary : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(brazier_recipe_parse(two_fires, nullptr, &recipe), BRAZIER_OK);
    ASSERT_EQ(brazier_fire_new(recipe, nullptr, 0, nullptr, &fire), BRAZIER_OK);
  }
  void TearDown() override {
    brazier_fire_free(fire);
    brazier_recipe_free(recipe);
  }

  static std::string refusal_in(brazier_status status) {
    return status == BRAZIER_BAD_INPUT ? brazier_error_message() : "status " + std::to_string(status);
  }

  std::vector<float> values(decltype(brazier_fire_field) get, const char* layer) {
    brazier_field field{};
    EXPECT_EQ(get(fire, layer, &field), BRAZIER_OK);
    return {field.values, field.values + field.columns * field.rows};
  }

  brazier_recipe* recipe = nullptr;
  brazier_fire* fire = nullptr;
  std::vector<std::uint8_t> rgba = std::vector<std::uint8_t>(24 * 16 * 4);
};

TEST_F(CLibrary, GivesTheSameFieldPixelsAndShapes) {
  Fire wanted{Recipe::parse(two_fires)};
  wanted.seek(3);
  wanted.advance(0.01);
  ASSERT_EQ(brazier_fire_seek(fire, 3), BRAZIER_OK);
  ASSERT_EQ(brazier_fire_advance(fire, 0.01), BRAZIER_OK);
  EXPECT_TRUE(same(values(brazier_fire_field, nullptr), heat_of(wanted)));
  ASSERT_EQ(brazier_fire_paint(fire, rgba.data(), rgba.size(), 0), BRAZIER_OK);
  EXPECT_EQ(std::memcmp(rgba.data(), pixels_of(wanted).data(), rgba.size()), 0);

  Shapes shapes;
  wanted.trace(shapes);
  brazier_shapes traced{};
  ASSERT_EQ(brazier_fire_trace(fire, &traced), BRAZIER_OK);
  ASSERT_EQ(traced.band_count, shapes.bands.size());
  ASSERT_EQ(traced.layer_count, 2);
  EXPECT_EQ(traced.layers[0].end, shapes.layers[0].end);
  EXPECT_EQ(traced.layers[1].blend, BRAZIER_BLEND_ADD);
  const Band& band = shapes.bands[0];
  ASSERT_GT(band.ring_count(), 0);
  EXPECT_EQ(std::vector(traced.bands[0].ring_ends, traced.bands[0].ring_ends + traced.bands[0].ring_count),
            band.ring_ends);
  EXPECT_EQ(traced.bands[0].segments[6 * band.segments.size() - 1], band.segments.back().end.y);
  EXPECT_EQ(traced.bands[0].color[0], band.color.r);
}

TEST_F(CLibrary, PaintsIntoPartOfALargerPicture) {
  constexpr std::size_t row = 24 * 4;
  constexpr std::size_t stride = row + 7;
  std::vector<std::uint8_t> wide(15 * stride + row, 99);
  ASSERT_EQ(brazier_fire_paint(fire, wide.data(), wide.size(), stride), BRAZIER_OK);
  ASSERT_EQ(brazier_fire_paint(fire, rgba.data(), rgba.size(), 0), BRAZIER_OK);
  for (std::size_t i = 0; i < wide.size(); ++i)
    ASSERT_EQ(wide[i], i % stride < row ? rgba[i / stride * row + i % stride] : 99) << i;
}

TEST_F(CLibrary, TakesFuelFromTheAlphaOfPaddedRows) {
  const std::vector<std::uint8_t> packed{0, 255, 255, 0};
  brazier_fuel fuel{2, 2, {packed.data(), packed.size(), 0, 0}, {}, nullptr};
  ASSERT_EQ(brazier_fire_set_fuel(fire, &fuel), BRAZIER_OK);
  const std::vector<float> wanted = values(brazier_fire_fuel, "right");
  EXPECT_EQ(wanted.front(), 0);
  EXPECT_GT(*std::max_element(wanted.begin(), wanted.end()), 0.9);

  const std::vector<std::uint8_t> padded{9, 9, 9, 0, 9, 9, 9, 255, 7, 7, 9, 9, 9, 255, 9, 9, 9, 0};
  fuel = {2, 2, {&padded[3], padded.size() - 3, 4, 10}, {padded.data(), padded.size(), 4, 10}, "LEFT"};
  EXPECT_NE(values(brazier_fire_fuel, "left"), wanted);
  ASSERT_EQ(brazier_fire_set_fuel(fire, &fuel), BRAZIER_OK);
  EXPECT_EQ(values(brazier_fire_fuel, "left"), wanted);
}

TEST_F(CLibrary, ALayerIsChangedAlone) {
  const std::vector<float> left = values(brazier_fire_field, "left");
  const std::vector<float> right = values(brazier_fire_field, "right");
  ASSERT_EQ(brazier_fire_set_strength(fire, "right", 0.1), BRAZIER_OK);
  ASSERT_EQ(brazier_fire_set_wind(fire, "right", 1), BRAZIER_OK);
  ASSERT_EQ(brazier_fire_seek(fire, 0), BRAZIER_OK);
  EXPECT_EQ(values(brazier_fire_field, "left"), left);
  EXPECT_NE(values(brazier_fire_field, "right"), right);
  EXPECT_EQ(refusal_in(brazier_fire_set_wind(fire, "rihgt", 1)), R"(there is no layer "rihgt"; use left or right)");
}

/// Makes the call once for each argument that is a pointer and not null, with that one null.
template <class... Parameters>
void expect_nulls_refused(brazier_status (*function)(Parameters...), std::type_identity_t<Parameters>... arguments) {
  for (std::size_t chosen = 0; chosen < sizeof...(Parameters); ++chosen) {
    std::size_t index = 0;
    bool is_changed = false;
    const auto nulled = [&]<class T>(T argument) {
      const bool is_chosen = index++ == chosen;
      if constexpr (std::is_pointer_v<T>) is_changed = is_changed || (is_chosen && argument != nullptr);
      return std::is_pointer_v<T> && is_chosen ? T{} : argument;
    };
    const std::tuple<Parameters...> changed{nulled(arguments)...};
    if (!is_changed) continue;
    EXPECT_EQ(std::apply(function, changed), BRAZIER_BAD_INPUT) << "argument " << chosen;
    EXPECT_THAT(brazier_error_message(), HasSubstr("is a null pointer"));
  }
}

TEST_F(CLibrary, EveryNullIsRefused) {
  char* text = nullptr;
  brazier_recipe* other = nullptr;
  brazier_fire* second = nullptr;
  brazier_matte* matte = nullptr;
  brazier_size size{};
  brazier_frame_rate rate{};
  brazier_field field{};
  brazier_shapes shapes{};
  brazier_extent box{};
  brazier_text_place text_place{};
  brazier_picture_place place{};
  const brazier_fuel fuel{};
  const brazier_output output{"never.gif", nullptr};
  expect_nulls_refused(brazier_catalog, "keys", &text);
  expect_nulls_refused(brazier_formats, &text);
  expect_nulls_refused(brazier_recipe_new, &other);
  expect_nulls_refused(brazier_recipe_preset, "torch", &other);
  expect_nulls_refused(brazier_recipe_load, "torch", &other);
  expect_nulls_refused(brazier_recipe_parse, "", nullptr, &other);
  expect_nulls_refused(brazier_recipe_copy, recipe, &other);
  expect_nulls_refused(brazier_recipe_stack, &recipe, 1, &other);
  expect_nulls_refused(brazier_recipe_set, recipe, "seed", "1");
  expect_nulls_refused(brazier_recipe_set_text, recipe, "fuel.text", "a");
  expect_nulls_refused(brazier_recipe_reset, recipe, "seed");
  expect_nulls_refused(brazier_recipe_get, recipe, "seed", &text);
  expect_nulls_refused(brazier_recipe_to_toml, recipe, &text);
  expect_nulls_refused(brazier_recipe_size, recipe, &size);
  expect_nulls_refused(brazier_recipe_frame_rate, recipe, &rate);
  expect_nulls_refused(brazier_recipe_frame_count, recipe, &size.width);
  expect_nulls_refused(brazier_fire_new, recipe, &fuel, 1, nullptr, &second);
  expect_nulls_refused(brazier_fire_load, recipe, &fuel, 1, nullptr, &second);
  expect_nulls_refused(brazier_fire_seek, fire, 0);
  expect_nulls_refused(brazier_fire_advance, fire, 0);
  expect_nulls_refused(brazier_fire_set_fuel, fire, &fuel);
  expect_nulls_refused(brazier_fire_set_strength, fire, nullptr, 1);
  expect_nulls_refused(brazier_fire_set_wind, fire, nullptr, 0);
  expect_nulls_refused(brazier_fire_paint, fire, rgba.data(), rgba.size(), 0);
  expect_nulls_refused(brazier_fire_field, fire, nullptr, &field);
  expect_nulls_refused(brazier_fire_fuel, fire, nullptr, &field);
  expect_nulls_refused(brazier_fire_trace, fire, &shapes);
  expect_nulls_refused(brazier_fire_size, fire, &size);
  expect_nulls_refused(brazier_fire_warnings, fire, &text);
  expect_nulls_refused(brazier_fit_box, recipe, nullptr, &box);
  expect_nulls_refused(brazier_fit_text, recipe, nullptr, 1, 1, &text_place);
  expect_nulls_refused(brazier_fit_picture, recipe, nullptr, 24, 16, rgba.data(), rgba.size(), &place, &matte);
  expect_nulls_refused(brazier_export, recipe, &output, 1, nullptr, nullptr);
  expect_nulls_refused(brazier_burn_subtitles, recipe, "in.ass", "never.ass", nullptr, nullptr);
  EXPECT_THAT(refusal_in(brazier_matte_cut_out(nullptr, 24, 16, rgba.data(), rgba.size())), HasSubstr("null"));
  const brazier_fuel no_bytes{1, 1, {nullptr, 1, 0, 0}, {}, nullptr};
  EXPECT_EQ(refusal_in(brazier_fire_set_fuel(fire, &no_bytes)), "the mask is a null pointer");
  brazier_string_free(nullptr);
  brazier_recipe_free(nullptr);
  brazier_fire_free(nullptr);
  brazier_matte_free(nullptr);
}

TEST_F(CLibrary, EveryWrongSizeIsRefused) {
  const auto paint = [&](std::size_t size, std::size_t stride) {
    return refusal_in(brazier_fire_paint(fire, rgba.data(), size, stride));
  };
  EXPECT_THAT(paint(1535, 0), HasSubstr("needs 1536 bytes"));
  EXPECT_THAT(paint(1536, 97), HasSubstr("needs 1551 bytes"));
  EXPECT_THAT(paint(1536, 95), HasSubstr("too short"));
  EXPECT_THAT(paint(1536, SIZE_MAX), HasSubstr("but has 1536"));

  const std::uint8_t* bytes = rgba.data();
  for (const brazier_fuel& fuel : std::vector<brazier_fuel>{{4, 4, {bytes, 15, 0, 0}, {}, nullptr},
                                                            {4, 4, {bytes, 17, 0, 0}, {}, "left"},
                                                            {4, 4, {}, {}, nullptr},
                                                            {-4, -4, {bytes, 16, 0, 0}, {}, nullptr},
                                                            {-4, 4, {bytes, 16, 1, 4}, {}, nullptr},
                                                            {4, 4, {bytes, 18, 0, 5}, {}, nullptr},
                                                            {4, 4, {bytes, 99, SIZE_MAX / 2 + 1, 0}, {}, nullptr},
                                                            {INT32_MAX, INT32_MAX, {bytes, 99, 1, 0}, {}, nullptr},
                                                            {4, 4, {bytes, 16, 0, 0}, {bytes, 47, 0, 0}, nullptr},
                                                            {4, 4, {bytes, 16, 0, 0}, {bytes, 99, 2, 0}, nullptr}}) {
    brazier_fire* second = fire;
    EXPECT_EQ(brazier_fire_set_fuel(fire, &fuel), BRAZIER_BAD_INPUT);
    EXPECT_EQ(brazier_fire_new(recipe, &fuel, 1, nullptr, &second), BRAZIER_BAD_INPUT);
    EXPECT_EQ(second, nullptr);
  }

  brazier_picture_place place{};
  brazier_matte* matte = nullptr;
  EXPECT_THAT(refusal_in(brazier_fit_picture(recipe, nullptr, 4, 4, bytes, 63, &place, &matte)), HasSubstr("needs 64"));
  brazier_text_place text_place{};
  EXPECT_THAT(refusal_in(brazier_fit_text(recipe, nullptr, NAN, 1, &text_place)), HasSubstr("above 0"));
  const brazier_output output{"never.gif", nullptr};
  const brazier_export_options export_options{};
  EXPECT_THAT(refusal_in(brazier_export(recipe, &output, 1, &export_options, nullptr)), HasSubstr("struct_size"));
  const brazier_subtitle_options subtitle_options{};
  EXPECT_THAT(refusal_in(brazier_burn_subtitles(recipe, "a", "b", &subtitle_options, nullptr)),
              HasSubstr("struct_size"));
}

TEST_F(CLibrary, APictureIsPlacedAndCutFromItsCard) {
  std::fill(rgba.begin(), rgba.end(), 255);
  for (int y = 4; y < 10; ++y) {
    for (int x = 8; x < 14; ++x) std::fill_n(&rgba[4 * (24 * y + x)], 3, 0);
  }
  brazier_picture_place place{};
  brazier_matte* matte = nullptr;
  ASSERT_EQ(brazier_fit_picture(recipe, "left", 24, 16, rgba.data(), rgba.size(), &place, &matte), BRAZIER_OK);
  EXPECT_NEAR(place.place.left + place.place.width / 2.0, 0.2 * 24, 1);
  EXPECT_EQ(brazier_matte_cut_out(matte, 24, 16, rgba.data(), rgba.size()), BRAZIER_OK);
  brazier_matte_free(matte);
  EXPECT_EQ(rgba[3], 0);
  EXPECT_EQ(rgba[4 * (24 * 7 + 11) + 3], 255);
}

TEST_F(CLibrary, AnErrorHasItsKeyAndLineAndBelongsToItsThread) {
  brazier_recipe* other = recipe;
  EXPECT_THAT(refusal_in(brazier_recipe_parse("\nwind = 9", "a.toml", &other)), HasSubstr("a.toml:2: wind"));
  EXPECT_EQ(other, nullptr);
  std::thread{[] { EXPECT_EQ(brazier_recipe_new(nullptr), BRAZIER_BAD_INPUT); }}.join();
  EXPECT_STREQ(brazier_error_key(), "wind");
  EXPECT_EQ(brazier_error_line(), 2);
}

TEST_F(CLibrary, AMonitorCancels) {
  ASSERT_EQ(brazier_recipe_set(recipe, "engine", "flow"), BRAZIER_OK);
  const brazier_monitor monitor{[](void* /*user*/, double /*done*/) { return 0; }, nullptr, nullptr};
  brazier_fire* second = nullptr;
  EXPECT_EQ(brazier_fire_new(recipe, nullptr, 0, &monitor, &second), BRAZIER_CANCELLED);
}

}  // namespace
}  // namespace brazier::test
