#include "engine/io/importer/gltf/physics/description.h"

#include "engine/io/gltf_physics/vocabulary.h"
#include "engine/io/importer/gltf/physics/fields.h"
#include "engine/io/importer/gltf/physics/joint_terms.h"
#include "engine/io/importer/gltf/physics/shapes.h"

#include <algorithm>

namespace orrery::gltf {
namespace {

using namespace gltf_physics;

constexpr Range fromZero{.min = 0};

Combine combineIn(const Fields& material, const std::string& key) {
    const std::string name = material.text(key);
    const auto* found = std::ranges::find(combineNames, name);
    if (found != combineNames.end())
        return static_cast<Combine>(found - combineNames.begin());
    material.warn(fmt::format("has the unknown {} \"{}\", which is left out", key, name));
    return Combine::Auto;
}

PhysicsMaterial materialFrom(const Fields& entry) {
    constexpr double usualFriction = 0.6;
    const double friction = entry.number("dynamicFriction", fromZero).value_or(usualFriction);
    if (entry.number("staticFriction", fromZero).value_or(usualFriction) != friction)
        entry.warn("has a static friction of its own, and gets its dynamic friction for both");
    return {friction, entry.number("restitution", fromZero).value_or(0), combineIn(entry, "frictionCombine"),
            combineIn(entry, "restitutionCombine")};
}

CollisionFilter filterFrom(const Fields& entry) {
    return {entry.names("collisionSystems").value_or(CollisionFilter::Systems()), entry.names("collideWithSystems"),
            entry.names("notCollideWithSystems").value_or(CollisionFilter::Systems())};
}

/// What the nodes of one family of extensions refer to by number.
struct SharedLists {
    std::vector<std::optional<Geometry>> shapes;
    std::vector<PhysicsMaterial> materials;
    std::vector<CollisionFilter> filters;
    std::vector<JointTerms> joints;

    SharedLists(Dialect dialect, const Fields& ofShapes, const Fields& ofBodies, const Fields& ofJoints,
                std::size_t meshCount) {
        for (const Fields& entry : ofShapes.objects(ofShapes.has("colliders") ? "colliders" : "shapes"))
            shapes.push_back(shapeFrom(entry, dialect, meshCount));
        std::ranges::transform(ofBodies.objects("physicsMaterials"), std::back_inserter(materials), materialFrom);
        std::ranges::transform(ofBodies.objects("collisionFilters"), std::back_inserter(filters), filterFrom);
        for (const Fields& entry : ofJoints.objects("physicsJoints"))
            joints.push_back(jointTermsFrom(entry, dialect));
    }
};

template <class Item>
std::optional<Item> entryNamed(const Fields& owner, const std::string& key, const std::vector<Item>& list) {
    const auto index = owner.index(key, list.size());
    return index ? std::optional(list[static_cast<std::size_t>(*index)]) : std::nullopt;
}

MotionTerms sharedMotionOf(const Fields& entry) {
    return {.mass = entry.number("mass", fromZero),
            .centre = entry.vector("centerOfMass"),
            .moments = entry.vector("inertiaDiagonal"),
            .principalAxes = entry.rotation("inertiaOrientation"),
            .velocity = entry.vector("linearVelocity").value_or(Vec3(0)),
            .spin = entry.vector("angularVelocity").value_or(Vec3(0)),
            .gravityFactor = entry.number("gravityFactor").value_or(1)};
}

/// Zero stands for infinite.
MotionTerms khronosMotionOf(const Fields& entry) {
    MotionTerms motion = sharedMotionOf(entry);
    motion.type = entry.flag("isKinematic") ? BodyType::Kinematic : BodyType::Dynamic;
    if (motion.mass == 0)
        motion.mass = infinity;
    if (motion.moments)
        motion.moments = mix(*motion.moments, Vec3(infinity), lessThanEqual(*motion.moments, Vec3(0)));
    return motion;
}

/// Zero stands for the usual.
MotionTerms omiMotionOf(const Fields& entry) {
    MotionTerms motion = sharedMotionOf(entry);
    const std::string type = entry.text("type");
    if (type == "static")
        motion.type = BodyType::Static;
    else if (type == "kinematic" || type == "character")
        motion.type = BodyType::Kinematic;
    else if (!type.empty() && type != "dynamic" && type != "rigid" && type != "vehicle")
        entry.warn(fmt::format("has the unknown type \"{}\", and is taken to be dynamic", type));
    if (motion.mass.value_or(0) == 0)
        motion.mass = 1;
    if (motion.moments && smallest(*motion.moments) <= 0)
        motion.moments.reset();
    motion.isInNodeSpace = false;
    return motion;
}

Vec3 gravityFrom(const Fields& strength, const Fields& direction) {
    return strength.number("gravity").value_or(0) * direction.vector("direction").value_or(Vec3(0, -1, 0));
}

class DescriptionReader {
public:
    DescriptionReader(const Json& json, ModelDraft& draft)
        : file_(&json, "", draft), nodes_(file_.objects("nodes")), meshCount_(file_.objects("meshes").size()),
          shared_(file_.object("extensions")),
          khronos_(Dialect::Khronos, shared_.object(implicitShapes), shared_.object(rigidBodies),
                   shared_.object(rigidBodies), meshCount_),
          omi_(Dialect::Omi, shared_.object(shared_.has("OMI_collider") ? "OMI_collider" : "OMI_physics_shape"),
               shared_.object("OMI_physics_body"), shared_.object("OMI_physics_joint"), meshCount_),
          constraints_(shared_.object("OMI_physics_joint").objects("constraints")),
          firstShapes_(shared_.object("OMI_collider").objects("colliders")) {}

    PhysicsDescription read() const {
        PhysicsDescription description;
        if (const Fields gravity = shared_.object("OMI_physics_gravity"))
            description.gravity = gravityFrom(gravity, gravity);
        for (int index = 0; std::cmp_less(index, nodes_.size()); ++index) {
            const Fields extensions = nodes_[static_cast<std::size_t>(index)].object("extensions");
            NodeTerms terms;
            readKhronos(extensions.object(rigidBodies), index, terms);
            if (!extensions.has(rigidBodies))
                readOmi(extensions, index, terms);
            if (const Fields field = extensions.object("OMI_physics_gravity"); field.text("type") == "directional")
                terms.field = {gravityFrom(field, field.object("directional")), field.flag("replace")};
            else if (field)
                field.warn("is left out: only directional gravity is supported");
            if (terms.motion || terms.collider || terms.trigger || terms.link)
                description.nodes.emplace(index, std::move(terms));
        }
        return description;
    }

private:
    std::optional<Geometry> geometryFrom(const Fields& entry, const SharedLists& lists) const {
        if (entry.has("shape"))
            return entryNamed(entry, "shape", lists.shapes).value_or(std::nullopt);
        const Geometry geometry{.node = entry.index("node", nodes_.size()).value_or(-1),
                                .mesh = entry.index("mesh", meshCount_).value_or(-1),
                                .isHull = entry.flag("convexHull")};
        return geometry.node >= 0 || geometry.mesh >= 0 ? std::optional(geometry) : std::nullopt;
    }

    std::optional<VolumeTerms> volumeFrom(const Fields& entry, const SharedLists& lists) const {
        if (!entry)
            return std::nullopt;
        return VolumeTerms{geometryFrom(entry.has("geometry") ? entry.object("geometry") : entry, lists),
                           entryNamed(entry, "physicsMaterial", lists.materials),
                           entryNamed(entry, "collisionFilter", lists.filters).value_or(CollisionFilter()),
                           entry.indices("nodes", nodes_.size())};
    }

    std::optional<LinkTerms> linkFrom(const Fields& entry, int index, const SharedLists& lists) const {
        if (!entry)
            return std::nullopt;
        const auto connected = entry.index("connectedNode", nodes_.size());
        const auto terms = entryNamed(entry, "joint", lists.joints);
        if (connected && terms)
            return LinkTerms{index, *connected, false, entry.flag("enableCollision"), *terms};
        entry.warn(fmt::format("is left out: it lacks its {}", terms ? "connectedNode" : "joint"));
        return std::nullopt;
    }

    LinkTerms firstLinkFrom(const Fields& entry) const {
        LinkTerms link{entry.index("nodeA", nodes_.size()).value_or(-1),
                       entry.index("nodeB", nodes_.size()).value_or(-1), true};
        for (const int constraint : entry.indices("constraints", constraints_.size()))
            addConstraint(constraints_[static_cast<std::size_t>(constraint)], link.terms);
        return link;
    }

    void readKhronos(const Fields& entry, int index, NodeTerms& terms) const {
        if (const Fields motion = entry.object("motion"))
            terms.motion = khronosMotionOf(motion);
        terms.collider = volumeFrom(entry.object("collider"), khronos_);
        terms.trigger = volumeFrom(entry.object("trigger"), khronos_);
        terms.link = linkFrom(entry.object("joint"), index, khronos_);
    }

    void readOmi(const Fields& extensions, int index, NodeTerms& terms) const {
        const Fields body = extensions.object("OMI_physics_body");
        terms.collider = volumeFrom(body.object("collider"), omi_);
        terms.trigger = volumeFrom(body.object("trigger"), omi_);
        // At first a body was its motion, and a node named its shape apart from that.
        if (body.text("type") == "trigger")
            terms.trigger.emplace();
        else if (const Fields motion = body.has("type") ? body : body.object("motion"))
            terms.motion = omiMotionOf(motion);
        if (const Fields shape = extensions.object("OMI_physics_shape"))
            terms.collider = volumeFrom(shape, omi_);
        if (const auto shape = extensions.object("OMI_collider").index("collider", firstShapes_.size())) {
            const auto number = static_cast<std::size_t>(*shape);
            (firstShapes_[number].flag("isTrigger") ? terms.trigger : terms.collider) = {omi_.shapes[number]};
        }
        const Fields joint = extensions.object("OMI_physics_joint");
        terms.link = joint.has("constraints") ? firstLinkFrom(joint) : linkFrom(joint, index, omi_);
    }

    Fields file_;
    std::vector<Fields> nodes_;
    std::size_t meshCount_;
    Fields shared_;
    SharedLists khronos_;
    SharedLists omi_;
    std::vector<Fields> constraints_;
    std::vector<Fields> firstShapes_; // Of OMI_collider.
};

/// Null if it has none.
Json takeExtras(Json& owner) {
    if (!owner.contains("extras") || !owner["extras"].contains(extrasKey))
        return nullptr;
    Json extras = std::move(owner["extras"][extrasKey]);
    owner["extras"].erase(extrasKey);
    return extras.is_object() ? extras : Json();
}

} // namespace

PhysicsDescription PhysicsDescription::takeFrom(Json& json, ModelDraft& draft) {
    PhysicsDescription description = DescriptionReader(json, draft).read();
    // Another program would have carried them along without keeping them true.
    const bool isByOrrery = Fields(&json, "", draft).object("asset").text("generator").starts_with("Orrery");
    const auto keep = [&](Json extras, const auto& store) {
        if (extras.is_null())
            return;
        if (!isByOrrery)
            return draft.warn(
                fmt::format("the extras named {} are left out, since another program has written the file "
                            "after Orrery",
                            extrasKey));
        description.isOwn = true;
        store(std::move(extras));
    };
    for (std::size_t index = 0; json.contains("nodes") && index < json["nodes"].size(); ++index)
        keep(takeExtras(json["nodes"][index]),
             [&](Json extras) { description.nodes[static_cast<int>(index)].extras = std::move(extras); });
    if (json.contains("scenes") && !json["scenes"].empty())
        keep(takeExtras(json["scenes"][0]), [&](Json extras) { description.settings = std::move(extras); });
    return description;
}

} // namespace orrery::gltf
