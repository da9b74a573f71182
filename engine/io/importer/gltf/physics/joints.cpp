#include "engine/io/gltf_physics/joint_fitting.h"
#include "engine/io/importer/gltf/physics/assembly.h"
#include "engine/io/importer/gltf/physics/groups.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/transform.h"

#include <algorithm>

namespace orrery::gltf {
namespace {

using gltf_physics::FittedJoint;

/// One of a joint's two frames.
struct JointEnd {
    NodeId body = noNode;
    Pose frame; // In that of the model.
};

class JointMaker {
public:
    explicit JointMaker(Assembly& assembly) : assembly_(assembly), tree_(assembly.tree) {}

    void make() {
        for (const auto& [id, index] : assembly_.indices)
            if (const NodeTerms& terms = assembly_.termsOf(id); terms.link)
                addJoint(id, assembly_.idOf(jointNodeOf(index, terms)), *terms.link);
        for (const auto& [id, body] : assembly_.bodies)
            if (!body.pieces.empty() && isDynamic(id))
                weldPieces(id);
    }

private:
    bool isDynamic(NodeId body) const { return body != noNode && assembly_.edit(body).isEver(BodyType::Dynamic); }

    NodeId bodyAt(int index) const {
        const NodeId id = assembly_.idOf(index);
        return id == noNode ? noNode : assembly_.holders.at(id);
    }

    /// A node outside the scene is a frame in the world.
    Pose frameAt(int index) const {
        if (const NodeId id = assembly_.idOf(index); id != noNode)
            return tree_.placementOf(id).pose;
        assembly_.used.nodes.insert(index);
        const Transform own = transformOf(*itemAt(assembly_.file.model.nodes, index));
        return {own.position, normalize(own.rotation)};
    }

    /// What each axis has to move, by its two bodies alone.
    Coordinates massesOf(const JointEnd& a, const JointEnd& b) const {
        Coordinates masses{};
        for (const JointEnd& end : {a, b}) {
            if (!isDynamic(end.body) || !assembly_.bodies.contains(end.body))
                continue;
            const Weight weight = weightOf(assembly_, end.body);
            const Pose frame = tree_.placementOf(end.body).pose.inverse() * end.frame;
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const Vec3 along = frame.rotation * unitAxis(static_cast<int>(axis));
                const Vec3 arm = cross(along, weight.centre - frame.position);
                masses[axis] += 1 / weight.mass;
                masses[AboutX + axis] += 1 / (dot(along, weight.inertia * along) + weight.mass * dot(arm, arm));
            }
        }
        for (double& mass : masses)
            mass = mass > 0 ? 1 / mass : 1;
        return masses;
    }

    FittedJoint fitted(const gltf_physics::JointTerms& terms, const JointEnd& a, const JointEnd& b) const {
        const auto needsMass = [](const auto& drive) { return drive.isPerMass && !drive.isRigid(); };
        return fitJoint(terms, std::ranges::any_of(terms.drives, needsMass) ? massesOf(a, b) : Coordinates());
    }

    /// `id` has the joint's own frame, and `named` is the node that stands for the joint.
    void addJoint(NodeId id, NodeId named, const LinkTerms& link) {
        JointEnd b{bodyAt(link.holder), tree_.placementOf(id).pose};
        JointEnd a{bodyAt(link.connected), link.framesCoincide ? b.frame : frameAt(link.connected)};
        if (named == noNode || a.body == b.body || (!isDynamic(a.body) && !isDynamic(b.body)))
            return assembly_.warn(id, a.body == b.body && a.body != noNode
                                          ? "the joint is left out: it joins a body to itself"
                                          : "the joint is left out: it has no dynamic body");
        const Json& extras = assembly_.termsOf(named).extras;
        FittedJoint fit = extras.contains(attr::jointType.name) ? FittedJoint() : fitted(link.terms, a, b);
        // `joint.a` is the one that moves. A custom joint's axes mean something else from its other end.
        const bool isSymmetric = fit.node.get(attr::jointType) != JointType::Custom && !assembly_.description.isOwn;
        const bool isReversed = a.body == noNode || (!isDynamic(a.body) && isSymmetric);
        if (isReversed) {
            std::swap(a, b);
            fit = fitted(link.terms.reversed(), a, b);
        }
        for (const std::string_view loss : fit.losses)
            assembly_.warn(named, loss);
        b.frame = b.frame * Pose{fit.shift, fit.turn};
        a.frame = a.frame * Pose{Vec3(0), fit.turn};

        Node& joint = fit.node;
        joint.set(attr::jointA, numberOf(a.body));
        joint.set(attr::jointB, numberOf(b.body));
        joint.set(attr::jointCollides, link.collides);
        const bool isTether = joint.get(attr::jointType) == JointType::Distance ||
                              extras.value(attr::jointType.name, Json()) == "distance";
        if (isTether)
            setAttachment(joint, a);
        else
            setStart(joint, b.frame.inverse() * a.frame);
        const bool hasMoved = isReversed || fit.shift != Vec3(0) || fit.turn != noRotation;
        applyExtras(assembly_, place(std::move(joint), named, b.frame, hasMoved), extras);
        if (!link.collides && b.body != noNode && (hasPieces(a.body) || hasPieces(b.body)))
            keepApart(a.body, b.body);
    }

    /// Less than the file's numbers can tell is none.
    double noiseAt(const Vec3& point) const {
        return (assembly_.description.isOwn ? 1e-12 : 1e-6) * (1 + length(point));
    }

    Vec3 withoutNoise(const Vec3& offset, NodeId near) const {
        const Vec3 noise(noiseAt(tree_.placementOf(near).pose.position));
        return assembly_.tidied(mix(offset, Vec3(0), lessThan(abs(offset), noise)));
    }

    void setAttachment(Node& joint, const JointEnd& a) const {
        if (const Placement& body = tree_.placementOf(a.body); !body.isFlat())
            joint.set(attr::jointAttachment, withoutNoise(body.toLocal({a.frame.position}).origin, a.body));
    }

    void setStart(Node& joint, const Pose& start) const {
        joint.set(attr::jointStartOffset, withoutNoise(start.position, joint.get(attr::jointA)));
        if (length(Vec3(componentsOf(start.rotation))) > noiseAt(Vec3(0))) {
            Node readable;
            setTransform(readable, {.rotation = start.rotation});
            joint.set(attr::jointStartRotation, readable.attributes.value(attr::rotation));
        }
    }

    void moveTo(const Pose& frame, NodeId parent, Node& joint) const {
        const Placement& above = tree_.placementOf(parent);
        const Transform local = above.localOf({frame, above.stretch});
        setTransform(joint, {local.position, local.rotation});
    }

    /// The file's node becomes the joint if it is nothing else.
    NodeId place(Node joint, NodeId id, const Pose& frame, bool hasMoved) {
        Node& node = assembly_.edit(id);
        const auto suitsJoints = [](const auto& entry) { return entry.attribute->owners.contains(NodeType::Joint); };
        const bool isBare = node.type == NodeType::Mob && node.children.empty() && !tree_.isAnimated(id) &&
                            std::ranges::all_of(node.attributes.entries(), suitsJoints);
        if (!isBare && node.type != NodeType::Joint) {
            joint.name = node.name + " joint";
            moveTo(frame, id, joint);
            return assembly_.draft.addNode(std::move(joint), id);
        }
        node.type = NodeType::Joint;
        if (hasMoved)
            moveTo(frame, tree_.parentOf(id), node);
        for (const auto& [attribute, value] : joint.attributes.entries())
            node.set(*attribute, value);
        return id;
    }

    bool hasPieces(NodeId body) const { return !assembly_.bodies.at(body).pieces.empty(); }

    std::vector<NodeId> withPieces(NodeId body) const {
        std::vector<NodeId> all = assembly_.bodies.at(body).pieces;
        all.push_back(body);
        return all;
    }

    /// A joint keeps only its own two bodies from colliding, so their pieces need a group.
    void keepApart(NodeId body, NodeId other) {
        const std::string group = fmt::format("{} {}", assembly_.edit(other).name, numberOf(other));
        if (grouped_.insert(other).second)
            for (const NodeId piece : withPieces(other))
                addName(assembly_.edit(piece), attr::colliderGroups, group);
        for (const NodeId piece : withPieces(body))
            addName(assembly_.edit(piece), attr::colliderIgnores, group);
        assembly_.edit(assembly_.draft.top()).set(attr::colliderOwnGroups, true);
    }

    void weldPieces(NodeId body) {
        shareWeight(assembly_, body);
        const std::vector<NodeId>& pieces = assembly_.bodies.at(body).pieces;
        for (const NodeId piece : pieces) {
            Node weld("Weld", NodeType::Joint);
            weld.set(attr::jointA, numberOf(piece));
            weld.set(attr::jointB, numberOf(body));
            assembly_.draft.addNode(std::move(weld), piece);
        }
        if (pieces.size() > 1)
            keepApart(body, body);
    }

    Assembly& assembly_;
    const DraftTree& tree_;
    std::set<NodeId> grouped_;
};

} // namespace

void addJoints(Assembly& assembly) {
    JointMaker(assembly).make();
}

} // namespace orrery::gltf
