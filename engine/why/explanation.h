#pragma once

#include "engine/analysis/problem.h"
#include "engine/core/progress.h"
#include "engine/playback/playback.h"
#include "engine/why/impetus.h"

namespace orrery {

/// Why one body moves as it does at one time. It refers to no playback, so it can be shown after an edit.
struct Explanation {
    struct Link {
        Influence kind = Influence::Contact;
        double time = 0;
        double until = 0;
        Problem::Place from; // Empty for gravity, and for a captured program.
        Problem::Place to;
        Problem::Place joint; // That passed it on.
        int line = 0;         // Of a script. Zero if it is not known.
        double impulse = 0;
        std::string text;
        std::string briefText;   // With names in place of paths.
        Vec3 point{0};           // These two are in the frame of the world's root.
        std::vector<Vec3> trail; // The way of `to`, up to the next link or the time in question.
    };

    Problem::Place body;
    WorldId world;
    double time = 0;   // Earlier than was asked, if the world stopped or the body went before that.
    std::string state; // A clause: how it moves then.
    /// The first cause, and then what led from there to the body. Empty if it has not moved, or nothing is known.
    std::vector<Link> links;
    /// The first link again, as the world's def knows it.
    Impetus cause;
};

/// In JSON.
std::string_view nameOf(Influence kind);
/// "0.25 s", or "1 to 4 s".
std::string periodOf(const Explanation::Link& link);
/// The body that an occurrence is or is a part of, or that it moves if it is a joint. `noIndex` for none.
std::size_t bodyMeantBy(const Playback& playback, std::size_t occurrence);
/// The body and the time to ask about, to get from a problem of this playback to its cause. Nothing if there is none.
std::optional<std::pair<Path, double>> questionAbout(const Playback& playback, const Problem& problem);
/// The time must have been requested of the simulation. It costs about as much as simulating up to there.
Result<Explanation> explainMotion(const Playback& playback, std::size_t occurrence, double time,
                                  const Progress& progress);
/// As recorded, at a step at which the body exists.
Pose recordedPose(const PlayedWorld& world, std::size_t body, std::int64_t step);
/// At most 65, spread evenly, with the first and the last.
std::vector<std::int64_t> sampledSteps(std::int64_t first, std::int64_t last);

} // namespace orrery
