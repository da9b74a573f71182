#pragma once

#include "engine/footage/footage.h"

namespace orrery::captured {

/// Which body or joint of a capture each one of a def is. Zero stands for one that the user has added.
struct Casting {
    std::shared_ptr<const WorldFootage> world;
    std::vector<Id> bodies;
    std::vector<Id> joints;

    /// By body of the def. Null for one that is not in the capture.
    std::vector<const Body*> findBodies() const;
    Digest digest() const;
};

/// Reads the frame of some step, if that turns out to be needed.
using FrameOnDemand = std::function<Frame()>;

/// A def and the capture that plays it, joined up both ways.
struct Roles {
    Roles(const Casting& casting, std::shared_ptr<const WorldDef> played, std::shared_ptr<const Colliders> cooked);

    /// Of the def. `noIndex` if it has none, which is so if the user has deleted it.
    std::size_t bodyOf(Id id) const {
        const auto found = bodyNumbers.find(id);
        return found == bodyNumbers.end() ? noIndex : found->second;
    }
    /// The root's, for a body that it does not have.
    std::size_t memberOf(Id id) const { return bodyOf(id) == noIndex ? 0 : membersOfBodies[bodyOf(id)]; }

    std::shared_ptr<const WorldFootage> world;
    std::shared_ptr<const WorldDef> def;
    std::shared_ptr<const Colliders> colliders;
    std::vector<const Body*> bodies; // These four are by the def's numbers. Null is not in the capture.
    std::vector<const Joint*> joints;
    std::vector<std::size_t> membersOfBodies;
    std::vector<std::size_t> membersOfJoints;
    std::unordered_map<Id, std::size_t> bodyNumbers;
};

} // namespace orrery::captured
