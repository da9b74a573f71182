#pragma once

#include "engine/physics/backends/bullet/bullet_body.h"
#include "engine/physics/backends/bullet/dispatcher.h"

#include <set>

namespace orrery {

/// The points where two parts touch, with their bodies at hand.
struct ContactSet {
    btPersistentManifold* points = nullptr;
    BulletBody* a = nullptr;
    BulletBody* b = nullptr;
    Dispatcher::Key key{};
};

/// Finds the contacts between the bodies of one world, and keeps them from step to step.
class Collisions final : private btOverlapFilterCallback {
public:
    using Key = Dispatcher::Key;

    struct Saved {
        std::vector<std::pair<Key, std::size_t>> ends; // Of each set's points, in the order of the keys.
        std::vector<btManifoldPoint> points;

        std::size_t bytes() const { return std::span(ends).size_bytes() + std::span(points).size_bytes(); }
    };

    explicit Collisions(const LayerMatrix& layers);
    ~Collisions() override;

    void add(BulletBody& body);
    /// Wakes what it touched.
    void remove(BulletBody& body);
    /// Two bodies pass through each other until they have been joined and parted equally often.
    void join(const BulletBody& a, const BulletBody& b);
    void part(const BulletBody& a, const BulletBody& b);
    bool canCollide(const BulletBody& a, const BulletBody& b) const;

    /// Brings the contacts of the bodies that move or are new up to date.
    void detect();
    /// Those that have points, in an order that depends on their bodies alone.
    std::span<const ContactSet> contacts() const { return contacts_; }
    void list(std::vector<Contact>& contacts) const;
    /// Those whose bounds met these at the last detection, in the order of their numbers.
    std::vector<BulletBody*> bodiesIn(const btVector3& min, const btVector3& max);
    btDispatcher& dispatcher() { return dispatcher_; }

    Saved save() const;
    /// Once the same bodies are in the same places.
    void restore(const Saved& saved);

private:
    using BodyPair = std::pair<std::size_t, std::size_t>;

    bool needBroadphaseCollision(btBroadphaseProxy* first, btBroadphaseProxy* second) const override;
    bool mayTouch(const BulletBody& a, const BulletBody& b) const;
    bool areJoined(const BulletBody& a, const BulletBody& b) const;
    void collide(bool everything);
    std::span<btPersistentManifold*> allSets();
    void gather();

    LayerMatrix layers_;
    std::multiset<BodyPair> joined_;
    std::vector<ContactSet> contacts_;
    btDefaultCollisionConfiguration configuration_;
    Dispatcher dispatcher_{configuration_};
    btDbvtBroadphase broadphase_;
    btCollisionWorld world_{&dispatcher_, &broadphase_, &configuration_};
};

} // namespace orrery
