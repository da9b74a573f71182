#pragma once

#include "engine/io/export/baking.h"
#include "engine/timeline/poser.h"

namespace orrery::exporting {

/// What becomes of an occurrence in a file that keeps the hierarchy.
struct OutlineEntry {
    std::size_t parent = noIndex;
    Transform rest;         // Where it is unless an animation moves it.
    Switches showing;       // Whatever its parent does.
    bool isSeen = false;    // At some time. Otherwise it is at most an empty node.
    bool isKept = false;    // As a node.
    bool isTrigger = false; // It would be seen, but is left an empty node.
};

/// By occurrence.
using Outline = std::vector<OutlineEntry>;

Outline outlineOf(const Timeline& timeline, const Baked& baked, double until, Omissions& omissions);

} // namespace orrery::exporting
