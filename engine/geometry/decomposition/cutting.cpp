#include "engine/core/stoppable_work.h"
#include "engine/geometry/decomposition/hulls.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

namespace orrery {
namespace {

using Polygon = std::vector<Vec3>;

/// What lies within a box.
struct Piece {
    Bounds box;
    std::vector<Polygon> faces;
    Bounds extent; // Of its faces and its solid corners.
    MeshPointer hull;
    double reach = 0; // How far its hull stands off the shape.
};

struct Cut {
    int axis = 0;
    double position = 0;
};

/// The part on the positive or the negative `side`.
Polygon clipped(const Polygon& polygon, const Cut& cut, double side) {
    Polygon kept;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const Vec3& from = polygon[index];
        const Vec3& to = polygon[(index + 1) % polygon.size()];
        const double fromHeight = side * (from[cut.axis] - cut.position);
        const double toHeight = side * (to[cut.axis] - cut.position);
        if (fromHeight >= 0)
            kept.push_back(from);
        if (fromHeight * toHeight < 0)
            kept.push_back(mix(from, to, fromHeight / (fromHeight - toHeight)));
    }
    return kept;
}

/// Along its normal.
Vec3 areaOf(const Polygon& polygon) {
    Vec3 area(0);
    for (std::size_t index = 2; index < polygon.size(); ++index)
        area += cross(polygon[index - 1] - polygon[0], polygon[index] - polygon[0]) / 2.0;
    return area;
}

class Cutter {
public:
    explicit Cutter(const Gauge& gauge)
        : gauge_(gauge), enclosure_(gauge.enclosure()), size_(largest(enclosure_.surface().bounds().size())),
          skin_(enclosure_.solid() ? 0 : 2e-3 * size_), kerf_(enclosure_.solid() ? 1e-5 * size_ : 0),
          closeEnough_(gauge.tolerance() / 2 + skin_) {}

    std::vector<MeshPointer> cut(std::size_t most) {
        const Mesh& mesh = enclosure_.surface();
        Piece whole{mesh.bounds().grown(size_)};
        for (const Triangle& triangle : mesh.triangles)
            whole.faces.push_back({mesh.vertices[triangle.x], mesh.vertices[triangle.y], mesh.vertices[triangle.z]});
        add(wrapped(std::move(whole)));
        for (std::size_t cuts = 1; cuts < most && !pieces_.empty(); ++cuts) {
            abandonWorkIfStopped();
            const auto worst = std::ranges::max_element(pieces_, {}, &Piece::reach);
            if (worst->reach <= closeEnough_)
                break;
            const Piece piece = std::move(*worst);
            pieces_.erase(worst);
            for (Piece& half : bestHalvesOf(piece))
                add(std::move(half));
        }
        std::vector<MeshPointer> hulls;
        std::ranges::transform(pieces_, std::back_inserter(hulls), &Piece::hull);
        return hulls;
    }

private:
    static Piece partOf(const Piece& piece, const Cut& cut, double side) {
        Piece part{piece.box};
        (side > 0 ? part.box.min : part.box.max)[cut.axis] = cut.position;
        for (const Polygon& face : piece.faces)
            if (Polygon kept = clipped(face, cut, side); kept.size() >= 3)
                part.faces.push_back(std::move(kept));
        return part;
    }

    /// With its extent and its hull, if it has one.
    Piece wrapped(Piece piece) const {
        std::vector<Vec3f> points;
        const auto addPoint = [&](const Vec3& point, const Vec3& thickness) {
            piece.extent.add(point);
            // It reaches across each cut, so that no ray slips between two pieces.
            const Vec3 outwards =
                Vec3(greaterThan(point + kerf_ / 2, piece.box.max)) - Vec3(lessThan(point - kerf_ / 2, piece.box.min));
            points.emplace_back(point + thickness + 2 * kerf_ * outwards);
            if (thickness != Vec3(0))
                points.emplace_back(point - thickness);
        };
        for (const Polygon& face : piece.faces)
            if (const Vec3 area = areaOf(face); length(area) > 0)
                for (const Vec3& point : face)
                    addPoint(point, skin_ * normalize(area));
        for (int corner = 0; corner < 8; ++corner)
            if (enclosure_.contains(piece.box.corner(corner)))
                addPoint(piece.box.corner(corner), Vec3(0));
        piece.hull = leanHull(std::move(points));
        return piece;
    }

    void add(Piece piece) {
        if (!piece.hull)
            return;
        piece.reach = gauge_.standOff(*piece.hull, closeEnough_);
        pieces_.push_back(std::move(piece));
    }

    std::array<Piece, 2> halvesOf(const Piece& piece, const Cut& cut) const {
        return {wrapped(partOf(piece, {cut.axis, cut.position - kerf_}, -1)),
                wrapped(partOf(piece, {cut.axis, cut.position + kerf_}, 1))};
    }

    /// Without a flat face to follow, it halves the piece along the axis that takes the most off its hull.
    std::array<Piece, 2> bestHalvesOf(const Piece& piece) const {
        if (const auto cut = cutAlongAFace(piece))
            return halvesOf(piece, *cut);
        const Vec3 size = piece.extent.size();
        const double whole = volumeWithin(*piece.hull);
        // Of axes that gain alike, as all do in a pipe, it takes the one along which the surface is widely spread.
        Vec3 spread(0);
        for (const Polygon& face : piece.faces)
            spread += abs(areaOf(face)) * size;
        spread /= std::max(largest(spread), 1e-300);
        std::array<Piece, 2> best;
        double most = -infinity;
        for (int axis = 0; axis < 3; ++axis) {
            if (size[axis] < 8 * (kerf_ + skin_) && size[axis] < largest(size))
                continue;
            std::array<Piece, 2> halves = halvesOf(piece, {axis, piece.extent.centre()[axis]});
            double gain = whole * (1 + 0.03 * spread[axis]);
            for (const Piece& half : halves)
                gain -= half.hull ? volumeWithin(*half.hull) : 0;
            if (gain > most) {
                most = gain;
                best = std::move(halves);
            }
        }
        return best;
    }

    /// Along the largest flat face that runs through it, such as the floor of a cup.
    std::optional<Cut> cutAlongAFace(const Piece& piece) const {
        const Vec3 size = piece.extent.size();
        std::optional<Cut> best;
        double largestShare = 0.25;
        std::map<std::pair<int, double>, double> shares; // Of its cross-section, by axis and rounded position.
        for (const Polygon& face : piece.faces) {
            const Vec3 area = abs(areaOf(face));
            for (int axis = 0; axis < 3; ++axis) {
                if (area[axis] <= (1 - 1e-8) * length(area))
                    continue;
                const double level = face[0][axis];
                const double position = level + (level < piece.extent.centre()[axis] ? skin_ : -skin_);
                const double margin = std::min(position - piece.extent.min[axis], piece.extent.max[axis] - position);
                if (margin < 1e-4 * size_ || size[axis] < 4 * skin_)
                    continue;
                // Peeling a sheet off the outside pays for a floor, and not for a rim.
                const Vec3 section = margin < 2 * skin_ ? enclosure_.surface().bounds().size() : size;
                double& share = shares[{axis, std::round(1e5 * level / size_)}];
                share += area[axis] / (section[(axis + 1) % 3] * section[(axis + 2) % 3]);
                if (share > largestShare) {
                    largestShare = share;
                    best = Cut{axis, position};
                }
            }
        }
        return best;
    }

    const Gauge& gauge_;
    const Enclosure& enclosure_;
    double size_;
    double skin_; // On each side of a surface that may have no thickness of its own.
    double kerf_; // On each side of a cut, so that a face that lies in it spoils the hull of neither side.
    double closeEnough_;
    std::vector<Piece> pieces_;
};

} // namespace

std::vector<MeshPointer> cutIntoHulls(const Gauge& gauge, std::size_t most) {
    return Cutter(gauge).cut(most);
}

} // namespace orrery
