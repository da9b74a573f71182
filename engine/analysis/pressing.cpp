#include "engine/analysis/pressing.h"

#include "engine/physics/joint_geometry.h"

namespace orrery {
namespace {

/// A contact as one of its bodies has it.
struct Shove {
    std::size_t other = 0;
    Vec3 point{0};
    Vec3 force{0}; // On the other.
};

class PressFinder {
public:
    PressFinder(const WorldWalk& walk, std::span<const Contact> contacts) : walk_(walk) {
        for (const Contact& contact : contacts) {
            const Vec3 force = contact.normal * contact.impulse * walk.def().rateAt(walk.step());
            shoves_.emplace(contact.a, Shove{contact.b, contact.point, -force});
            shoves_.emplace(contact.b, Shove{contact.a, contact.point, force});
        }
    }

    /// `leverage` gives the part of the effort that it takes to exert a shove.
    Pressed find(const std::set<std::size_t>& limb, double leastEffort,
                 const std::function<double(const Shove&)>& leverage) const {
        double spent = 0;
        Pressed pressed = Pressed::Nothing;
        for (const auto& [body, shove] : shoves_) {
            if (!limb.contains(body) || leverage(shove) <= 0)
                continue;
            if (const Pressed found = behind(shove, limb); found != Pressed::Nothing) {
                spent += leverage(shove);
                pressed = std::max(pressed, found);
            }
        }
        return spent >= leastEffort ? pressed : Pressed::Nothing;
    }

private:
    Pressed behind(const Shove& first, std::set<std::size_t> seen) const {
        Pressed pressed = Pressed::Nothing;
        for (std::vector pending{first}; !pending.empty();) {
            const Shove shove = pending.back();
            pending.pop_back();
            if (!seen.insert(shove.other).second)
                continue;
            if (!walk_.partnersOf(shove.other).empty())
                return Pressed::Mechanism;
            if (walk_.typeOf(shove.other) != BodyType::Dynamic) {
                pressed = Pressed::Scenery;
                continue;
            }
            for (auto [next, end] = shoves_.equal_range(shove.other); next != end; ++next)
                if (const Vec3& onwards = next->second.force;
                    dot(onwards, shove.force) > 0.1 * length(onwards) * length(shove.force))
                    pending.push_back(next->second);
        }
        return pressed;
    }

    const WorldWalk& walk_;
    std::multimap<std::size_t, Shove> shoves_; // By body.
};

} // namespace

Pressed whatIsPressed(const WorldWalk& walk, std::span<const Contact> contacts, std::size_t joint, std::size_t axis,
                      double effort) {
    const WorldJoint& planned = walk.def().joints[joint];
    const JointDef def = walk.def().jointAt(planned, *walk.recording().frame(planned.life.first));
    const auto poseOf = [&](std::size_t body) { return body == noIndex ? Pose() : walk.now().bodies[body].pose; };
    const Pose anchor = poseOf(def.a) * def.inA;
    const Vec3 direction = JointGeometry(def.rules, anchor, poseOf(def.b) * def.inB).directions[axis];

    const bool movesA = walk.typeOf(def.a) == BodyType::Dynamic;
    const Vec3 onwards = (effort > 0) == movesA ? direction : -direction;
    const auto leverage = [&](const Shove& shove) {
        return dot(onwards, isTurn(axis) ? cross(shove.point - anchor.position, shove.force) : shove.force);
    };
    return PressFinder(walk, contacts)
        .find(movesA ? walk.joinedTo(def.a, def.b) : walk.joinedTo(def.b, def.a), std::abs(effort) / 10, leverage);
}

} // namespace orrery
