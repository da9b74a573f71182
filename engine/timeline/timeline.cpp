#include "engine/timeline/timeline.h"

#include "engine/core/allocator.h"
#include "engine/geometry/voxels/voxels.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/terrain.h"
#include "engine/scene/terrain.h"
#include "engine/timeline/deformation.h"
#include "engine/timeline/joint_posing.h"
#include "engine/timeline/motions.h"
#include "engine/timeline/path_placement.h"
#include "engine/timeline/roles.h"

#include <algorithm>

namespace orrery {
namespace {

const Placement origin;
const Appearance plain;

Appearance appearanceOf(const Node& node, const Appearance& inherited, Time time) {
    Appearance own;
    own.exists = inherited.exists && existsAt(node, time);
    own.visible = own.exists && inherited.visible && valueAt(node, attr::visible, time);
    own.tint = Vec4f(valueAt(node, attr::color, time), valueAt(node, attr::opacity, time));
    own.tint *= node.get(attr::component) ? inherited.tint : Vec4f(1, 1, 1, inherited.tint.a);
    return own;
}

/// The occurrences that an edit has changed, or nothing if it takes a new layout.
std::optional<std::vector<std::size_t>> changedInPlace(const Occurrences& earlier, const Scene& scene) {
    if (earlier.scene().nodes().size() != scene.nodes().size() ||
        !std::ranges::equal(earlier.scene().roots(), scene.roots()))
        return std::nullopt;
    std::vector<const Node*> replaced;
    bool fits = true;
    Scene::NodeTable::forEachDifference(earlier.scene().nodes(), scene.nodes(), [&](const Node* old, const Node* now) {
        fits = fits && old && now && playsSameRole(*old, *now);
        replaced.push_back(old);
    });
    if (!fits)
        return std::nullopt;
    std::ranges::sort(replaced);
    std::vector<std::size_t> changed;
    for (std::size_t index = 0; index < earlier.size() && !replaced.empty(); ++index)
        if (std::ranges::binary_search(replaced, earlier[index].node))
            changed.push_back(index);
    return changed;
}

std::vector<std::size_t> shiftedAmong(std::span<const Shift> before, std::span<const Shift> after) {
    std::vector<std::size_t> shifted;
    for (const std::span<const Shift> shifts : {before, after})
        for (const Shift& shift : shifts)
            shifted.push_back(shift.occurrence);
    return shifted;
}

} // namespace

const Pose* findShift(std::span<const Shift> shifts, std::size_t occurrence) {
    const auto found = std::ranges::lower_bound(shifts, occurrence, {}, &Shift::occurrence);
    return found != shifts.end() && found->occurrence == occurrence ? &found->pose : nullptr;
}

const Node& Tableau::nodeAt(std::size_t occurrence) const {
    const auto found = altered.find(occurrence);
    return found == altered.end() ? *timeline->occurrences()[occurrence].node : found->second;
}

Transform Tableau::localTransform(std::size_t occurrence) const {
    return placementOf(timeline->occurrences()[occurrence].parent).localOf(placements[occurrence]);
}

Timeline::Timeline(const Scene& scene) : occurrences_(scene) {
    const std::size_t count = occurrences_.size();
    expectBlocksOf(count * sizeof(Placement)); // One for each tableau.
    authored_.placements.resize(count);
    authored_.appearances.resize(count);
    Cast cast;
    Motions motions;
    std::vector<std::size_t> skinned;
    std::size_t movingEnd = 0;
    std::size_t changingLookEnd = 0;
    for (std::size_t index = 0; index < count; ++index) {
        const Node& node = *occurrences_[index].node;
        const Role part = Role::of(node);
        evaluateOccurrence(index, authored_);
        if (part.moves)
            movingEnd = std::max(movingEnd, occurrences_[index].end);
        if (part.changesLook)
            changingLookEnd = std::max(changingLookEnd, occurrences_[index].end);
        if (index < std::max(movingEnd, changingLookEnd))
            motions.add(index, node, index < changingLookEnd);
        if (part.drawing != Role::Drawing::Nothing)
            addSurfaces(index);

        const auto list = [index](bool belongs, std::vector<std::size_t>& members) {
            if (belongs)
                members.push_back(index);
        };
        list(node.type == NodeType::Camera, cast.cameras);
        list(node.type == NodeType::Light, cast.lights);
        list(node.type == NodeType::Morph, cast.morphs);
        list(part.isFitting(), cast.fittings);
        list(part.isBone, cast.bones);
        list(part.isActor, cast.actors);
        list(part.isSkinned, skinned);
    }
    cast.skins = findBones(occurrences_, skinned);
    cast_ = std::make_shared<const Cast>(std::move(cast));
    motions_ = std::make_shared<const Motions>(std::move(motions));
    shifts_ = shiftsOf(*this);
    evaluateAgain(shiftedAmong({}, shifts_));
}

Timeline::Timeline(const Scene& scene, const Timeline& earlier, std::span<const std::size_t> changed)
    : occurrences_(scene, earlier.occurrences_, changed), surfaces_(earlier.surfaces_), sketches_(earlier.sketches_),
      voxels_(earlier.voxels_), cast_(earlier.cast_), authored_(earlier.authored_) {
    bool materialsMoved = false;
    Scene::MaterialTable::forEachDifference(earlier.scene().materials(), scene.materials(),
                                            [&](const Material*, const Material*) { materialsMoved = true; });
    for (std::vector<Surface>* drawn : {&surfaces_, &sketches_}) {
        for (const std::size_t index : changed) {
            const auto surface = std::ranges::lower_bound(*drawn, index, {}, &Surface::occurrence);
            const Node& node = *occurrences_[index].node;
            if (surface != drawn->end() && surface->occurrence == index)
                *surface = {index, drawn == &surfaces_ ? shapeOfNode(node) : sketchOfNode(node),
                            &scene.materialOf(node)};
        }
        if (materialsMoved)
            for (Surface& surface : *drawn)
                surface.material = &scene.materialOf(*occurrences_[surface.occurrence].node);
    }
    shifts_ = shiftsOf(*this);
    std::vector<std::size_t> moved = shiftedAmong(earlier.shifts_, shifts_);
    moved.insert(moved.end(), changed.begin(), changed.end());
    std::ranges::sort(moved);
    evaluateAgain(moved);
}

void Timeline::evaluateAgain(std::span<const std::size_t> changed) {
    std::size_t evaluated = 0;
    for (const std::size_t index : changed)
        for (evaluated = std::max(evaluated, index); evaluated < occurrences_[index].end; ++evaluated)
            evaluateOccurrence(evaluated, authored_);
}

std::shared_ptr<const Timeline> Timeline::of(const Scene& scene, const Timeline* earlier) {
    if (const auto changed = earlier ? changedInPlace(earlier->occurrences_, scene) : std::nullopt) {
        if (Motions motions = *earlier->motions_; motions.forget(*changed)) {
            const std::shared_ptr<Timeline> timeline(new Timeline(scene, *earlier, *changed));
            timeline->motions_ = std::make_shared<const Motions>(std::move(motions));
            return timeline;
        }
    }
    return std::make_shared<const Timeline>(scene);
}

void Timeline::addSurfaces(std::size_t index) {
    const Node& node = *occurrences_[index].node;
    const Material* material = &scene().materialOf(node);
    if (node.type == NodeType::Terrain) {
        const auto& voxels = voxels_[index] = Voxels::of(terrainOf(node));
        for (const MeshPointer& mesh : voxels->meshes())
            surfaces_.push_back({index, {ShapeType::Mesh, mesh, Vec3(node.get(attr::terrainVoxelSize))}, material});
    } else if (Shape shape = shapeOfNode(node); shape.mesh) {
        surfaces_.push_back({index, std::move(shape), material});
    } else {
        sketches_.push_back({index, sketchOfNode(node), material});
    }
}

std::span<const Surface> Timeline::surfacesBelow(std::size_t occurrence) const {
    if (occurrence == noIndex)
        return surfaces_;
    return {std::ranges::lower_bound(surfaces_, occurrence, {}, &Surface::occurrence),
            std::ranges::lower_bound(surfaces_, occurrences_[occurrence].end, {}, &Surface::occurrence)};
}

Tableau Timeline::at(Time time, std::span<const SimulatedPose> simulated, AlteredNodes altered) const {
    Tableau tableau{shared_from_this(), time, authored_.placements, authored_.appearances, {}, std::move(altered)};
    auto next = simulated.begin();
    const auto isPosedByPhysics = [&](std::size_t index) {
        return next != simulated.end() && next->occurrence == index;
    };
    const auto applyPhysics = [&](std::size_t index) {
        if (isPosedByPhysics(index)) {
            const std::size_t root = occurrences_[index].physicsRoot;
            tableau.placements[index].pose = root == noIndex ? next->pose : tableau.placements[root].pose * next->pose;
            ++next;
        }
    };
    if (time && tableau.altered.empty()) {
        const auto recalled = motions_->recall(*time);
        for (std::size_t number = 0; number < motions_->movers().size(); ++number) {
            const Motions::Mover& mover = motions_->movers()[number];
            const std::size_t index = mover.occurrence;
            const Node& node = *occurrences_[index].node;
            const std::size_t parent = occurrences_[index].parent;
            const Placement& above = parent == noIndex ? origin : tableau.placements[parent];
            Placement& placement = tableau.placements[index];
            if (isPosedByPhysics(index) && (parent == noIndex || above.stretch == Mat3(above.stretch[0].x))) {
                // Physics gives the pose, and below an even stretch the node's own rotation has no other effect.
                const Vec3 scale = motions_->scaleOf(mover, node, *time);
                placement.stretch = {above.stretch[0] * scale.x, above.stretch[1] * scale.y,
                                     above.stretch[2] * scale.z};
            } else {
                placement = above.child(recalled && mover.isCopied ? (*recalled)[number]
                                                                   : motions_->transformOf(mover, node, *time));
                applyShift(index, placement);
            }
            if (mover.changesLook)
                tableau.appearances[index] =
                    appearanceOf(node, parent == noIndex ? plain : tableau.appearances[parent], time);
            applyPhysics(index);
        }
    } else if (time) {
        for (std::size_t index = 0; index < occurrences_.size(); ++index) {
            evaluateOccurrence(index, tableau);
            applyPhysics(index);
        }
    }
    deform(tableau);
    return tableau;
}

Placement Timeline::placementAt(std::size_t occurrence, Time time, std::span<const SimulatedPose> simulated) const {
    return placementAlong(
        occurrences_, occurrence, simulated,
        [&](std::size_t index) { return transformAt(*occurrences_[index].node, time); }, shifts_);
}

void Timeline::applyShift(std::size_t index, Placement& placement) const {
    if (const Pose* shift = shifts_.empty() ? nullptr : findShift(shifts_, index))
        placement.pose = placement.pose * *shift;
}

void Timeline::evaluateOccurrence(std::size_t index, Tableau& tableau) const {
    const Node& node = tableau.altered.empty() ? *occurrences_[index].node : tableau.nodeAt(index);
    const std::size_t parent = occurrences_[index].parent;
    const Time time = tableau.time;
    tableau.placements[index] =
        (parent == noIndex ? origin : tableau.placements[parent]).child(transformAt(node, time));
    applyShift(index, tableau.placements[index]);
    tableau.appearances[index] = appearanceOf(node, parent == noIndex ? plain : tableau.appearances[parent], time);
}

} // namespace orrery
