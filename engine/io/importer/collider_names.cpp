#include "engine/io/importer/collider_names.h"

#include "engine/io/importer/draft_tree.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/node_shape.h"

#include <QRegularExpression>

#include <algorithm>

namespace orrery {
namespace {

struct ColliderName {
    enum class Form : std::uint8_t { Triangles, Hull, Sphere, Capsule };

    Form form = Form::Hull;
    bool isDrawn = false;
    std::vector<std::string> owners; // What the mesh that it collides for may be called.
};

/// Blender puts `.001` after the name of a copy.
std::optional<ColliderName> readColliderName(const std::string& name) {
    using enum ColliderName::Form;
    static const QRegularExpression godot(R"(-(conv)?col(only)?(\.\d+)?$)", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression unreal(R"(^U(CX|BX|SP|CP)_((.+?)([_.]\d+)?)(\.\d+)?$)");
    const QString text = QString::fromStdString(name);
    if (const auto match = unreal.match(text); match.hasMatch()) {
        const QString kind = match.captured(1);
        return ColliderName{kind == "SP"   ? Sphere
                            : kind == "CP" ? Capsule
                                           : Hull,
                            false,
                            {match.captured(2).toStdString(), match.captured(3).toStdString()}};
    }
    if (const auto match = godot.match(text); match.hasMatch())
        return ColliderName{match.hasCaptured(1) ? Hull : Triangles, !match.hasCaptured(2)};
    return std::nullopt;
}

class NamedColliders {
public:
    explicit NamedColliders(ModelDraft& draft)
        : draft_(draft), builder_(draft.builder()), tree_(builder_, draft.top()) {
        for (const NodeId id : tree_.nodes()) {
            const Node& node = *builder_.find(id);
            if (node.type != NodeType::Mob || node.get(attr::component) || ownShapesOf(builder_, id).empty())
                continue;
            if (auto name = readColliderName(node.name))
                colliders_.emplace_back(id, *std::move(name));
            else
                meshes_.emplace(node.name, id);
        }
    }

    void honour() {
        if (colliders_.empty() ||
            std::ranges::any_of(tree_.nodes(), [&](NodeId id) { return builder_.find(id)->hasBody(); }))
            return;
        for (const auto& [id, name] : colliders_)
            addCollider(id, name);
        std::set<NodeId> covered;
        const DraftTree rearranged(builder_, draft_.top());
        for (const NodeId id : rearranged.nodes()) {
            const Node& node = *builder_.find(id);
            if (!node.hasBody() && !covered.contains(rearranged.parentOf(id)))
                continue;
            covered.insert(id);
            if (node.hasShape() && !solid_.contains(id))
                builder_.edit(id).set(attr::shapeCollision, toValue(ShapeCollision::None));
        }
    }

private:
    void addCollider(NodeId id, const ColliderName& name) {
        const NodeId body = bodyFor(id, name);
        builder_.edit(body).set(attr::bodyType, toValue(BodyType::Static));
        std::vector<NodeId> shapes = ownShapesOf(builder_, id);
        if (name.form == ColliderName::Form::Sphere || name.form == ColliderName::Form::Capsule)
            shapes = {replaceByRound(id, shapes, name.form == ColliderName::Form::Capsule)};
        else if (name.form == ColliderName::Form::Hull && shapes.size() > 1 && body == id)
            builder_.edit(id).set(attr::colliderType, toValue(ColliderType::Hull));
        for (NodeId shape : shapes) {
            if (!name.isDrawn && !builder_.find(shape)->children.empty())
                shape = moveShapeDown(shape);
            Node& node = builder_.edit(shape);
            node.set(attr::visible, name.isDrawn && node.get(attr::visible));
            if (name.form == ColliderName::Form::Hull)
                node.set(attr::shapeCollision, toValue(ShapeCollision::Hull));
            solid_.insert(shape);
        }
    }

    /// It goes below the mesh that it is named after, so that the two move as one.
    NodeId bodyFor(NodeId id, const ColliderName& name) {
        const auto owner = std::ranges::find_if(name.owners, [&](const auto& each) { return meshes_.contains(each); });
        if (owner == name.owners.end())
            return id;
        const NodeId body = meshes_.at(*owner);
        if (tree_.parentOf(id) == body)
            return body;
        const auto isPart = [&](NodeId child) { return builder_.find(child)->get(attr::component); };
        if (tree_.isAnimated(id) || !std::ranges::all_of(builder_.find(id)->children, isPart))
            return id;
        std::erase(builder_.childrenOf(tree_.parentOf(id)), id);
        builder_.childrenOf(body).push_back(id);
        setTransform(builder_.edit(id), tree_.within(body, id));
        return body;
    }

    /// Hiding the node itself would hide its children.
    NodeId moveShapeDown(NodeId id) {
        Node part("Collider");
        part.set(attr::component, true);
        setMesh(part, meshOf(*builder_.find(id)));
        builder_.edit(id).set(attr::shapeType, toValue(ShapeType::None));
        return draft_.addNode(std::move(part), id);
    }

    /// A sphere, or a capsule along the longest side, that fills the bounds of the shapes.
    NodeId replaceByRound(NodeId id, std::span<const NodeId> shapes, bool isCapsule) {
        Bounds bounds;
        for (const NodeId shape : shapes) {
            for (const Vec3f& vertex : builder_.find(shape)->get(attr::shapeVertices))
                bounds.add(Vec3(vertex));
            builder_.edit(shape).set(attr::shapeType, toValue(ShapeType::None));
        }
        const Vec3 size = bounds.isEmpty() ? Vec3(0) : bounds.size();
        const int axis = size.y == largest(size) ? 1 : size.x == largest(size) ? 0 : 2;
        Node round("Collider");
        round.set(attr::component, true);
        round.set(attr::shapeType, toValue(isCapsule ? ShapeType::Capsule : ShapeType::Sphere));
        setClamped(round, attr::shapeRadius,
                   (isCapsule ? std::max(size[(axis + 1) % 3], size[(axis + 2) % 3]) : size[axis]) / 2);
        if (isCapsule)
            setClamped(round, attr::shapeHeight, size[axis]);
        const Vec3 tilt = !isCapsule || axis == 1 ? Vec3(0) : 90.0 * unitAxis(2 - axis);
        setTransform(round, {bounds.centre(), quatFromEuler(tilt)});
        return draft_.addNode(std::move(round), id);
    }

    ModelDraft& draft_;
    SceneBuilder& builder_;
    DraftTree tree_;
    std::vector<std::pair<NodeId, ColliderName>> colliders_;
    std::map<std::string, NodeId> meshes_; // The others, by name.
    std::set<NodeId> solid_;
};

} // namespace

void honourColliderNames(ModelDraft& draft) {
    NamedColliders(draft).honour();
}

} // namespace orrery
