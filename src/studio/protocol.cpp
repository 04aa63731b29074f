// The only file of the service that sees JSON.

#include "studio/protocol.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "core/color/color_math.h"
#include "core/engines/engine_list.h"
#include "core/keys/entries.h"
#include "core/keys/toml_reader.h"
#include "core/scene/scene_keys.h"
#include "studio/files.h"

namespace brazier::studio {
namespace {

using Json = nlohmann::json;

/// A message may quote bytes of a user's file, which need not be UTF-8.
std::string written(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

template <class T>
std::string_view bytes_of(std::span<const T> items) {
  return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

View view_named(const std::string& name) {
  constexpr std::array names{"fire", "field", "fuel", "outlines"};
  const auto* const found = std::find(names.begin(), names.end(), name);
  const bool is_pass = std::find(pass_names.begin(), pass_names.end(), name) != pass_names.end();
  if (found == names.end() && !is_pass) throw Error{fmt::format("there is no view \"{}\"", name)};
  return is_pass ? View::pass : static_cast<View>(found - names.begin());
}

int count_in(const Json& json, const char* name) {
  const double count = json.value(name, 0.0);
  if (count < 0 || count > INT32_MAX) throw Error{fmt::format("{} is out of range", name)};
  return static_cast<int>(count);
}

/// Writing JSON recurses, though reading it does not.
bool is_shallow(const Json& json, int levels = 8) {
  const auto is_shallower = [&](const Json& item) { return is_shallow(item, levels - 1); };
  return !json.is_structured() || (levels > 0 && std::all_of(json.begin(), json.end(), is_shallower));
}

Json stops_json(const std::vector<Stop>& stops) {
  Json list = Json::array();
  for (const Stop& stop : stops) list.push_back(Json::array({stop.position, to_hex(stop.color)}));
  return list;
}

Json box_json(const FuelBox& box) {
  return {{"centre", {box.centre.x, box.centre.y}}, {"size", {box.size.x, box.size.y}}};
}

Json changes_json(const std::vector<Change>& changes) {
  Json list = Json::array();
  for (const Change& change : changes) {
    list.push_back({{"path", change.path}});
    if (change.value) list.back()["value"] = Json::parse(*change.value);
  }
  return list;
}

/// The cause is the message without the line and the key that it starts with.
Json problem_json(const Error& problem) {
  std::string_view cause = problem.what();
  for (const std::string& start : {place_prefix({}, problem.line()), problem.key() + ": "}) {
    if (cause.starts_with(start)) cause.remove_prefix(start.size());
  }
  return {{"message", problem.what()}, {"cause", cause}, {"key", problem.key()}, {"line", problem.line()}};
}

Json preset_json(const Preset& preset) {
  return {{"name", preset.name}, {"description", preset.description}, {"group", preset.group}, {"toml", preset.toml}};
}

Json engine_json(const EngineKind& engine) {
  std::vector<KeyDeclaration> declarations;
  engine.declare_keys(declarations);
  std::vector<std::string> tables;
  for (const KeyDeclaration& declaration : declarations) {
    const std::string table = declaration.key.name.substr(0, declaration.key.name.find('.'));
    if (std::find(tables.begin(), tables.end(), table) == tables.end()) tables.push_back(table);
  }
  Recipe recipe;
  recipe.set_text("engine", engine.info.name);
  return {{"description", engine.info.description}, {"tables", tables}, {"hasFlames", plume_of(recipe).has_flames}};
}

std::string message(const char* type, Json members) {
  members["type"] = type;
  return written(members);
}

std::string reply(Json members) { return message("reply", std::move(members)); }

}  // namespace

Request parse_request(std::string_view json) try {
  const Json given = Json::parse(json);
  Request request;
  request.toml = given.value("toml", "");
  request.files = given.value("files", request.files);
  request.layer = given.value("layer", "");
  request.key = given.value("key", "");
  const Json nothing = "";
  const Json& value = given.contains("value") ? given.at("value") : nothing;
  if (!is_shallow(value)) throw Error{"the value has too many lists within lists"};
  request.value = value.is_string() ? value.get<std::string>() : written(value);
  if (given.contains("text")) request.text = given.at("text").get<std::string>();
  request.preset = given.value("preset", "");
  request.view = view_named(given.value("view", "fire"));
  if (request.view == View::pass) request.pass = pass_named(given.value("view", ""));
  request.first = count_in(given, "first");
  request.count = count_in(given, "count");
  request.fit = count_in(given, "fit");
  request.draft = static_cast<Draft>(std::min(count_in(given, "draft"), static_cast<int>(Draft::rough)));
  request.name = given.value("name", "fire");
  request.format = given.value("format", "");
  request.sequence = given.value("sequence", false);
  request.max_bytes = given.value("maxBytes", "");
  request.archive = given.value("archive", "");
  for (const std::string& path : given.value("drawings", std::vector<std::string>{}))
    request.drawings.insert(plain_path(path));
  request.stamp = given.value("stamp", "");
  return request;
} catch (const Json::exception& error) {
  throw Error{fmt::format("the request is not one that the page makes: {}", error.what())};
}

bool is_utf8(const std::string& text) {
  return written(text) == Json(text).dump(-1, ' ', false, Json::error_handler_t::ignore);
}

void Channel::check() const { send({}); }

void Channel::send(std::string_view head, std::string_view body) const {
  const std::scoped_lock lock{mutex_};
  if (!send_(head, body)) throw Cancelled{};
}

void Channel::catalog() const {
  Json all;
  for (const Key& key : keys()) all["keys"].push_back(Json::parse(to_json(key)));
  for (const Preset& preset : presets()) all["presets"].push_back(preset_json(preset));
  for (const PaletteInfo& palette : palettes()) {
    Recipe recipe;
    recipe.set_text("paint.palette", palette.name);
    all["palettes"].push_back(
        {{"name", palette.name}, {"description", palette.description}, {"stops", stops_json(palette_of(recipe))}});
  }
  for (const FormatInfo& format : formats())
    all["formats"].push_back({{"name", format.name},
                              {"ending", format.ending},
                              {"description", format.description},
                              {"title", format.title},
                              {"group", format.group},
                              {"tables", format.tables},
                              {"fitsBytes", format.fits_bytes},
                              {"hasPasses", format.has_passes}});
  for (const EngineKind* engine : engine_kinds()) all["engines"][std::string{engine->info.name}] = engine_json(*engine);
  send(reply(std::move(all)));
}

void Channel::verdict(const Verdict& verdict) const {
  send(reply({{"mistake", verdict.mistake ? problem_json(*verdict.mistake) : Json{}},
              {"withheld", verdict.withheld},
              {"idle", verdict.idle},
              {"leaps", verdict.leaps},
              {"upgrade", changes_json(verdict.upgrade)}}));
}

void Channel::value(const std::string& written) const { send(reply({{"value", Json::parse(written)}})); }

void Channel::stops(const std::vector<Stop>& stops) const { send(reply({{"stops", stops_json(stops)}})); }

void Channel::changes(const std::optional<std::vector<Change>>& changes) const {
  send(reply({{"changes", changes ? changes_json(*changes) : Json{}}}));
}

void Channel::fires(const std::vector<Recipe>& layers) const {
  Json list = Json::array();
  for (const Recipe& layer : layers) {
    Json entries = Json::object();
    for (const auto& [path, entry] : Entries::of(layer).by_key) {
      if (!find_key(path).is_clip) entries[path] = Json::parse(entry.value.written());
    }
    list.push_back({{"name", Entries::of(layer).layer}, {"entries", entries}});
  }
  send(reply({{"fires", list}}));
}

void Channel::animations(const std::vector<std::string>& names) const { send(reply({{"animations", names}})); }

void Channel::placing(const Placing& placing) const {
  send(reply({{"ink", box_json(placing.ink)}, {"keys", box_json(placing.keys)}}));
}

void Channel::beginning(const Beginning& beginning) const {
  send(reply({{"name", beginning.name},
              {"preset", beginning.preset},
              {"toml", beginning.toml},
              {"changes", changes_json(beginning.changes)}}));
}

void Channel::saved(const Saved& saved) const {
  send(reply({{"stamp", saved.stamp}, {"taken", saved.taken}, {"newer", saved.newer}, {"isStale", saved.is_stale}}));
}

void Channel::clip(const Clip& clip) const {
  send(message("clip", {{"size", {clip.size.width, clip.size.height}},
                        {"shown", {clip.shown.width, clip.shown.height}},
                        {"frames", clip.frames},
                        {"fps", clip.fps},
                        {"draft", static_cast<int>(clip.draft)},
                        {"warnings", clip.warnings},
                        {"hasSound", clip.has_sound},
                        {"soundLap", clip.sound_lap},
                        {"levels", clip.levels}}));
}

void Channel::picture(int frame, Size size, std::span<const std::uint8_t> pixels) const {
  send(message("picture", {{"frame", frame}, {"size", {size.width, size.height}}}), bytes_of(pixels));
}

void Channel::outlines(int frame, const Shapes& shapes) const {
  static_assert(sizeof(Segment) == 6 * sizeof(float), "the page reads the body as floats");
  Json bands = Json::array();
  std::string segments;
  for (const Band& band : shapes.bands) {
    bands.push_back({{"color", to_hex(band.color)}, {"ringEnds", band.ring_ends}});
    segments += bytes_of<Segment>(band.segments);
  }
  send(message("outlines", {{"frame", frame}, {"bands", bands}}), segments);
}

void Channel::progress(double done) const { send(message("progress", {{"done", done}})); }

void Channel::warning(const std::string& text) const { send(message("warning", {{"message", text}})); }

void Channel::exported(const Exported& made) const {
  send(message("exported",
               {{"files", made.files.size()}, {"size", {made.size.width, made.size.height}}, {"frames", made.frames}}));
}

void Channel::file(const std::string& name, std::string_view bytes) const {
  constexpr std::size_t block = std::size_t{1} << 20;
  const std::string head = message("file", {{"name", name}});
  for (std::size_t at = 0; at == 0 || at < bytes.size(); at += block) send(head, bytes.substr(at, block));
}

void Channel::missing(const std::vector<std::string>& ids) const { send(message("missing", {{"ids", ids}})); }

void Channel::problem(const Error& problem) const { send(message("problem", problem_json(problem))); }

}  // namespace brazier::studio
