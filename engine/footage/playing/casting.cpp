#include "engine/footage/playing/casting.h"

#include "engine/world/scripts/scripting.h"

namespace orrery::captured {
namespace {

/// A copy that the user has made of one is not in the capture.
template <class Thing>
std::vector<const Thing*> findEach(std::span<const Id> ids, const std::vector<Thing>& cast) {
    std::unordered_map<Id, const Thing*> unused;
    for (const Thing& thing : cast)
        unused.emplace(thing.first().id, &thing);
    std::vector<const Thing*> found;
    for (const Id id : ids) {
        const auto entry = unused.extract(id);
        found.push_back(entry ? entry.mapped() : nullptr);
    }
    return found;
}

} // namespace

std::vector<const Body*> Casting::findBodies() const {
    return findEach(bodies, world->cast->bodies);
}

Digest Casting::digest() const {
    Hasher hasher;
    hasher.add(world->key, Digest::of(std::as_bytes(std::span(bodies))), Digest::of(std::as_bytes(std::span(joints))));
    return hasher.digest();
}

Roles::Roles(const Casting& casting, std::shared_ptr<const WorldDef> played, std::shared_ptr<const Colliders> cooked)
    : world(casting.world), def(std::move(played)), colliders(std::move(cooked)), bodies(casting.findBodies()),
      joints(findEach(casting.joints, world->cast->joints)), membersOfBodies(bodies.size()),
      membersOfJoints(joints.size()) {
    for (std::size_t body = 0; body < bodies.size(); ++body)
        if (bodies[body])
            bodyNumbers.emplace(casting.bodies[body], body);
    for (std::size_t number = 0; const Member& member : def->scripting->members) {
        if (member.body != noIndex)
            membersOfBodies[member.body] = number;
        if (member.joint != noIndex)
            membersOfJoints[member.joint] = number;
        ++number;
    }
}

} // namespace orrery::captured
