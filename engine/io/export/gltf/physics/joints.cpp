#include "engine/io/export/gltf/physics/physics_draft.h"
#include "engine/io/gltf_physics/joint_fitting.h"
#include "engine/io/gltf_physics/vocabulary.h"
#include "engine/scene/attributes/joint.h"

namespace orrery::exporting::gltf {
namespace {

using namespace gltf_physics;

void setIfFinite(OrderedJson& entry, const char* key, double number) {
    if (std::isfinite(number))
        entry[key] = jsonNumber(number);
}

OrderedJson entryOf(const LimitTerms& limit) {
    OrderedJson entry;
    for (int axis = 0; axis < 3; ++axis)
        if (includes(limit.axes, axis))
            entry[limit.isAngular ? "angularAxes" : "linearAxes"].push_back(axis);
    setIfFinite(entry, "min", limit.min);
    setIfFinite(entry, "max", limit.max);
    setIfFinite(entry, "stiffness", limit.stiffness);
    if (limit.damping > 0)
        entry["damping"] = jsonNumber(limit.damping);
    return entry;
}

OrderedJson entryOf(const DriveTerms& drive) {
    OrderedJson entry{{"type", isTurn(drive.axis) ? "angular" : "linear"},
                      {"mode", drive.isPerMass ? "acceleration" : "force"},
                      {"axis", drive.axis % 3}};
    setIfFinite(entry, "maxForce", drive.maxForce);
    if (drive.stiffness > 0) {
        entry["positionTarget"] = jsonNumber(drive.target);
        entry["stiffness"] = jsonNumber(drive.stiffness);
    }
    entry["velocityTarget"] = jsonNumber(drive.speed);
    entry["damping"] = jsonNumber(drive.damping);
    return entry;
}

OrderedJson entryOf(const JointTerms& terms) {
    OrderedJson entry = OrderedJson::object();
    for (const LimitTerms& limit : terms.limits)
        entry["limits"].push_back(entryOf(limit));
    for (const DriveTerms& drive : terms.drives)
        entry["drives"].push_back(entryOf(drive));
    return entry;
}

/// Keeps the attributes that a reader would get wrong from the terms alone. With `joint.type` among them, it starts
/// from the defaults and not from the terms.
void keepDifferences(PhysicsDraft& draft, std::size_t index, const JointTerms& terms) {
    const Node& joint = draft.nodeAt(index);
    FittedJoint guess = fitJoint(terms, {1, 1, 1, 1, 1, 1});
    if (guess.node.get(attr::jointType) != joint.get(attr::jointType) || guess.turn != noRotation ||
        guess.shift != Vec3(0)) {
        draft.keep(index, attr::jointType);
        guess = {};
    }
    for (const AttributeInfo* attribute : attributeTable())
        if (attribute->name.starts_with("joint.") && attribute->type != ValueType::NodeReference &&
            attribute != &attr::jointCollides &&
            joint.attributes.value(*attribute) != guess.node.attributes.value(*attribute))
            draft.keep(index, *attribute);
}

void noteHiddenResistance(PhysicsDraft& draft, std::size_t index, const JointRules& rules,
                          const JointCommands& commands) {
    for (std::size_t axis = 0; axis < commands.size(); ++axis) {
        const JointAxis& own = rules.axes[axis];
        const bool isDriven = commands[axis].mode != AxisCommand::Mode::Idle;
        const bool rubs = own.friction + commands[axis].brake > 0;
        if (isDriven ? rubs || own.spring.acts() : rubs && own.spring.acts())
            draft.noteUnseen("the friction or damping of an axis that has a drive or a spring", index);
    }
}

/// The suspension of a wheel goes by what its bodies weigh.
JointDef defOf(const WorldDef& world, const WorldJoint& joint) {
    Colliders colliders(joint.sprungShare > 0 ? world.bodies.size() : 0);
    for (const std::size_t end : {joint.a, joint.b})
        if (end < colliders.size())
            colliders[end] = cook(world.bodies[end].collider);
    return world.jointAt(joint, {}, colliders);
}

} // namespace

void addJoint(PhysicsDraft& draft, std::size_t index) {
    const auto found = draft.playback.findJoint(index);
    if (!found)
        return draft.file.omissions.note("a joint that holds nothing is left an empty node", index);
    const PlayedWorld& world = draft.playback.worlds[found->first];
    const WorldJoint& joint = world.def->joints[found->second];
    const JointDef def = defOf(*world.def, joint);
    const JointCommands commands =
        joint.controls.commandsFor(world.def->timeOf(joint.life.first), world.def->timeOf(joint.life.first + 1));
    const JointTerms terms = JointTerms::of(def.rules, commands);

    const std::string& name = draft.nodeAt(index).name;
    const auto addFrame = [&](const std::string& label, std::size_t parent, const Pose& pose) {
        const Placement above{.stretch = draft.file.start.placementOf(parent).stretch};
        const Transform local = above.localOf({pose, above.stretch});
        return draft.addHelper(label, parent == noIndex ? noIndex : draft.file.nodes[parent],
                               {local.position, normalize(local.rotation)});
    };
    // glTF finds a joint's bodies above its two frames, whereas our joint may be anywhere.
    const std::size_t holder = joint.b == noIndex ? world.root : world.bodies[joint.b];
    std::size_t frame = draft.file.nodes[index];
    if (draft.playback.occurrences()[index].parent != holder) {
        frame = addFrame(name + " anchor", holder, def.inB);
        draft.extrasOf(frame)[frameOfKey] = draft.file.nodes[index];
    }
    OrderedJson entry{{"connectedNode", addFrame(name + " end", world.bodies[joint.a], def.inA)},
                      {"joint", draft.file.asset.share("physicsJoints", entryOf(terms))}};
    if (def.rules.collides)
        entry["enableCollision"] = true;
    draft.physicsOf(frame)["joint"] = std::move(entry);

    keepDifferences(draft, index, terms);
    if (joint.start != Pose() || joint.life.first > 0) {
        draft.keep(index, attr::jointStartOffset);
        draft.keep(index, attr::jointStartRotation);
    }
    if (const auto& gearing = def.rules.gearing)
        draft.extrasOf(draft.file.nodes[index])[std::string(attr::jointFollows.name)] =
            draft.file.nodes[world.joints[gearing->leader]];
    noteHiddenResistance(draft, index, def.rules, commands);
}

} // namespace orrery::exporting::gltf
