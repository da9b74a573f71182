#pragma once

#include "engine/playback/moment.h"

#include <stop_token>

/// What a transmitter can see of receivers and grids. Any thread may work it out.
namespace orrery {

struct SightQuestion {
    std::shared_ptr<const Moment> moment;
    std::size_t transmitter = 0; // These are occurrences.
    std::vector<std::size_t> receivers;
    std::vector<std::size_t> grids;

    Vec3 origin() const { return moment->tableau.placements[transmitter].pose.position; }
    /// Of all that its coverage maps depend on.
    Digest coverageDigest() const;
    bool operator==(const SightQuestion&) const = default;
};

struct SightLine {
    Path receiver;
    Vec3 from{0};
    Vec3 to{0};
    std::optional<Vec3> blockedAt;
    std::string blocker; // Its name.
};

struct CoverageMap {
    std::string name;
    Placement frame;    // Takes the meshes, whose cells are unit squares in the XZ plane, into the scene.
    MeshPointer seen;   // Null if no cell is.
    MeshPointer hidden; // Likewise.
    std::size_t cells = 0;
    std::size_t cellsSeen = 0;
};

/// Both give up early, with a partial answer, once they are asked to stop.
std::vector<SightLine> sightLines(const SightQuestion& question, const std::stop_token& stop);
std::vector<CoverageMap> coverageMaps(const SightQuestion& question, const std::stop_token& stop);

} // namespace orrery
