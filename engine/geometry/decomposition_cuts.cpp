#include "engine/geometry/decomposition.h"

#include <algorithm>
#include <array>
#include <map>
#include <random>
#include <utility>

/// The part of a decomposition that cuts a shape into pieces, along its axes.
namespace orrery {
namespace {

using Polygon = std::vector<Vec3>;

/// What lies within a box.
struct Piece {
    Bounds box;
    std::vector<Polygon> faces;
    Bounds extent; // Of its faces and its solid corners.
    MeshPointer hull;
    double air = 0; // The volume of its hull that is outside the shape, as if a thin one were thicker.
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
    explicit Cutter(const Enclosure& enclosure)
        : enclosure_(enclosure), size_(largest(enclosure.surface().bounds().size())),
          skin_(enclosure.solid() ? 0 : 2e-3 * size_), kerf_(enclosure.solid() ? 1e-5 * size_ : 0) {}

    std::vector<MeshPointer> cut(std::size_t most) {
        const Mesh& mesh = enclosure_.surface();
        Piece whole{mesh.bounds().grown(size_)};
        for (const Triangle& triangle : mesh.triangles)
            whole.faces.push_back({mesh.vertices[triangle.x], mesh.vertices[triangle.y], mesh.vertices[triangle.z]});
        add(std::move(whole));
        for (std::size_t cuts = 1; cuts < most && !pieces_.empty(); ++cuts) {
            const auto worst = std::ranges::max_element(pieces_, {}, &Piece::air);
            if (worst->air <= 1e-5 * wholeVolume_)
                break;
            const Piece piece = std::move(*worst);
            pieces_.erase(worst);
            const Cut chosen = cutFor(piece);
            for (const double side : {-1.0, 1.0})
                add(partOf(piece, {chosen.axis, chosen.position + side * kerf_}, side));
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

    void add(Piece piece) {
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
        if (!piece.hull)
            return;
        const double volume = volumeWithin(*piece.hull);
        wholeVolume_ = std::max(wholeVolume_, volume);
        piece.air =
            volume > 0 ? (volume + 0.01 * size_ * surfaceAreaOf(*piece.hull)) * shareOfAir(*piece.hull, volume) : 0;
        pieces_.push_back(std::move(piece));
    }

    /// Tries points in the tetrahedra between the hull's first vertex and its faces.
    double shareOfAir(const Mesh& hull, double volume) {
        const double spacing = volume / (128 + 1000 * volume / wholeVolume_);
        const auto fraction = [&] { return static_cast<double>(random_()) / std::mt19937::max(); };
        const Vec3 apex = hull.vertices[0];
        double outside = 0;
        double due = spacing / 2;
        for (const Triangle& triangle : hull.triangles) {
            const Mat3 edges(Vec3(hull.vertices[triangle.x]) - apex, Vec3(hull.vertices[triangle.y]) - apex,
                             Vec3(hull.vertices[triangle.z]) - apex);
            for (due -= determinant(edges) / 6; due < 0; due += spacing) {
                std::array marks{fraction(), fraction(), fraction()};
                std::ranges::sort(marks);
                if (!enclosure_.contains(apex + edges * Vec3(marks[0], marks[1] - marks[0], marks[2] - marks[1])))
                    outside += spacing;
            }
        }
        return outside / volume;
    }

    /// Along the largest flat face that runs through it, such as the floor of a cup, or else across its length.
    Cut cutFor(const Piece& piece) const {
        const Vec3 size = piece.extent.size();
        const int longest = size.x == largest(size) ? 0 : size.y == largest(size) ? 1 : 2;
        Cut best{longest, piece.extent.centre()[longest]};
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
                    best = {axis, position};
                }
            }
        }
        return best;
    }

    const Enclosure& enclosure_;
    double size_;
    double skin_; // On each side of a surface that may have no thickness of its own.
    double kerf_; // On each side of a cut, so that a face that lies in it spoils the hull of neither side.
    double wholeVolume_ = 0;
    std::mt19937 random_{1};
    std::vector<Piece> pieces_;
};

} // namespace

std::vector<MeshPointer> cutIntoHulls(const Enclosure& enclosure, std::size_t most) {
    return Cutter(enclosure).cut(most);
}

} // namespace orrery
