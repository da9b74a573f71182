#pragma once

#include "engine/authoring/rigs/limbs.h"
#include "engine/authoring/rigs/socket.h"

namespace orrery::ragdoll {

/// Tells trunk, arms, legs, knees and elbows apart by the shape of a figure, and never by names.
class Anatomy {
public:
    explicit Anatomy(std::span<const Limb> limbs);

    /// For a limb that has a parent. `turns` are those that it takes in its parent's frame, which show how it bends.
    Socket socketFor(std::size_t limb, std::span<const Quat> turns) const;

private:
    bool isUpperLimb(std::size_t limb) const;
    bool isLeg(std::size_t upper) const;
    std::optional<Vec3> findForward() const;
    std::optional<Vec3> hingeAxisOf(std::size_t limb, std::span<const Quat> turns) const;
    Socket coneFor(std::size_t limb) const;

    std::span<const Limb> limbs_;
    Bounds bounds_;
    std::optional<Vec3> forward_; // If it stands on two legs, where its toes point.
};

} // namespace orrery::ragdoll
