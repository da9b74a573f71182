#pragma once

#include "viewer/probe/probe.h"

namespace orrery {

/// The one edit, of the probe or else of the scene, that removes the reason why something was skipped.
struct Cure {
    QString label;
    std::function<void(ProbeQuery&)> ofProbe;
    std::function<Result<Scene>(const Scene&)> ofScene;
};

/// For a probe that hits its own carrier. None on layer 0, which everything else is on too.
std::optional<Cure> cureForOwnBody(const Playback& playback, int layer);
/// For a reason that lies in the scene alone.
std::optional<Cure> sceneCureFor(const Playback& playback, const Skipped& skipped);
/// For an entry of the probe's result.
std::optional<Cure> cureFor(const Probe& probe, const Skipped& skipped);

} // namespace orrery
