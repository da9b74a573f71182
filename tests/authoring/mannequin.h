#pragma once

#include "engine/core/primitive_meshes.h"
#include "engine/scene/attributes/clip.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/scene_builder.h"
#include "tests/support/checks.h"
#include "tests/support/scenes.h"

namespace orrery::test {

/// How a model's author happened to set up its bones.
struct Rigging {
    double scale = 1;     // Of the armature, inside which lengths are that much smaller.
    bool isAskew = false; // Each bone has axes of its own.
    bool hasLooseFeet = false;
};

/// `/Figure`, 1.8 m tall with its arms out, made of a box for each bone. It stands on `/Floor` and faces +X.
class Mannequin {
public:
    explicit Mannequin(const Rigging& rigging = {}) : rigging_(rigging), draft_(sceneOf(floorNode)) {
        Node armature("Figure");
        armature.set(attr::scale, Vec3(rigging.scale));
        figure_ = draft_.add(std::move(armature));
        add("Hips", "", {0, 0.95, 0}, {0, 0.99, 0}, {0.2, 0.22, 0.3});
        add("Spine", "Hips", {0, 1.1, 0}, {0, 1.29, 0}, {0.22, 0.38, 0.32});
        add("Neck", "Spine", {0, 1.49, 0}, {0, 1.53, 0}, {0.08, 0.08, 0.08});
        add("Head", "Neck", {0, 1.57, 0}, {0, 1.68, 0}, {0.2, 0.22, 0.17});
        for (const auto& [side, z] : {std::pair<std::string, double>("L", -1), {"R", 1}}) {
            add("Collar" + side, "Spine", {0, 1.42, z * 0.08}, {0, 1.46, z * 0.14}, {0.08, 0.06, 0.1});
            add("Arm" + side, "Collar" + side, {0, 1.42, z * 0.2}, {0, 1.42, z * 0.28}, {0.09, 0.09, 0.15});
            add("Roll" + side, "Arm" + side, {0, 1.42, z * 0.35}, {0, 1.42, z * 0.42}, {0.09, 0.09, 0.15});
            add("Forearm" + side, "Arm" + side, {0, 1.42, z * 0.5}, {0, 1.42, z * 0.63}, {0.07, 0.07, 0.26});
            add("Hand" + side, "Forearm" + side, {0, 1.42, z * 0.76}, {0, 1.42, z * 0.82}, {0.09, 0.03, 0.12});
            add("Finger" + side, "Hand" + side, {0, 1.42, z * 0.88}, {0, 1.42, z * 0.92}, {0.05, 0.02, 0.08});
            add("Thigh" + side, "Hips", {0, 0.9, z * 0.09}, {0, 0.69, z * 0.09}, {0.14, 0.4, 0.14});
            add("Shin" + side, "Thigh" + side, {0, 0.49, z * 0.09}, {0, 0.29, z * 0.09}, {0.1, 0.4, 0.1});
            add("Foot" + side, rigging.hasLooseFeet ? "" : "Shin" + side, {0, 0.08, z * 0.09}, {0.06, 0.04, z * 0.09},
                {0.24, 0.08, 0.09});
        }
    }

    /// In the clip `/Figure/Act`, which loops. The value goes from that at rest to this one in a second.
    Mannequin& animate(const std::string& bone, const AttributeInfo& attribute, const Vec3& to) {
        const NodeId id = bones_.at(bone).first;
        Track track{&attribute};
        track.put({0, draft_.find(id)->attributes.value(attribute)});
        track.put({1, to});
        channels_.push_back({id, std::move(track)});
        return *this;
    }

    Scene scene() {
        Node skin("Skin");
        skin.set(attr::shapeType, toValue(ShapeType::Mesh));
        skin.set(attr::shapeVertices, Points(vertices_));
        skin.set(attr::shapeTriangles, Triangles(triangles_));
        skin.set(attr::skinBones, Integers(ids_));
        skin.set(attr::skinBinds, Quads(binds_));
        skin.set(attr::skinIndices, Quads(indices_));
        skin.set(attr::skinWeights, Quads(std::vector(indices_.size(), Vec4f(1, 0, 0, 0))));
        draft_.add(std::move(skin), figure_);
        if (!channels_.empty()) {
            Node clip("Act", NodeType::Clip);
            clip.set(attr::clipPlays, true);
            clip.set(attr::clipLoops, true);
            clip.channels = channels_;
            draft_.add(std::move(clip), figure_);
        }
        return must(draft_.freeze());
    }

private:
    void add(const std::string& name, const std::string& parent, const Vec3& joint, const Vec3& middle,
             const Vec3& size) {
        const auto number = static_cast<double>(ids_.size());
        const Pose rest{joint / rigging_.scale,
                        rigging_.isAskew ? quatFromEuler(number * Vec3(37, 91, -53)) : noRotation};
        const auto [above, aboveRest] = parent.empty() ? std::pair(figure_, Pose()) : bones_.at(parent);
        Node bone(name);
        bone.set(attr::position, (aboveRest.inverse() * rest).position);
        bone.set(attr::rotation, eulerFromQuat((aboveRest.inverse() * rest).rotation));
        bones_[name] = {draft_.add(std::move(bone), above), rest};
        ids_.push_back(numberOf(bones_[name].first));
        const Mat4 rows = transpose(Placement{rest.inverse()}.matrix());
        binds_.insert(binds_.end(), {Vec4f(rows[0]), Vec4f(rows[1]), Vec4f(rows[2])});
        for (const Triangle& corners : primitive::box()->triangles)
            triangles_.push_back(corners + static_cast<unsigned>(vertices_.size()));
        for (const Vec3f& corner : primitive::box()->vertices) {
            vertices_.emplace_back((middle + size * Vec3(corner)) / rigging_.scale);
            indices_.emplace_back(number, 0, 0, 0);
        }
    }

    Rigging rigging_;
    SceneBuilder draft_;
    NodeId figure_{};
    std::map<std::string, std::pair<NodeId, Pose>> bones_;
    std::vector<Channel> channels_;
    std::vector<std::int64_t> ids_;
    std::vector<Vec3f> vertices_;
    std::vector<Triangle> triangles_;
    std::vector<Vec4f> binds_;
    std::vector<Vec4f> indices_;
};

} // namespace orrery::test
