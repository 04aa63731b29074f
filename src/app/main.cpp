// The command line: the only file that sees CLI11.

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <iostream>

#include "app/commands.h"
#include "app/mistyped.h"
#include "app/reporter.h"
#include "app/signals.h"
#include "app/terminal.h"
#include "brazier/catalog.h"
#include "brazier/export.h"

namespace brazier::app {
namespace {

constexpr int exit_failure_outside = 1;
constexpr int exit_bad_input = 2;

constexpr const char* start_here = R"(Brazier makes 2D fire that loops exactly. Start here:

  brazier studio                        design one in the browser
  brazier play                          watch it in this terminal
  brazier presets                       list the fires to start from
  brazier render campfire -o fire.gif   write one to a file
  brazier --help                        see every command, with examples
)";

constexpr const char* examples = R"(Examples:
  brazier render contour -o fire.gif -o fire.svg
  brazier render torch --size 128x256 --palette blue --seed 7 -o torch.apng
  brazier render title --text "GAME OVER" -o title.gif
  brazier render campfire --set flow.height=0.4 --set wind=0.3 -o f_%04d.png
  brazier render smoke campfire -o smoking.webp
  brazier render bonfire --backdrop clip.mp4 -o out.mp4
  brazier render beat --sound song.mp3 --background black -o beat.mp4
  brazier presets campfire > mine.toml && brazier play mine.toml)";

struct ShortForm {
  const char* flag;
  const char* key;
  const char* value;
};

constexpr std::array<ShortForm, 11> short_forms{{{"--size", "size", "WxH"},
                                                 {"--fps", "fps", "RATE"},
                                                 {"--duration", "duration", "SECONDS"},
                                                 {"--seed", "seed", "N"},
                                                 {"--background", "background", "COLOUR"},
                                                 {"--palette", "paint.palette", "NAME|FILE"},
                                                 {"--text", "fuel.text", "TEXT"},
                                                 {"--font", "fuel.font", "FAMILY|FILE"},
                                                 {"--image", "fuel.image", "FILE"},
                                                 {"--backdrop", "backdrop", "FILE"},
                                                 {"--sound", "sound", "FILE"}}};

/// `name` is "recipe" for an argument, or a flag.
void add_recipe_options(CLI::App& command, RecipeOptions& options, const std::string& name = "recipe") {
  const std::string help = fmt::format(
      "A preset's name, a .toml file, or a .zip that the studio saved (default: {}). Several are layers, back to front",
      options.names.front());
  command.add_option(name, options.names, help)->type_name("NAME|FILE")->allow_extra_args(!name.starts_with('-'));
  command.add_option("--set", options.assignments, "Sets any key that `brazier keys` lists; may be repeated")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false)
      ->group("Recipe");
  for (const ShortForm& form : short_forms) {
    const auto keep = [&options, key = form.key](const std::string& text) {
      options.short_forms.emplace_back(key, text);
    };
    command.add_option_function<std::string>(form.flag, keep, find_key(form.key).help)
        ->type_name(form.value)
        ->take_last()
        ->group("Recipe");
  }
  command.get_option("--text")->excludes("--image");
}

std::string format_table() {
  std::string table = "Formats, by the ending of the file's name:\n";
  for (const FormatInfo& format : formats())
    table += fmt::format("  {:<11} {}{}\n", format.ending, format.description, format.is_video ? "; needs ffmpeg" : "");
  return table;
}

void add_render(CLI::App& program) {
  const auto options = std::make_shared<RenderOptions>();
  CLI::App& command = *program.add_subcommand("render", "Write a fire to files");
  command.add_option("-o,--output", options->outputs, "A file to write, or - for standard output; may be repeated")
      ->type_name("FILE")
      ->allow_extra_args(false);
  command.add_option("--format", options->format, "The format, where the name does not give it: such as gif")
      ->type_name("NAME");
  command.add_option("--frames", options->frames, "Only these frames of the clip: from 0, with B left out")
      ->type_name("A:B");
  command.add_option("--seeds", options->seeds, "A fire for each seed, with B left out; names must hold {seed}")
      ->type_name("A:B");
  command.add_option("--max-bytes", options->max_bytes, "Simplifies until the file fits: such as 64K or 2M")
      ->type_name("N");
  command.add_option("--threads", options->threads, "The most cores to use (default: all)")
      ->check(CLI::Range(1, 4096).description(""))
      ->type_name("N");
  command.add_flag("-q,--quiet", options->quiet, "Shows no progress and no summary");
  add_recipe_options(command, options->recipe);
  command.get_option("--seeds")->excludes("--seed");
  command.footer(format_table() + '\n' + examples);
  command.callback([options] { render(*options); });
}

void add_play(CLI::App& program) {
  const auto options = std::make_shared<RecipeOptions>();
  CLI::App& command = *program.add_subcommand("play", "Watch a fire in the terminal");
  add_recipe_options(command, *options);
  command.get_option("--size")->description("Is passed over: the fire fills the terminal");
  command.footer(
      "Keys: space pauses; n and p, or right and left, change the preset; c and C, or down and up, change the palette; "
      "q quits.");
  command.callback([options] { play(*options); });
}

void add_studio(CLI::App& program) {
  const auto options = std::make_shared<StudioOptions>();
  CLI::App& command = *program.add_subcommand("studio", "Design a fire in the browser");
  command
      .add_option("--port", options->port,
                  "The port to listen on, at 127.0.0.1 (default: the last one, or any that is free)")
      ->check(CLI::Range(0, 65535).description(""))
      ->type_name("N");
  command.add_flag("--no-open", options->no_open, "Only prints the address, and opens no browser");
  add_recipe_options(command, options->recipe);
  command.callback([options, &command] {
    options->names_recipe = command.count("recipe") > 0;
    run_studio(*options);
  });
}

void add_subs(CLI::App& program) {
  const auto options = std::make_shared<SubsOptions>();
  CLI::App& command = *program.add_subcommand("subs", "Set the lines of an ASS subtitle script alight");
  command.add_option("script", options->input, "The .ass file to read")->type_name("FILE")->required();
  command.add_option("-o,--output", options->output, "The file to write, which may be the same, or -")
      ->type_name("FILE")
      ->required();
  for (const auto& [column, names] : {std::pair{"style", &options->styles}, std::pair{"actor", &options->actors},
                                      std::pair{"effect", &options->effects}}) {
    command
        .add_option(fmt::format("--{}", column), *names,
                    fmt::format("Only lines with this {}; may be repeated", column))
        ->type_name("NAME")
        ->allow_extra_args(false);
  }
  command.add_option("--fonts", options->fonts, "A folder of fonts that are not installed")->type_name("FOLDER");
  command.add_flag("-q,--quiet", options->quiet, "Shows no progress and no summary");
  add_recipe_options(command, options->recipe, "--recipe");
  for (const char* flag : {"--duration", "--background", "--text", "--font", "--image", "--backdrop", "--sound"})
    command.remove_option(command.get_option(flag));
  command.get_option("--fps")->description("The video's frame rate (default: 23.976)");
  command.get_option("--size")->description("The video's size, if it is not the script's LayoutRes or PlayRes");
  command.footer("Example:\n  brazier subs song.ass -o burning.ass --style Romaji --palette blue");
  command.callback([options] { subs(*options); });
}

void add_list(CLI::App& program, const char* name, const char* help, const char* argument, const char* argument_help,
              void (*show)(const std::string&)) {
  const auto text = std::make_shared<std::string>();
  CLI::App& command = *program.add_subcommand(name, help);
  command.add_option(argument, *text, argument_help);
  command.callback([text, show] { show(*text); });
}

/// Newer CLI11 takes "[a,b]" for a list, "[[aa]]" for "[a]" and "{}" for nothing. A last byte that nobody types hides
/// those endings from it.
constexpr char guard = '\1';

std::string unguarded(std::string argument) {
  if (argument.ends_with(guard)) argument.pop_back();
  return argument;
}

void parse_to_the_letter(CLI::App& program, std::vector<std::string> arguments) {
  for (std::string& argument : arguments) {
    if (argument.ends_with(']') || argument.ends_with('}')) argument += guard;
  }
  for (CLI::App* command : program.get_subcommands({})) {
    for (CLI::Option* option : command->get_options()) option->transform(unguarded);
  }
  std::reverse(arguments.begin(), arguments.end());
  program.parse(arguments);
}

Usage usage_of(const CLI::App& command) {
  Usage usage{command.get_parent() != nullptr ? "brazier " + command.get_name() : "brazier", {}, {}};
  for (const CLI::App* below : command.get_subcommands({})) usage.commands.push_back(below->get_name());
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) usage.options.push_back("--" + name);
  }
  return usage;
}

/// A word that was not understood comes first, as it is the likely cause of any other complaint.
std::string complaint_of(const CLI::App& program, const CLI::ParseError& error) {
  const std::vector<CLI::App*> chosen = program.get_subcommands();
  const CLI::App& innermost = chosen.empty() ? program : *chosen.front();
  for (const CLI::App* command : {&program, &innermost}) {
    for (const std::string& word : command->remaining()) {
      if (word != "--") return answer_to_mistyped(unguarded(word), usage_of(*command));
    }
  }
  return fmt::format("{}; see {} --help", error.what(), usage_of(innermost).name);
}

void run(int argc, const char* const* argv) {
  CLI::App program{"Brazier makes 2D fire that loops exactly, as pixels or as vector shapes.", "brazier"};
  program.set_version_flag("--version", fmt::format("brazier {}", version()));
  program.require_subcommand(0, 1);
  program.allow_windows_style_options(false);  // there too, /art/a.toml is a file
  add_render(program);
  add_play(program);
  add_studio(program);
  add_subs(program);
  add_list(program, "presets", "List the presets, or print one to save and edit", "name",
           "A preset to print as a recipe", show_presets);
  add_list(program, "palettes", "List the palettes, or print one's colours", "name",
           "A palette's name or a palette file", show_palettes);
  add_list(program, "keys", "List the recipe keys, with their defaults and ranges", "prefix",
           "Only keys that start with this; animate lists those that can have keyframes", show_keys);
  program.footer(examples);
  try {
    std::vector<std::string> arguments{argv + 1, argv + argc};
    if (arguments.empty() && started_by_double_click()) arguments = {"studio"};
    parse_to_the_letter(program, arguments);
    if (program.get_subcommands().empty()) std::cout << start_here;
  } catch (const CLI::Success& help) {
    program.exit(help);
  } catch (const CLI::ParseError& error) {
    throw Error{complaint_of(program, error)};
  }
  if (!std::cout.flush() && errno != EPIPE)
    throw IoError{"cannot write to standard output: " + std::generic_category().message(errno)};
}

int exit_code_of_run(int argc, const char* const* argv) {
  try {
    run(argc, argv);
  } catch (const Cancelled&) {
    // By a signal, which main() passes on, or by a closed pipe, which is no fault.
  } catch (const Error& error) {
    print_error(error.what());
    return exit_bad_input;
  } catch (const std::bad_alloc&) {
    print_error("out of memory; a smaller size or a larger cell needs less");
    return exit_failure_outside;
  } catch (const std::exception& failure) {
    print_error(failure.what());
    return exit_failure_outside;
  }
  return 0;
}

}  // namespace
}  // namespace brazier::app

int main(int argc, char** argv) {
  brazier::app::prepare_standard_streams();
  brazier::app::signals::catch_stops();
  const int code = brazier::app::exit_code_of_run(argc, argv);
  brazier::app::signals::pass_on_stop();
  return code;
}
