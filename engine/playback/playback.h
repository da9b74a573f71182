#pragma once

#include "engine/plan/plan.h"
#include "engine/playback/run.h"

namespace orrery {

struct PlayedWorld : WorldPlan {
    std::shared_ptr<Run> run; // Null if it has neither bodies nor scripts.

    /// How far it is recorded, in seconds.
    double recordedUntil() const;
    bool isSettledAt(double time) const;
};

/// A scene with the recordings of its worlds. It never changes, though the recordings grow.
struct Playback {
    std::shared_ptr<const Timeline> timeline;
    WorldRegistry registry; // This and the rest are as in Plan.
    std::vector<PlayedWorld> worlds;
    std::vector<std::size_t> bodyOf;
    std::vector<Flaw> flaws;
    Warnings warnings;

    const Scene& scene() const { return timeline->scene(); }
    const Occurrences& occurrences() const { return timeline->occurrences(); }
    /// The index of the world that an occurrence belongs to.
    std::size_t worldOf(std::size_t occurrence) const { return registry.worldOf(occurrence); }
    /// Null unless the occurrence is a body or terrain.
    const BodyDef* bodyDefOf(std::size_t occurrence) const;
    /// Its world, and its number there. Nothing unless the occurrence is a joint that ever holds.
    std::optional<std::pair<std::size_t, std::size_t>> findJoint(std::size_t occurrence) const;
    /// `/Moon/Stack/Crate`.
    std::string pathOf(std::size_t occurrence) const { return formatPath(scene(), occurrences().pathOf(occurrence)); }
    std::string nameOf(std::size_t world) const;
    /// `noIndex` if it is not in the scene.
    std::size_t findWorld(const WorldId& id) const { return registry.find(id); }
    /// By `default`, `default2d`, or the path of a physics root.
    Result<std::size_t> findWorld(std::string_view name) const;
    /// Of the worlds that have a run, that with the shortest step.
    const WorldDef& finestClock() const;
    /// Says when and why a world has stopped, if it has.
    std::optional<Error> failureOf(std::size_t world) const;
};

} // namespace orrery
