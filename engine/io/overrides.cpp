#include "engine/io/overrides.h"

#include "engine/io/settable.h"
#include "engine/scene/edits.h"
#include "engine/scene/hierarchy/paths.h"
#include "engine/scene/hierarchy/recorded.h"

namespace orrery {
namespace {

Result<Scene> assign(const Scene& scene, std::string_view name, std::string_view text) {
    constexpr std::string_view ofName = ":name";
    if (name.starts_with('/') && name.ends_with(ofName))
        if (const auto path = parsePath(scene, name.substr(0, name.size() - ofName.size())); path && !path->empty())
            return rename(scene, path->back(), readLooseValue(text, ValueType::Text)->get<std::string>());
    const auto settable = Settable::find(scene, name);
    ORRERY_TRY(settable);
    return readLooseValue(text, settable->type()).and_then([&](const Json& value) {
        return settable->setIn(scene, value);
    });
}

} // namespace

Result<Scene> applyOverride(const Scene& scene, std::string_view assignment) {
    const std::size_t equals = findAssignment(assignment);
    const std::size_t colon = assignment.rfind(':', equals);
    if (equals == std::string_view::npos || colon == std::string_view::npos)
        return fail("\"{}\" is not PATH:ATTRIBUTE=VALUE", assignment);
    auto changed = assign(scene, assignment.substr(0, equals), assignment.substr(equals + 1));
    if (changed)
        changed = checkKeepsRecorded(scene, *changed).and_then([&] { return changed; });
    if (!changed)
        return fail("cannot set {}: {}", assignment.substr(0, equals), changed.error().message);
    return changed;
}

Result<Scene> applyOverrides(const Scene& scene, std::span<const std::string> assignments) {
    Result<Scene> changed = scene;
    for (const std::string& assignment : assignments)
        changed = changed.and_then([&](const Scene& current) { return applyOverride(current, assignment); });
    return changed;
}

} // namespace orrery
