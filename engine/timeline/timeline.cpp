#include "engine/timeline/timeline.h"

#include "engine/scene/voxels.h"
#include "engine/timeline/morphs.h"

#include <ranges>

namespace orrery {

const Node& Snapshot::nodeAt(std::size_t occurrence) const {
    const auto found = altered.find(occurrence);
    return found == altered.end() ? *timeline->occurrences()[occurrence].node : found->second;
}

Transform Snapshot::localTransform(std::size_t occurrence) const {
    return placementOf(timeline->occurrences()[occurrence].parent).localOf(placements[occurrence]);
}

Timeline::Timeline(const Scene& scene) : occurrences_(scene) {
    const std::size_t count = occurrences_.size();
    authored_.placements.resize(count);
    authored_.appearances.resize(count);
    std::size_t changingEnd = 0;
    for (std::size_t index = 0; index < count; ++index) {
        const Node& node = *occurrences_[index].node;
        evaluateOccurrence(index, authored_);
        if (!node.tracks.empty() || node.hasLifespan() || node.isSimulated())
            changingEnd = std::max(changingEnd, occurrences_[index].end);
        if (index < changingEnd)
            changing_.push_back(index);

        if (node.type == NodeType::Camera)
            cameras_.push_back(index);
        else if (node.type == NodeType::Light)
            lights_.push_back(index);
        else if (node.type == NodeType::Terrain)
            addTerrain(index);
        else if (node.type == NodeType::Joint || node.type == NodeType::Probe || node.type == NodeType::Push ||
                 node.isEndpoint())
            fittings_.push_back(index);
        else if (node.type == NodeType::Morph)
            morphs_.push_back(index);
        else if (Shape shape = Shape::of(node); shape.mesh)
            surfaces_.push_back({index, std::move(shape), &occurrences_.scene().materialOf(node)});
    }
}

void Timeline::addTerrain(std::size_t index) {
    const Node& node = *occurrences_[index].node;
    const auto& voxels = voxels_[index] = Voxels::of(node);
    for (const MeshPointer& mesh : voxels->meshes())
        surfaces_.push_back(
            {index, {ShapeType::Mesh, mesh, Vec3(node.get(attr::terrainVoxelSize))}, &scene().materialOf(node)});
}

std::span<const Surface> Timeline::surfacesBelow(std::size_t occurrence) const {
    if (occurrence == noIndex)
        return surfaces_;
    return {std::ranges::lower_bound(surfaces_, occurrence, {}, &Surface::occurrence),
            std::ranges::lower_bound(surfaces_, occurrences_[occurrence].end, {}, &Surface::occurrence)};
}

Snapshot Timeline::at(Time time, std::span<const SimulatedPose> simulated, AlteredNodes altered) const {
    Snapshot snapshot{shared_from_this(), time, authored_.placements, authored_.appearances, {}, std::move(altered)};
    auto next = simulated.begin();
    const auto update = [&](std::size_t index) {
        evaluateOccurrence(index, snapshot);
        if (next != simulated.end() && next->occurrence == index) {
            const std::size_t root = occurrences_[index].physicsRoot;
            snapshot.placements[index].pose =
                root == noIndex ? next->pose : snapshot.placements[root].pose * next->pose;
            ++next;
        }
    };
    if (time && snapshot.altered.empty())
        std::ranges::for_each(changing_, update);
    else if (time)
        for (std::size_t index = 0; index < occurrences_.size(); ++index)
            update(index);
    applyMorphs(snapshot, morphs_);
    return snapshot;
}

Placement Timeline::placementAt(std::size_t occurrence, Time time, std::span<const SimulatedPose> simulated) const {
    std::vector<std::size_t> upwards;
    for (std::size_t index = occurrence; index != noIndex; index = occurrences_[index].parent)
        upwards.push_back(index);
    Placement placement;
    std::array<Pose, 2> roots; // 3D and 2D.
    for (const std::size_t index : upwards | std::views::reverse) {
        placement = placement.child(transformAt(*occurrences_[index].node, time));
        Pose& root = roots[occurrences_[index].isFlat ? 1 : 0];
        const auto body = std::ranges::lower_bound(simulated, index, {}, &SimulatedPose::occurrence);
        if (body != simulated.end() && body->occurrence == index)
            placement.pose = root * body->pose;
        if (occurrences_[index].physicsRoot == index)
            root = placement.pose;
    }
    return placement;
}

void Timeline::evaluateOccurrence(std::size_t index, Snapshot& snapshot) const {
    static const Placement origin;
    static const Appearance plain;
    const Node& node = snapshot.altered.empty() ? *occurrences_[index].node : snapshot.nodeAt(index);
    const std::size_t parent = occurrences_[index].parent;
    const Time time = snapshot.time;
    snapshot.placements[index] =
        (parent == noIndex ? origin : snapshot.placements[parent]).child(transformAt(node, time));

    const Appearance& inherited = parent == noIndex ? plain : snapshot.appearances[parent];
    Appearance& own = snapshot.appearances[index];
    own.exists = inherited.exists && existsAt(node, time);
    own.visible = own.exists && inherited.visible && valueAt(node, attr::visible, time);
    own.tint = Vec4f(valueAt(node, attr::color, time), valueAt(node, attr::opacity, time));
    own.tint *= node.get(attr::component) ? inherited.tint : Vec4f(1, 1, 1, inherited.tint.a);
}

} // namespace orrery
