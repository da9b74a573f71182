#pragma once

#include "engine/timeline/evaluate.h"

#include <memory>
#include <mutex>
#include <vector>

namespace orrery {

/// The occurrences that change with time. Their plain linear keys are copied side by side, because reading them
/// from their nodes waits for memory most of the time. The results have the same bits either way.
class Motions {
public:
    struct Curve {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    struct Mover {
        std::size_t occurrence = 0;
        bool changesLook = false; // By itself, or through an ancestor.
        bool isCopied = false;    // Otherwise its node is read.
        Curve position, rotation, scale;
    };

    /// In order of occurrence.
    void add(std::size_t occurrence, const Node& node, bool changesLook);
    /// Reads these occurrences from their nodes from now on. False once so many are that it should be built afresh.
    bool forget(std::span<const std::size_t> occurrences);

    std::span<const Mover> movers() const { return movers_; }
    Transform transformOf(const Mover& mover, const Node& node, double time) const;
    Vec3 scaleOf(const Mover& mover, const Node& node, double time) const;
    /// By mover, and right for those that are copied. Null unless the last call had this time too, as after an edit.
    std::shared_ptr<const std::vector<Transform>> recall(double time) const;

private:
    struct Sample {
        double time = 0;
        Vec3 value{0};
    };

    struct Memory {
        std::mutex mutex;
        Time time;
        std::shared_ptr<const std::vector<Transform>> transforms;
    };

    Curve copy(const Node& node, const AttributeInfo& attribute);
    Transform sampled(const Mover& mover, double time) const;
    Vec3 valueOf(Curve curve, double time) const;

    std::vector<Mover> movers_;
    // Copies share these two.
    std::shared_ptr<std::vector<Sample>> samples_ = std::make_shared<std::vector<Sample>>();
    std::shared_ptr<Memory> memory_ = std::make_shared<Memory>();
    std::size_t forgotten_ = 0;
};

} // namespace orrery
