#pragma once

#include "engine/core/math.h"

#include <array>

namespace orrery {

/// An axis-aligned box relative to the eye.
struct Box {
    Vec3f centre{0};
    Vec3f half{0};

    static Box of(const Bounds& bounds) { return {bounds.centre(), bounds.size() / 2.0}; }
    Bounds bounds() const { return {Vec3(centre) - Vec3(half), Vec3(centre) + Vec3(half)}; }
};

/// The four sides of what a projection sees.
class Frustum {
public:
    explicit Frustum(const Mat4& clipFromEye);

    /// May also be true of a box that just misses a corner.
    bool meets(const Box& box) const {
        for (const Vec4f& side : sides_)
            if (dot(Vec3f(side), box.centre) + dot(abs(Vec3f(side)), box.half) + side.w < 0)
                return false;
        return true;
    }

private:
    std::array<Vec4f, 4> sides_;
};

/// A part of the screen, from 0 to 1 in both directions, starting at the bottom left.
struct ScreenArea {
    Vec2f min{1};
    Vec2f max{0};

    /// Contains the image of the box.
    static ScreenArea of(const Box& box, const glm::mat4& clipFromEye);
    void add(const ScreenArea& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
};

} // namespace orrery
