#include "engine/authoring/checks.h"
#include "engine/authoring/movers.h"
#include "engine/authoring/transform.h"
#include "engine/geometry/voxels/voxels.h"
#include "engine/scene/attributes/body.h"

#include <unordered_set>

namespace orrery {
namespace {

/// A visible shape in scene space.
struct Solid {
    const Shape* shape = nullptr;
    Placement frame; // Of its mesh.
    Bounds bounds;
    const Voxels* voxels = nullptr; // If it is a chunk of terrain.

    bool buries(const Vec3& point) const {
        if (!voxels || frame.isFlat() || !isUnder({point, point}))
            return false;
        const Vec3 local = frame.toLocal({point}).origin;
        return voxels->bounds().meets({local, local}) && voxels->isSolid(Cell(floor(local)));
    }

    bool isUnder(const Bounds& other) const {
        return bounds.min.x <= other.max.x && bounds.max.x >= other.min.x && bounds.min.z <= other.max.z &&
               bounds.max.z >= other.min.z;
    }

    /// The height at which a vertical line meets it. A line that starts inside a primitive does not.
    std::optional<double> heightAlong(const Line& line) const {
        if (frame.isFlat() || !isUnder({line.origin, line.origin}))
            return std::nullopt;
        const Line local = frame.toLocal(line);
        const auto hit = shape->mesh->intersect(local);
        const bool isClosed = shape->type != ShapeType::Mesh && shape->type != ShapeType::Plane;
        if (!hit || (isClosed && dot(hit->normal, local.direction) > 0))
            return std::nullopt;
        return line.at(hit->distance).y;
    }
};

/// What a node shows with its descendants, at the placements that edits change.
struct Piece {
    std::vector<Solid> solids;
    Bounds bounds; // Its origin if it shows nothing.
    std::span<const Surface> surfaces;
    bool isShownElsewhere = false; // Physics has moved it away.

    Piece(const Tableau& tableau, const Path& path) {
        const std::size_t occurrence = tableau.timeline->occurrences().find(path);
        surfaces = tableau.timeline->surfacesBelow(occurrence);
        for (const Surface& surface : surfaces) {
            if (!tableau.appearances[surface.occurrence].visible)
                continue;
            const Placement placement = editablePlacement(tableau, surface.occurrence);
            isShownElsewhere |= placement.pose != tableau.placements[surface.occurrence].pose;
            solids.push_back(
                {&surface.shape, surface.shape.meshPlacement(placement), surface.shape.boundsAt(placement)});
            bounds.add(solids.back().bounds);
        }
        if (bounds.isEmpty())
            bounds.add(editablePlacement(tableau, occurrence).pose.position);
    }
};

/// The first surface that a line going down (-1) or up (1) from `origin` meets.
std::optional<double> firstHeight(std::span<const Solid> solids, const Vec3& origin, double direction) {
    std::optional<double> first;
    for (const Solid& solid : solids)
        if (const auto height = solid.heightAlong({origin, {0, direction, 0}}))
            if (!first || (*height - *first) * direction < 0)
                first = height;
    return first;
}

/// The point itself, or if it is inside terrain, the surface above it.
Vec3 unearthed(std::span<const Solid> solids, const Vec3& point) {
    std::vector<Solid> terrain;
    std::ranges::copy_if(solids, std::back_inserter(terrain), [&](const Solid& solid) { return solid.buries(point); });
    return {point.x, firstHeight(terrain, point, 1).value_or(point.y), point.z};
}

void addSomeVertices(std::vector<Vec3>& points, std::span<const Solid> solids) {
    constexpr std::size_t enough = 1000;
    std::size_t total = 0;
    for (const Solid& solid : solids)
        total += solid.shape->mesh->vertices.size();
    const std::size_t stride = total / enough + 1;
    for (const Solid& solid : solids)
        for (std::size_t index = 0; index < solid.shape->mesh->vertices.size(); index += stride)
            points.push_back(solid.frame.apply(solid.shape->mesh->vertices[index]));
}

/// Where a vertical line passes through a piece.
struct Column {
    Vec3 top;
    double bottom = 0;
};

/// Through the corners of the piece and of what is under it, and through a grid for edges that cross.
std::vector<Column> columnsOf(const Piece& piece, std::span<const Solid> ground) {
    constexpr int cells = 12;
    const Bounds& bounds = piece.bounds;
    std::vector<Vec3> points;
    addSomeVertices(points, piece.solids);
    addSomeVertices(points, ground);
    for (int x = 0; x <= cells; ++x)
        for (int z = 0; z <= cells; ++z)
            points.push_back(bounds.min + bounds.size() * Vec3(x, 0, z) / double{cells});

    std::vector<Column> columns;
    for (const Vec3& point : points) {
        // A little inside, so that a neighbour that only touches its side does not hold it up.
        const Vec3 at = mix(point, bounds.centre(), 1e-5);
        const auto top = firstHeight(piece.solids, {at.x, bounds.max.y + 1, at.z}, -1);
        const auto bottom = firstHeight(piece.solids, {at.x, bounds.min.y - 1, at.z}, 1);
        if (top && bottom)
            columns.push_back({{at.x, *top, at.z}, *bottom});
    }
    if (columns.empty())
        columns.push_back({{bounds.centre().x, bounds.max.y, bounds.centre().z}, bounds.min.y});
    return columns;
}

/// How far up the piece must go to rest on the ground; negative for a fall.
double liftOnto(const Piece& piece, std::span<const Solid> everything) {
    std::vector<Solid> ground;
    std::ranges::copy_if(everything, std::back_inserter(ground),
                         [&](const Solid& solid) { return solid.isUnder(piece.bounds); });
    const Vec3 clearance(0, 1e-6 * std::max(piece.bounds.size().y, 1e-3), 0);
    double lift = -infinity;
    double lowest = infinity;
    for (const Column& column : columnsOf(piece, ground)) {
        lowest = std::min(lowest, column.bottom);
        if (const auto height = firstHeight(ground, unearthed(ground, column.top + clearance) + clearance, -1))
            lift = std::max(lift, *height - column.bottom);
    }
    // The columns can miss the very lowest point, which the bounds have.
    return lift == -infinity ? -piece.bounds.min.y : lift + (lowest - piece.bounds.min.y);
}

/// Everything visible but the pieces. If they are edited where they start, other bodies count where they start too.
std::vector<Solid> surroundings(const Tableau& tableau, std::span<const Piece> pieces) {
    const bool atStart = std::ranges::any_of(pieces, &Piece::isShownElsewhere);
    std::unordered_set<std::size_t> moving;
    for (const Piece& piece : pieces)
        for (const Surface& surface : piece.surfaces)
            moving.insert(surface.occurrence);
    std::vector<Solid> solids;
    for (const Surface& surface : tableau.timeline->surfaces()) {
        if (!tableau.appearances[surface.occurrence].visible || moving.contains(surface.occurrence) ||
            tableau.timeline->occurrences()[surface.occurrence].node->get(attr::colliderTrigger))
            continue;
        const Placement frame = surface.shape.meshPlacement(atStart ? editablePlacement(tableau, surface.occurrence)
                                                                    : tableau.placements[surface.occurrence]);
        solids.push_back({&surface.shape, frame, transformed(surface.shape.mesh->bounds(), frame)});
        if (tableau.timeline->occurrences()[surface.occurrence].node->type == NodeType::Terrain)
            solids.back().voxels = tableau.timeline->voxelsOf(surface.occurrence).get();
    }
    return solids;
}

void dropEach(SceneBuilder& draft, const Tableau& tableau, std::span<const Mover> movers) {
    std::vector<Piece> pieces;
    std::multimap<double, std::size_t> lowestFirst;
    for (const Mover& mover : movers) {
        pieces.emplace_back(tableau, mover.path);
        lowestFirst.emplace(pieces.back().bounds.min.y, pieces.size() - 1);
    }
    std::vector<Solid> ground = surroundings(tableau, pieces);
    for (const auto& [height, index] : lowestFirst) {
        const Vec3 lift(0, liftOnto(pieces[index], ground), 0);
        movers[index].moveBy(draft, lift);
        for (Solid solid : pieces[index].solids) {
            solid.frame.pose.position += lift;
            solid.bounds = {solid.bounds.min + lift, solid.bounds.max + lift};
            ground.push_back(solid);
        }
    }
}

double edgeOf(const Bounds& bounds, int axis, Edge edge) {
    switch (edge) {
    case Edge::Min: return bounds.min[axis];
    case Edge::Max: return bounds.max[axis];
    case Edge::Centre: break;
    }
    return bounds.centre()[axis];
}

} // namespace

Result<Scene> dropToSurface(const Tableau& tableau, std::span<const Path> paths, const Keying& keying,
                            OwnJoints joints) {
    return moveNodes(*tableau.timeline, paths, keying, joints,
                     [&](SceneBuilder& draft, std::span<const Mover> movers) { dropEach(draft, tableau, movers); });
}

Result<Scene> align(const Tableau& tableau, std::span<const Path> paths, int axis, Edge edge, const Keying& keying) {
    const Scene& scene = tableau.timeline->scene();
    if (paths.size() < 2)
        return fail("select two or more nodes: the others line up with the last");
    if (axis < 0 || axis > 2)
        return fail("an axis is 0, 1 or 2, not {}", axis);
    const Path& anchor = paths.back();
    ORRERY_TRY(checkNodePath(scene, anchor));
    std::vector<Path> others(paths.begin(), paths.end());
    // Moving a node on the anchor's own path would take the anchor along.
    std::erase_if(others,
                  [&](const Path& path) { return path.empty() || std::ranges::count(anchor, path.back()) > 0; });
    const double target = edgeOf(Piece(tableau, anchor).bounds, axis, edge);
    const auto lineUp = [&](SceneBuilder& draft, std::span<const Mover> movers) {
        for (const Mover& mover : movers)
            mover.moveBy(draft, unitAxis(axis) * (target - edgeOf(Piece(tableau, mover.path).bounds, axis, edge)));
    };
    return moveNodes(*tableau.timeline, others, keying, OwnJoints::Follow, lineUp);
}

} // namespace orrery
