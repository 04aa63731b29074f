#include "io/media/svg_source.h"

#include <fmt/format.h>
#include <glib.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>

#include <algorithm>
#include <array>
#include <new>

#include "core/grid/plane.h"
#include "core/keys/words.h"
#include "io/media/css_variables.h"
#include "io/media/system_media.h"
#include "io/owned.h"
#include "io/read/animation.h"
#include "io/read/byte_reader.h"
#include "io/read/file_kind.h"
#include "io/read/svg_fuel.h"
#include "io/write/png_chunks.h"

namespace brazier {
namespace {

/// libxml2 takes no attribute of more than 10 million letters, which in base64 is this many bytes.
constexpr std::size_t max_embedded_bytes = 7'499'000;
/// Of SVGs within SVGs.
constexpr int deepest_nesting = 8;

struct Unsupported {
  std::string_view mark;
  std::string_view warning;
};

constexpr std::string_view svg_moves = "moves, and only its start is drawn; export the animation as APNG or WebP";
constexpr auto unsupported_elements = std::to_array<Unsupported>({
    {"animate", svg_moves},
    {"animateColor", svg_moves},
    {"animateMotion", svg_moves},
    {"animateTransform", svg_moves},
    {"set", svg_moves},
    {"textPath", "has a textPath, which is not drawn; convert the text to outlines"},
    {"flowRoot", "has flowed text (flowRoot), which is not drawn; convert the text to outlines"},
    {"meshgradient", "has a mesh gradient, which is not drawn"},
});
constexpr auto unsupported_css = std::to_array<Unsupported>({
    {"@keyframes", svg_moves},
    {"@font-face",
     "has fonts of its own (@font-face), for which installed ones stand in; convert the text to outlines"},
    {"@import", "imports a style sheet (@import), which is never loaded"},
    {"conic-gradient(", "has a conic-gradient(), which is not drawn"},
    {"lab(", "has a colour in lab() or oklab(), which may not be drawn; write it as #rrggbb"},
    {"lch(", "has a colour in lch() or oklch(), which may not be drawn; write it as #rrggbb"},
    {"hwb(", "has a colour in hwb(), which may not be drawn; write it as #rrggbb"},
    {"color(", "has a colour in color(), which may not be drawn; write it as #rrggbb"},
    {"color-mix(", "has a colour in color-mix(), which may not be drawn; write it as #rrggbb"},
    {"light-dark(", "has a colour in light-dark(), which may not be drawn; write it as #rrggbb"},
    {"calc(", "has a length in calc(), which is not understood; write it as a number"},
});

using XmlDocument = Owned<xmlDoc, xmlFreeDoc>;

std::string_view letters_of(const xmlChar* text) { return text != nullptr ? reinterpret_cast<const char*>(text) : ""; }
const xmlChar* xml_text(const char* text) { return reinterpret_cast<const xmlChar*>(text); }
void free_xml_text(xmlChar* text) { xmlFree(text); }

/// Of an element or an attribute.
std::string content_of(const xmlNode* node) {
  const Owned<xmlChar, free_xml_text> content{xmlNodeGetContent(node)};
  return std::string{letters_of(content.get())};
}

void set_content(xmlNode* node, const std::string& text) {
  xmlNodeSetContent(node, nullptr);
  xmlAddChild(node, xmlNewDocText(node->doc, xml_text(text.c_str())));
}

/// An entity that stands for another file is never declared, and so never read.
void declare_inner_entity(void* parser, const xmlChar* name, int type, const xmlChar* public_id,
                          const xmlChar* system_id, xmlChar* content) {
  if (type == XML_INTERNAL_GENERAL_ENTITY) xmlSAX2EntityDecl(parser, name, type, public_id, system_id, content);
}

XmlDocument parse_svg(std::string_view xml, const std::string& name) {
  if (xml.size() > max_svg_bytes) throw too_large(name, max_svg_bytes);
  xmlInitParser();
  const Owned<xmlParserCtxt, xmlFreeParserCtxt> parser{xmlNewParserCtxt()};
  if (!parser) throw std::bad_alloc{};
  parser->sax->entityDecl = declare_inner_entity;
  // Some versions of libxml2 give up on pictures that pass 10 MB together. Its limits also stop entities that multiply,
  // so they stay for a document that may have any.
  const bool is_limited = xml.find("<!ENTITY") != not_found || xml.find('\0') != not_found;
  const int options = XML_PARSE_NOENT | XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING;
  XmlDocument document{xmlCtxtReadMemory(parser.get(), xml.data(), static_cast<int>(xml.size()), nullptr, nullptr,
                                         is_limited ? options : options | XML_PARSE_HUGE)};
  if (document) return document;
  const xmlError* error = xmlCtxtGetLastError(parser.get());
  const std::string_view cause = error != nullptr && error->message != nullptr ? error->message : "it is not XML";
  const bool is_long = is_limited && xml.size() > 10'000'000;
  throw Error{fmt::format("{}{} is not a usable SVG: line {}: {}", name,
                          is_long ? ", which passes the limit of 10 MB for an SVG with entities," : "",
                          error != nullptr ? error->line : 1, trimmed(cause.substr(0, cause.find('\n'))))};
}

/// In UTF-8, and with no document type.
std::string written_out(xmlDoc* document) {
  const Owned<xmlDtd, xmlFreeDtd> type{xmlGetIntSubset(document)};
  xmlUnlinkNode(reinterpret_cast<xmlNode*>(type.get()));
  xmlChar* bytes = nullptr;
  int size = 0;
  xmlDocDumpMemoryEnc(document, &bytes, &size, "UTF-8");
  const Owned<xmlChar, free_xml_text> owner{bytes};
  if (!owner) throw std::bad_alloc{};
  return {bytes, bytes + size};
}

/// In the order in which they are written.
xmlNode* next_element(xmlNode* element) {
  xmlNode* next = xmlFirstElementChild(element);
  for (; next == nullptr && element != nullptr; element = element->parent) next = xmlNextElementSibling(element);
  return next;
}

std::string bytes_in_data_url(const std::string& url) {
  const std::size_t comma = std::min(url.find(','), url.size());
  const Owned<GBytes, g_bytes_unref> unescaped{g_uri_unescape_bytes(url.c_str() + comma, -1, nullptr, nullptr)};
  std::string bytes = url.substr(comma);
  gsize size = 0;
  if (unescaped) {
    const auto* data = static_cast<const char*>(g_bytes_get_data(unescaped.get(), &size));
    bytes.assign(data, data + size);
  }
  bytes.erase(0, 1);
  if (bytes.size() > 1 && trimmed(lower_case(url.substr(0, comma))).ends_with("base64")) {
    g_base64_decode_inplace(bytes.data(), &size);
    bytes.resize(size);
  }
  return bytes;
}

std::string data_url(std::string_view format, std::string_view bytes) {
  const Owned<char, g_free> base64{g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size())};
  return fmt::format("data:image/{};base64,{}", format, base64.get());
}

class SvgRewriter {
 public:
  /// What is done with those that librsvg may not draw as they are.
  enum class Pictures { counted, converted };

  SvgRewriter(const std::string& name, std::vector<std::string>& omissions, Pictures pictures)
      : name_{name}, omissions_{omissions}, pictures_{pictures} {}

  /// False once a picture has been left out, because it was only counted.
  [[nodiscard]] bool is_whole() const { return is_whole_; }

  std::string rewritten(std::string bytes, int depth) {
    if (depth > deepest_nesting) throw Error{fmt::format("{} has SVGs nested too deeply within it", name_)};
    const XmlDocument document = parse_svg(unpacked_svg(std::move(bytes), name_), name_);
    // Style sheets, and the attributes that may hold CSS.
    std::vector<xmlNode*> styles;
    for (xmlNode* element = xmlDocGetRootElement(document.get()); element != nullptr; element = next_element(element)) {
      check_element(element);
      if (letters_of(element->name) == "style") styles.push_back(element);
      for (xmlAttr* attribute = element->properties; attribute != nullptr; attribute = attribute->next) {
        auto* node = reinterpret_cast<xmlNode*>(attribute);
        if (letters_of(attribute->name) == "href") {
          follow_link(letters_of(element->name), node, depth);
        } else {
          styles.push_back(node);
        }
      }
    }
    fill_in_styles(styles);
    return written_out(document.get());
  }

 private:
  void omit(std::string_view what) {
    constexpr std::size_t most_warnings = 8;
    std::string warning = fmt::format("{} {}", name_, what);
    if (omissions_.size() < most_warnings &&
        std::find(omissions_.begin(), omissions_.end(), warning) == omissions_.end())
      omissions_.push_back(std::move(warning));
  }

  void check_element(const xmlNode* element) {
    for (const auto& [mark, warning] : unsupported_elements) {
      if (letters_of(element->name) == mark) omit(warning);
    }
    // Illustrator keeps its own notes in one, marked as needing an extension.
    if (letters_of(element->name) == "foreignObject" && xmlHasProp(element, xml_text("requiredExtensions")) == nullptr)
      omit("has HTML in a foreignObject, which is not drawn; convert its text to outlines");
  }

  void fill_in_styles(const std::vector<xmlNode*>& styles) {
    CssVariables variables{name_, [this](std::string_view what) { omit(what); }};
    for (const xmlNode* style : styles) {
      const std::string css = content_of(style);
      for (const auto& [mark, warning] : unsupported_css) {
        if (css.find(mark) != not_found) omit(warning);
      }
      if (letters_of(style->name) == "style") variables.note(css);
    }
    for (xmlNode* style : styles) {
      const std::string css = content_of(style);
      if (css.find("var(") != not_found) set_content(style, variables.filled_in(css, filled_in_));
    }
  }

  void follow_link(std::string_view element, xmlNode* href, int depth) {
    const bool is_picture = element == "image" || element == "feImage";
    if (!is_picture && element != "use") return;
    const std::string link{trimmed(content_of(href))};
    if (lower_case(link.substr(0, 5)) == "data:") {
      if (is_picture) set_content(href, drawable(bytes_in_data_url(link), depth));
    } else if (!link.empty() && !link.starts_with('#')) {
      omit("links to other pictures, which are never loaded; embed them in it");
    }
  }

  /// The address of a picture as a kind that every librsvg draws, labelled with its true type.
  std::string drawable(std::string bytes, int depth) {
    const std::string name = "a picture in " + name_;
    if (bytes.size() > max_embedded_bytes) {
      throw Error{
          fmt::format("{} is larger than the limit of 7.5 MB; make it smaller, or burn that picture itself", name)};
    }
    const FileKind kind = FileKind::of(bytes, {});
    if (kind.reader == FileKind::Reader::svg) return data_url("svg+xml", rewritten(std::move(bytes), depth + 1));
    if (!kind.is_bitmap()) {
      omit(fmt::format("embeds {}, which is not drawn; embed a PNG",
                       kind.title.empty() ? "an unknown file" : kind.title));
      return {};
    }
    const std::optional<Size> stated = stated_size(bytes, name);
    if (stated) count(*stated);
    if (kind.reader == FileKind::Reader::jpeg || (kind.reader == FileKind::Reader::png && !is_apng(bytes, name)))
      return data_url(kind.format, bytes);
    if (pictures_ == Pictures::counted) {
      is_whole_ = false;
      return {};
    }
    Bitmap picture = decode_still(std::move(bytes), name, system_media(), omissions_);
    if (!stated) count(picture.size());
    return data_url(
        "png", png::still(picture.size(), {}, {picture.bytes(), picture.pixels().size_bytes()}, png::Effort::fast));
  }

  void count(Size picture) {
    pixels_ += area(picture);
    if (pixels_ <= max_picture_pixels) return;
    throw Error{fmt::format("the pictures in {} together pass the limit of {} megapixels", name_,
                            max_picture_pixels / 1'000'000)};
  }

  const std::string& name_;
  std::vector<std::string>& omissions_;
  Pictures pictures_;
  bool is_whole_ = true;
  std::size_t pixels_ = 0;     ///< of the pictures so far
  std::size_t filled_in_ = 0;  ///< bytes that variables have stood for
};

}  // namespace

SvgSource::SvgSource(std::string xml, const std::string& name) {
  // Converting is slow, so too many pixels are refused before any of it.
  SvgRewriter counter{name, omissions, SvgRewriter::Pictures::counted};
  text = counter.rewritten(xml, 0);
  if (!counter.is_whole())
    text = SvgRewriter{name, omissions, SvgRewriter::Pictures::converted}.rewritten(std::move(xml), 0);
}

}  // namespace brazier
