#include "engine/core/primitive_meshes.h"

#include "engine/core/portable_math.h"
#include "engine/core/weak_cache.h"

namespace orrery::primitive {
namespace {

constexpr unsigned roundSegments = 40;

/// A point of an outline that is turned about Y: x is the radius.
struct ProfilePoint {
    Vec2 position;
    Vec2 normal;
};
using Profile = std::vector<ProfilePoint>;

class MeshWriter {
public:
    /// A flat convex face, anticlockwise seen from outside.
    void addFace(const std::vector<Vec3>& corners) {
        const Vec3 normal = normalize(cross(corners[1] - corners[0], corners[2] - corners[0]));
        const Vec3 right = std::abs(normal.y) > 0.99 ? Vec3(1, 0, 0) : normalize(cross(Vec3(0, 1, 0), normal));
        const Vec3 down = cross(right, normal);
        const unsigned first = nextIndex();
        for (const Vec3& corner : corners)
            addVertex(corner, normal, Vec2(dot(corner, right), dot(corner, down)) + 0.5);
        for (unsigned i = 2; i < corners.size(); ++i)
            triangles_.emplace_back(first, first + i - 1, first + i);
    }

    /// The profile runs upwards on the outside.
    void addRevolved(const Profile& profile) {
        const unsigned first = nextIndex();
        const unsigned row = roundSegments + 1;
        for (unsigned ring = 0; ring < profile.size(); ++ring) {
            const auto& [position, normal] = profile[ring];
            for (unsigned segment = 0; segment < row; ++segment) {
                const double turn = double(segment) / roundSegments;
                const auto [sine, cosine] = portable::sinCosDegrees(360 * turn);
                addVertex({position.x * sine, position.y, position.x * cosine},
                          {normal.x * sine, normal.y, normal.x * cosine},
                          {turn, 1 - ring / double(profile.size() - 1)});
                if (ring == 0 || segment == 0)
                    continue;
                const unsigned corner = first + ring * row + segment;
                if (profile[ring - 1].position.x != 0)
                    triangles_.emplace_back(corner - row - 1, corner - row, corner);
                if (position.x != 0)
                    triangles_.emplace_back(corner - row - 1, corner, corner - 1);
            }
        }
    }

    /// A regular polygon at height `y` that faces away from the origin.
    void addCap(unsigned sides, double y) {
        std::vector<Vec3> corners;
        for (unsigned side = 0; side < sides; ++side)
            corners.push_back(rimPoint(y > 0 ? side : sides - side, sides, y));
        addFace(corners);
    }

    static Vec3 rimPoint(unsigned index, unsigned sides, double y) {
        const auto [sine, cosine] = portable::sinCosDegrees(360 * (double(index % sides) / sides));
        return {sine / 2, y, cosine / 2};
    }

    MeshPointer finish() const {
        return Mesh::shared({Points(vertices_), Triangles(triangles_), Points(normals_), TexCoords(uvs_)});
    }

private:
    unsigned nextIndex() const { return static_cast<unsigned>(vertices_.size()); }

    void addVertex(const Vec3& position, const Vec3& normal, const Vec2& uv) {
        vertices_.emplace_back(position);
        normals_.emplace_back(normal);
        uvs_.emplace_back(uv);
    }

    std::vector<Vec3f> vertices_;
    std::vector<Vec3f> normals_;
    std::vector<Vec2f> uvs_;
    std::vector<Triangle> triangles_;
};

void appendArc(Profile& profile, const Vec2& centre, double radius, int fromDegrees, int toDegrees) {
    for (int degrees = fromDegrees; degrees <= toDegrees; degrees += 10) {
        const auto [sine, cosine] = portable::sinCosDegrees(degrees);
        profile.push_back({centre + radius * Vec2(cosine, sine), {cosine, sine}});
    }
}

template <class Write>
MeshPointer written(const Write& write) {
    MeshWriter writer;
    write(writer);
    return writer.finish();
}

/// Each kind of mesh passes its own lambda, and so gets its own cache.
template <class Write>
MeshPointer cached(double parameter, const Write& write) {
    static WeakCache<Mesh> cache;
    Hasher hasher;
    hasher.add(parameter);
    return cache.get(hasher.digest(), [&] { return written(write); });
}

} // namespace

const MeshPointer& box() {
    static const MeshPointer mesh = written([](MeshWriter& writer) {
        for (int axis = 0; axis < 3; ++axis) {
            for (const double side : {-0.5, 0.5}) {
                const Vec3 centre = unitAxis(axis) * side;
                const Vec3 u = unitAxis((axis + 1) % 3) * side;
                const Vec3 v = unitAxis((axis + 2) % 3) * 0.5;
                writer.addFace({centre - u - v, centre + u - v, centre + u + v, centre - u + v});
            }
        }
    });
    return mesh;
}

const MeshPointer& sphere() {
    static const MeshPointer mesh = capsule(1);
    return mesh;
}

const MeshPointer& cylinder() {
    static const MeshPointer mesh = written([](MeshWriter& writer) {
        writer.addRevolved({{{0.5, -0.5}, {1, 0}}, {{0.5, 0.5}, {1, 0}}});
        writer.addCap(roundSegments, -0.5);
        writer.addCap(roundSegments, 0.5);
    });
    return mesh;
}

const MeshPointer& cone() {
    static const MeshPointer mesh = written([](MeshWriter& writer) {
        const Vec2 normal = normalize(Vec2(2, 1));
        Profile profile;
        for (const double radius : {0.5, 0.25, 0.1, 0.02, 0.0}) // Rings near the tip keep its shading smooth.
            profile.push_back({{radius, 0.5 - 2 * radius}, normal});
        writer.addRevolved(profile);
        writer.addCap(roundSegments, -0.5);
    });
    return mesh;
}

const MeshPointer& pyramid() {
    static const MeshPointer mesh = written([](MeshWriter& writer) {
        const std::vector<Vec3> base{{-0.5, -0.5, -0.5}, {0.5, -0.5, -0.5}, {0.5, -0.5, 0.5}, {-0.5, -0.5, 0.5}};
        writer.addFace(base);
        for (std::size_t side = 0; side < 4; ++side)
            writer.addFace({base[(side + 1) % 4], base[side], {0, 0.5, 0}});
    });
    return mesh;
}

const MeshPointer& plane() {
    static const MeshPointer mesh = written(
        [](MeshWriter& writer) { writer.addFace({{-0.5, 0, -0.5}, {-0.5, 0, 0.5}, {0.5, 0, 0.5}, {0.5, 0, -0.5}}); });
    return mesh;
}

MeshPointer prism(int sides) {
    return cached(sides, [count = static_cast<unsigned>(sides)](MeshWriter& writer) {
        for (unsigned side = 0; side < count; ++side)
            writer.addFace({MeshWriter::rimPoint(side, count, -0.5), MeshWriter::rimPoint(side + 1, count, -0.5),
                            MeshWriter::rimPoint(side + 1, count, 0.5), MeshWriter::rimPoint(side, count, 0.5)});
        writer.addCap(count, -0.5);
        writer.addCap(count, 0.5);
    });
}

MeshPointer capsule(double height) {
    return cached(height, [offset = (height - 1) / 2](MeshWriter& writer) {
        Profile profile;
        appendArc(profile, {0, -offset}, 0.5, -90, offset > 0 ? 0 : -10);
        appendArc(profile, {0, offset}, 0.5, 0, 90);
        writer.addRevolved(profile);
    });
}

MeshPointer torus(double tubeRadius) {
    return cached(tubeRadius, [=](MeshWriter& writer) {
        Profile profile;
        appendArc(profile, {1, 0}, tubeRadius, -180, 180);
        writer.addRevolved(profile);
    });
}

} // namespace orrery::primitive
