#include "engine/world/scripts/scripted_world.h"

#include "engine/core/turns.h"
#include "engine/physics/query_geometry.h"

#include <algorithm>
#include <utility>

namespace orrery {

ScriptedWorld::ScriptedWorld(Stepper& stepper)
    : stepper_(stepper), behaviours_(scripting().start()), bodyMembers_(def().bodies.size()),
      destroyed_(scripting().members.size()) {
    for (std::size_t member = 0; member < scripting().members.size(); ++member)
        if (bodyOf(member) != noIndex)
            bodyMembers_[bodyOf(member)] = member;
    for (const BodyDef& body : def().bodies)
        canBeDynamic_.push_back(body.isEver(BodyType::Dynamic));
}

std::shared_ptr<const ScriptStep> ScriptedWorld::runScripts() {
    const std::shared_ptr<const Alterations> before = stepper_.state().alterations;
    events_.assign(stepper_.events().begin(), stepper_.events().end());
    current_ = {.step = step()};
    current_.error = behaviours_->run(*this);
    current_.alterations = stepper_.state().alterations;
    recordDrifts();
    current_.bytes += std::span(current_.commands).size_bytes() + std::span(current_.origins).size_bytes() +
                      std::span(current_.drifts).size_bytes();
    if (current_.alterations != before)
        current_.bytes += 2 * current_.alterations->size() * sizeof(Alterations::value_type);
    return std::make_shared<const ScriptStep>(std::exchange(current_, {}));
}

void ScriptedWorld::recordDrifts() {
    const double rate = def().stepsPerSecond;
    for (const auto& [member, from] : std::exchange(movedFrom_, {})) {
        const Transform to = ownTransformOf(member);
        if (to.position != from.position || to.rotation != from.rotation)
            current_.drifts.push_back(
                {member, (to.position - from.position) * rate, turnBetween(from.rotation, to.rotation) * rate});
    }
}

std::size_t ScriptedWorld::memberOfJoint(std::size_t joint) const {
    const std::vector<Member>& members = scripting().members;
    return static_cast<std::size_t>(std::ranges::find(members, joint, &Member::joint) - members.begin());
}

bool ScriptedWorld::exists(std::size_t member) const {
    return member < destroyed_.size() && !destroyed_[member] && !scripting().members[member].isForeign &&
           scripting().members[member].life.contains(step());
}

Placement ScriptedWorld::placementOf(std::size_t member) const {
    return def().place(member == noIndex ? noIndex : scripting().members[member].transform, time(),
                       stepper_.state().frame);
}

/// By its keys and scripts, whatever physics does.
Transform ScriptedWorld::ownTransformOf(std::size_t member) const {
    return def().transforms[scripting().members[member].transform].at(time());
}

Transform ScriptedWorld::localTransformOf(std::size_t member) const {
    return placementOf(scripting().members[member].parent).localOf(placementOf(member));
}

BodyType ScriptedWorld::typeOf(std::size_t member) const {
    return bodyOf(member) == noIndex ? BodyType::None : stepper_.state().bodies[bodyOf(member)].type;
}

JointState ScriptedWorld::jointStateOf(std::size_t member) const {
    const std::size_t joint = scripting().members[member].joint;
    return joint == noIndex ? JointState() : stepper_.state().jointStates[joint];
}

std::optional<Value> ScriptedWorld::simulatedValueOf(std::size_t member, Property property) const {
    if (!isSimulated(typeOf(member)))
        return std::nullopt;
    if (property == Property::Position)
        return localTransformOf(member).position;
    if (property == Property::Rotation)
        return localTransformOf(member).rotation;
    if (property == Property::Velocity)
        return stateOf(member).velocity;
    if (property == Property::Spin)
        return degrees(stateOf(member).angularVelocity);
    return std::nullopt;
}

std::optional<Value> ScriptedWorld::alteredValueOf(std::size_t member, Property property) const {
    const auto& alterations = stepper_.state().alterations;
    const std::pair place(member, property);
    return alterations && alterations->contains(place) ? std::optional(alterations->at(place)) : std::nullopt;
}

std::optional<Value> ScriptedWorld::authoredValueOf(std::size_t member, std::size_t attribute) const {
    const std::vector<ReadableValue>& values = scripting().members[member].values;
    const auto found = std::ranges::find(values, attribute, &ReadableValue::attribute);
    return found == values.end() ? std::nullopt : std::optional(found->value.at(time()));
}

Status ScriptedWorld::set(std::size_t member, Property property, const Value& value) {
    const BodyType type = typeOf(member);
    const bool moves = property == Property::Position || property == Property::Rotation;
    if (moves && scripting().members[member].transform == noIndex)
        return fail("a script cannot move its world's root, which is the frame that it sees");
    if (property == Property::Gravity && scripting().members[member].transform != noIndex)
        return fail("a script can set the gravity of its own world only");
    if (property == Property::BodyType)
        return setBodyType(member, valueAs<BodyType>(value));

    if (moves && isSimulated(type)) {
        Transform local = localTransformOf(member);
        Pose pose = placementOf(member).pose;
        const Placement parent = placementOf(scripting().members[member].parent);
        if (property == Property::Position) {
            pose.position = parent.apply(std::get<Vec3>(value));
        } else {
            local.rotation = valueAs<Quat>(value);
            pose.rotation = parent.child(local).pose.rotation;
            if (type == BodyType::Character && def().transforms[scripting().members[member].transform].rotation.curve)
                give(command::Alter{member, property, value}); // Its keys would go on turning it.
        }
        give(command::Teleport{bodyOf(member), pose});
    } else if (type == BodyType::Dynamic && property == Property::Velocity) {
        give(command::Velocity{bodyOf(member), std::get<Vec3>(value), stateOf(member).angularVelocity});
    } else if (type == BodyType::Dynamic && property == Property::Spin) {
        give(command::Velocity{bodyOf(member), stateOf(member).velocity, radians(std::get<Vec3>(value))});
    } else {
        if (moves && scripting().members[member].life.first < step()) // At its first step it is only put in place.
            movedFrom_.try_emplace(member, ownTransformOf(member));
        // Only what a script has set can be compared: the scene's value may not be among the world's inputs.
        if (alteredValueOf(member, property) != value)
            give(command::Alter{member, property, value});
    }
    return {};
}

Status ScriptedWorld::setBodyType(std::size_t member, BodyType type) {
    if (typeOf(member) == BodyType::None || !canBeDynamic_[bodyOf(member)] ||
        (type != BodyType::Dynamic && type != BodyType::Kinematic))
        return fail("a script can only switch a body that is dynamic in the scene between dynamic and kinematic");
    if (type == typeOf(member))
        return {};
    if (type == BodyType::Kinematic) {
        const Transform local = localTransformOf(member);
        give(command::Alter{member, Property::Position, local.position});
        give(command::Alter{member, Property::Rotation, local.rotation});
    }
    give(command::Alter{member, Property::BodyType, toValue(type)});
    return {};
}

void ScriptedWorld::destroy(std::size_t member) {
    for (std::size_t below = member; below < destroyed_.size() && scripting().isAtOrBelow(below, member); ++below)
        destroyed_[below] = true;
    give(command::Alter{member, Property::Despawn, def().timeOf(step() + 1)});
}

void ScriptedWorld::applyImpulse(std::size_t member, const Vec3& linear, const Vec3& angular) {
    if (typeOf(member) == BodyType::Dynamic && (linear != Vec3(0) || angular != Vec3(0)))
        give(command::Impulse{bodyOf(member), linear, angular});
}

Status ScriptedWorld::setLayers(const LayerMatrix& layers) {
    if (step() > 0)
        return fail("the layer matrix can change only at start-up, before the world's first step");
    if (layers != def().layers)
        give(std::make_shared<const command::IgnoreLayers>(command::IgnoreLayers{layers}));
    return {};
}

Result<QueryResult> ScriptedWorld::query(const Query& query) {
    const auto course = courseOf(query);
    ORRERY_TRY(course);
    const bool ignoresDepth = def().isFlat && (!traitsOf(query.kind).isCast() || course->line.direction.z == 0);
    const Arrangement world = stepper_.arrangement();
    std::vector<QueryTarget> targets;
    std::vector<std::size_t> members;
    // What lies beyond a cast's reach is part of its explanation.
    const bool explains = logBytes_ < mostLogBytes;
    for (const std::size_t body : stepper_.bodiesIn(corridorOf(query, *course, explains ? infinity : course->length))) {
        ++bodiesQueried_;
        const auto& [type, pose] = world.bodies[body];
        if (destroyed_[bodyMembers_[body]])
            continue;
        const PosedCollider shape{world.colliders[body].get(), pose};
        const BodyProperties& properties = def().bodies[body].properties;
        targets.push_back({ignoresDepth ? shape.atDepth(query.origin.z) : shape,
                           roleOf(type, properties.trigger, def().bodies[body].isTerrain()), properties.layer});
        members.push_back(bodyMembers_[body]);
    }
    auto result = runQuery(targets, query, explains ? Explain::Yes : Explain::No);
    ORRERY_TRY(result);
    for (Hit& hit : result->hits)
        hit.target = members[hit.target];
    for (Skipped& skipped : result->skipped)
        skipped.target = members[skipped.target];
    return result;
}

void ScriptedWorld::log(LogEntry entry) {
    std::size_t bytes = sizeof(entry) + entry.text.size();
    if (entry.query)
        bytes += sizeof(LoggedQuery) + std::span(entry.query->result.hits).size_bytes() +
                 std::span(entry.query->result.skipped).size_bytes();
    if (takesRoom(bytes))
        current_.log.push_back(std::move(entry));
}

void ScriptedWorld::plot(PlottedValue value) {
    if (takesRoom(sizeof(value) + value.name.size()))
        current_.values.push_back(std::move(value));
}

void ScriptedWorld::draw(DebugDrawing drawing) {
    if (takesRoom(sizeof(drawing) + drawing.label.size() + std::span(drawing.points).size_bytes()))
        current_.drawings.push_back(std::move(drawing));
}

bool ScriptedWorld::takesRoom(std::size_t bytes) {
    if (logBytes_ >= mostLogBytes) {
        ++current_.unlogged;
        return false;
    }
    logBytes_ += bytes;
    current_.bytes += bytes;
    return true;
}

void ScriptedWorld::give(ScriptCommand command) {
    const CommandOrigin origin = behaviours_->origin();
    if (isMuted && isMuted(origin))
        return;
    stepper_.apply(command);
    current_.commands.push_back(std::move(command));
    current_.origins.push_back(origin);
}

} // namespace orrery
