#include "engine/physics/backends/bullet/bullet_engine.h"
#include "engine/physics/backends/bullet/conversions.h"

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include <utility>

namespace orrery::bullet {
namespace {

btDbvtVolume volumeOf(const Bounds& bounds) {
    return btDbvtVolume::FromMM(toBullet(bounds.min), toBullet(bounds.max));
}

class Tree final : public rigid::Broadphase {
public:
    void set(rigid::Index item, const Bounds& bounds) override {
        leaves_.resize(std::max<std::size_t>(leaves_.size(), item + 1));
        btDbvtVolume volume = volumeOf(bounds);
        if (leaves_[item]) {
            tree_.update(leaves_[item], volume);
            return;
        }
        leaves_[item] = tree_.insert(volume, nullptr);
        leaves_[item]->dataAsInt = static_cast<int>(item);
        ++added_;
    }

    void remove(rigid::Index item) override { tree_.remove(std::exchange(leaves_[item], nullptr)); }

    /// Bodies that are added in rows make a lopsided tree.
    void prepare() override {
        if (4 * added_ > tree_.m_leaves) {
            tree_.optimizeTopDown(8);
            added_ = 0;
        }
    }

    void find(const Bounds& bounds, std::vector<rigid::Index>& found) const override {
        struct Collector : btDbvt::ICollide {
            explicit Collector(std::vector<rigid::Index>& list) : items(list) {}
            void Process(const btDbvtNode* leaf) override {
                items.push_back(static_cast<rigid::Index>(leaf->dataAsInt));
            }
            std::vector<rigid::Index>& items;
        } collector(found);
        tree_.collideTV(tree_.m_root, volumeOf(bounds), collector);
    }

private:
    btDbvt tree_;
    std::vector<btDbvtNode*> leaves_;
    int added_ = 0; // Since it was last built whole.
};

} // namespace

std::unique_ptr<rigid::Broadphase> makeBroadphase() {
    return std::make_unique<Tree>();
}

} // namespace orrery::bullet
