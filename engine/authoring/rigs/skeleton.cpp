#include "engine/authoring/rigs/skeleton.h"

#include "engine/geometry/skinning.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/look.h"

#include <algorithm>
#include <set>

namespace orrery::ragdoll {
namespace {

constexpr double pointsOnAFigure = 8000;

/// A mesh, and what takes its vertices into the frame of each of its bones, in metres.
struct Hide {
    const Mesh* mesh = nullptr;
    std::vector<std::size_t> bones; // Occurrences, or `noIndex`.
    std::vector<Mat4> intoBones;
    Quads indices; // Both are empty if the mesh is stiff.
    Quads weights;

    Vec3 vertexIn(std::size_t bone, std::size_t vertex) const {
        return intoBones[bone] * Vec4(mesh->vertices[vertex], 1);
    }

    void forEachBone(std::size_t vertex, const auto& visit) const {
        if (weights.empty())
            visit(std::size_t{0}, 1.0);
        for (std::size_t row = vertex; row < weights.size(); row += mesh->vertices.size())
            for (int slot = 0; slot < 4; ++slot)
                if (weights[row][slot] > 0 && bones[static_cast<std::size_t>(indices[row][slot])] != noIndex)
                    visit(static_cast<std::size_t>(indices[row][slot]), double{weights[row][slot]});
    }

    /// At the point of a triangle that has these shares of its corners. `noIndex` if no bone holds it.
    std::size_t heaviestBone(const Triangle& corners, const Vec3& shares) const {
        std::map<std::size_t, double> sums;
        for (int corner = 0; corner < 3; ++corner)
            forEachBone(corners[corner],
                        [&](std::size_t bone, double weight) { sums[bone] += shares[corner] * weight; });
        const auto weightOf = [](const auto& entry) { return entry.second; };
        return sums.empty() ? noIndex : std::ranges::max_element(sums, {}, weightOf)->first;
    }

    double areaOf(const Triangle& corners) const {
        std::size_t bone = noIndex;
        forEachBone(corners.x, [&](std::size_t held, double) { bone = std::min(bone, held); });
        if (bone == noIndex)
            return 0;
        const Vec3 first = vertexIn(bone, corners.x);
        const double area = length(cross(vertexIn(bone, corners.y) - first, vertexIn(bone, corners.z) - first)) / 2;
        return std::isfinite(area) ? area : 0;
    }
};

std::vector<Hide> hidesOf(const Timeline& timeline, const Figure& figure, double time) {
    const Occurrences& occurrences = timeline.occurrences();
    std::map<std::size_t, Placement> placements; // Of the bones that have a size.
    for (const std::size_t bone : figure.bones)
        if (const Placement placement = timeline.placementAt(bone, time); !placement.isFlat())
            placements.emplace(bone, placement);

    std::vector<Hide> hides;
    for (const Surface* surface : surfacesOf(timeline, figure)) {
        const Node& node = *occurrences[surface->occurrence].node;
        Hide hide{surface->shape.mesh.get()};
        if (const auto skin = std::ranges::find(figure.skins, surface->occurrence, &Skin::occurrence);
            skin != figure.skins.end()) {
            hide.indices = node.get(attr::skinIndices);
            hide.weights = node.get(attr::skinWeights);
            for (const std::size_t bone : (*skin)->bones) {
                const Mat3 stretch = placements.contains(bone) ? placements.at(bone).stretch : Mat3(1);
                hide.intoBones.emplace_back(boneMatrix(node.get(attr::skinBinds), hide.bones.size(), Mat4(stretch)));
                hide.bones.push_back(placements.contains(bone) ? bone : noIndex);
            }
            if (!hide.weights.empty())
                hides.push_back(std::move(hide));
            continue;
        }
        std::size_t bone = surface->occurrence;
        while (bone != noIndex && !placements.contains(bone))
            bone = occurrences[bone].parent;
        if (bone == noIndex || !valueAt(node, attr::visible, time))
            continue;
        Placement placement = surface->shape.meshPlacement(timeline.placementAt(surface->occurrence, time));
        placement.pose = placements.at(bone).pose.inverse() * placement.pose;
        hide.bones = {bone};
        hide.intoBones = {placement.matrix()};
        hides.push_back(std::move(hide));
    }
    return hides;
}

/// The bind of a bone that weighs on no vertex may be anything.
void forgetIdleBones(std::span<Hide> hides) {
    std::set<std::size_t> weighing;
    for (const Hide& hide : hides) {
        std::vector<bool> weighs(hide.bones.size());
        for (std::size_t vertex = 0; vertex < hide.mesh->vertices.size() && !hide.weights.empty(); ++vertex)
            hide.forEachBone(vertex, [&](std::size_t bone, double) { weighs[bone] = true; });
        for (std::size_t bone = 0; bone < weighs.size(); ++bone)
            if (weighs[bone])
                weighing.insert(hide.bones[bone]);
    }
    for (Hide& hide : hides)
        for (std::size_t& bone : hide.bones)
            bone = hide.weights.empty() || weighing.contains(bone) ? bone : noIndex;
}

/// The shares of a triangle's corners in a sequence of points that covers it evenly.
Vec3 sharesOfPoint(std::size_t number) {
    Vec2 point = fract(0.5 + static_cast<double>(number) * Vec2(0.7548776662, 0.5698402910));
    if (point.x + point.y > 1)
        point = 1.0 - point;
    return {point, 1 - point.x - point.y};
}

/// By occurrence, each in its bone's own frame. Vertices would not do: a face has thousands, and a thigh may have none
/// between hip and knee.
std::map<std::size_t, std::vector<Vec3>> fleshOf(std::span<const Hide> hides) {
    std::map<std::size_t, std::vector<Vec3>> flesh;
    double area = 0;
    for (const Hide& hide : hides) {
        for (const std::size_t bone : hide.bones)
            if (bone != noIndex)
                flesh.try_emplace(bone);
        for (const Triangle& corners : hide.mesh->triangles)
            area += hide.areaOf(corners);
    }
    if (!(area > 0))
        return {};

    double owed = 0;
    std::size_t count = 0;
    for (const Hide& hide : hides) {
        for (const Triangle& corners : hide.mesh->triangles) {
            owed += hide.areaOf(corners) / area * pointsOnAFigure;
            for (; static_cast<double>(count + 1) <= owed; ++count) {
                const Vec3 shares = sharesOfPoint(count);
                const std::size_t bone = hide.heaviestBone(corners, shares);
                if (bone == noIndex)
                    continue;
                const Mat3 places(hide.vertexIn(bone, corners.x), hide.vertexIn(bone, corners.y),
                                  hide.vertexIn(bone, corners.z));
                if (isFinite(places * shares))
                    flesh[hide.bones[bone]].push_back(places * shares);
            }
        }
    }
    return flesh;
}

/// One bone in the frame of another, as a skin binds them. If none does so believably, as they are authored.
Pose restBetween(const Timeline& timeline, std::span<const Hide> hides, std::size_t from, std::size_t bone) {
    const Pose authored = timeline.placementAt(from, {}).pose.inverse() * timeline.placementAt(bone, {}).pose;
    for (const Hide& hide : hides) {
        const auto numberOf = [&](std::size_t occurrence) {
            return static_cast<std::size_t>(std::ranges::find(hide.bones, occurrence) - hide.bones.begin());
        };
        if (std::max(numberOf(from), numberOf(bone)) == hide.bones.size())
            continue;
        const Transform bound = decompose(hide.intoBones[numberOf(from)] * inverse(hide.intoBones[numberOf(bone)]));
        const double apart = length(authored.position);
        if (largest(abs(bound.scale - 1.0)) < 0.3 && isFinite(bound.position) &&
            std::abs(length(bound.position) - apart) <= 0.3 * apart + 1e-6)
            return {bound.position, bound.rotation};
    }
    return authored;
}

} // namespace

std::vector<Bone> skeletonOf(const Timeline& timeline, const Figure& figure, double time) {
    const Occurrences& occurrences = timeline.occurrences();
    std::vector<Hide> hides = hidesOf(timeline, figure, time);
    forgetIdleBones(hides);
    std::vector<Bone> bones;
    for (auto& [occurrence, flesh] : fleshOf(hides)) {
        Bone bone{.occurrence = occurrence, .rest = timeline.placementAt(occurrence, {}).pose};
        if (!bones.empty())
            bone.parent = bones.size() - 1;
        while (bone.parent != noIndex && !isAtOrBelow(occurrences, occurrence, bones[bone.parent].occurrence))
            bone.parent = bones[bone.parent].parent;
        if (!bones.empty()) {
            const Bone& from = bones[bone.parent == noIndex ? 0 : bone.parent];
            bone.rest = from.rest * restBetween(timeline, hides, from.occurrence, occurrence);
        }
        for (const Vec3& point : flesh)
            bone.flesh.push_back(bone.rest.apply(point));
        bones.push_back(std::move(bone));
    }
    return bones;
}

} // namespace orrery::ragdoll
