#pragma once

#include "engine/world/scripts/commands.h"
#include "engine/world/stepper/encounters.h"

#include <set>

namespace orrery {

/// Tells a kinematic body that jumps, and so meets nothing on its way, from one that is merely fast.
class JumpWatch {
public:
    /// Before the next step, the body or those that it carries have been put somewhere by other means than keys.
    void noticePlacing(std::size_t body) { placed_.insert(body); }
    void notice(const WorldDef& def, const ScriptCommand& command);

    /// If the body has jumped in the step that leads to `now`: from where it goes on. `from` and `frame` are of the
    /// step before.
    std::optional<Pose> landingOf(const Arrangement& now, std::size_t body, const Pose& from, const Frame& frame);
    /// After asking about each kinematic body.
    void finishStep();

private:
    bool isPlaced(const WorldDef& def, std::size_t body) const;

    std::set<std::size_t> placed_;
    std::map<std::size_t, Pose> origins_; // Where the bodies that were placed for this step came from.
    std::map<std::size_t, Pose> lastOrigins_;
};

} // namespace orrery
