#pragma once

#include "engine/authoring/edited.h"
#include "engine/timeline/timeline.h"

namespace orrery {

/// Whether the node is a joint with a coordinate that may pose bodies.
bool posesBodies(const Node& node);
bool hasPosedBodies(const Scene& scene);

/// `joint.angle` and `joint.travel` show bodies away from where their transforms put them. An edit that thinks in what
/// is shown works on this scene, whose transforms have the posing written into them, and has it taken out again
/// afterwards. So nothing that the edit leaves alone moves, even if it gains or loses a joint.
class ShownScene {
public:
    explicit ShownScene(const Scene& scene);
    explicit ShownScene(const Timeline& timeline);

    /// Its joints keep their coordinates, so a timeline of it would pose them twice.
    const Scene& scene() const { return shown_; }

    /// From an edit of `scene()` to one of the original. A transform that comes out as it is in `like`, which is
    /// otherwise the original, takes its exact values from there.
    Result<Scene> restore(const Result<Scene>& edited, const Scene* like = nullptr) const;
    Result<Edited> restore(const Result<Edited>& edited) const;

private:
    Scene original_;
    Scene shown_;
};

} // namespace orrery
