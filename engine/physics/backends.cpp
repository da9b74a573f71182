#include "engine/physics/backends.h"

#include "engine/core/text.h"
#include "engine/physics/bullet/bullet_world.h"

#include <algorithm>

namespace orrery {

Backends Backends::discover() {
    const Backend bullet{"bullet", makeBulletWorld};
    return {{bullet}, bullet};
}

const Backend& Backends::choose(std::string_view explicitName, std::string_view projectName, Warnings& warnings) const {
    for (const std::string_view name : {explicitName, projectName}) {
        if (name.empty())
            continue;
        const std::string lower = asciiLowerCase(name);
        if (const auto found = std::ranges::find(native, lower, &Backend::name); found != native.end())
            return *found;
        if (lower == lastResort.name)
            return lastResort;
        std::string warning =
            fmt::format("unknown physics backend \"{}\" is passed over; there is {}", name, fmt::join(names(), ", "));
        if (std::ranges::find(warnings, warning) == warnings.end())
            warnings.push_back(std::move(warning));
    }
    return native.empty() ? lastResort : native.front();
}

std::vector<std::string> Backends::names() const {
    std::vector<std::string> list;
    for (const Backend& backend : native)
        if (backend.name != lastResort.name)
            list.push_back(backend.name);
    list.push_back(lastResort.name);
    return list;
}

} // namespace orrery
