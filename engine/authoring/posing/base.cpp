#include "engine/authoring/posing/base.h"

#include "engine/plan/body_parts.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/edits.h"
#include "engine/scene/scene_builder.h"

namespace orrery {
namespace {

bool isMassless(const Mechanism& mechanism, std::size_t body) {
    bool hasShape = false;
    const auto look = [&](std::size_t part) { hasShape |= collidingShapeOf(*mechanism.timeline, part) != nullptr; };
    look(body);
    forEachPart(mechanism.timeline->occurrences(), body, look);
    return !hasShape && !mechanism.nodeAt(body).attributes.isSet(attr::bodyMass);
}

void makeWeightless(Node& base, const Mechanism& mechanism) {
    constexpr double share = 1e-6;
    constexpr double gyration = 0.1; // Metres.
    double heaviest = 0;
    for (const Mechanism::Link& link : std::span(mechanism.links).subspan(1))
        heaviest = std::max(heaviest, mechanism.nodeAt(link.body).get(attr::bodyMass));
    const double mass = std::max(share * heaviest, attr::bodyMass.range.min);
    const double inertia = mass * gyration * gyration;
    base.set(attr::bodyMass, mass);
    base.set(attr::bodyInertia, Numbers(std::vector{inertia, inertia, inertia, 0.0, 0.0, 0.0}));
}

} // namespace

bool isBaseFree(const Mechanism& mechanism) {
    return !mechanism.hangsFromWorld && mechanism.moorings.empty() &&
           mechanism.nodeAt(mechanism.links.front().body).isEver(BodyType::Dynamic);
}

Status checkHasBase(const Mechanism& mechanism) {
    if (mechanism.hangsFromWorld)
        return fail("\"{}\" has no base to free or fix: a joint that moves holds it to the world", mechanism.name());
    return {};
}

Result<Scene> setBaseFree(const Mechanism& mechanism, bool isFree) {
    ORRERY_TRY(checkHasBase(mechanism));
    if (isBaseFree(mechanism) == isFree)
        return mechanism.scene();
    SceneBuilder draft(mechanism.scene());
    const std::size_t body = mechanism.links.front().body;
    Node& base = draft.edit(mechanism.nodeAt(body).id);
    if (isFree && !base.isEver(BodyType::Dynamic) && isMassless(mechanism, body))
        makeWeightless(base, mechanism);
    base.setUnkeyed(attr::bodyType, toValue(isFree ? BodyType::Dynamic : BodyType::Static));
    std::vector<NodeId> welds;
    for (const std::size_t weld : mechanism.moorings)
        welds.push_back(mechanism.nodeAt(weld).id);
    return draft.freeze().and_then([&](const Scene& scene) { return removeNodes(scene, welds); });
}

} // namespace orrery
