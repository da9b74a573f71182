#include "engine/io/importer/robots/urdf_shapes.h"

#include "engine/scene/attributes/maps.h"

#include <algorithm>

namespace orrery::robots {
namespace {

bool isDefinition(const Element& material) {
    return material.child("color") || material.child("texture");
}

double requiredAmount(const Element& element, std::string_view name) {
    element.required(name);
    return element.amount(name);
}

void setPrimitive(LinkShape& shape, const Element& form) {
    if (form.tag == "box") {
        form.required("size");
        shape.size = abs(form.vector("size"));
        return;
    }
    if (form.tag != "sphere" && form.tag != "cylinder" && form.tag != "capsule")
        form.refuse("is not a box, cylinder, sphere, capsule or mesh");
    shape.type = form.tag == "sphere"    ? ShapeType::Sphere
                 : form.tag == "capsule" ? ShapeType::Capsule
                                         : ShapeType::Cylinder;
    shape.size = Vec3(2 * requiredAmount(form, "radius"));
    if (shape.type != ShapeType::Sphere)
        shape.size.z = requiredAmount(form, "length") + (shape.type == ShapeType::Capsule ? shape.size.x : 0);
}

Vec3 scaleOf(const Element& mesh) {
    const std::vector<double> factors = mesh.numbers("scale", 1, 3);
    return factors.size() == 1 ? Vec3(factors[0]) : mesh.vector("scale", Vec3(1));
}

/// One plain material is what a mesh gets when nobody chose any.
bool hasOwnLook(std::span<const LinkShape> pieces) {
    return std::ranges::any_of(pieces, [&](const LinkShape& piece) {
        return piece.material != pieces.front().material ||
               (piece.material && !piece.material->get(attr::texture).empty());
    });
}

LinkShape blankFor(const Element& holder) {
    const bool isVisual = holder.tag == "visual";
    return {.name = cleanName(holder.text("name"), isVisual ? "Visual" : "Collider"),
            .pose = originOf(holder),
            .isDrawn = isVisual,
            .collision = isVisual ? ShapeCollision::None : ShapeCollision::Auto};
}

} // namespace

Pose originOf(const Element& element) {
    const Element* origin = element.child("origin");
    return origin ? Pose{origin->vector("xyz"), quatFromEuler(degrees(origin->vector("rpy")))} : Pose();
}

UrdfShapes::UrdfShapes(const Element& robot, Resources& resources) : resources_(resources) {
    std::vector<const Element*> holders{&robot};
    for (const Element* link : robot.all("link"))
        std::ranges::copy(link->all("visual"), std::back_inserter(holders));
    for (const Element* holder : holders)
        for (const Element* material : holder->all("material"))
            if (isDefinition(*material))
                materials_.emplace(material->text("name"), material);
}

std::optional<Material> UrdfShapes::materialOf(const Element& visual) {
    const Element* element = visual.child("material");
    if (element && !isDefinition(*element)) {
        const auto named = materials_.find(element->text("name"));
        element = named == materials_.end() ? nullptr : named->second;
    }
    if (!element)
        return std::nullopt;
    const Element* texture = element->child("texture");
    const std::string image = texture ? texture->text("filename") : "";
    Vec4 color(1);
    if (const Element* given = element->child("color"))
        std::ranges::copy(given->numbers("rgba", 3, 4), &color.x);
    Material material = plainMaterial(element->text("name"), image.empty() ? color : Vec4(1, 1, 1, color.a));
    if (!image.empty())
        resources_.setTexture(material, image);
    return material;
}

std::vector<LinkShape> UrdfShapes::shapesIn(const Element& holder, const LinkShape& blank) {
    const Element& geometry = holder.requiredChild("geometry");
    if (geometry.children.empty())
        geometry.refuse("is empty");
    const Element& form = *geometry.children.front();
    std::vector<LinkShape> shapes;
    if (form.tag == "mesh") {
        for (const MeshPiece& piece : resources_.mesh(form.required("filename"), form)) {
            LinkShape& shape = shapes.emplace_back(blank);
            shape.type = ShapeType::Mesh;
            shape.size = scaleOf(form);
            shape.mesh = blank.isDrawn ? piece.data : MeshData{piece.data.vertices, piece.data.triangles};
            shape.material = blank.isDrawn ? piece.material : std::nullopt;
        }
    } else {
        setPrimitive(shapes.emplace_back(blank), form);
    }
    resources_.countShapes(shapes.size(), form);
    return shapes;
}

std::vector<LinkShape> UrdfShapes::of(const Element& link, bool moves) {
    std::vector<LinkShape> colliders;
    for (const Element* collision : link.all("collision")) {
        LinkShape blank = blankFor(*collision);
        std::vector<LinkShape> pieces = shapesIn(*collision, blank);
        if (pieces.empty())
            makePlaceholder(colliders.emplace_back(blank));
        for (LinkShape& piece : pieces) {
            if (moves && piece.type == ShapeType::Mesh)
                piece.collision = ShapeCollision::Hull;
            colliders.push_back(std::move(piece));
        }
    }

    std::vector<LinkShape> shapes;
    const std::vector<const Element*> visuals = link.all("visual");
    for (const Element* visual : visuals) {
        LinkShape blank = blankFor(*visual);
        std::vector<LinkShape> pieces = shapesIn(*visual, blank);
        if (pieces.empty()) {
            makePlaceholder(blank);
            if (colliders.empty() || visuals.size() > 1) {
                shapes.push_back(blank);
                continue;
            }
            for (LinkShape& collider : colliders) { // They have the outline of the one visual.
                collider.isDrawn = true;
                collider.material = blank.material;
            }
        }
        const std::optional<Material> material = hasOwnLook(pieces) ? std::nullopt : materialOf(*visual);
        for (LinkShape& piece : pieces) {
            if (material)
                piece.material = material;
            shapes.push_back(std::move(piece));
        }
    }
    std::ranges::move(colliders, std::back_inserter(shapes));
    return shapes;
}

} // namespace orrery::robots
