#include "engine/physics/bullet/collisions.h"

#include "engine/physics/bullet/conversions.h"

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

bool isRestless(const BulletBody& body) {
    return body.moves() || body.isNew();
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

std::span<btPersistentManifold*> Collisions::allSets() {
    return {dispatcher_.getInternalManifoldPointer(), static_cast<std::size_t>(dispatcher_.getNumManifolds())};
}

void Collisions::gather() {
    std::vector<std::pair<Key, btPersistentManifold*>> found;
    for (btPersistentManifold* contact : allSets())
        if (contact->getNumContacts() > 0)
            found.emplace_back(Dispatcher::keyOf(*contact), contact);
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
    for (const btPersistentManifold* contact : contacts_) {
        for (int index = 0; index < contact->getNumContacts(); ++index)
            saved.points.push_back(contact->getContactPoint(index));
        saved.ends.emplace_back(Dispatcher::keyOf(*contact), saved.points.size());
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
