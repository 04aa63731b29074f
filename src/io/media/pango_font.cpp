#include "io/media/pango_font.h"

#include <fmt/format.h>
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_TRUETYPE_TABLES_H
#include <glib/gstdio.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>

#include <algorithm>
#include <array>
#include <optional>

#include "brazier/export.h"
#include "core/keys/words.h"
#include "io/media/cairo_canvas.h"
#include "io/owned.h"

namespace brazier {
namespace {

using namespace std::string_view_literals;

const FcChar8* fc_text(const char* text) { return reinterpret_cast<const FcChar8*>(text); }

bool is_installed(const std::string& family) {
  constexpr std::array generic{"sans"sv, "sans-serif"sv, "serif"sv, "mono"sv, "monospace"sv, "system-ui"sv};
  if (std::find(generic.begin(), generic.end(), lower_case(family)) != generic.end()) return true;
  const Owned<FcPattern, FcPatternDestroy> wanted{FcPatternCreate()};
  FcPatternAddString(wanted.get(), FC_FAMILY, fc_text(family.c_str()));
  const Owned<FcObjectSet, FcObjectSetDestroy> no_properties{FcObjectSetCreate()};
  const Owned<FcFontSet, FcFontSetDestroy> found{FcFontList(nullptr, wanted.get(), no_properties.get())};
  return found && found->nfont > 0;
}

/// Pango takes the "Roman" of "Times New Roman" for a style, unless a comma ends the family.
std::string with_family_marked(const std::string& name) {
  for (std::size_t end = name.size(); end != std::string::npos && end > 0; end = name.rfind(' ', end - 1)) {
    if (is_installed(name.substr(0, end))) return name.substr(0, end) + ',' + name.substr(end);
  }
  return name;
}

/// One of a font's tables, or with no tag the whole font. None if there is no such table, or no font.
std::optional<std::string> font_table(std::string_view bytes, FT_ULong tag) {
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc{};
  const Owned<FT_LibraryRec_, FT_Done_FreeType> owner{library};
  FT_Face face = nullptr;
  FT_ULong size = 0;
  if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes.data()), std::ssize(bytes), 0, &face) != 0 ||
      FT_Load_Sfnt_Table(face, tag, 0, nullptr, &size) != 0)
    return std::nullopt;
  std::string table(size, '\0');
  FT_Load_Sfnt_Table(face, tag, 0, reinterpret_cast<FT_Byte*>(table.data()), &size);
  return table;
}

/// FreeType unpacks a web font, but HarfBuzz, which Pango hands the same file, does not.
std::string unpacked_font(std::string bytes, const std::string& name) {
  if (!bytes.starts_with("wOFF") && !bytes.starts_with("wOF2")) return bytes;
  if (std::optional<std::string> font = font_table(bytes, 0)) return std::move(*font);
  throw Error{fmt::format("{} is a {} font that is damaged, or that this FreeType cannot unpack; convert it to .ttf",
                          name, bytes.starts_with("wOF2") ? "WOFF2" : "WOFF")};
}

/// The kinds of colour font that cairo draws only from 1.18 on. Empty for any other font.
std::string_view painted_kind(std::string_view font) {
  if (font_table(font, FT_MAKE_TAG('C', 'O', 'L', 'R')).value_or("").starts_with("\0\1"sv)) return "COLRv1";
  return font_table(font, FT_MAKE_TAG('S', 'V', 'G', ' ')) ? "OpenType-SVG" : "";
}

/// Whether some of a line's letters should show, and have nothing that can be drawn.
bool has_inkless_letters(const PangoLayoutLine* line, const char* text) {
  for (const GSList* next = line->runs; next != nullptr; next = next->next) {
    const PangoGlyphItem& run = *static_cast<PangoGlyphItem*>(next->data);
    PangoRectangle ink;
    pango_glyph_string_extents(run.glyphs, run.item->analysis.font, &ink, nullptr);
    const gunichar first = g_utf8_get_char(text + run.item->offset);
    if (ink.width == 0 && g_unichar_isgraph(first) != FALSE) return true;
  }
  return false;
}

/// Joiners and variation selectors need no glyph.
bool has_every_letter(PangoFont* font, const char* first, const char* end) {
  for (const char* at = first; at != end; at = g_utf8_next_char(at)) {
    const gunichar letter = g_utf8_get_char(at);
    const bool is_selector = letter >= 0xFE00 && letter <= 0xFE0F;
    if (!is_selector && pango_is_zero_width(letter) == FALSE && pango_font_has_char(font, letter) == FALSE)
      return false;
  }
  return true;
}

bool has_emoji(const PangoLayoutLine* line) {
  for (const GSList* run = line->runs; run != nullptr; run = run->next) {
    const PangoGlyphString& glyphs = *static_cast<PangoGlyphItem*>(run->data)->glyphs;
    const auto is_colored = [](const PangoGlyphInfo& glyph) { return glyph.attr.is_color != 0; };
    if (std::any_of(glyphs.glyphs, glyphs.glyphs + glyphs.num_glyphs, is_colored)) return true;
  }
  return false;
}

void remove_font_copy(char* path) {
  g_remove(path);
  g_free(path);
}

class SystemFont final : public Font {
 public:
  SystemFont();

  void use_family(const std::string& name);
  void use_file(const std::string& name, std::string_view bytes);

  [[nodiscard]] LineMetrics measure(const std::string& line) const override;
  [[nodiscard]] Bitmap draw(const TextLayout& text, Size canvas, Color letters) const override;
  [[nodiscard]] std::vector<std::string> warnings(const std::string& text) const override;

 private:
  [[nodiscard]] Owned<PangoLayout, g_object_unref> layout_of(const std::string& text) const;
  void keep_own_emoji(PangoLayout* layout) const;

  Owned<char, remove_font_copy> copy_;  ///< the path of a temporary file, since fontconfig reads nothing else
  Owned<PangoFontMap, g_object_unref> map_{pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT)};
  Owned<PangoContext, g_object_unref> context_{pango_font_map_create_context(map_.get())};
  Owned<PangoFontDescription, pango_font_description_free> description_;
  std::vector<std::string> warnings_;
  std::string undrawable_;  ///< what to say if letters have no ink, for a font that may be one which cairo cannot draw
};

SystemFont::SystemFont() {
  const Owned<cairo_font_options_t, cairo_font_options_destroy> options{cairo_font_options_create()};
  cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options(context_.get(), options.get());
  pango_context_set_round_glyph_positions(context_.get(), FALSE);
  // The user's locale must not change the picture.
  pango_context_set_language(context_.get(), pango_language_from_string("en"));
}

void SystemFont::use_family(const std::string& name) {
  description_.reset(pango_font_description_from_string(with_family_marked(name).c_str()));
  if (pango_font_description_get_family(description_.get()) == nullptr)
    pango_font_description_set_family(description_.get(), "Sans");
  pango_font_description_set_absolute_size(description_.get(), text_em * PANGO_SCALE);
  const Owned<PangoFont, g_object_unref> font{pango_context_load_font(context_.get(), description_.get())};
  if (!font) throw IoError{"no fonts are installed; install one, or name a font file"};
  if (is_installed(pango_font_description_get_family(description_.get()))) return;
  const Owned<PangoFontDescription, pango_font_description_free> used{pango_font_describe(font.get())};
  warnings_.push_back(fmt::format("the font {} is not installed, so {} is used", in_quotes(name),
                                  in_quotes(pango_font_description_get_family(used.get()))));
}

void SystemFont::use_file(const std::string& name, std::string_view bytes) {
  if (const std::string_view kind = painted_kind(bytes); !kind.empty()) {
    undrawable_ =
        fmt::format("{} is a colour font ({}), which this cairo, {}, cannot draw; use its plain or COLRv0 version",
                    name, kind, cairo_version_string());
  }
  char* path = nullptr;
  const int descriptor = g_file_open_tmp("brazier-font-XXXXXX", &path, nullptr);
  copy_.reset(path);
  if (descriptor < 0 || g_close(descriptor, nullptr) == FALSE ||
      g_file_set_contents_full(path, bytes.data(), std::ssize(bytes), G_FILE_SET_CONTENTS_NONE, 0600, nullptr) == FALSE)
    throw IoError{fmt::format("cannot copy the font to {}", g_get_tmp_dir())};

  const Owned<FcConfig, FcConfigDestroy> config{FcInitLoadConfigAndFonts()};
  FcConfigAppFontAddFile(config.get(), fc_text(path));
  const FcFontSet* added = FcConfigGetFonts(config.get(), FcSetApplication);
  if (added == nullptr || added->nfont == 0)
    throw Error{fmt::format("{} is not a whole TrueType, OpenType or WOFF font", name)};
  // Under a name of its own, no installed font of the same family can take its place.
  FcPattern* face = added->fonts[0];
  FcPatternDel(face, FC_FAMILY);
  FcPatternDel(face, FC_FAMILYLANG);
  FcPatternAddString(face, FC_FAMILY, fc_text("Brazier font file"));
  description_.reset(pango_fc_font_description_from_pattern(face, FALSE));
  pango_font_description_set_absolute_size(description_.get(), text_em * PANGO_SCALE);
  pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map_.get()), config.get());
}

LineMetrics SystemFont::measure(const std::string& line) const {
  PangoRectangle ink;
  PangoRectangle room;
  const auto layout = layout_of(line);
  PangoLayoutLine* only = pango_layout_get_line_readonly(layout.get(), 0);
  if (!undrawable_.empty() && has_inkless_letters(only, pango_layout_get_text(layout.get()))) throw Error{undrawable_};
  pango_layout_line_get_extents(only, &ink, &room);
  const auto pixels = pango_units_to_double;
  return {pixels(room.width), pixels(-room.y),           pixels(room.y + room.height), pixels(ink.x),
          pixels(ink.y),      pixels(ink.x + ink.width), pixels(ink.y + ink.height)};
}

Bitmap SystemFont::draw(const TextLayout& text, Size canvas, Color letters) const {
  return drawn_with_cairo(canvas, [&](cairo_t* pen) {
    cairo_set_source_rgb(pen, letters.r / 255.0, letters.g / 255.0, letters.b / 255.0);
    for (const auto& [words, origin] : text.lines) {
      const auto layout = layout_of(words);
      PangoLayoutLine* line = pango_layout_get_line_readonly(layout.get(), 0);
      cairo_identity_matrix(pen);
      cairo_translate(pen, origin[0], origin[1]);
      cairo_scale(pen, text.scale, text.scale);
      cairo_move_to(pen, 0, 0);
      // Outlines keep their exact places, where cached glyphs would snap to pixels. Emoji have no outlines.
      if (has_emoji(line)) {
        pango_cairo_show_layout_line(pen, line);
      } else {
        pango_cairo_layout_line_path(pen, line);
        cairo_fill(pen);
      }
    }
  });
}

std::vector<std::string> SystemFont::warnings(const std::string& text) const {
  std::vector<std::string> all = warnings_;
  if (const int missing = pango_layout_get_unknown_glyphs_count(layout_of(text).get()); missing > 0)
    all.push_back(fmt::format("no installed font has {} of the text's characters; boxes stand for them", missing));
  return all;
}

Owned<PangoLayout, g_object_unref> SystemFont::layout_of(const std::string& text) const {
  Owned<PangoLayout, g_object_unref> layout{pango_layout_new(context_.get())};
  pango_layout_set_auto_dir(layout.get(), FALSE);
  pango_layout_set_font_description(layout.get(), description_.get());
  pango_layout_set_text(layout.get(), text.c_str(), -1);
  if (copy_) keep_own_emoji(layout.get());
  return layout;
}

/// Pango takes every emoji from the system's emoji font, unless it is told not to look past the given one.
void SystemFont::keep_own_emoji(PangoLayout* layout) const {
  const Owned<PangoFont, g_object_unref> own{pango_context_load_font(context_.get(), description_.get())};
  const Owned<PangoAttrList, pango_attr_list_unref> attributes{pango_attr_list_new()};
  const char* const text = pango_layout_get_text(layout);
  const PangoLogAttr* marks = pango_layout_get_log_attrs_readonly(layout, nullptr);
  for (const char *first = text, *end = text; own && *first != '\0'; first = end) {
    do {
      end = g_utf8_next_char(end);
    } while ((++marks)->is_cursor_position == 0 && *end != '\0');
    // Other letters are left alone, since an attribute would cut the runs in which they are kerned and joined.
    const bool may_be_emoji = g_unichar_type(g_utf8_get_char(first)) == G_UNICODE_OTHER_SYMBOL ||
                              std::string_view{first, end}.find("\xEF\xB8\x8F") != not_found;
    if (!may_be_emoji || !has_every_letter(own.get(), first, end)) continue;
    PangoAttribute* only_own = pango_attr_fallback_new(FALSE);
    only_own->start_index = static_cast<guint>(first - text);
    only_own->end_index = static_cast<guint>(end - text);
    pango_attr_list_change(attributes.get(), only_own);
  }
  pango_layout_set_attributes(layout, attributes.get());
}

}  // namespace

std::unique_ptr<Font> installed_pango_font(const std::string& family) {
  auto font = std::make_unique<SystemFont>();
  font->use_family(family);
  return font;
}

std::unique_ptr<Font> pango_font_in(std::string bytes, const std::string& name) {
  auto font = std::make_unique<SystemFont>();
  font->use_file(name, unpacked_font(std::move(bytes), name));
  return font;
}

}  // namespace brazier
