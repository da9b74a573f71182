#include "engine/scene/attributes/body.h"
#include "engine/why/tracer.h"
#include "engine/world/scripts/scripting.h"
#include "engine/world/stepper/fields.h"

/// The part of a Tracer that books what acts on a body from outside physics.
namespace orrery {
namespace {

template <class T>
bool changesBetween(const Keyed<T>& keyed, double from, double to) {
    return keyed.curve && keyed.at(from) != keyed.at(to);
}

bool changesBetween(const TransformDef& transform, double from, double to) {
    return changesBetween(transform.position, from, to) || changesBetween(transform.rotation, from, to) ||
           changesBetween(transform.scale, from, to);
}

bool changesBetween(const JointControls& controls, double from, double to) {
    const auto any = [&](const auto&... keyed) { return (changesBetween(keyed, from, to) || ...); };
    return any(controls.target, controls.speed, controls.effort, controls.steer, controls.targetOffsets,
               controls.targetAngles, controls.speeds, controls.spins) ||
           (controls.vehicle && any(controls.vehicle->throttle, controls.vehicle->steer));
}

/// Whether the axis goes the way that it is told to.
bool obeys(const AxisCommand& command, double coordinate, double speed, double seconds) {
    const bool isServo = command.mode == AxisCommand::Mode::Servo;
    return speed * command.effort > 0 || (command.mode != AxisCommand::Mode::Idle && speed * command.speed > 0) ||
           (isServo && (speed * command.rate > 0 || speed * (command.target - coordinate + speed * seconds) > 0));
}

std::size_t nodeOf(const PushDef& push, const Playback& playback, const PlayedWorld& world) {
    const Occurrences& occurrences = playback.occurrences();
    const std::size_t body = world.bodies[push.body];
    for (std::size_t index = body; index < occurrences[body].end; ++index)
        if (const Node& node = *occurrences[index].node;
            node.type == NodeType::Push && node.get(attr::pushImpulse) == push.impulse &&
            world.def->firstStepFrom(node.get(attr::pushTime)) == push.step)
            return index;
    return body;
}

} // namespace

void Tracer::creditSources() {
    const WorldDef& def = walk_.def();
    for (std::size_t body = 0; body < starts_.size(); ++body)
        starts_[body] = movements_[body].from;
    if (const ScriptStep* scripts = movements_.scripts())
        for (std::size_t index = 0; index < scripts->commands.size(); ++index)
            obey(scripts->commands[index], index < scripts->origins.size() ? scripts->origins[index] : CommandOrigin());
    for (const PushDef& push : movements_.pushes()) {
        if (!movements_[push.body].isDynamic())
            continue;
        Impetus impetus = impetusOn(push.body, Influence::Push, nodeOf(push, playback_, world_),
                                    static_cast<std::size_t>(&push - def.pushes.data()));
        const Vec3 centre = impetus.point;
        impetus.point =
            def.place(push.transform, def.timeOf(push.step), *walk_.recording().frame(push.step)).pose.position;
        kick(impetus, push.impulse, cross(impetus.point - centre, push.impulse));
    }
    creditFields();
    for (std::size_t joint = 0; step() > 0 && joint < def.joints.size(); ++joint)
        creditMotor(joint);
    for (const std::size_t body : movements_.moved()) {
        const Movement& own = movements_[body];
        if (own.isNew && isSimulated(own.type))
            creditBirth(body);
        else if (own.isDynamic() ? own.isReshaped && (!impetusOf(body) || bodies_[body].slowFor > 0) : own.moves())
            creditGuide(body);
    }
}

void Tracer::kick(Impetus impetus, const Vec3& linear, const Vec3& angular) {
    const Movement& own = movements_[impetus.body];
    if (!own.isDynamic() || own.isNew)
        return;
    BodyState& start = starts_[impetus.body];
    const Quat& rotation = start.pose.rotation;
    const Vec3 turned = rotation * (inverse(own.collider->mass.inertia) * (conjugate(rotation) * angular)) / own.mass;
    start.velocity += linear / own.mass;
    start.angularVelocity += isFinite(turned) ? turned : Vec3(0);
    impetus.impulse = length(linear);
    // What only holds the body up, or pushes it against a wall, moves nothing. A knock that it passes on does.
    const double work = dot(linear, start.velocity) + dot(angular, start.angularVelocity);
    const double done = dot(linear, own.to.velocity) + dot(angular, own.to.angularVelocity);
    const bool isKnock = length(linear) > own.mass * own.usualSpeed() / 10;
    credit(impetus, isKnock ? std::max(work / 2, done) : done);
}

void Tracer::obey(const ScriptCommand& given, const CommandOrigin& origin) {
    const bool isCaptured = world_.def->isCaptured();
    const auto scripted = [&](std::size_t body, Influence kind) {
        Impetus impetus = impetusOn(body, kind, world_.members[origin.member], origin.member);
        impetus.line = origin.line;
        return impetus;
    };
    if (const auto* impulse = std::get_if<command::Impulse>(&given)) {
        kick(scripted(impulse->body, Influence::ScriptForce), impulse->linear, impulse->angular);
    } else if (const auto* velocity = std::get_if<command::Velocity>(&given)) {
        const Movement& own = movements_[velocity->body];
        const BodyState& start = starts_[velocity->body];
        const Quat& rotation = start.pose.rotation;
        const Vec3 turned = conjugate(rotation) * (velocity->angular - start.angularVelocity);
        kick(scripted(velocity->body, Influence::ScriptVelocity), own.mass * (velocity->linear - start.velocity),
             rotation * (own.collider->mass.inertia * turned) * own.mass);
    } else if (const auto* teleport = std::get_if<command::Teleport>(&given)) {
        const Movement& own = movements_[teleport->body];
        const double speed = own.jump / movements_.seconds();
        const Impetus impetus = isCaptured ? impetusOn(teleport->body, Influence::ProgramTeleport)
                                           : scripted(teleport->body, Influence::ScriptTeleport);
        if (own.jump > own.thickness / 10)
            decide(impetus);
        else
            credit(impetus, own.mass * speed * speed);
    } else if (const auto* change = std::get_if<command::Alter>(&given); change && !isCaptured) {
        const Property property = change->property;
        if (property == Property::Visible || property == Property::Color || property == Property::Opacity)
            return;
        const std::size_t transform = walk_.def().scripting->members[change->member].transform;
        const Impetus impetus{.kind = Influence::ScriptChange,
                              .from = world_.members[origin.member],
                              .to = world_.members[change->member],
                              .source = origin.member,
                              .line = origin.line,
                              .step = step() - 1,
                              .lastStep = step() - 1};
        std::shared_ptr<Impetus>& last = changes_[change->member];
        if (last && last->lastStep >= recentStep_ && last->goesOnAs(impetus)) {
            last->lastStep = impetus.lastStep;
            return;
        }
        last = share(impetus);
        last->point = walk_.def().place(transform, walk_.def().timeOf(step()), walk_.frame()).pose.position;
    }
}

std::shared_ptr<Impetus> Tracer::changeTo(std::size_t member, std::int64_t since) const {
    // The root is passed over: what a script sets there is gravity.
    for (; member != noIndex; member = world_.def->scripting->members[member].parent)
        if (const auto found = changes_.find(member); found != changes_.end() && found->second->lastStep >= since &&
                                                      world_.def->scripting->members[member].transform != noIndex)
            return found->second;
    return nullptr;
}

void Tracer::creditFields() {
    const Arrangement before = walk_.before();
    for (const auto& [trigger, body] : movements_.inFields()) {
        const Movement& own = movements_[body];
        if (!own.isDynamic())
            continue;
        const auto by = [&](Influence kind) { return impetusOn(body, kind, world_.bodies[trigger], trigger); };
        kick(by(Influence::Wind), windImpulse(before, trigger, body, starts_[body].velocity), Vec3(0));
        if (const auto gravity = gravityIn(before, trigger)) {
            const double scale = own.mass * movements_.seconds();
            kick(by(Influence::FieldGravity), *gravity * walk_.def().bodies[body].properties.gravityFactor * scale,
                 Vec3(0));
            starts_[body].velocity -= movements_.gravityOn(body) * movements_.seconds();
        }
    }
}

void Tracer::creditMotor(std::size_t index) {
    const WorldDef& def = walk_.def();
    const WorldJoint& joint = def.joints[index];
    const auto isLoose = [&](std::size_t body) {
        return body != noIndex && movements_[body].isDynamic() && stirs(body);
    };
    if (!walk_.holds(index) || !(isLoose(joint.a) || isLoose(joint.b)))
        return;
    const JointCommands commands = joint.controls.commandsFor(def.timeOf(step() - 1), def.timeOf(step()));
    if (commands == JointCommands())
        return;
    const JointState state = walk_.recording().jointAt(static_cast<double>(step()), index);
    const Movement& moved = movements_[isLoose(joint.a) ? joint.a : joint.b];
    const double seconds = movements_.seconds();
    double work = 0; // NaN if a capture does not say.
    for (std::size_t axis = 0; axis < commands.size(); ++axis)
        if (const double speed = state.speeds[axis];
            std::abs(speed) * (isTurn(axis) ? moved.size : 1) > moved.usualSpeed() * 1e-3 &&
            obeys(commands[axis], state.coordinates[axis], speed, seconds))
            work += std::abs(state.efforts[axis] * speed) * seconds;
    if (work == 0)
        return;

    std::shared_ptr<Impetus> order;
    for (const std::size_t member :
         {memberOfJoint_[index], joint.controls.vehicle && joint.b != noIndex ? memberOfBody_[joint.b] : noIndex})
        if (const auto found = changes_.find(member); found != changes_.end() && !order)
            order = found->second;
    if (std::shared_ptr<Impetus>& keys = keys_[index]; !order) {
        if (changesBetween(joint.controls, def.timeOf(std::max<std::int64_t>(step() - 3, 0)), def.timeOf(step()))) {
            if (!keys || keys->lastStep < recentStep_)
                keys = share({.kind = Influence::Keys,
                              .from = world_.joints[index],
                              .to = world_.joints[index],
                              .through = world_.joints[index],
                              .source = index,
                              .step = step() - 1,
                              .point = transfers_.anchorOf(index)});
            keys->lastStep = step() - 1;
        }
        order = keys;
    }
    for (const std::size_t body : {joint.a, joint.b}) {
        if (!isLoose(body))
            continue;
        const Movement& own = movements_[body];
        const double gain = own.kineticEnergy(own.to) - own.kineticEnergy(own.from);
        Impetus impetus = impetusOn(body, Influence::Motor, world_.joints[index], index);
        impetus.point = transfers_.anchorOf(index);
        impetus.parent = order;
        credit(impetus, std::isnan(work) ? gain : &own == &moved ? work : std::min(work, gain));
    }
}

void Tracer::creditBirth(std::size_t body) {
    const Movement& own = movements_[body];
    const BodyDef& def = walk_.def().bodies[body];
    const bool isMoving = own.to.velocity != Vec3(0) || own.to.angularVelocity != Vec3(0);
    Impetus impetus = impetusOn(body, Influence::Spawn, world_.bodies[body], body);
    impetus.step = impetus.lastStep = step();
    impetus.impulse = own.mass * length(own.to.velocity);
    if (step() == 0) {
        impetus.kind = Influence::StartingVelocity;
        if (isMoving)
            decide(impetus);
    } else if (def.life.first == step()) {
        decide(impetus);
    } else if (const auto change = changeTo(memberOfBody_[body], step() - 1);
               !impetusOf(body) || bodies_[body].idleFor > 0) {
        // One that is let go as it moves is thrown by what moved it.
        impetus.kind = world_.def->isCaptured() ? Influence::ProgramMove : Influence::TypeKey;
        if (change) {
            impetus = *change;
            impetus.to = world_.bodies[impetus.body = body];
        }
        decide(impetus);
    }
}

Impetus Tracer::keysOf(std::size_t body) const {
    const WorldDef& def = walk_.def();
    std::size_t occurrence = world_.bodies[body];
    for (std::size_t index = def.bodies[body].transform; index != noIndex; index = def.transforms[index].parent) {
        if (changesBetween(def.transforms[index], def.timeOf(step() - 1), def.timeOf(step())))
            return impetusOn(body, Influence::Keys, occurrence, index);
        occurrence = playback_.occurrences()[occurrence].parent;
    }
    return impetusOn(body, Influence::Keys, world_.bodies[body]);
}

/// Of a kinematic body or a character that moves, or of a body at rest whose shape changes.
void Tracer::creditGuide(std::size_t body) {
    const WorldDef& def = walk_.def();
    const BodyDef& own = def.bodies[body];
    const bool isCharacter = movements_[body].type == BodyType::Character;
    if (def.isCaptured())
        return decide(impetusOn(body, Influence::ProgramMove));
    if (isCharacter && (movements_[body].jump > 0 || own.motion.velocity.at(def.timeOf(step() - 1)) == Vec3(0)))
        return;

    const std::size_t member = memberOfBody_[body];
    auto change = changeTo(member, isCharacter ? 0 : step() - 1);
    if (member != noIndex && movements_[body].isReshaped)
        for (auto below = changes_.upper_bound(member);
             !change && below != changes_.end() && def.scripting->isAtOrBelow(below->first, member); ++below)
            change = below->second->lastStep == step() - 1 ? below->second : nullptr;
    Impetus impetus = isCharacter ? impetusOn(body, Influence::Walk, world_.bodies[body], body) : keysOf(body);
    const std::size_t carrier = own.properties.carrier;
    if (change) {
        impetus = impetusOn(body, Influence::ScriptMove, change->from, change->source);
        impetus.line = change->line;
    } else if (impetus.source == noIndex && carrier != noIndex && !movements_[body].isReshaped) {
        impetus = impetusOn(body, Influence::Carrier, world_.bodies[carrier], carrier);
        if (!(impetus.parent = impetusOf(carrier)))
            return;
    }
    decide(impetus);
}

} // namespace orrery
