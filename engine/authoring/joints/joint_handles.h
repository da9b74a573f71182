#pragma once

#include "engine/authoring/joints/joint_figure.h"

namespace orrery {

/// Something about a joint that can be dragged.
struct JointHandle {
    enum class Kind : std::uint8_t { Anchor, Axis, Least, Most, Swing, FarEnd, Length };

    Kind kind = Kind::Anchor;
    std::size_t axis = 0; // Of a limit.

    bool isLimit() const { return kind == Kind::Least || kind == Kind::Most; }
    bool isAngle() const { return kind == Kind::Swing || (isLimit() && isTurn(axis)); }
    bool operator==(const JointHandle&) const = default;
};

/// The anchor first. A joint that can have limits has their handles while they are off too.
std::vector<JointHandle> handlesOf(const Node& joint);
/// As in the inspector: "Most angle".
std::string_view labelOf(const JointHandle& handle);

/// The degrees or metres of a limit, a swing or a length.
double valueOf(const Node& joint, const JointFigure& figure, const JointHandle& handle);

// These change the joint at that occurrence, move no body, and add no keys.

/// A limit stops at its twin, and switches `joint.limited` on.
Result<Scene> setHandleValue(const Tableau& tableau, std::size_t joint, const JointHandle& handle, double value);
/// For the anchor or the far end.
Result<Scene> moveHandle(const Tableau& tableau, std::size_t joint, const JointHandle& handle, const Vec3& sceneDelta);
/// Turns the joint's Z axis onto a direction in the scene by the shortest way.
Result<Scene> aimJoint(const Tableau& tableau, std::size_t joint, const Vec3& direction);

} // namespace orrery
