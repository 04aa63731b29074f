# brazier_embed(TARGET NAME FOLDER PATTERN...) builds files into a target. It generates NAME.h, which defines
# brazier::NAME: an array of {path within FOLDER, contents}, sorted by path.
function(brazier_embed target name folder)
  list(TRANSFORM ARGN PREPEND "${folder}/" OUTPUT_VARIABLE patterns)
  file(GLOB paths CONFIGURE_DEPENDS RELATIVE "${folder}" ${patterns})
  set(entries "")
  foreach(path IN LISTS paths)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/${path}")
    file(SIZE "${folder}/${path}" size)
    file(READ "${folder}/${path}" hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
    string(APPEND entries "    {\"${path}\", {\"${bytes}\", ${size}}},\n")
  endforeach()
  list(LENGTH paths count)
  file(CONFIGURE OUTPUT "generated/${name}.h" @ONLY CONTENT [[
#pragma once
#include <array>
#include <string_view>
#include <utility>
namespace brazier {
constexpr std::array<std::pair<std::string_view, std::string_view>, @count@> @name@{{
@entries@}};
}
]])
  target_include_directories(${target} SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
endfunction()
