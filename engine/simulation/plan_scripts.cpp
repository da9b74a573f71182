#include "engine/simulation/planner.h"
#include "engine/simulation/scripting.h"

/// The part of a Planner that says where each script runs, and what it can see there.
namespace orrery {

void Planner::addScripts(BehaviourFactory behaviours) {
    std::map<std::size_t, std::vector<std::size_t>> byWorld;
    for (const std::size_t index : scripted_)
        byWorld[worldOfScript(index)].push_back(index);
    for (const auto& [world, scripted] : byWorld) {
        const Path& root = plan_.worlds[world].id.root;
        Scripting scripting{behaviours, plan_.timeline, root.empty() ? "" : formatPath(occurrences_.scene(), root)};
        addMembers(scripting, world);
        for (const std::size_t index : scripted)
            scripting.scripts.push_back(scripting.memberAt(index));
        scripting.findInputs();
        specs_[world].scripting = std::make_shared<const Scripting>(std::move(scripting));
    }
}

void Planner::addMembers(Scripting& scripting, std::size_t world) {
    const std::size_t root = plan_.worlds[world].root;
    const bool isFlat = specs_[world].isFlat;
    const std::size_t end = root == noIndex ? occurrences_.size() : occurrences_[root].end;
    for (std::size_t index = root == noIndex ? 0 : root; index < end; ++index) {
        const Occurrence& occurrence = occurrences_[index];
        if (occurrence.rootFor(isFlat) != root)
            continue;
        const bool isForeign = occurrence.node->collides() && occurrence.isFlat != isFlat;
        scripting.members.push_back({index, scripting.memberAt(occurrence.parent), linkOf(index, world),
                                     isForeign ? noIndex : plan_.bodyOf[index], lifeOf(index, specs_[world]),
                                     isForeign});
        plan_.worlds[world].members.push_back(index);
    }
}

/// A joint's script goes with its bodies, and a script outside every root and body with the scene's loose bodies.
std::size_t Planner::worldOfScript(std::size_t index) const {
    if (const auto joint = worldsOfJoints_.find(index); joint != worldsOfJoints_.end())
        return joint->second;
    const std::size_t world = plan_.worldOf(index);
    const bool joinsFlatBodies = world == 0 && occurrences_[index].rootFor(true) == noIndex &&
                                 specs_.front().bodies.empty() && !specs_.back().bodies.empty();
    return joinsFlatBodies ? specs_.size() - 1 : world;
}

} // namespace orrery
