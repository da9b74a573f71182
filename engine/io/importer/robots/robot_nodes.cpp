#include "engine/io/importer/robots/robot_nodes.h"

#include "engine/core/text.h"
#include "engine/io/importer/robots/joint_nodes.h"
#include "engine/io/importer/robots/masses.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/joint_kinds.h"
#include "engine/scene/node_shape.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace orrery::robots {
namespace {

/// Of a shape, since a scene has none without a thickness.
constexpr double thinnest = 1e-6;

Node placed(Node node, const Pose& pose) {
    setTransform(node, {pose.position, pose.rotation});
    return node;
}

void setMass(Node& node, const Inertial& inertial) {
    const Mat3& tensor = inertial.tensor;
    std::vector entries{tensor[0].x, tensor[1].y, tensor[2].z, tensor[1].x, tensor[2].x, tensor[2].y};
    const double noise = 1e-14 * std::abs(entries[0] + entries[1] + entries[2]);
    for (double& entry : entries)
        entry = std::abs(entry) < noise ? 0 : tidied(entry);
    node.set(attr::bodyMass, tidied(inertial.mass, attr::bodyMass.range));
    node.set(attr::bodyMassOrigin, toValue(MassOrigin::Node));
    node.set(attr::bodyMassOffset, round(inertial.centre * 1e12) / 1e12 + 0.0);
    node.set(attr::bodyInertia, Numbers(std::move(entries)));
}

Node shapeNodeOf(const LinkShape& shape) {
    Node node(shape.name);
    Transform transform{shape.pose.position, shape.pose.rotation};
    const Vec3 size = max(shape.size, thinnest);
    const bool isUpright = shape.type == ShapeType::Capsule || shape.type == ShapeType::Cylinder;
    node.set(attr::shapeType, toValue(shape.type));
    if (isUpright || shape.type == ShapeType::Plane)
        transform.rotation *= quatFromEuler({90, 0, 0});
    if (isUpright)
        node.set(attr::shapeHeight, tidied(size.z));

    if (shape.type == ShapeType::Mesh) {
        setMesh(node, shape.mesh);
        transform.scale = shape.size;
    } else if (isUpright || shape.type == ShapeType::Sphere) {
        node.set(attr::shapeRadius, size.x / 2);
    } else {
        node.set(attr::shapeSize, shape.type == ShapeType::Plane ? Vec3(size.x, 1, size.y) : size);
    }
    setTransform(node, transform);
    node.set(attr::component, true);
    node.set(attr::visible, shape.isDrawn);
    node.set(attr::shapeCollision, toValue(shape.collision));
    return node;
}

class RobotBuilder {
public:
    RobotBuilder(ModelDraft& draft, const Robot& robot)
        : draft_(draft), robot_(robot), masses_(simulatedMassesOf(robot)), joints_(robot.joints.size()) {
        for (const Link& link : robot.links) {
            linkNames_.insert(link.name);
            if (!link.joints.empty())
                joined_.insert(link.parent);
        }
        for (const Loop& loop : robot.loops)
            joined_.insert({loop.a, loop.b});
    }

    void build() {
        draft_.setFrame(1, turnToYUp(2));
        edit(draft_.top()).set(attr::colliderOwnGroups, true);
        if (robot_.gravity)
            draft_.builder().settings().set(attr::gravity, turnToYUp(2) * *robot_.gravity + 0.0);
        for (const Link& link : robot_.links)
            addLink(link);
        addSites(robot_.sites, draft_.top());
        for (std::size_t index = 0; index < joints_.size(); ++index)
            if (const auto& follows = robot_.joints[index].follows)
                edit(joints_[index]).set(attr::jointFollows, numberOf(joints_[follows->leader]));
        for (const Loop& loop : robot_.loops)
            addLoop(loop);
        for (const Keyframes& keyframes : robot_.keyframes)
            addKeyframes(keyframes);
    }

private:
    Node& edit(NodeId id) { return draft_.builder().edit(id); }
    NodeId bodyOf(std::size_t link) const { return link == noIndex ? noNode : links_[link]; }
    NodeId homeIn(std::size_t link) const { return link == noIndex ? draft_.top() : links_[link]; }
    Pose placeOf(std::size_t link) const { return link == noIndex ? Pose() : places_[link]; }

    /// So that looking a link up by its name finds nothing else.
    std::string distinct(const std::string& name, std::string_view kind) const {
        return linkNames_.contains(name) ? fmt::format("{} {}", name, kind) : name;
    }

    /// A body has one joint to its parent, so a speck of a body stands between any two joints of one link.
    void addLink(const Link& link) {
        const std::size_t index = links_.size();
        const NodeId home = homeIn(link.parent);
        const Pose pose = robot_.poseAtZero(link);
        places_.push_back(placeOf(link.parent) * pose);

        NodeId holder = bodyOf(link.parent);
        Pose carried = link.pose;
        for (const std::size_t number : link.joints) {
            const Joint& joint = robot_.joints[number];
            const bool isLast = number == link.joints.back();
            const Pose frame = carried * joint.frame;
            carried = carried * joint.motion(-joint.reference);
            joints_[number] = draft_.addNode(placed(nodeOf(robot_, joint), frame), home);
            const NodeId held = draft_.addNode(
                isLast ? placed(bodyNodeOf(link, index), pose) : placed(speckAfter(joint, index), frame), home);
            Node& node = edit(joints_[number]);
            node.set(attr::jointA, numberOf(held));
            node.set(attr::jointB, numberOf(std::exchange(holder, held)));
            node.set(attr::jointCollides, link.collidesWithParent && link.joints.size() == 1);
        }
        links_.push_back(link.joints.empty() ? draft_.addNode(placed(bodyNodeOf(link, index), pose), home) : holder);

        for (const LinkShape& shape : link.shapes) {
            Node node = shapeNodeOf(shape);
            node.name = distinct(shape.name, "shape");
            if (shape.material)
                node.set(attr::material, numberOf(idOf(*shape.material)));
            draft_.addNode(std::move(node), links_.back());
        }
        addSites(link.sites, links_.back());
    }

    void addSites(std::span<const Site> sites, NodeId home) {
        for (const Site& site : sites)
            draft_.addNode(placed(Node(distinct(site.name, "site")), site.pose), home);
    }

    Node bodyNodeOf(const Link& link, std::size_t index) const {
        Node node(link.name);
        if (link.type != BodyType::Dynamic && !link.collides() && !joined_.contains(index))
            return node;
        node.set(attr::bodyType, toValue(link.type));
        // A base keeps its mass for when it is freed.
        if (link.type == BodyType::Dynamic || link.inertial.mass > 0 || joined_.contains(index))
            setMass(node, masses_[index]);
        setClamped(node, attr::bodyGravityFactor, link.gravityFactor);
        if (link.friction) {
            setClamped(node, attr::colliderFriction, *link.friction);
            node.set(attr::colliderFrictionCombine, toValue(robot_.frictionRule));
        }
        node.set(attr::colliderGroups, fmt::to_string(fmt::join(link.groups, "\n")));
        node.set(attr::colliderIgnores, fmt::to_string(fmt::join(link.ignores, "\n")));
        return node;
    }

    Node speckAfter(const Joint& joint, std::size_t link) const {
        Node node(joint.name + " link");
        node.set(attr::bodyType, toValue(BodyType::Dynamic));
        setMass(node, robot_.links[link].inertial.mass > 0 ? speckOf(masses_[link]) : masses_[link]);
        return node;
    }

    MaterialId idOf(const Material& material) {
        const std::string key = material.name + formatVector(material.get(attr::color));
        const auto [first, last] = materials_.equal_range(key);
        for (auto known = first; known != last; ++known)
            if (draft_.builder().edit(known->second).attributes == material.attributes)
                return known->second;
        return materials_.emplace(key, draft_.builder().add(material))->second;
    }

    /// After all other joints, so that those do the posing.
    void addLoop(const Loop& loop) {
        Node node = placed(Node(loop.name, NodeType::Joint), placeOf(loop.b) * loop.inB);
        node.set(attr::jointType, toValue(loop.type));
        node.set(attr::jointA, numberOf(bodyOf(loop.a)));
        node.set(attr::jointB, numberOf(bodyOf(loop.b)));
        node.set(attr::jointCollides, true); // Their groups decide.
        const Pose gap = (placeOf(loop.b) * loop.inB).inverse() * placeOf(loop.a) * loop.inA;
        node.set(attr::jointStartOffset, round(gap.position * 1e9) / 1e9 + 0.0);
        if (loop.type == JointType::Fixed)
            node.set(attr::jointStartRotation, round(eulerFromQuat(gap.rotation) * 1e6) / 1e6 + 0.0);
        draft_.addNode(std::move(node), draft_.top());
    }

    /// It does not play until it is asked to.
    void addKeyframes(const Keyframes& keyframes) {
        Node clip(keyframes.name, NodeType::Clip);
        const auto addChannel = [&](NodeId target, const AttributeInfo& attribute, std::vector<Key> keys) {
            Track track{&attribute};
            track.keys.edit() = std::move(keys);
            tidy(track);
            if (!track.keys.empty())
                clip.channels.push_back({target, std::move(track)});
        };
        const auto keyOf = [&](std::size_t joint, double time, double coordinate) {
            return Key{time, tidied(coordinate * sceneUnitsOf(robot_.joints[joint]))};
        };
        for (const auto& [link, place] : keyframes.places) {
            addChannel(links_[link], attr::position, {{0, place.position}});
            addChannel(links_[link], attr::rotation, {{0, place.rotation}});
        }
        for (const auto& [joint, start] : keyframes.starts)
            addChannel(joints_[joint], axisAttributesOf(edit(joints_[joint])).start, {keyOf(joint, 0, start)});
        for (const auto& [joint, targets] : keyframes.targets) {
            std::vector<Key> keys;
            for (const auto& [time, target] : targets)
                keys.push_back(keyOf(joint, time, target));
            addChannel(joints_[joint], axisAttributesOf(edit(joints_[joint])).target, std::move(keys));
        }
        if (!clip.channels.empty())
            draft_.addNode(std::move(clip), draft_.top());
    }

    ModelDraft& draft_;
    const Robot& robot_;
    std::vector<Inertial> masses_;
    std::vector<NodeId> joints_;
    std::vector<NodeId> links_;
    std::vector<Pose> places_; // Of the links in the world, with every joint at 0.
    std::set<std::string> linkNames_;
    std::set<std::size_t> joined_;                     // The links that others are joined to.
    std::multimap<std::string, MaterialId> materials_; // By name and colour.
};

} // namespace

void addRobot(ModelDraft& draft, const Robot& robot) {
    RobotBuilder(draft, robot).build();
}

} // namespace orrery::robots
