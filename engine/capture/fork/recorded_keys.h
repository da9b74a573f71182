#pragma once

#include "engine/curves/thinner.h"
#include "engine/scene/node.h"

namespace orrery::captured {

/// Makes the keys of one attribute from its value at each step, and keeps only those that it takes.
class RecordedKeys {
public:
    /// `like` is any value of the attribute's. `unit` is a metre or a radian in the attribute's terms.
    RecordedKeys(const AttributeInfo& attribute, Value like, double unit = 1)
        : attribute_(&attribute), like_(std::move(like)), tolerance_(1e-5 * unit) {}

    /// After a jump, the value before holds until this time.
    void add(double time, const Vec4& value, bool jumps = false);
    std::size_t size() const { return keys_.size(); }
    /// Returns whether the value ever changes. If not, the node is left alone.
    bool moveTo(Node& node);

private:
    void keep(const Thinner::Sample& sample);
    void keepLast();

    const AttributeInfo* attribute_;
    Value like_;
    double tolerance_;
    std::vector<Key> keys_;
    std::optional<Thinner> thinner_;
};

/// The same for a body's pose. A move far longer than those before and after it is a jump, which meets nothing.
class RecordedMotion {
public:
    RecordedMotion();

    void add(double time, const Pose& pose);
    std::size_t size() const { return positions_.size() + rotations_.size(); }
    bool moveTo(Node& node);

private:
    void addWaiting(double nextMove);

    RecordedKeys positions_;
    RecordedKeys rotations_;
    std::optional<std::pair<double, Pose>> waiting_; // Until the move after it is known.
    double move_ = 0;                                // That leads to it.
    double earlierMove_ = 0;
};

} // namespace orrery::captured
