#include "engine/snapshot/line_of_sight.h"

#include "engine/core/triangle_tree.h"
#include "engine/plan/trigger_shapes.h"
#include "engine/timeline/surfaces.h"

namespace orrery {
namespace {

constexpr double clearance = 0.001;

} // namespace

LineOfSight::LineOfSight(const Tableau& tableau, const Vec3& from) : from_(from) {
    const std::vector<bool> isTrigger = triggerShapes(tableau);
    for (const Surface& surface : tableau.timeline->surfaces()) {
        const Shape& shape = tableau.shapeOf(surface);
        const Placement frame = shape.meshPlacement(tableau.placements[surface.occurrence]);
        if (tableau.appearances[surface.occurrence].visible && !isTrigger[surface.occurrence] && !frame.isFlat())
            occluders_.push_back({surface.occurrence, shape.mesh, frame, roughBounds(tableau, surface)});
    }
}

std::optional<LineOfSight::Obstruction> LineOfSight::to(const Vec3& point) const {
    double reach = distance(from_, point) - 2 * clearance;
    if (!(reach > 0))
        return std::nullopt;
    const Vec3 direction = normalize(point - from_);
    const Line line{from_ + clearance * direction, direction};
    std::optional<Obstruction> first;
    for (const Occluder& occluder : occluders_) {
        if (entryDistance(occluder.bounds, line).value_or(infinity) >= reach)
            continue;
        if (const auto hit = occluder.mesh->intersect(occluder.frame.toLocal(line)); hit && hit->distance < reach) {
            reach = hit->distance;
            first = Obstruction{occluder.occurrence, line.at(reach)};
        }
    }
    return first;
}

LineOfSight LineOfSight::towards(const Bounds& targets) const {
    // No line to a target strays further from the line to their centre than the target does.
    const Vec3 spread = targets.grown(clearance).size() / 2.0;
    const Line centre{from_, targets.centre() - from_};
    LineOfSight narrowed(from_);
    for (const Occluder& occluder : occluders_)
        if (entryDistance({occluder.bounds.min - spread, occluder.bounds.max + spread}, centre).value_or(infinity) <= 1)
            narrowed.occluders_.push_back(occluder);
    return narrowed;
}

} // namespace orrery
