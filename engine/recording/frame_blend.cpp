#include "engine/recording/frame_blend.h"

#include <array>

namespace orrery {
namespace {

/// `slerp` for many rotations of unit length and one fraction, which is most of the work of a seek.
class RotationBlend {
public:
    explicit RotationBlend(double fraction) : fraction_(fraction) {
        const Vec2 shares(1 - fraction, fraction);
        series_[0] = shares;
        for (std::size_t power = 1; power < series_.size(); ++power) {
            const auto n = static_cast<double>(power);
            series_[power] = series_[power - 1] * (n * n - shares * shares) / (n * (2 * n + 1));
        }
    }

    Quat operator()(const Quat& from, const Quat& to) const {
        if (from == to)
            return from;
        const double cosine = dot(from, to);
        const double sag = 1 - std::abs(cosine);
        if (!(sag < 0.01))
            return slerp(from, to, fraction_);
        Vec2 weights = series_.back();
#pragma GCC unroll 6
        for (std::size_t power = series_.size() - 1; power > 0; --power)
            weights = weights * sag + series_[power - 1];
        return from * weights.x + to * std::copysign(weights.y, cosine);
    }

private:
    double fraction_;
    std::array<Vec2, 7> series_; // sin(share · arc) / sin(arc) for both shares, in powers of 1 − cos(arc).
};

} // namespace

Frame blendFrames(const StoredFrame& from, const StoredFrame& to, double fraction, std::size_t slotCount) {
    const auto blend = [&](const Vec3& a, const Vec3& b) { return a + (b - a) * fraction; };
    const RotationBlend turn(fraction);
    StoredFrame::Reader earlier(from);
    StoredFrame::Reader later(to);
    Frame frame(slotCount);
    for (std::size_t slot = 0; slot < slotCount; ++slot) {
        const PackedSlot* a = earlier.find(slot);
        if (!a)
            continue;
        const PackedSlot* b = later.find(slot);
        if (!b) {
            frame[slot] = a->state();
            continue;
        }
        BodyState& state = frame[slot].emplace();
        state.pose.position = blend(a->pose.position, b->pose.position);
        state.pose.rotation = turn(a->pose.rotation, b->pose.rotation);
        state.velocity = blend(a->velocity, b->velocity);
        state.angularVelocity = blend(a->angularVelocity, b->angularVelocity);
        state.sleeping = a->sleeping && b->sleeping;
        state.grounded = a->grounded && b->grounded;
        state.contactForce = b->contactForce;
    }
    return frame;
}

} // namespace orrery
