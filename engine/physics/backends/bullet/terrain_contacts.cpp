#include "engine/physics/backends/bullet/terrain_contacts.h"

#include "engine/physics/backends/bullet/convex_pairs.h"
#include "engine/physics/backends/bullet/dispatcher.h"

#include <algorithm>

namespace orrery {
namespace {

constexpr int faceDirections = 6;

std::size_t directionOf(const btVector3& normal) {
    const int axis = normal.closestAxis();
    return static_cast<std::size_t>(2 * axis) + (normal[axis] < 0 ? 1 : 0);
}

} // namespace

TerrainContacts::TerrainContacts(btDispatcher& dispatcher, int part) : part_(part) {
    m_dispatcher = &dispatcher;
}

TerrainContacts::~TerrainContacts() {
    for (btPersistentManifold* set : sets_)
        m_dispatcher->releaseManifold(set);
}

void TerrainContacts::processCollision(const btCollisionObjectWrapper* first, const btCollisionObjectWrapper* second,
                                       const btDispatcherInfo& /*info*/, btManifoldResult* result) {
    if (TerrainShape::from(first->getCollisionShape()))
        std::swap(first, second);
    const TerrainShape& terrain = *TerrainShape::from(second->getCollisionShape());
    const btTransform& toWorld = second->getWorldTransform();
    const PlacedConvex body{static_cast<const btConvexShape*>(first->getCollisionShape()),
                            toWorld.inverseTimes(first->getWorldTransform())};
    const auto add = [&](const Nearness& contact) {
        result->setPersistentManifold(sets_[directionOf(contact.normal)]);
        result->addContactPoint(toWorld.getBasis() * contact.normal, toWorld * contact.point, contact.gap);
    };

    btVector3 min;
    btVector3 max;
    body.shape->getAabb(body.frame, min, max);
    const btVector3 middle = body.middle();
    const btVector3 reach = btVector3(1, 1, 1) * body.shape->getContactBreakingThreshold(gContactBreakingThreshold);
    const std::vector<CellBox> blocks = terrain.blocksIn(min - reach, max + reach);
    if (sets_.empty() && !blocks.empty())
        makeSets(first->getCollisionObject(), second->getCollisionObject());

    if (const auto exit = blocks.empty() ? std::nullopt : terrain.exitFrom(middle)) {
        // Buried, it is behind every face.
        std::ranges::for_each(sets_, &btPersistentManifold::clearManifold);
        const double below = exit->direction.dot(middle - body.farthestAlong(-exit->direction));
        add({middle + exit->direction * exit->distance, exit->direction, -exit->distance - below});
    } else {
        for (const CellBox& block : blocks) {
            const btBoxShape box = terrain.boxOf(block);
            for (const Nearness& contact : contactsBetween(body, {&box, terrain.frameOf(block)}))
                if (!terrain.isSeam(block, contact.point, contact.normal, middle))
                    add(contact);
        }
    }
    for (btPersistentManifold* set : sets_) {
        result->setPersistentManifold(set);
        result->refreshContactPoints();
    }
}

void TerrainContacts::getAllContactManifolds(btManifoldArray& sets) {
    for (btPersistentManifold* set : sets_)
        sets.push_back(set);
}

void TerrainContacts::makeSets(const btCollisionObject* body, const btCollisionObject* terrain) {
    for (int direction = 0; direction < faceDirections; ++direction)
        Dispatcher::label(*sets_.emplace_back(m_dispatcher->getNewManifold(body, terrain)), part_, direction);
}

} // namespace orrery
