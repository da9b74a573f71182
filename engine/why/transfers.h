#pragma once

#include "engine/analysis/movements.h"
#include "engine/recording/contact_replay.h"

namespace orrery {

/// All that one body gives another in a step, by touch or through one joint.
struct Transfer {
    std::size_t from = noIndex; // None for the world.
    std::size_t to = 0;
    std::size_t joint = noIndex;
    Vec3 point{0};
    Vec3 impulse{0};  // As recorded.
    Vec3 twist{0};    // About the point.
    Vec3 inferred{0}; // Friction, and what a capture does not give: a share of what else has changed the body's speed.
    Vec3 normal{0};   // Of a contact, towards `to`.
    double depth = 0;
    bool isKnown = true;
};

/// The impulses between the bodies of a walk, found again step by step.
class Transfers {
public:
    Transfers(const Movements& movements, std::shared_ptr<const WorldDef> def)
        : movements_(movements), walk_(movements.walk()), replay_(std::move(def)) {}

    /// `starts` are by body: its velocities after the pushes, fields and scripts of this step.
    void update(std::span<const BodyState> starts);
    std::span<const Transfer> into(std::size_t body) const;
    std::span<const Transfer* const> outOf(std::size_t body) const;
    /// Where a joint that has held is now.
    Vec3 anchorOf(std::size_t joint);

private:
    void addContacts();
    void addJoints();
    void infer(std::span<Transfer> received, const BodyState& start) const;

    const Movements& movements_;
    const WorldWalk& walk_;
    ContactReplay replay_;
    std::vector<Transfer> byReceiver_;
    std::vector<const Transfer*> byGiver_;
    std::map<std::size_t, Vec3> anchors_; // By joint, in the frame of its `a`.
};

} // namespace orrery
