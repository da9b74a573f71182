#include "engine/physics/bullet/collisions.h"

#include "engine/physics/bullet/conversions.h"

#include <BulletCollision/CollisionDispatch/btInternalEdgeUtility.h>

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

/// Bullet's default pools take longer to set up than a small world takes to run for a second.
btDefaultCollisionConstructionInfo smallPools() {
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize = 32;
    info.m_defaultMaxCollisionAlgorithmPoolSize = 32;
    return info;
}

Collisions::Key keyOf(const btPersistentManifold& contact) {
    const BulletBody& a = BulletBody::of(contact.getBody0());
    const BulletBody& b = BulletBody::of(contact.getBody1());
    const btManifoldPoint& point = contact.getContactPoint(0);
    // The triangles of a mesh, which have a part, share one set.
    const auto setOf = [](const BulletBody& body, int part, int index) {
        return body.getCollisionShape()->isConvex() || part >= 0 ? -1 : index;
    };
    const std::pair first(static_cast<int>(a.index()), setOf(a, point.m_partId0, point.m_index0));
    const std::pair second(static_cast<int>(b.index()), setOf(b, point.m_partId1, point.m_index1));
    const auto [low, high] = std::minmax(first, second);
    return {low.first, high.first, low.second, high.second};
}

const BulletBody& bodyOf(const btBroadphaseProxy* proxy) {
    return BulletBody::of(static_cast<const btCollisionObject*>(proxy->m_clientObject));
}

bool isRestless(const BulletBody& body) {
    return body.moves() || body.isNew();
}

} // namespace

Collisions::Collisions(const LayerMatrix& layers) : layers_(layers), configuration_(smallPools()) {
    static std::once_flag once;
    std::call_once(once, installCallbacks);
    world_.getPairCache()->setOverlapFilterCallback(this);
}

Collisions::~Collisions() {
    // Removing a body searches every pair, so the pairs go first.
    btOverlappingPairCache& pairs = *world_.getPairCache();
    while (pairs.getNumOverlappingPairs() > 0) {
        const btBroadphasePair& last = pairs.getOverlappingPairArray()[pairs.getNumOverlappingPairs() - 1];
        pairs.removeOverlappingPair(last.m_pProxy0, last.m_pProxy1, &dispatcher_);
    }
}

void Collisions::add(BulletBody& body) {
    if (!body.properties().trigger)
        world_.addCollisionObject(&body);
}

void Collisions::remove(BulletBody& body) {
    if (body.properties().trigger)
        return;
    std::erase_if(contacts_, [&](const btPersistentManifold* contact) {
        const bool isFirst = contact->getBody0() == &body;
        if (!isFirst && contact->getBody1() != &body)
            return false;
        BulletBody::changing(isFirst ? contact->getBody1() : contact->getBody0()).wake();
        return true;
    });
    world_.removeCollisionObject(&body);
}

void Collisions::join(const BulletBody& a, const BulletBody& b) {
    joined_.insert(std::minmax({a.index(), b.index()}));
}

void Collisions::part(const BulletBody& a, const BulletBody& b) {
    joined_.extract(std::minmax({a.index(), b.index()}));
}

bool Collisions::areJoined(const BulletBody& a, const BulletBody& b) const {
    return joined_.contains(std::minmax({a.index(), b.index()}));
}

bool Collisions::canCollide(const BulletBody& a, const BulletBody& b) const {
    return &a != &b && !areJoined(a, b) &&
           needBroadphaseCollision(const_cast<btBroadphaseProxy*>(a.getBroadphaseHandle()),
                                   const_cast<btBroadphaseProxy*>(b.getBroadphaseHandle()));
}

bool Collisions::needBroadphaseCollision(btBroadphaseProxy* first, btBroadphaseProxy* second) const {
    const BulletBody& a = bodyOf(first);
    const BulletBody& b = bodyOf(second);
    return (a.isDynamic() || b.isDynamic()) && a.properties().carrier != b.index() &&
           b.properties().carrier != a.index() && !layers_.ignores(a.properties().layer, b.properties().layer);
}

void Collisions::detect() {
    collide(false);
    gather();
}

void Collisions::collide(bool everything) {
    world_.updateAabbs();
    world_.computeOverlappingPairs();
    btOverlappingPairCache& pairs = *world_.getPairCache();
    for (int index = 0; index < pairs.getNumOverlappingPairs(); ++index) {
        btBroadphasePair& pair = pairs.getOverlappingPairArray()[index];
        const btBroadphaseProxy& first = *pair.m_pProxy0;
        const btBroadphaseProxy& second = *pair.m_pProxy1;
        const BulletBody& a = bodyOf(&first);
        const BulletBody& b = bodyOf(&second);
        // How long a pair stays listed after its bounds part depends on every other body.
        if (areJoined(a, b) ||
            !TestAabbAgainstAabb2(first.m_aabbMin, first.m_aabbMax, second.m_aabbMin, second.m_aabbMax))
            pairs.cleanOverlappingPair(pair, &dispatcher_);
        else if (everything || isRestless(a) || isRestless(b))
            btCollisionDispatcher::defaultNearCallback(pair, dispatcher_, world_.getDispatchInfo());
    }
}

void Collisions::gather() {
    std::vector<std::pair<Key, btPersistentManifold*>> found;
    for (int index = 0; index < dispatcher_.getNumManifolds(); ++index)
        if (btPersistentManifold* contact = dispatcher_.getManifoldByIndexInternal(index);
            contact->getNumContacts() > 0)
            found.emplace_back(keyOf(*contact), contact);
    std::ranges::sort(found, {}, [](const auto& entry) -> const Key& { return entry.first; });
    contacts_.clear();
    for (const auto& [key, contact] : found)
        contacts_.push_back(contact);
}

void Collisions::list(std::vector<Contact>& contacts) const {
    for (const btPersistentManifold* contact : contacts_) {
        for (int index = 0; index < contact->getNumContacts(); ++index) {
            const btManifoldPoint& point = contact->getContactPoint(index);
            contacts.push_back({BulletBody::of(contact->getBody0()).index(),
                                BulletBody::of(contact->getBody1()).index(),
                                fromBullet((point.m_positionWorldOnA + point.m_positionWorldOnB) / 2),
                                fromBullet(point.m_normalWorldOnB), point.getDistance(), point.m_appliedImpulse});
        }
    }
}

std::vector<const BulletBody*> Collisions::bodiesIn(const btVector3& min, const btVector3& max) {
    struct Collector : btBroadphaseAabbCallback {
        std::vector<const BulletBody*> bodies;

        bool process(const btBroadphaseProxy* proxy) override {
            bodies.push_back(&bodyOf(proxy));
            return true;
        }
    } collector;
    broadphase_.aabbTest(min, max, collector);
    return std::move(collector.bodies);
}

Collisions::Saved Collisions::save() const {
    Saved saved;
    saved.ends.reserve(contacts_.size());
    for (const btPersistentManifold* contact : contacts_) {
        for (int index = 0; index < contact->getNumContacts(); ++index)
            saved.points.push_back(contact->getContactPoint(index));
        saved.ends.emplace_back(keyOf(*contact), saved.points.size());
    }
    saved.points.shrink_to_fit();
    return saved;
}

/// Only a detection makes Bullet's sets of points, so one is run for the sake of sets to overwrite.
void Collisions::restore(const Saved& saved) {
    collide(true);
    gather();
    for (btPersistentManifold* contact : contacts_) {
        const Key key = keyOf(*contact);
        contact->clearManifold();
        const auto set = std::ranges::lower_bound(saved.ends, key, {}, &std::pair<Key, std::size_t>::first);
        if (set == saved.ends.end() || set->first != key)
            continue;
        for (std::size_t index = set == saved.ends.begin() ? 0 : std::prev(set)->second; index < set->second; ++index)
            contact->addManifoldPoint(saved.points[index], true);
    }
    gather();
}

} // namespace orrery
