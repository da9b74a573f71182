#include "engine/physics/backends/builtin/boundary.h"
#include "engine/physics/backends/builtin/builtin_engine.h"
#include "engine/physics/backends/builtin/collision/box_tree.h"

#include <algorithm>

namespace orrery::builtin {
namespace {

/// Rounding and clamping keep the order of numbers, so boxes that meet still do.
Box boxOf(const Bounds& bounds) {
    return {toFixed(clamp(bounds.min, -1e8, 1e8)), toFixed(clamp(bounds.max, -1e8, 1e8))};
}

class RebuiltTree final : public rigid::Broadphase {
public:
    void set(rigid::Index item, const Bounds& bounds) override {
        boxes_.resize(std::max<std::size_t>(boxes_.size(), item + 1));
        boxes_[item] = boxOf(bounds);
        if (std::ranges::find(loose_, item) == loose_.end() && loose_.size() <= mostLoose)
            loose_.push_back(item);
    }

    void remove(rigid::Index item) override { boxes_[item] = {}; }

    void prepare() override {
        if (loose_.size() <= mostLoose)
            return;
        tree_ = BoxTree(boxes_);
        loose_.clear();
    }

    void find(const Bounds& bounds, std::vector<rigid::Index>& found) const override {
        const Box box = boxOf(bounds);
        tree_.find(Corridor(box), found);
        found.insert(found.end(), loose_.begin(), loose_.end());
        std::erase_if(found, [&](rigid::Index item) { return !boxes_[item].meets(box); });
    }

private:
    static constexpr std::size_t mostLoose = 32;

    std::vector<Box> boxes_;
    BoxTree tree_;
    std::vector<rigid::Index> loose_; // They have moved since the tree was built.
};

} // namespace

std::unique_ptr<rigid::Broadphase> makeBroadphase() {
    return std::make_unique<RebuiltTree>();
}

} // namespace orrery::builtin
