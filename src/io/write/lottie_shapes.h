#pragma once

// The pieces of a Lottie shape layer. rlottie reads as it goes, and draws nothing unless "ty" is the first member of
// its object.

#include <nlohmann/json.hpp>
#include <string>

#include "io/morph/morph.h"
#include "io/write/lattice.h"

namespace brazier::lottie {

using Json = nlohmann::ordered_json;

/// Without ".0", which a file would have by the thousand.
Json short_number(double value);
Json fixed(Json value);
Json transform(double scale, Json opacity = fixed(100), Point position = {});
/// The object with one more member, a list that is left open. Paths are most of a file, and are printed as text: a
/// tree of them would take ten times the time and the memory.
std::string opening(const Json& object, std::string_view list);

/// Adds a group to those that `groups` lists, behind them. An empty band adds none, and an empty name is left out.
void append_group(std::string& groups, const Band& band, const std::string& name, const Lattice& lattice);
void append_group(std::string& groups, std::span<const Morph> morphs, Color color, const std::string& name,
                  const Lattice& lattice, double ticks_a_frame);

/// rlottie has had a budget for each file since 2026, and silently leaves out what is over it.
constexpr std::size_t rlottie_budget = 15'000;

/// What a group takes of that: three for each vertex, one for each ring, and one each for the group and its fill. A
/// path with keyframes takes 1024, whatever they hold.
std::size_t rlottie_points(const Band& band);
std::size_t rlottie_points(std::span<const Morph> morphs);

}  // namespace brazier::lottie
