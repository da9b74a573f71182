#pragma once

#include "engine/timeline/timeline.h"

namespace orrery::ragdoll {

/// A skeleton and the skins that it bends, as occurrences in order.
struct Figure {
    std::vector<std::size_t> tops; // The bones with none above them.
    std::vector<std::size_t> bones;
    std::vector<const Skin*> skins;

    /// Whether an occurrence is at or below one of its bones.
    bool carries(const Occurrences& occurrences, std::size_t index) const;
    /// The same, or at or below one of its skins.
    bool includes(const Occurrences& occurrences, std::size_t index) const;
};

/// Those with a skin or a bone at or below the occurrence, or with a bone above it. All of them for `noIndex`. A figure
/// that is shared comes once.
std::vector<Figure> figuresAt(const Timeline& timeline, std::size_t occurrence);

/// Its skins, and the stiff shapes that its bones carry, other than those with bodies of their own.
std::vector<const Surface*> surfacesOf(const Timeline& timeline, const Figure& figure);

bool isAtOrBelow(const Occurrences& occurrences, std::size_t index, std::size_t top);

} // namespace orrery::ragdoll
