#include "viewer/film/overlay_names.h"

#include "engine/core/text.h"

#include <algorithm>
#include <array>

namespace orrery {
namespace {

/// Both in the order of their enumerations.
constexpr auto kindNames = std::to_array<std::string_view>(
    {"grid",   "colliders", "icons",      "bones",   "paths",   "ghosts",   "bounds", "triggers",
     "joints", "contacts",  "velocities", "centres", "inertia", "grounded", "trails", "sight",
     "probes", "pushes",    "scripts",    "legend",  "axes",    "clock"});
constexpr auto colorNames =
    std::to_array<std::string_view>({"by-material", "by-world", "by-layer", "by-sleep", "by-speed"});

static_assert(kindNames.size() == static_cast<std::size_t>(OverlayKind::Clock) + 1);
static_assert(colorNames.size() == static_cast<std::size_t>(ColorBy::Speed) + 1);

} // namespace

Status chooseOverlay(std::string_view name, OverlayKinds& shown, ColorBy& colorBy) {
    const std::string lower = asciiLowerCase(name);
    if (const auto* color = std::ranges::find(colorNames, lower); color != colorNames.end()) {
        colorBy = static_cast<ColorBy>(color - colorNames.begin());
        return {};
    }
    const bool isOff = lower.starts_with("no-");
    const std::string bare = lower.substr(isOff ? 3 : 0);
    if (bare != "all" && std::ranges::find(kindNames, bare) == kindNames.end())
        return fail("there is no overlay \"{}\"; there are {}", name, overlayNames());
    for (std::size_t index = 0; index < kindNames.size(); ++index) {
        if (bare != "all" && bare != kindNames[index])
            continue;
        if (isOff)
            shown.erase(static_cast<OverlayKind>(index));
        else
            shown.insert(static_cast<OverlayKind>(index));
    }
    return {};
}

std::string overlayNames() {
    return fmt::format("{}, {}", fmt::join(kindNames, ", "), fmt::join(colorNames, ", "));
}

} // namespace orrery
