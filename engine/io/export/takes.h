#pragma once

#include "engine/io/export/outline.h"

namespace orrery::exporting {

/// One named animation.
struct Take {
    /// An occurrence with its position, rotation or scale, or that of a morph with its weight.
    using Target = std::pair<std::size_t, const AttributeInfo*>;
    struct InTableOrder {
        bool operator()(const Target& a, const Target& b) const {
            return std::pair(a.first, a.second->row) < std::pair(b.first, b.second->row);
        }
    };

    std::string name;
    std::map<Target, Curve, InTableOrder> curves;
};

/// First all that plays, and then each clip by itself. None is empty.
Result<std::vector<Take>> takesOf(const Playback& playback, const Outline& outline, Baked baked, double until,
                                  Omissions& omissions, const Progress& progress);

} // namespace orrery::exporting
