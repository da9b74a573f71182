#pragma once

#include "engine/physics/joint.h"
#include "engine/scene/node.h"

namespace orrery {

/// A preset of a joint's six axes.
struct JointKind {
    std::string_view name; // In `joint.type`.
    std::string_view label;
    std::string_view verb; // What it does to two bodies.
    Axes slides = Axes::None;
    Axes turns = Axes::None;
    bool isSprung = false;

    bool turnsOnAxis() const { return turns == Axes::Z; }
    bool slidesOnAxis() const { return slides == Axes::Z; }
    /// The only axis that moves, if there is just one, takes what suits it of `tuning`.
    JointAxes axes(const JointAxis& tuning = {}) const;
};

inline constexpr std::array jointKinds{
    JointKind{"fixed", "Fixed joint", "Welds"},
    JointKind{"point", "Point joint", "Pins", Axes::None, Axes::XYZ},
    JointKind{"hinge", "Hinge", "Hinges", Axes::None, Axes::Z},
    JointKind{"slider", "Slider", "Puts a rail between", Axes::Z},
    JointKind{"spring", "Spring", "Puts a spring between", Axes::Z, Axes::None, true},
};

const JointKind& jointKindOf(const Node& joint);
/// The kind must be one of `jointKinds`.
void setJointKind(Node& joint, const JointKind& kind);

} // namespace orrery
