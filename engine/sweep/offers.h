#pragma once

#include "engine/scene/scene.h"
#include "engine/sweep/request.h"

namespace orrery {

struct VariationOffer {
    std::string section; // Such as "Body", "Material" or "Scene".
    std::string label;
    Variation variation; // With values around the present one.
};

struct MeasureOffer {
    std::string label;
    std::string measure;
};

/// What is worth varying of a node and its material, and then of the settings. The path may be empty.
std::vector<VariationOffer> variationsFor(const Scene& scene, const Path& path);
std::vector<MeasureOffer> measuresFor(const Scene& scene, const Path& path);

} // namespace orrery
