#include "engine/physics/backends/bullet/collisions.h"

#include "engine/physics/backends/bullet/conversions.h"

#include <algorithm>

namespace orrery {
namespace {

/// Bullet's default pools take longer to set up than a small world takes to run for a second.
btDefaultCollisionConstructionInfo smallPools() {
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize = 32;
    info.m_defaultMaxCollisionAlgorithmPoolSize = 32;
    return info;
}

BulletBody& bodyOf(const btBroadphaseProxy* proxy) {
    return BulletBody::changing(static_cast<const btCollisionObject*>(proxy->m_clientObject));
}

} // namespace

Collisions::Collisions(const LayerMatrix& layers) : layers_(layers), configuration_(smallPools()) {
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
    std::erase_if(contacts_, [&](const ContactSet& contact) {
        if (contact.a != &body && contact.b != &body)
            return false;
        (contact.a == &body ? contact.b : contact.a)->wake();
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
    return !joined_.empty() && joined_.contains(std::minmax({a.index(), b.index()}));
}

bool Collisions::canCollide(const BulletBody& a, const BulletBody& b) const {
    return &a != &b && !a.properties().trigger && !b.properties().trigger && mayTouch(a, b) && !areJoined(a, b);
}

bool Collisions::needBroadphaseCollision(btBroadphaseProxy* first, btBroadphaseProxy* second) const {
    return mayTouch(bodyOf(first), bodyOf(second));
}

bool Collisions::mayTouch(const BulletBody& a, const BulletBody& b) const {
    return (a.isDynamic() || b.isDynamic()) && a.properties().carrier != b.index() &&
           b.properties().carrier != a.index() && !layers_.ignores(a.properties().layer, b.properties().layer);
}

void Collisions::detect() {
    collide(false);
    gather();
}

void Collisions::collide(bool everything) {
    for (int index = 0; index < world_.getNumCollisionObjects(); ++index)
        if (BulletBody& body = BulletBody::changing(world_.getCollisionObjectArray()[index]); body.takeMove())
            world_.updateSingleAabb(&body);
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
        else if (everything || a.isRestless() || b.isRestless())
            dispatcher_.collide(pair, world_.getDispatchInfo());
    }
}

std::span<btPersistentManifold*> Collisions::allSets() {
    return {dispatcher_.getInternalManifoldPointer(), static_cast<std::size_t>(dispatcher_.getNumManifolds())};
}

void Collisions::gather() {
    contacts_.clear();
    for (btPersistentManifold* set : allSets())
        if (set->getNumContacts() > 0)
            contacts_.push_back({set, &BulletBody::changing(set->getBody0()), &BulletBody::changing(set->getBody1()),
                                 Dispatcher::keyOf(*set)});
    std::ranges::sort(contacts_, {}, &ContactSet::key);
}

void Collisions::list(std::vector<Contact>& contacts) const {
    for (const auto& [set, a, b, key] : contacts_) {
        for (int index = 0; index < set->getNumContacts(); ++index) {
            const btManifoldPoint& point = set->getContactPoint(index);
            contacts.push_back({a->index(), b->index(),
                                fromBullet((point.m_positionWorldOnA + point.m_positionWorldOnB) / 2),
                                fromBullet(point.m_normalWorldOnB), point.getDistance(), point.m_appliedImpulse});
        }
    }
}

std::vector<BulletBody*> Collisions::bodiesIn(const btVector3& min, const btVector3& max) {
    struct Collector : btBroadphaseAabbCallback {
        std::vector<BulletBody*> bodies;

        bool process(const btBroadphaseProxy* proxy) override {
            bodies.push_back(&bodyOf(proxy));
            return true;
        }
    } collector;
    broadphase_.aabbTest(min, max, collector);
    std::ranges::sort(collector.bodies, {}, &BulletBody::index);
    return std::move(collector.bodies);
}

Collisions::Saved Collisions::save() const {
    Saved saved;
    saved.ends.reserve(contacts_.size());
    for (const ContactSet& contact : contacts_) {
        for (int index = 0; index < contact.points->getNumContacts(); ++index)
            saved.points.push_back(contact.points->getContactPoint(index));
        saved.ends.emplace_back(contact.key, saved.points.size());
    }
    saved.points.shrink_to_fit();
    return saved;
}

/// Only a detection makes Bullet's sets of points, so one is run for the sake of sets to overwrite.
void Collisions::restore(const Saved& saved) {
    collide(true);
    for (btPersistentManifold* contact : allSets()) {
        const Key key = Dispatcher::keyOf(*contact);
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
