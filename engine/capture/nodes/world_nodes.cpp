#include "engine/capture/nodes/world_nodes.h"

#include "engine/capture/nodes/body_node.h"
#include "engine/capture/nodes/filters.h"
#include "engine/capture/nodes/joint_node.h"
#include "engine/capture/nodes/shape_nodes.h"
#include "engine/footage/playing/readings.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/capture.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/transform.h"

#include <utility>

namespace orrery::captured {
namespace {

/// Of a body while its state is not finite.
constexpr Vec3 lostColor{1, 0, 0.6};

/// A hair early, so that the step's time counts however its lengths were summed.
double onsetOf(std::int64_t step, const StepClock& clock) {
    return std::max(clock.timeOf(step) - 1e-7 * clock.lengthOf(step), 0.0);
}

bool everExists(const Lifespan& life) {
    return life.first < life.end;
}

/// Enough of a plane to lie under what the world starts with.
double planeSizeFor(const Cast& cast) {
    double reach = 0;
    for (const Body& body : cast.bodies)
        if (const BodyInfo& info = body.first(); body.life.first == 0 && info.shape && !info.shape->bounds.isEmpty())
            reach =
                std::max(reach, length(body.start.position) + info.shape->bounds.radius() * largest(abs(info.scale)));
    return reach > 0 ? std::clamp(std::exp2(std::ceil(std::log2(4 * reach))), 1.0, 8192.0) : 16;
}

Vec3 gravityOf(const WorldInfo& world) {
    return isFinite(world.gravity)
               ? clamp(world.gravity, Range().min, Range().max) * Vec3(1, 1, world.isFlat ? 0 : 1) + 0.0
               : Vec3(0);
}

/// The root of a world, and the bodies and joints that are added below it.
class WorldNodes {
public:
    WorldNodes(Draft& draft, const WorldFootage& world)
        : draft_(draft), info_(world.info()), style_{info_.isFlat, planeSizeFor(*world.cast)} {
        Node root(info_.name.empty() ? "World" : info_.name,
                  info_.isFlat ? NodeType::PhysicsRoot2D : NodeType::PhysicsRoot);
        if (info_.up != 1 && !info_.isFlat)
            root.set(attr::rotation, info_.up == 2 ? Vec3(-90, 0, 0) : Vec3(0, 0, 90));
        root.set(gravity(), gravityOf(info_));
        if (world.cast->firstRate > 0)
            setWithin(root, attr::rootPhysicsHz, world.cast->firstRate);
        root_ = draft.add(std::move(root), draft.top(), info_.id);
    }

    Node& root() { return draft_.builder().edit(root_); }
    const Attribute<Vec3>& gravity() const { return info_.isFlat ? attr::gravity2d : attr::gravity; }
    ShapeTree shapeOf(const BodyInfo& body) const { return shapeTreeOf(body, style_, colorOf(body)); }

    /// With one shape, or with several that each have a lifespan.
    Node& addBody(const BodyInfo& body, const Pose& pose, std::vector<ShapeTree> shapes) {
        const bool isItsShape = shapes.size() == 1 && shapes.front().isPlain();
        Node node = isItsShape ? std::move(shapes.front().node) : Node();
        node.name = body.name.empty()
                        ? fmt::format("{} {}", body.isCharacter ? "Character" : nounFor(body.shape.get()), body.id)
                        : body.name;
        describeBody(node, body, info_);
        setPose(node, pose);
        NodeId parent = root_;
        for (const std::string& name : body.group)
            parent = draft_.folder(name, parent);
        const NodeId id = bodies_[body.id] = draft_.add(std::move(node), parent, body.id);
        for (std::size_t index = 0; index < shapes.size() && !isItsShape; ++index)
            addShapeTree(draft_, std::move(shapes[index]), id, index + 1);
        if (!body.material.empty())
            draft_.builder().edit(id).set(attr::material, numberOf(draft_.material(body.material)));
        return draft_.builder().edit(id);
    }

    /// Null unless it has both bodies.
    Node* addJoint(const JointInfo& joint, const JointStart& start) {
        if (!bodies_.contains(joint.a) || (joint.b != 0 && !bodies_.contains(joint.b)))
            return nullptr;
        Node node = jointNodeOf(joint, start);
        node.set(attr::jointA, numberOf(bodies_.at(joint.a)));
        if (joint.b != 0)
            node.set(attr::jointB, numberOf(bodies_.at(joint.b)));
        return &draft_.builder().edit(
            draft_.add(std::move(node), joint.b == 0 ? root_ : bodies_.at(joint.b), joint.id));
    }

private:
    Draft& draft_;
    const WorldInfo& info_;
    ShapeStyle style_;
    NodeId root_{};
    std::unordered_map<Id, NodeId> bodies_;
};

void setLife(Node& node, const Lifespan& life, const StepClock& clock) {
    setWithin(node, attr::spawn, onsetOf(life.first, clock));
    if (life.end != neverStep)
        setWithin(node, attr::despawn, onsetOf(life.end, clock));
}

std::vector<ShapeTree> shapesOverTime(const Body& body, const WorldNodes& nodes, const StepClock& clock) {
    std::vector<ShapeTree> shapes;
    const BodyInfo* earlier = nullptr;
    for (const auto& [step, info] : body.versions) {
        if (earlier && earlier->shape == info->shape && earlier->scale == info->scale)
            continue;
        shapes.push_back(nodes.shapeOf(*info));
        if (std::exchange(earlier, info.get())) {
            setWithin(shapes[shapes.size() - 2].node, attr::despawn, onsetOf(step, clock));
            setWithin(shapes.back().node, attr::spawn, onsetOf(step, clock));
        }
    }
    return shapes;
}

/// While its state is not finite, it stays where it was last, stands out, and is no body.
void keyTypes(Node& node, const Body& body, const StepClock& clock) {
    std::set<std::int64_t> steps;
    for (const auto& version : body.versions)
        steps.insert(version.step);
    for (const Lifespan& lost : body.lost)
        steps.insert({lost.first, lost.end});
    steps.erase(neverStep);
    const Vec3 color = node.get(attr::color);
    for (const std::int64_t step : steps) {
        const auto next = std::ranges::upper_bound(body.lost, step, {}, &Lifespan::first);
        const bool isLost = next != body.lost.begin() && std::prev(next)->contains(step);
        putStepKey(node, attr::bodyType, onsetOf(step, clock), toValue(isLost ? BodyType::None : body.at(step).type));
        putStepKey(node, attr::color, onsetOf(step, clock), isLost ? lostColor : color);
    }
}

std::vector<const BodyInfo*> versionsOf(std::span<const Body> bodies) {
    std::vector<const BodyInfo*> versions;
    for (const Body& body : bodies)
        for (const auto& version : body.versions)
            versions.push_back(version.info.get());
    return versions;
}

} // namespace

void addWholeWorld(Draft& draft, const std::shared_ptr<const WorldFootage>& world) {
    const Cast& cast = *world->cast;
    const StepClock& clock = *world->clock;
    WorldNodes nodes(draft, *world);
    nodes.root().set(attr::captureWorld, std::int64_t{world->info().id});
    nodes.root().set(attr::captureEngine, world->info().engine.empty() ? "another engine" : world->info().engine);
    for (const auto& [step, info] : cast.world.versions)
        putStepKey(nodes.root(), nodes.gravity(), onsetOf(step, clock), gravityOf(*info));

    const Filters filters(world->info(), versionsOf(cast.bodies));
    for (const Body& body : cast.bodies) {
        if (!everExists(body.life))
            continue;
        Node& node = nodes.addBody(body.first(), body.start, shapesOverTime(body, nodes, clock));
        setLife(node, body.life, clock);
        keyTypes(node, body, clock);
        filters.setOn(node, versionsOf({&body, 1}));
        node.set(attr::captureMoves, body.moves);
        node.set(attr::captureLayers, fmt::format("{:#x}", body.first().filter.layers));
        node.set(attr::captureMask, fmt::format("{:#x}", body.first().filter.mask));
    }
    for (const Joint& joint : cast.joints) {
        const JointStart start{joint.startOfA, joint.startOfB, targetOf(joint.first(), {}, 1)};
        if (Node* node = everExists(joint.life) ? nodes.addJoint(joint.first(), start) : nullptr)
            setLife(*node, joint.life, clock);
    }
}

} // namespace orrery::captured
