#include "engine/physics/backends/box2d/box2d_engine.h"

#include <box2d/b2_dynamic_tree.h>

#include <bit>
#include <utility>

namespace orrery::box2d {
namespace {

/// Box2D pads each box by a tenth of its unit, which this makes a millimetre and a half.
constexpr double unitsPerMetre = 64;

/// Rounding keeps the order of numbers, so boxes that meet still do.
b2AABB boxOf(const Bounds& bounds) {
    const auto narrowed = [](const Vec3& point) {
        const Vec2f rounded(clamp(Vec2(point) * unitsPerMetre, -1e15, 1e15));
        return b2Vec2(rounded.x, rounded.y);
    };
    return {narrowed(bounds.min), narrowed(bounds.max)};
}

class Tree final : public rigid::Broadphase {
public:
    void set(rigid::Index item, const Bounds& bounds) override {
        proxies_.resize(std::max<std::size_t>(proxies_.size(), item + 1), b2_nullNode);
        if (proxies_[item] == b2_nullNode)
            proxies_[item] = tree_.CreateProxy(boxOf(bounds), std::bit_cast<void*>(std::uintptr_t{item}));
        else
            tree_.MoveProxy(proxies_[item], boxOf(bounds), {0, 0});
    }

    void remove(rigid::Index item) override { tree_.DestroyProxy(std::exchange(proxies_[item], b2_nullNode)); }

    void find(const Bounds& bounds, std::vector<rigid::Index>& found) const override {
        struct Collector {
            bool QueryCallback(int proxy) const { // NOLINT(readability-identifier-naming): Box2D's name.
                items.push_back(static_cast<rigid::Index>(std::bit_cast<std::uintptr_t>(tree.GetUserData(proxy))));
                return true;
            }
            const b2DynamicTree& tree;
            std::vector<rigid::Index>& items;
        } collector{tree_, found};
        tree_.Query(&collector, boxOf(bounds));
    }

private:
    b2DynamicTree tree_;
    std::vector<int> proxies_;
};

} // namespace

std::unique_ptr<rigid::Broadphase> makeBroadphase() {
    return std::make_unique<Tree>();
}

} // namespace orrery::box2d
