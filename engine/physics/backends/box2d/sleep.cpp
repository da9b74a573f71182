#include "engine/physics/backends/box2d/sleep.h"

#include <algorithm>
#include <set>

namespace orrery::flat {
namespace {

constexpr double secondsToSleep = 0.5;
constexpr double quietSpeed = 0.005 * unitsPerMetre;
constexpr double quietSpin = 0.02;
/// Of those limits, for a body that nothing holds: it may be drifting, or falling in weak gravity.
constexpr double quietShareAloft = 1e-3;

template <class Visitor>
void visitNeighbours(b2Body& body, const Visitor& visit) {
    for (const b2ContactEdge* edge = body.GetContactList(); edge; edge = edge->next)
        if (edge->contact->IsTouching() && edge->contact->IsEnabled())
            visit(*edge->other);
    for (const b2JointEdge* edge = body.GetJointList(); edge; edge = edge->next)
        visit(*edge->other);
}

bool isQuiet(const Body& body) {
    double share = body.isDynamic() ? quietShareAloft : 0;
    if (body.isDynamic())
        visitNeighbours(body.live(), [&](b2Body& /*holder*/) { share = 1; });
    return body.live().GetLinearVelocity().Length() <= share * quietSpeed &&
           std::abs(body.live().GetAngularVelocity()) <= share * quietSpin;
}

} // namespace

void settle(Bodies& bodies, double seconds) {
    for (auto& [number, body] : bodies)
        body.quietSeconds = body.live().IsAwake() && isQuiet(body) ? body.quietSeconds + seconds : 0;

    std::set<std::size_t> seen;
    for (auto& [number, seed] : bodies) {
        if (seed.quietSeconds < secondsToSleep || !seen.insert(number).second)
            continue;
        std::vector group{&seed};
        for (std::size_t next = 0; next < group.size(); ++next)
            visitNeighbours(group[next]->live(), [&](b2Body& neighbour) {
                if (neighbour.IsAwake() && seen.insert(Body::of(neighbour)->number()).second)
                    group.push_back(Body::of(neighbour));
            });
        if (std::ranges::all_of(group, [](const Body* body) { return body->quietSeconds >= secondsToSleep; }))
            for (const Body* body : group)
                body->live().SetAwake(false);
    }
}

void findAllContacts(Bodies& bodies, b2World& world) {
    std::vector<Body*> sleepers;
    for (auto& [number, body] : bodies) {
        if (!body.live().IsAwake())
            sleepers.push_back(&body);
        body.live().SetAwake(true);
    }
    world.Step(0, 0, 0);
    for (Body* body : sleepers) {
        bool isDisturbed = false;
        for (const b2ContactEdge* edge = body->live().GetContactList(); edge; edge = edge->next)
            isDisturbed = isDisturbed || (edge->contact->IsTouching() && Body::of(*edge->other)->isNew);
        body->live().SetAwake(isDisturbed && !body->isNew);
    }
}

} // namespace orrery::flat
