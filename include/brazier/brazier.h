#ifndef BRAZIER_BRAZIER_H
#define BRAZIER_BRAZIER_H

// Brazier in C99: the door for every language but C++. Each function stands for the one of like name in the C++
// headers beside this one, which tell more. All of them keep these rules:
//
// - Strings are UTF-8 and end with a zero. Nothing that is passed in is kept after the call, but for a fire's monitor.
// - A pointer may be null only where a comment allows it; elsewhere that is an error, as is a buffer of the wrong size.
// - `layer` is the name of one of the recipe's layers, or null for the whole recipe.
// - The last argument takes the result. After a failure, a handle or a string there is null.
// - A handle is for one thread at a time. Separate ones share nothing. Freeing null does nothing.

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(BRAZIER_BUILDS_LIBRARY)
#define BRAZIER_API __declspec(dllexport)
#else
#define BRAZIER_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, modernize-avoid-c-arrays): this is C

// Errors

typedef enum brazier_status {
  BRAZIER_OK = 0,
  BRAZIER_BAD_INPUT = 1,  ///< a recipe, a value, a file's contents or an argument
  BRAZIER_IO_ERROR = 2,   ///< not the input's fault, such as a full disk
  BRAZIER_CANCELLED = 3,
  BRAZIER_OUT_OF_MEMORY = 4,
  BRAZIER_UNSUPPORTED = 5,    ///< the library was built without brazier::io
  BRAZIER_INTERNAL_ERROR = 6  ///< a fault of ours
} brazier_status;

/// These tell of the last call on this thread that failed, and hold until the next that does.
/// One sentence for the user.
BRAZIER_API const char* brazier_error_message(void);
/// The recipe key at fault, or "".
BRAZIER_API const char* brazier_error_key(void);
/// The line of the text at fault, from 1, or 0.
BRAZIER_API int brazier_error_line(void);

/// Frees a string that came through a `char**`.
BRAZIER_API void brazier_string_free(char* string);

/// How long work talks to its caller. The monitor and its members may be null. Its functions are called one at a time;
/// in an export, from any thread. They must return, and not jump or throw.
typedef struct brazier_monitor {
  /// Is told the share that is done, from 0 to 1, many times a second; a fire always tells 0. Returns 0 to cancel.
  int (*progress)(void* user, double done);
  void (*warn)(void* user, const char* message);
  void* user;
} brazier_monitor;

// What is built in

/// "major.minor.patch"
BRAZIER_API const char* brazier_version(void);

/// A JSON array of objects. `list` is "presets" (name, description, toml, group), "palettes" or "engines" (name,
/// description), or "keys" (as to_json() in catalog.h).
BRAZIER_API brazier_status brazier_catalog(const char* list, char** json);

// Recipes

typedef struct brazier_recipe brazier_recipe;

/// Every key at its default.
BRAZIER_API brazier_status brazier_recipe_new(brazier_recipe** recipe);
BRAZIER_API brazier_status brazier_recipe_preset(const char* name, brazier_recipe** recipe);
/// `source` names the text in messages, and may be null.
BRAZIER_API brazier_status brazier_recipe_parse(const char* toml, const char* source, brazier_recipe** recipe);
BRAZIER_API brazier_status brazier_recipe_copy(const brazier_recipe* other, brazier_recipe** recipe);
/// The recipes as the layers of one, back to front, with the last one's clip.
BRAZIER_API brazier_status brazier_recipe_stack(const brazier_recipe* const* recipes, size_t count,
                                                brazier_recipe** recipe);
BRAZIER_API void brazier_recipe_free(brazier_recipe* recipe);

/// `value` is TOML, such as "7" or "[0.3, 0.6]"; a string needs no quotes. A failure leaves the recipe as it was.
BRAZIER_API brazier_status brazier_recipe_set(brazier_recipe* recipe, const char* key, const char* value);
/// `text` is taken to the letter.
BRAZIER_API brazier_status brazier_recipe_set_text(brazier_recipe* recipe, const char* key, const char* text);

typedef struct brazier_setting {
  const char* key;
  const char* value;
  int is_text;  ///< not 0 to take the value to the letter
} brazier_setting;

/// Sets keys as the command's options do, all at once: see Recipe::with() in recipe.h. A failure leaves the recipe as
/// it was.
BRAZIER_API brazier_status brazier_recipe_apply(brazier_recipe* recipe, const brazier_setting* settings, size_t count);

BRAZIER_API brazier_status brazier_recipe_reset(brazier_recipe* recipe, const char* key);
/// A key's value or its default, which is both JSON and TOML. The key "layers" has their names.
BRAZIER_API brazier_status brazier_recipe_get(const brazier_recipe* recipe, const char* key, char** json);
BRAZIER_API brazier_status brazier_recipe_to_toml(const brazier_recipe* recipe, char** toml);

typedef struct brazier_size {
  int width;
  int height;
} brazier_size;

/// Frames a second, as an exact fraction.
typedef struct brazier_frame_rate {
  int numerator;
  int denominator;
} brazier_frame_rate;

BRAZIER_API brazier_status brazier_recipe_size(const brazier_recipe* recipe, brazier_size* size);
BRAZIER_API brazier_status brazier_recipe_frame_rate(const brazier_recipe* recipe, brazier_frame_rate* rate);
BRAZIER_API brazier_status brazier_recipe_frame_count(const brazier_recipe* recipe, int* count);

// Fuel

/// The caller's pixels, in rows from the top. A stride is in bytes, and 0 means that there are no gaps. With both at 0
/// `size` must be exactly that of the pixels, and otherwise it must reach the end of the last.
typedef struct brazier_view {
  const uint8_t* data;  ///< may be null if `size` is 0
  size_t size;          ///< in bytes, from `data` on
  size_t pixel_stride;
  size_t row_stride;
} brazier_view;

/// What burns, as a picture of any size that is stretched over the canvas. With no pixels, the recipe's own shape.
typedef struct brazier_fuel {
  int width;
  int height;
  brazier_view mask;    ///< one byte a pixel: 0 does not burn and 255 burns fully
  brazier_view colors;  ///< of size 0, or R, G and B for `fuel.draw = "image"`
  const char* layer;    ///< null for every layer that names no fuel of its own
} brazier_fuel;

// Live fire

typedef struct brazier_fire brazier_fire;

/// Lights a fire, on frame 0. It opens no files, so a text or an image must come among `fuels`, which may be null if
/// `fuel_count` is 0. The monitor is copied, and can cancel seeking and advancing too; the fire then needs a seek.
BRAZIER_API brazier_status brazier_fire_new(const brazier_recipe* recipe, const brazier_fuel* fuels, size_t fuel_count,
                                            const brazier_monitor* monitor, brazier_fire** fire);
BRAZIER_API void brazier_fire_free(brazier_fire* fire);

BRAZIER_API brazier_status brazier_fire_seek(brazier_fire* fire, int frame);
BRAZIER_API brazier_status brazier_fire_advance(brazier_fire* fire, double seconds);

/// These three take effect from now on, with no restart.
BRAZIER_API brazier_status brazier_fire_set_fuel(brazier_fire* fire, const brazier_fuel* fuel);
BRAZIER_API brazier_status brazier_fire_set_strength(brazier_fire* fire, const char* layer, double strength);
BRAZIER_API brazier_status brazier_fire_set_wind(brazier_fire* fire, const char* layer, double wind);

/// Writes R, G, B, A bytes with straight alpha. `size` and `row_stride` are as in a view; gaps are left as they were.
BRAZIER_API brazier_status brazier_fire_paint(brazier_fire* fire, uint8_t* rgba, size_t size, size_t row_stride);

/// The same with colours multiplied by alpha, and no gaps. With `paint.additive` they pass it, and so add light.
BRAZIER_API brazier_status brazier_fire_paint_premultiplied(brazier_fire* fire, uint8_t* rgba, size_t size);
/// The frame as scene-linear light, premultiplied: `count` floats, four for each pixel.
BRAZIER_API brazier_status brazier_fire_paint_linear(brazier_fire* fire, float* rgba, size_t count);
/// The same for "emission", "light", "haze", "motion" or "normal", whether or not the recipe lists it: see fire.h.
BRAZIER_API brazier_status brazier_fire_paint_pass(brazier_fire* fire, const char* pass, float* rgba, size_t count);

/// A grid over the canvas, in rows from the top with no gaps.
typedef struct brazier_field {
  int columns;
  int rows;
  const float* values;  ///< the fire's own, and valid until the next call on it
} brazier_field;

/// The frame's heat: 0 is cold and 1 is the palette's hot end.
BRAZIER_API brazier_status brazier_fire_field(brazier_fire* fire, const char* layer, brazier_field* field);
/// What burns, from 0 to 1, as the engine sees it.
BRAZIER_API brazier_status brazier_fire_fuel(brazier_fire* fire, const char* layer, brazier_field* field);

/// All that is hotter than one level, as closed rings of cubic Bézier curves, in pixels.
typedef struct brazier_band {
  uint8_t color[4];  ///< R, G, B, A
  /// Six numbers each: x and y of two control points and of the end. A ring starts where its last segment ends.
  const float* segments;
  const size_t* ring_ends;  ///< for each ring, the index one past its last segment
  size_t ring_count;
} brazier_band;

typedef enum brazier_blend { BRAZIER_BLEND_NORMAL = 0, BRAZIER_BLEND_ADD = 1, BRAZIER_BLEND_SCREEN = 2 } brazier_blend;

/// A layer's bands, which are filled together and then laid over those before them.
typedef struct brazier_band_group {
  size_t end;  ///< the index one past its last band
  float opacity;
  brazier_blend blend;
} brazier_band_group;

/// Fill the bands in order. The arrays are the fire's own, and valid until it is traced again or freed.
typedef struct brazier_shapes {
  const brazier_band* bands;
  size_t band_count;
  const brazier_band_group* layers;
  size_t layer_count;
} brazier_shapes;

BRAZIER_API brazier_status brazier_fire_trace(brazier_fire* fire, brazier_shapes* shapes);

/// These three may differ from the recipe's, which follow a backdrop, a sound or a fuel that moves.
BRAZIER_API brazier_status brazier_fire_size(const brazier_fire* fire, brazier_size* size);
BRAZIER_API brazier_status brazier_fire_frame_rate(const brazier_fire* fire, brazier_frame_rate* rate);
BRAZIER_API brazier_status brazier_fire_frame_count(const brazier_fire* fire, int* count);
/// What is legal but probably not meant, as a JSON array of sentences. The monitor was told them too.
BRAZIER_API brazier_status brazier_fire_warnings(const brazier_fire* fire, char** json);

// Fitting, for a caller that draws a recipe's text or picture itself. All is in pixels.

typedef struct brazier_extent {
  double width;
  double height;
} brazier_extent;

typedef struct brazier_text_place {
  double scale;
  double left;
  double top;
} brazier_text_place;

/// The room that a text has, for breaking it into lines.
BRAZIER_API brazier_status brazier_fit_box(const brazier_recipe* recipe, const char* layer, brazier_extent* box);
/// How much to enlarge a text of this size, and where on the canvas its corner then goes.
BRAZIER_API brazier_status brazier_fit_text(const brazier_recipe* recipe, const char* layer, double width,
                                            double height, brazier_text_place* place);

/// Of one line in a font of 64 pixels, from the left end of its baseline. y points down.
typedef struct brazier_line_metrics {
  double advance;
  double ascent;  ///< the room that the font asks for above the baseline, even for an empty line
  double descent;
  double ink_left;
  double ink_top;
  double ink_right;
  double ink_bottom;
} brazier_line_metrics;

typedef void (*brazier_measure_line)(void* user, const char* line, brazier_line_metrics* metrics);
/// With the left end of its baseline at `x`, `y` on the canvas, and the font enlarged by `scale`.
typedef void (*brazier_draw_line)(void* user, const char* line, double x, double y, double scale);

/// Wraps, centres and fits `fuel.text` as the program does, in a font of the caller's. Lines are to be set left to
/// right: those that run the other way carry Unicode's marks for it.
BRAZIER_API brazier_status brazier_draw_text(const brazier_recipe* recipe, const char* layer,
                                             brazier_measure_line measure, brazier_draw_line draw, void* user);

typedef struct brazier_rectangle {
  int left;
  int top;
  int width;
  int height;
} brazier_rectangle;

typedef struct brazier_picture_place {
  brazier_rectangle part;   ///< of the picture
  brazier_rectangle place;  ///< on the canvas, and perhaps past its edges
} brazier_picture_place;

/// Tells what burns in one picture from what does not.
typedef struct brazier_matte brazier_matte;

/// Finds where a picture goes, and its matte. `rgba` has straight alpha, and no gaps.
BRAZIER_API brazier_status brazier_fit_picture(const brazier_recipe* recipe, const char* layer, int width, int height,
                                               const uint8_t* rgba, size_t size, brazier_picture_place* place,
                                               brazier_matte** matte);
/// Takes the picture or a part of it, at any scale, and rewrites it with how well each pixel burns as its alpha.
BRAZIER_API brazier_status brazier_matte_cut_out(const brazier_matte* matte, int width, int height, uint8_t* rgba,
                                                 size_t size);
BRAZIER_API void brazier_matte_free(brazier_matte* matte);

// Files and fonts. Without brazier::io, each of these is BRAZIER_UNSUPPORTED.

/// A preset by its name, or a .toml file.
BRAZIER_API brazier_status brazier_recipe_load(const char* preset_or_file, brazier_recipe** recipe);

/// As brazier_fire_new(), but it reads the recipe's palette file, backdrop and sound, and any text or image that
/// `fuels` does not replace.
BRAZIER_API brazier_status brazier_fire_load(const brazier_recipe* recipe, const brazier_fuel* fuels, size_t fuel_count,
                                             const brazier_monitor* monitor, brazier_fire** fire);

/// A JSON array of objects: name, ending and description.
BRAZIER_API brazier_status brazier_formats(char** json);

typedef struct brazier_output {
  const char* path;    ///< "-" is standard output
  const char* format;  ///< when null, the path decides
} brazier_output;

/// In both kinds of options, 0 or null is a member's default.
typedef struct brazier_export_options {
  size_t struct_size;  ///< sizeof(brazier_export_options), so that members can be added
  int first_frame;
  int end_frame;  ///< the first frame left out; by default, the clip's end
  int threads;
  uint64_t max_bytes;         ///< simplifies each output until it fits
  const brazier_fuel* fuels;  ///< to burn in place of the recipe's own
  size_t fuel_count;
  brazier_monitor monitor;
} brazier_export_options;

/// Renders the recipe to every output. After a failure the disk is as it was. `options` and `json` may be null. The
/// result is an array with an object for each output: files, bytes, width, height and frames.
BRAZIER_API brazier_status brazier_export(const brazier_recipe* recipe, const brazier_output* outputs,
                                          size_t output_count, const brazier_export_options* options, char** json);

typedef struct brazier_subtitle_options {
  size_t struct_size;  ///< sizeof(brazier_subtitle_options)
  /// Lists of names that end with a null. A line burns if it has one of the names in each list that is given.
  const char* const* styles;
  const char* const* actors;
  const char* const* effects;
  const char* font_folder;
  brazier_monitor monitor;
} brazier_subtitle_options;

/// Copies an ASS script, with fire on its lines. `options` and `json` may be null. The result is an object: lines and
/// bytes.
BRAZIER_API brazier_status brazier_burn_subtitles(const brazier_recipe* recipe, const char* input, const char* output,
                                                  const brazier_subtitle_options* options, char** json);

// NOLINTEND(modernize-use-using, modernize-avoid-c-arrays)

#ifdef __cplusplus
}
#endif

#endif
