#include "engine/physics/contacts/morph.h"

#include <algorithm>

namespace orrery::rigid {

Morph::Morph(const Collider& from, const Collider& to, const std::optional<Quat>& tilt, double seconds) {
    const Vec3 seen(1, 1, tilt ? 0 : 1);
    const Pose body{Vec3(0), tilt.value_or(noRotation)};
    for (std::size_t part = 0; part < from.parts.size(); ++part) {
        const Placement start = from.parts[part].meshPlacement(body);
        const Placement end = to.parts[part].meshPlacement(body);
        const Mat3 change = (end.linear() - start.linear()) * inverse(start.linear());
        Flow& flow = flows_.emplace_back(Flow{
            {(end.pose.position - start.pose.position - change * start.pose.position) / seconds, change / seconds}});

        const Mesh& before = *from.parts[part].shape.mesh;
        const Mesh& after = *to.parts[part].shape.mesh;
        if (before.key() != after.key() && before.vertices.size() == after.vertices.size() &&
            before.triangles.digest() == after.triangles.digest()) {
            for (std::size_t vertex = 0; vertex < before.vertices.size(); ++vertex) {
                const Vec3 place = start.apply(before.vertices[vertex]);
                flow.vertices.push_back({place * seen, (end.apply(after.vertices[vertex]) - place) / seconds});
                topSpeed_ = std::max(topSpeed_, length(flow.vertices.back().velocity));
            }
            continue;
        }
        for (int corner = 0; corner < 8; ++corner)
            topSpeed_ = std::max(topSpeed_, length(flow.ofPoints.apply(start.apply(before.bounds().corner(corner)))));
    }
}

Vec3 Morph::velocityAt(const Basis& frame, const Piece& piece, const Vec3& point) const {
    const Flow& flow = flows_[piece.part];
    if (flow.vertices.empty())
        return frame.axes * flow.ofPoints.apply(frame.toLocal(point));

    const auto velocityNear = [&](const Vec3& place) {
        const auto squareDistance = [local = frame.toLocal(place)](const Vertex& vertex) {
            return dot(vertex.place - local, vertex.place - local);
        };
        return frame.axes * std::ranges::min_element(flow.vertices, {}, squareDistance)->velocity;
    };
    if (piece.core != Piece::Core::Facet)
        return velocityNear(point);
    // Each corner counts by how much of the facet lies opposite it.
    const Mat3 arms(piece.middle + piece.axes[0] - point, piece.middle + piece.axes[1] - point,
                    piece.middle + piece.axes[2] - point);
    const Vec3 shares = arms[1] == arms[2] ? Vec3(length(arms[1]), length(arms[0]), 0)
                                           : Vec3(length(cross(arms[1], arms[2])), length(cross(arms[2], arms[0])),
                                                  length(cross(arms[0], arms[1])));
    return Mat3(velocityNear(point + arms[0]), velocityNear(point + arms[1]), velocityNear(point + arms[2])) * shares /
           (shares.x + shares.y + shares.z);
}

} // namespace orrery::rigid
