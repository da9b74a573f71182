#include "engine/footage/playing/casting.h"
#include "engine/plan/planner.h"
#include "engine/scene/attributes/capture.h"

/// The part of a Planner that gives captured worlds their footage.
namespace orrery {
namespace {

captured::Id capturedIdOf(const Node& node, const Attribute<std::int64_t>& attribute) {
    return static_cast<captured::Id>(node.get(attribute));
}

} // namespace

void Planner::findFootage(std::size_t world) {
    const std::size_t root = plan_.worlds[world].root;
    if (root == noIndex || !occurrences_[root].node->attributes.isSet(attr::captureWorld))
        return;
    const Node& node = *occurrences_[root].node;
    std::size_t top = root;
    while (top != noIndex && !occurrences_[top].node->footage)
        top = occurrences_[top].parent;
    auto footage =
        top == noIndex ? nullptr : occurrences_[top].node->footage->world(capturedIdOf(node, attr::captureWorld));
    if (!footage) {
        warn(root, "is a captured world without its capture, so nothing in it moves");
        footage = captured::WorldFootage::blank();
    }
    WorldDef& def = defs_[world];
    def.clock = footage->clock;
    def.stepsPerSecond = footage->clock->stepsPerSecond();
    def.backend = {.name = node.get(attr::captureEngine), .isFlat = def.isFlat};
    footage_.emplace(world, std::move(footage));
}

void Planner::castCaptures() {
    for (const auto& [world, footage] : footage_) {
        WorldPlan& planned = plan_.worlds[world];
        captured::Casting casting{footage};
        for (const std::size_t index : planned.bodies) {
            const Node& node = *occurrences_[index].node;
            casting.bodies.push_back(capturedIdOf(node, attr::captureId));
            if (casting.bodies.back() == 0 && node.isSimulated())
                warn(index, "is in a captured world, where nothing is simulated");
        }
        for (const std::size_t index : planned.joints)
            casting.joints.push_back(capturedIdOf(*occurrences_[index].node, attr::captureId));
        planned.casting = std::make_shared<const captured::Casting>(std::move(casting));

        Scripting scripting{.rootPath = formatPath(*scene_, planned.id.root)};
        addMembers(scripting, world);
        defs_[world].scripting = std::make_shared<const Scripting>(std::move(scripting));
    }
}

Digest Planner::keyOf(std::size_t world) const {
    const auto& casting = plan_.worlds[world].casting;
    if (!casting)
        return defs_[world].digest();
    Hasher hasher;
    hasher.add(defs_[world].digest(), casting->digest());
    return hasher.digest();
}

} // namespace orrery
