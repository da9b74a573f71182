#include "engine/io/importer/gltf/hierarchy.h"

#include "engine/io/importer/gltf/animations.h"
#include "engine/io/importer/gltf/leftovers.h"
#include "engine/io/importer/gltf/meshes.h"
#include "engine/io/importer/gltf/optics.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/node.h"

#include <algorithm>
#include <utility>

namespace orrery::gltf {
namespace {

void setExtras(Node& node, const std::string& json) {
    if (json != "null" && json != "{}")
        node.set(attr::metadata, json);
}

double shareOf(std::size_t done, std::size_t all) {
    return static_cast<double>(done) / static_cast<double>(all);
}

class HierarchyReader {
public:
    HierarchyReader(const tinygltf::Model& model, ModelDraft& draft)
        : model_(model), draft_(draft), accessors_(model), materials_(model, accessors_, draft),
          lights_(lightsOf(model, draft)) {
        for (int index = 0; itemAt(model.nodes, index); ++index)
            for (const int child : itemAt(model.nodes, index)->children)
                parents_.emplace(child, index);
    }

    void read(const PhysicsDescription& physics) {
        const tinygltf::Scene* scene = itemAt(model_.scenes, model_.defaultScene);
        if (!scene)
            scene = itemAt(model_.scenes, 0);
        addScene(scene);
        // Bones outside the scene lengthen the list.
        for (std::size_t done = 0; done < order_.size(); ++done) {
            draft_.report(0.3 + 0.5 * shareOf(done, order_.size()), "Reading meshes");
            addMesh(order_[done]);
        }
        for (std::size_t done = 0; done < model_.animations.size(); ++done) {
            draft_.report(0.8 + 0.2 * shareOf(done, model_.animations.size()), "Reading clips");
            addAnimation(model_.animations[done], placed_, accessors_, draft_);
        }
        const PlacedModel file{model_, placed_, std::bind_front(&HierarchyReader::meshAt, this)};
        warnOfLeftovers(model_, scene, placed_, addPhysics(physics, file, draft_), draft_);
    }

private:
    void addScene(const tinygltf::Scene* scene) {
        if (!scene) {
            for (int index = 0; itemAt(model_.nodes, index); ++index)
                if (!parents_.contains(index))
                    addTree(index);
            return;
        }
        setExtras(draft_.builder().edit(draft_.top()), scene->extras_json_string);
        for (const int root : scene->nodes)
            addTree(root);
    }

    void addTree(int root) {
        std::vector<std::pair<int, NodeId>> pending{{root, draft_.top()}};
        for (std::size_t next = 0; next < pending.size(); ++next) {
            const auto [index, parent] = pending[next];
            const tinygltf::Node* source = itemAt(model_.nodes, index);
            if (!source || placed_.contains(index)) {
                draft_.warn(fmt::format("node {} {}", index,
                                        source ? "is listed more than once, and is imported once" : "does not exist"));
                continue;
            }
            const NodeId id = addNode(*source, parent);
            placed_[index].id = id;
            order_.push_back(index);
            for (const int child : source->children)
                pending.emplace_back(child, id);
        }
    }

    NodeId addNode(const tinygltf::Node& source, NodeId parent) {
        const tinygltf::Camera* camera = itemAt(model_.cameras, source.camera);
        const tinygltf::Mesh* mesh = itemAt(model_.meshes, source.mesh);
        const Node* light = itemAt(lights_, indexIn(member(member(source.extensions, "KHR_lights_punctual"), "light")));
        Node node = camera ? cameraFrom(*camera) : light ? *light : Node(mesh ? mesh->name : "");
        node.name = cleanName(source.name, node.name);
        setTransform(node, transformOf(source));
        setExtras(node, source.extras_json_string);
        if (const auto& visible = member(member(source.extensions, "KHR_node_visibility"), "visible"); visible.IsBool())
            node.set(attr::visible, visible.Get<bool>());
        const NodeId id = draft_.addNode(std::move(node), parent);
        if (camera && light)
            draft_.addNode(*light, id);
        return id;
    }

    /// The mesh must exist.
    const std::vector<MeshPart>& meshAt(int index) {
        if (!meshes_.contains(index))
            meshes_.emplace(index, readMesh(*itemAt(model_.meshes, index), accessors_, materials_, draft_));
        return meshes_.at(index);
    }

    void addMesh(int index) {
        const tinygltf::Node& source = *itemAt(model_.nodes, index);
        if (!itemAt(model_.meshes, source.mesh))
            return;
        std::vector<MeshPart> parts = meshAt(source.mesh);
        const auto skin = skinAt(source.skin);
        if (!skin)
            draft_.warn(fmt::format("skin {} is left out: {}", source.skin, skin.error().message));
        for (MeshPart& part : parts) {
            if (skin) {
                part.skin.bones = skin->bones;
                part.skin.binds = skin->binds;
            }
            for (std::size_t morph = 0; morph < std::min(part.morphs.size(), source.weights.size()); ++morph)
                part.morphs[morph].weight = source.weights[morph];
        }
        PlacedNode& placed = placed_.at(index);
        for (const NodeId owner : instancesOf(source, placed.id))
            std::ranges::move(draft_.addMesh(owner, parts), std::back_inserter(placed.morphs));
    }

    /// The node itself, or a new child for each copy that EXT_mesh_gpu_instancing asks for.
    std::vector<NodeId> instancesOf(const tinygltf::Node& source, NodeId id) {
        const tinygltf::Value& lists = member(member(source.extensions, "EXT_mesh_gpu_instancing"), "attributes");
        if (!lists.IsObject())
            return {id};
        std::map<std::string, tinygltf::Value> unread = lists.Get<tinygltf::Value::Object>();
        const auto list = [&](const std::string& name, std::size_t width) {
            const auto entry = unread.extract(name);
            const auto elements = entry ? accessors_.elements(indexIn(entry.mapped()), width) : Elements();
            if (!elements)
                draft_.warn(fmt::format("the instances' {} is left out: {}", name, elements.error().message));
            return elements.value_or(Elements());
        };
        const Elements positions = list("TRANSLATION", 3);
        const Elements rotations = list("ROTATION", 4);
        const Elements scales = list("SCALE", 3);
        for (const auto& [name, accessor] : unread)
            draft_.warn(fmt::format("the instances' {} is left out", cleanName(name)));
        std::vector<NodeId> instances;
        for (std::size_t at = 0; at < std::max({positions.size(), rotations.size(), scales.size()}); ++at) {
            Node copy(fmt::format("Instance {}", at + 1));
            setTransform(copy, {at < positions.size() ? Vec3(positions.at<Vec3f>(at)) : Vec3(0),
                                at < rotations.size() ? quatFromComponents(rotations.at<Vec4f>(at)) : noRotation,
                                at < scales.size() ? Vec3(scales.at<Vec3f>(at)) : Vec3(1)});
            instances.push_back(draft_.addNode(std::move(copy), id));
        }
        return instances.empty() ? std::vector{id} : instances;
    }

    /// Its bones and binds, and none for the index -1.
    Result<PartSkin> skinAt(int index) {
        const tinygltf::Skin* source = itemAt(model_.skins, index);
        if (!source)
            return index == -1 ? Result<PartSkin>() : fail("it does not exist");
        const auto binds =
            source->inverseBindMatrices < 0 ? Elements() : accessors_.elements(source->inverseBindMatrices, 16);
        ORRERY_TRY(binds);
        PartSkin skin;
        for (const int joint : source->joints) {
            if (!placed_.contains(joint))
                addTree(rootAbove(joint));
            if (!placed_.contains(joint))
                return fail("its joint {} is not in the scene", joint);
            const std::size_t bone = skin.bones.size();
            skin.binds.push_back(bone < binds->size() ? Mat4(binds->at<glm::mat4>(bone)) : Mat4(1));
            skin.bones.push_back(placed_.at(joint).id);
        }
        return skin;
    }

    /// The count of steps ends a cycle.
    int rootAbove(int index) const {
        for (std::size_t steps = 0; steps < parents_.size() && parents_.contains(index); ++steps)
            index = parents_.at(index);
        return index;
    }

    const tinygltf::Model& model_;
    ModelDraft& draft_;
    Accessors accessors_;
    Materials materials_;
    std::vector<Node> lights_;
    std::map<int, int> parents_;
    std::map<int, PlacedNode> placed_;
    std::vector<int> order_;
    std::map<int, std::vector<MeshPart>> meshes_;
};

} // namespace

void addHierarchy(const tinygltf::Model& model, const PhysicsDescription& physics, ModelDraft& draft) {
    HierarchyReader(model, draft).read(physics);
}

} // namespace orrery::gltf
