#include "viewer/endpoints/coverage.h"

#include "engine/plan/trigger_shapes.h"
#include "engine/scene/attributes/endpoint.h"
#include "engine/snapshot/line_of_sight.h"
#include "engine/snapshot/scene_snapshot.h"

namespace orrery {
namespace {

/// The cells of one grid, and which of them are seen.
class Cells {
public:
    Cells(const Tableau& snapshot, std::size_t grid)
        : count_(snapshot.nodeAt(grid).get(attr::gridColumns), snapshot.nodeAt(grid).get(attr::gridRows)),
          middles_(pointsOf(snapshot, grid)), isSeen_(middles_.size()) {}

    void survey(const LineOfSight& sight, const std::stop_token& stop) { survey(sight, {0, 0}, count_, stop); }

    CoverageMap map(const Tableau& snapshot, std::size_t grid) const {
        const Node& node = snapshot.nodeAt(grid);
        const Vec2 size(valueAt(node, attr::gridSize, snapshot.time));
        const Vec2 cell = size / Vec2(count_);
        const Transform corner{.position = {-size.x / 2, 0, -size.y / 2}, .scale = {cell.x, 1, cell.y}};
        return {.name = node.name,
                .frame = snapshot.placements[grid].child(corner),
                .seen = meshOf(true),
                .hidden = meshOf(false),
                .cells = isSeen_.size(),
                .cellsSeen = static_cast<std::size_t>(std::ranges::count(isSeen_, true))};
    }

private:
    std::size_t indexOf(int column, int row) const { return static_cast<std::size_t>(row * count_.x + column); }

    /// Halves a block of cells again and again, and with it the structures that can stand in its way.
    void survey(const LineOfSight& wider, glm::ivec2 first, glm::ivec2 end, const std::stop_token& stop) {
        constexpr int widestBlock = 8;
        if (stop.stop_requested())
            return;
        Bounds block;
        for (const int row : {first.y, end.y - 1})
            for (const int column : {first.x, end.x - 1})
                block.add(middles_[indexOf(column, row)]);
        const LineOfSight sight = wider.towards(block);

        const int axis = end.x - first.x > end.y - first.y ? 0 : 1;
        if (end[axis] - first[axis] > widestBlock) {
            glm::ivec2 firstEnd = end;
            glm::ivec2 second = first;
            firstEnd[axis] = second[axis] = (first[axis] + end[axis]) / 2;
            survey(sight, first, firstEnd, stop);
            return survey(sight, second, end, stop);
        }
        for (int row = first.y; row < end.y; ++row)
            for (int column = first.x; column < end.x; ++column)
                isSeen_[indexOf(column, row)] = !sight.to(middles_[indexOf(column, row)]);
    }

    /// One rectangle for each run of like cells in a row.
    MeshPointer meshOf(bool seen) const {
        std::vector<Vec3f> vertices;
        std::vector<Triangle> triangles;
        for (int row = 0; row < count_.y; ++row)
            for (int column = 0; column < count_.x; ++column) {
                const int start = column;
                while (column < count_.x && isSeen_[indexOf(column, row)] == seen)
                    ++column;
                if (column == start)
                    continue;
                const auto first = static_cast<unsigned>(vertices.size());
                vertices.insert(vertices.end(), {Vec3f(start, 0, row), Vec3f(start, 0, row + 1),
                                                 Vec3f(column, 0, row + 1), Vec3f(column, 0, row)});
                triangles.insert(triangles.end(), {Triangle(0, 1, 2) + first, Triangle(0, 2, 3) + first});
            }
        if (vertices.empty())
            return nullptr;
        return std::make_shared<const Mesh>(MeshData{Points(std::move(vertices)), Triangles(std::move(triangles))});
    }

    glm::ivec2 count_; // Columns and rows.
    std::vector<Vec3> middles_;
    std::vector<bool> isSeen_;
};

} // namespace

Digest SightQuestion::coverageDigest() const {
    const Tableau& snapshot = moment->tableau;
    Hasher hasher;
    hasher.add(origin(), grids.size());
    for (const std::size_t grid : grids) {
        const Node& node = snapshot.nodeAt(grid);
        hasher.addText(node.name);
        hasher.add(snapshot.placements[grid], valueAt(node, attr::gridSize, snapshot.time), node.get(attr::gridColumns),
                   node.get(attr::gridRows));
    }
    const std::vector<bool> isTrigger = triggerShapes(snapshot);
    for (const Surface& surface : snapshot.timeline->surfaces())
        if (const Shape& shape = snapshot.shapeOf(surface);
            snapshot.appearances[surface.occurrence].visible && !isTrigger[surface.occurrence])
            hasher.add(shape.mesh->key(), shape.meshScale, snapshot.placements[surface.occurrence]);
    return hasher.digest();
}

std::vector<SightLine> sightLines(const SightQuestion& question, const std::stop_token& stop) {
    const Tableau& snapshot = question.moment->tableau;
    const LineOfSight sight(snapshot, question.origin());
    std::vector<SightLine> lines;
    for (const std::size_t receiver : question.receivers) {
        if (stop.stop_requested())
            break;
        SightLine& line = lines.emplace_back(SightLine{snapshot.timeline->occurrences().pathOf(receiver),
                                                       question.origin(), snapshot.placements[receiver].pose.position});
        if (const auto obstruction = sight.to(line.to)) {
            line.blockedAt = obstruction->point;
            line.blocker = snapshot.nodeAt(obstruction->occurrence).name;
        }
    }
    return lines;
}

std::vector<CoverageMap> coverageMaps(const SightQuestion& question, const std::stop_token& stop) {
    const Tableau& snapshot = question.moment->tableau;
    const LineOfSight sight(snapshot, question.origin());
    std::vector<CoverageMap> maps;
    for (const std::size_t grid : question.grids) {
        if (stop.stop_requested())
            break;
        Cells cells(snapshot, grid);
        cells.survey(sight, stop);
        maps.push_back(cells.map(snapshot, grid));
    }
    return maps;
}

} // namespace orrery
