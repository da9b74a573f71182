#include "engine/physics/backends/backends.h"

#include "engine/core/text.h"
#include "engine/physics/backends/box2d/box2d_world.h"
#include "engine/physics/backends/builtin/builtin_world.h"
#include "engine/physics/backends/bullet/bullet_world.h"

#include <algorithm>

namespace orrery {
namespace {

std::vector<std::string> allNames(const Backends& backends) {
    std::vector<std::string> names;
    for (const Backend& backend : backends.native)
        names.push_back(backend.name);
    names.push_back(backends.lastResort.name);
    return names;
}

} // namespace

Backends Backends::discover() {
    return {{{"bullet", makeBulletWorld}, {"box2d", makeBox2dWorld, true}}, builtinBackend()};
}

const Backend& Backends::choose(std::string_view explicitName, std::string_view projectName, Warnings& warnings,
                                bool isFlat) const {
    for (const auto& [name, isExplicit] : {std::pair(explicitName, true), std::pair(projectName, false)}) {
        const std::string lower = asciiLowerCase(name);
        const auto found = std::ranges::find(native, lower, &Backend::name);
        if (found == native.end() && lower == lastResort.name)
            return lastResort;
        const Backend* named = found != native.end() ? &*found : nullptr;
        if (named && named->isFlat == isFlat)
            return *named;
        if (name.empty() || (named && !isExplicit))
            continue;
        std::string warning = named
                                  ? fmt::format("the physics backend \"{}\" is passed over for a {} world; there is {}",
                                                name, isFlat ? "2D" : "3D", fmt::join(names(isFlat), ", "))
                                  : fmt::format("unknown physics backend \"{}\" is passed over; there is {}", name,
                                                fmt::join(allNames(*this), ", "));
        if (std::ranges::find(warnings, warning) == warnings.end())
            warnings.push_back(std::move(warning));
    }
    const auto first = std::ranges::find(native, isFlat, &Backend::isFlat);
    return first == native.end() ? lastResort : *first;
}

std::vector<std::string> Backends::names(bool isFlat) const {
    std::vector<std::string> list;
    for (const Backend& backend : native)
        if (backend.isFlat == isFlat)
            list.push_back(backend.name);
    list.push_back(lastResort.name);
    return list;
}

} // namespace orrery
