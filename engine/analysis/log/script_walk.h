#pragma once

#include "engine/analysis/script_log.h"

namespace orrery {

/// Goes through what scripts did up to a time, as it is recorded. Each world keeps its own pace.
class ScriptWalk {
public:
    using Visit = std::function<void(std::size_t world, const ScriptStep&)>;

    ScriptWalk(std::shared_ptr<const Playback> playback, double until);

    const Playback& playback() const { return *playback_; }
    ScanProgress advance(TimeLimit limit, const Visit& visit);

private:
    std::shared_ptr<const Playback> playback_;
    std::map<std::size_t, Lifespan> unread_; // By world.
};

} // namespace orrery
