#pragma once

#include "engine/playback/moment.h"
#include "engine/scene/structures.h"

/// A scene at one time, as an outside solver reads it. It lists occurrences, which their paths identify.
namespace orrery {

/// In scene space.
struct RigidMotion {
    Pose pose;               // In place of the authored one.
    Vec3 velocity{0};        // Of the node's origin.
    Vec3 angularVelocity{0}; // Radians per second.
};

/// The node IDs of its path, as `1/4/7`. It also names the surface and the assignment of a structure, and with `#` and
/// the number of a triangle, a primitive.
std::string occurrenceId(const Occurrences& occurrences, std::size_t occurrence);

struct NodeState {
    std::size_t occurrence = 0;
    const Node* node = nullptr; // As it is authored.
    Placement authored;
    Placement placement; // At the snapshot's time.
    bool isVisible = true;
    std::optional<RigidMotion> motion; // Only in a dynamic snapshot, and only if something can move it.
};

struct StructureState : NodeState {
    MeshPointer mesh; // As authored, in the node's frame.
    Points deformed;  // The vertices in place of the mesh's, if morphs move them.
};

struct EndpointState : NodeState {
    std::vector<Vec3> points; // In scene space: its origin, or a grid's cells row by row.
};

struct SceneSnapshot {
    std::shared_ptr<const Timeline> timeline; // Keeps the nodes alive.
    double time = 0;
    bool isDynamic = false;
    Versions versions;
    std::vector<StructureState> structures;
    std::vector<EndpointState> endpoints;

    /// As authored, whatever the time, with the scene's own counters.
    static SceneSnapshot of(const Scene& scene, double time = 0);
    /// With motion and deformation, and without what does not exist then. Its geometry version is a hash that covers
    /// the scene's, the time and the motion, so compare it only for equality. The moment must be ready and have a time.
    static SceneSnapshot of(const Moment& moment);

    const Scene& scene() const { return timeline->scene(); }
    /// Of a dynamic one. It advances with every edit that can change the motion, and is the same at every time.
    std::optional<std::int64_t> dynamicRevision() const;
};

/// In scene space: the origin of a transmitter or receiver, or the middle of each cell of a grid, row by row.
std::vector<Vec3> pointsOf(const Tableau& snapshot, std::size_t endpoint);
std::vector<Vec3> pointsOf(const Node& endpoint, const Placement& placement, Time time);

} // namespace orrery
