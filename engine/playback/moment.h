#pragma once

#include "engine/playback/playback.h"

namespace orrery {

struct WorldMoment {
    /// False while the recording has not reached the time. The bodies are then at the last recorded step.
    bool ready = true;
    std::shared_ptr<const Colliders> colliders; // Null until they are cooked.
    Frame states;                               // Interpolated between steps.
};

/// Everything about one time. Once it is ready, it depends on the scene and the time alone.
struct Moment {
    std::shared_ptr<const Playback> playback;
    Tableau tableau;
    std::vector<WorldMoment> worlds; // As in the playback.

    /// Never waits for a recording.
    static Moment of(const std::shared_ptr<const Playback>& playback, Time time);

    bool isReady() const;
    /// In the frame of its physics root. Null unless physics moves the occurrence at this time.
    const BodyState* stateOf(std::size_t occurrence) const;
    /// In radians and metres, and in the frame of its physics root. Nothing unless the occurrence is a joint that holds
    /// at this time.
    std::optional<JointState> jointStateOf(std::size_t occurrence) const;
    /// Null unless the occurrence is a body or terrain at this time, and its collider is cooked.
    const Collider* colliderOf(std::size_t occurrence) const;
    /// In scene space: of a dynamic body's centre of mass, or of any other node's origin.
    Vec3 velocityOf(std::size_t occurrence) const;
    /// Of every existing body's state in the root's frame.
    Digest hashOf(std::size_t world) const;
};

} // namespace orrery
