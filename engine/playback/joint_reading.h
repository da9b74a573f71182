#pragma once

#include "engine/playback/moment.h"
#include "engine/scene/attributes/joint.h"

namespace orrery {

/// One way in which a joint moves. It reads a state in degrees or metres.
struct Freedom {
    std::string_view name; // Such as `angle`, `swing` or `along_x`.
    std::size_t axis = AboutZ;

    bool turns() const { return isTurn(axis); }
    std::string_view unit() const { return turns() ? "°" : "m"; }
    std::string_view speedUnit() const { return turns() ? "°/s" : "m/s"; }
    std::string_view effortUnit() const { return turns() ? "N·m" : "N"; }

    double coordinateIn(const JointState& state) const;
    double speedIn(const JointState& state) const;
    double effortIn(const JointState& state) const { return state.efforts[axis]; }
    bool operator==(const Freedom&) const = default;
};

/// The first is the one that is meant by its coordinate, its speed and its effort. A weld has none.
std::vector<Freedom> freedomsOf(JointType type, const JointRules& rules);
std::vector<Freedom> freedomsOf(const Node& joint);

/// A joint at one time.
struct JointReading {
    std::vector<Freedom> freedoms;
    JointState state; // All zero unless it holds.

    /// These two give nothing unless it holds, and has a freedom of that number.
    std::optional<double> coordinate(std::size_t freedom = 0) const;
    std::optional<double> speed(std::size_t freedom = 0) const;
    double effort(std::size_t freedom = 0) const;
    std::optional<double> error() const { return state.holds ? std::optional<double>(state.error) : std::nullopt; }
};

/// With its force and torque in scene space. Nothing unless the occurrence is a joint, and the moment has a time.
std::optional<JointReading> jointReadingOf(const Moment& moment, std::size_t occurrence);

} // namespace orrery
