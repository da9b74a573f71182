#include "engine/io/export/gltf/physics/collider_layout.h"
#include "engine/io/export/gltf/physics/physics_draft.h"
#include "engine/io/value_json.h"
#include "engine/scene/attributes/body.h"

namespace orrery::exporting::gltf {
namespace {

/// Jacobi's rotations. `tensor` is left diagonal, and the result turns its axes into the original ones.
Quat diagonalise(Mat3& tensor) {
    constexpr int turns = 30;
    Mat3 axes(1);
    for (int count = 0; count < turns; ++count) {
        const int a = count % 3;
        const int b = (count + 1) % 3;
        if (std::abs(tensor[a][b]) <= 1e-15 * (std::abs(tensor[a][a]) + std::abs(tensor[b][b])))
            continue;
        const double ratio = (tensor[b][b] - tensor[a][a]) / (2 * tensor[a][b]);
        const double tangent = std::copysign(1.0, ratio) / (std::abs(ratio) + std::sqrt(1 + ratio * ratio));
        Mat3 turn(1);
        turn[a][a] = turn[b][b] = 1 / std::sqrt(1 + tangent * tangent);
        turn[b][a] = tangent * turn[a][a];
        turn[a][b] = -turn[b][a];
        tensor = transpose(turn) * tensor * turn;
        axes *= turn;
    }
    return normalize(quat_cast(axes));
}

/// The centre and the inertia are left to the reader if the colliders alone give them.
void addMass(const BodyDef& body, OrderedJson& motion) {
    const ColliderRecipe& recipe = body.collider;
    const auto collider = cook(recipe);
    const double mass = body.massWith(*collider);
    motion["mass"] = jsonNumber(mass);

    const bool isEvident = isFitted(recipe.type) || collidesShapeByShape(body);
    const Vec3 centre = inverse(recipe.bodyStretch()) * collider->mass.centre;
    if ((!isEvident || recipe.isMassOffsetAbsolute || recipe.massOffset != Vec3(0)) && isFinite(centre))
        motion["centerOfMass"] = exactly(centre);
    if (body.properties.lockedRotation == Axes::XYZ) {
        motion["inertiaDiagonal"] = exactly(Vec3(0)); // Which stands for infinite.
    } else if (!isEvident || recipe.inertia) {
        Mat3 tensor = collider->mass.inertia * mass;
        const Quat axes = diagonalise(tensor);
        const Vec3 moments(tensor[0].x, tensor[1].y, tensor[2].z);
        motion["inertiaDiagonal"] = exactly(max(moments, std::max(1e-9 * largest(moments), 1e-30)));
        if (axes != noRotation)
            motion["inertiaOrientation"] = numbersToJson(componentsOf(axes), 4);
    }
}

void addVelocities(const WorldDef& world, const BodyDef& body, OrderedJson& motion) {
    const double spawn = world.timeOf(body.life.first);
    const Quat toNode = conjugate(world.place(body.transform, spawn).pose.rotation);
    if (const Vec3 velocity = body.motion.velocity.at(spawn); velocity != Vec3(0))
        motion["linearVelocity"] = exactly(toNode * velocity);
    if (body.motion.spin != Vec3(0))
        motion["angularVelocity"] = exactly(toNode * body.motion.spin);
}

} // namespace

void addMotion(PhysicsDraft& draft, std::size_t index) {
    const Node& node = draft.nodeAt(index);
    const PlayedWorld& world = draft.playback.worlds[draft.playback.worldOf(index)];
    const BodyDef& body = *draft.playback.bodyDefOf(index);
    const BodyType type = world.def->typeAt(body, body.life.first);
    const bool isDynamic = type == BodyType::Dynamic;
    // Without a motion of its own, a collider goes along with the body above it.
    const bool isCarried = body.properties.carrier != noIndex && !node.isSimulated();

    OrderedJson motion;
    if (isDynamic) {
        addMass(body, motion);
        addVelocities(*world.def, body, motion);
        if (const double factor = node.get(attr::bodyGravityFactor); factor != 1)
            motion["gravityFactor"] = jsonNumber(factor);
    } else if (!isCarried && (type != BodyType::Static || node.get(attr::bodyType) == BodyType::Kinematic)) {
        motion["isKinematic"] = true;
        if (node.isEver(BodyType::Dynamic))
            addMass(body, motion);
    }
    if (!motion.is_null())
        draft.physicsOf(draft.file.nodes[index])["motion"] = motion;

    const BodyType stated = isDynamic ? BodyType::Dynamic : BodyType::Kinematic;
    if (node.type == NodeType::Mob && (motion.is_null() || node.get(attr::bodyType) != stated))
        draft.keep(index, attr::bodyType);
    const auto keepIfSet = [&](std::initializer_list<const AttributeInfo*> attributes) {
        for (const AttributeInfo* attribute : attributes)
            if (node.attributes.isSet(*attribute))
                draft.keep(index, *attribute);
    };
    if (!isDynamic || world.root != noIndex || body.life.first > 0)
        keepIfSet({&attr::bodyVelocity, &attr::bodyAngularVelocity});
    if (!isDynamic)
        keepIfSet({&attr::bodyGravityFactor});
    if (node.isEver(BodyType::Character)) {
        draft.keep(index, attr::bodyMass);
        keepIfSet({&attr::bodyDensity});
        draft.noteUnseen("that a character walks", index);
    }
}

} // namespace orrery::exporting::gltf
