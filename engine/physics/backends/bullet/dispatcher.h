#pragma once

#include <btBulletCollisionCommon.h>

#include <array>

namespace orrery {

/// Chooses how two shapes make contacts, and labels each set of points so that another world can find its twin.
class Dispatcher final : public btCollisionDispatcher {
public:
    /// Two bodies, the lower first, and the part of each that the set belongs to.
    using Key = std::array<int, 4>;

    static void label(btPersistentManifold& set, int firstPart, int secondPart);
    static Key keyOf(const btPersistentManifold& set);

    explicit Dispatcher(btCollisionConfiguration& configuration);

    /// Brings the contact points of a pair up to date.
    void collide(btBroadphasePair& pair, const btDispatcherInfo& info);
    btCollisionAlgorithm* findAlgorithm(const btCollisionObjectWrapper* first, const btCollisionObjectWrapper* second,
                                        btPersistentManifold* sharedSet, ebtDispatcherQueryType type) override;
    btPersistentManifold* getNewManifold(const btCollisionObject* first, const btCollisionObject* second) override;

private:
    /// Of the latest algorithm, which makes its set before another is looked for.
    const btCollisionObject* firstBody_ = nullptr;
    std::array<int, 2> parts_{};
};

} // namespace orrery
