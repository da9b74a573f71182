#include "engine/scene/diff.h"

namespace orrery {
namespace {

Impact impactOfValues(const Entity& before, const Entity& after) {
    Impact impact;
    for (const Entity* side : {&before, &after})
        for (const auto& entry : side->attributes.entries())
            if (before.attributes.value(*entry.attribute) != after.attributes.value(*entry.attribute))
                impact.add(entry.attribute->impact);
    return impact;
}

Impact impactOfChange(const Node& before, const Node& after) {
    Impact impact = impactOfValues(before, after);
    if (before.tracks != after.tracks || before.channels != after.channels)
        impact.geometry = true;
    if (before.children != after.children || before.type != after.type)
        impact.add({.topology = true, .assignment = true});
    return impact;
}

} // namespace

SceneDiff diff(const Scene& before, const Scene& after) {
    SceneDiff result;
    Scene::NodeTable::forEachDifference(before.nodes(), after.nodes(), [&](const Node* old, const Node* now) {
        result.impact.geometry |= (!old || !now) && (old ? old : now)->isEndpoint();
        if (!old) {
            result.added.push_back(now->id);
        } else if (!now) {
            result.removed.push_back(old->id);
        } else if (*old != *now) {
            result.changed.push_back(now->id);
            result.impact.add(impactOfChange(*old, *now));
        }
    });
    Scene::MaterialTable::forEachDifference(before.materials(), after.materials(),
                                            [&](const Material* old, const Material* now) {
                                                if (!old || !now || *old != *now)
                                                    result.materials.push_back(old ? old->id : now->id);
                                            });
    result.rootsChanged = !std::ranges::equal(before.roots(), after.roots());
    result.settingsChanged = before.settings() != after.settings();

    const bool reshaped = result.rootsChanged || !result.added.empty() || !result.removed.empty();
    result.impact.add({.topology = reshaped, .material = !result.materials.empty(), .assignment = reshaped});
    result.impact.add(impactOfValues(before.settings(), after.settings()));
    return result;
}

} // namespace orrery
