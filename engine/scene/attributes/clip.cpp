#include "engine/scene/attributes/clip.h"

#include "engine/scene/attributes/rows.h"

namespace orrery::attr {

using namespace shorthand;

// clang-format off
const Attribute<bool> clipPlays({.name = "clip.plays", .label = "Plays", .section = "Clip", .owners = clips,
    .type = Flag, .fallback = false, .impact = geometry,
    .help = "Turning it on turns off the clips that animate any of the same attributes."});
const Attribute<bool> clipLoops({.name = "clip.loops", .label = "Loops", .section = "Clip", .owners = clips,
    .type = Flag, .fallback = false, .impact = geometry,
    .help = "It starts again at its end, instead of holding its last pose."});
const Attribute<double> clipOffset({.name = "clip.offset", .label = "Starts at", .section = "Clip", .owners = clips,
    .type = Number, .fallback = 0.0, .range = {-86'400, 86'400}, .unit = "s", .impact = geometry,
    .help = "Where the clip begins on the timeline."});
const Attribute<double> clipSpeed({.name = "clip.speed", .label = "Speed", .section = "Clip", .owners = clips,
    .type = Number, .fallback = 1.0, .range = {0.001, 1000}, .impact = geometry,
    .help = "2 plays it in half the time."});
// clang-format on

} // namespace orrery::attr
