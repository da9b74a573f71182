#pragma once

#include "engine/playback/contact_reader.h"
#include "engine/playback/joint_reading.h"
#include "engine/stage/readings.h"
#include "engine/timeline/surfaces.h"

namespace orrery {

struct NamedContact : BodyContact {
    std::string otherPath;
};

/// All that `inspect` tells of one path at one time.
struct Inspection {
    std::string path;
    std::optional<NodeId> node;
    Time time;
    std::string world;
    Readings attributes;
    bool exists = true;
    Pose pose;
    Vec3 velocity{0};
    bool sleeping = false;
    Extent extent;
    std::optional<double> mass; // These two are of a dynamic body.
    std::optional<double> contactForce;
    std::optional<bool> grounded; // Of a character.
    std::optional<std::vector<NamedContact>> contacts;
    std::optional<JointReading> joint;
};

/// It lists contacts only if it is given a reader for the path's occurrence, since they cost some simulating.
Result<Inspection> inspectionOf(const Moment& moment, const Path& path, ContactReader* contactReader);
/// A world that has stopped spoils only the reports on what it moves.
Status checkWorldsOf(const Playback& playback, std::size_t occurrence, double time);

} // namespace orrery
