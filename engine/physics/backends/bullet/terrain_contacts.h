#pragma once

#include "engine/physics/backends/bullet/terrain_shape.h"

namespace orrery {

/// Keeps the contacts of one convex shape with a terrain. There is a set of points for each way that a face can
/// look, since a set holds only four and a box in a corner needs twelve.
class TerrainContacts final : public btCollisionAlgorithm {
public:
    /// `part` is the shape's place in its compound.
    TerrainContacts(btDispatcher& dispatcher, int part);
    ~TerrainContacts() override;

    void processCollision(const btCollisionObjectWrapper* first, const btCollisionObjectWrapper* second,
                          const btDispatcherInfo& info, btManifoldResult* result) override;
    void getAllContactManifolds(btManifoldArray& sets) override;
    /// Bullet's stages never ask.
    btScalar calculateTimeOfImpact(btCollisionObject*, btCollisionObject*, const btDispatcherInfo&,
                                   btManifoldResult*) override {
        return 1;
    }

private:
    void makeSets(const btCollisionObject* body, const btCollisionObject* terrain);

    int part_;
    std::vector<btPersistentManifold*> sets_; // None until it first comes near a solid cell.
};

} // namespace orrery
