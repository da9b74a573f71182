#include "engine/physics/backends/bullet/dispatcher.h"

#include "engine/physics/backends/bullet/bullet_body.h"
#include "engine/physics/backends/bullet/terrain_contacts.h"

#include <BulletCollision/CollisionDispatch/btInternalEdgeUtility.h>

#include <algorithm>
#include <mutex>

namespace orrery {
namespace {

void installCallbacks() {
    gCalculateCombinedFrictionCallback = [](const btCollisionObject* a, const btCollisionObject* b) {
        return std::sqrt(a->getFriction() * b->getFriction());
    };
    gCalculateCombinedRestitutionCallback = [](const btCollisionObject* a, const btCollisionObject* b) {
        return std::max(a->getRestitution(), b->getRestitution());
    };
    gContactAddedCallback = [](btManifoldPoint& point, const btCollisionObjectWrapper* first, int, int,
                               const btCollisionObjectWrapper* second, int part, int triangle) {
        if (second->getCollisionObject()->getCollisionShape()->isConcave())
            btAdjustInternalEdgeContacts(point, second, first, part, triangle);
        return true;
    };
}

/// A full set takes each new point in place of an old one. Each edge of a mesh that runs under a resting body offers
/// one, and the body would rock whenever a corner gave way to it.
class SteadyResult final : public btManifoldResult {
public:
    using btManifoldResult::btManifoldResult;

    void addContactPoint(const btVector3& normal, const btVector3& point, btScalar gap) override {
        if (!isNeedless(normal, point, gap))
            btManifoldResult::addContactPoint(normal, point, gap);
    }

private:
    bool isNeedless(const btVector3& normal, const btVector3& point, double gap) const {
        const btPersistentManifold& set = *m_manifoldPtr;
        if (set.getNumContacts() < MANIFOLD_CACHE_SIZE)
            return false;
        constexpr double flatness = 2e-4;
        for (int index = 0; index < set.getNumContacts(); ++index) {
            const btManifoldPoint& known = set.getContactPoint(index);
            if (known.m_positionWorldOnB.distance(point) < set.getContactBreakingThreshold() ||
                known.m_normalWorldOnB.dot(normal) < 0.999 || known.getDistance() - gap > flatness)
                return false;
        }
        return true;
    }
};

} // namespace

/// Bullet uses a set's companion numbers only in its threaded solver.
void Dispatcher::label(btPersistentManifold& set, int firstPart, int secondPart) {
    set.m_companionIdA = firstPart;
    set.m_companionIdB = secondPart;
}

Dispatcher::Key Dispatcher::keyOf(const btPersistentManifold& set) {
    const int a = static_cast<int>(BulletBody::of(set.getBody0()).index());
    const int b = static_cast<int>(BulletBody::of(set.getBody1()).index());
    return a < b ? Key{a, b, set.m_companionIdA, set.m_companionIdB}
                 : Key{b, a, set.m_companionIdB, set.m_companionIdA};
}

Dispatcher::Dispatcher(btCollisionConfiguration& configuration) : btCollisionDispatcher(&configuration) {
    static std::once_flag once;
    std::call_once(once, installCallbacks);
}

void Dispatcher::collide(btBroadphasePair& pair, const btDispatcherInfo& info) {
    const auto* a = static_cast<const btCollisionObject*>(pair.m_pProxy0->m_clientObject);
    const auto* b = static_cast<const btCollisionObject*>(pair.m_pProxy1->m_clientObject);
    const auto isMesh = [](const btCollisionObject* body) {
        return body->getCollisionShape()->getShapeType() == TRIANGLE_MESH_SHAPE_PROXYTYPE;
    };
    if (!isMesh(a) && !isMesh(b))
        return defaultNearCallback(pair, *this, info);
    const btCollisionObjectWrapper first(nullptr, a->getCollisionShape(), a, a->getWorldTransform(), -1, -1);
    const btCollisionObjectWrapper second(nullptr, b->getCollisionShape(), b, b->getWorldTransform(), -1, -1);
    if (!needsCollision(a, b))
        return;
    if (!pair.m_algorithm)
        pair.m_algorithm = findAlgorithm(&first, &second, nullptr, BT_CONTACT_POINT_ALGORITHMS);
    SteadyResult result(&first, &second);
    pair.m_algorithm->processCollision(&first, &second, info, &result);
}

btCollisionAlgorithm* Dispatcher::findAlgorithm(const btCollisionObjectWrapper* first,
                                                const btCollisionObjectWrapper* second, btPersistentManifold* sharedSet,
                                                ebtDispatcherQueryType type) {
    for (const auto& [body, terrain] : {std::pair(first, second), std::pair(second, first)})
        if (body->getCollisionShape()->isConvex() && TerrainShape::from(terrain->getCollisionShape()))
            return new (btAlignedAlloc(sizeof(TerrainContacts), 16)) TerrainContacts(*this, body->m_index);
    firstBody_ = first->getCollisionObject();
    parts_ = {first->m_index, second->m_index};
    return btCollisionDispatcher::findAlgorithm(first, second, sharedSet, type);
}

btPersistentManifold* Dispatcher::getNewManifold(const btCollisionObject* first, const btCollisionObject* second) {
    btPersistentManifold* set = btCollisionDispatcher::getNewManifold(first, second);
    // Points last for 2% of a body's size, which a tiny one would fall through in a single step.
    // Points that are closer than this merge, so it must stay well below the size.
    const double usual = set->getContactBreakingThreshold();
    set->setContactBreakingThreshold(std::clamp(0.002, usual, 12 * usual));
    const bool isSwapped = first != firstBody_;
    label(*set, parts_[isSwapped ? 1 : 0], parts_[isSwapped ? 0 : 1]);
    return set;
}

} // namespace orrery
