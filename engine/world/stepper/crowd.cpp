#include "engine/world/stepper/crowd.h"

#include "engine/curves/jumps.h"
#include "engine/world/reshaping.h"

#include <algorithm>
#include <utility>

namespace orrery {

/// The obstacles of one character. One search serves all the looks of a usual step.
class Crowd::Neighbours {
public:
    Neighbours(const Crowd& crowd, const StandIn::Character& character) : crowd_(crowd), body_(character.body) {
        const Bounds own = PosedCollider{crowd.at_.colliders[body_].get(), character.state.pose}.bounds();
        middle_ = own.isEmpty() ? Vec3(0) : own.centre();
        margin_ = endingGap + 2 * character.stride.seconds * length(character.stride.velocity);
        const Vec3 steps = character.stride.stepHeight * abs(Upright(character.stride).up());
        searched_ = {own.min - steps, own.max + steps};
    }

    Obstacle obstacleOf(std::size_t other) const {
        const Surroundings& at = crowd_.at_;
        const auto shapeAt = [&](const Pose& pose) {
            const PosedCollider shape{at.colliders[other].get(), pose};
            return at.def.isFlat ? shape.atDepth(middle_.z) : shape;
        };
        const auto& ground = crowd_.characters_.at(body_).ground;
        const Pose before = crowd_.poseBefore(other, ground && ground->obstacle == other ? ground->point : middle_);
        // Of two characters that are shoved together, neither can wait for the other to move first.
        return {other, shapeAt(at.bodies[other].pose), shapeAt(before).pose,
                crowd_.isA(other, BodyType::Dynamic) || (crowd_.isShoved(other) && crowd_.isShoved(body_))};
    }

    std::vector<Obstacle> operator()(const Bounds& bounds) {
        if (found_ && all(lessThanEqual(searched_.min, bounds.min)) && all(lessThanEqual(bounds.max, searched_.max)))
            return *found_;
        searched_.add(bounds);
        searched_ = searched_.grown(margin_);
        found_.emplace();
        const Surroundings& at = crowd_.at_;
        for (const std::size_t other :
             at.index.find(crowd_.now(), at.before, [this](const Bounds& room) { return searched_.meets(room); }))
            if (crowd_.collide(body_, other))
                found_->push_back(obstacleOf(other));
        return *found_;
    }

private:
    const Crowd& crowd_;
    std::size_t body_;
    Vec3 middle_{0};
    double margin_ = 0;
    Bounds searched_;
    std::optional<std::vector<Obstacle>> found_;
};

bool Crowd::collide(std::size_t a, std::size_t b) const {
    return !at_.def.bodies[a].properties.trigger && !at_.def.bodies[b].properties.trigger && now().canMeet(a, b);
}

bool Crowd::isShoved(std::size_t body) const {
    return isA(body, BodyType::Character) && characters_.at(body).isPressed;
}

Pose Crowd::poseBefore(std::size_t body, const Vec3& point) const {
    const Pose& pose = at_.before[body].pose;
    if (at_.collidersBefore[body] == at_.colliders[body])
        return pose;
    const Collider& was = *at_.collidersBefore[body];
    const double depth = at_.def.isFlat ? pose.apply(was.bounds.centre()).z : point.z;
    return pose * localMove(was, *at_.colliders[body], pose.inverse().apply({point.x, point.y, depth})).inverse();
}

Vec3 Crowd::velocityAt(std::size_t body, const Vec3& point) const {
    if (!isA(body, BodyType::Dynamic))
        return Obstacle{body, {nullptr, at_.bodies[body].pose}, poseBefore(body, point)}.carryAt(point) *
               at_.def.stepsPerSecond;
    const BodyState state = at_.world.stateOf(body);
    return state.velocity + cross(state.angularVelocity, point - state.pose.apply(at_.colliders[body]->mass.centre));
}

Vec3 Crowd::gravityOn(std::size_t body) const {
    const auto zone = at_.ownGravity.find(body);
    return zone != at_.ownGravity.end() ? zone->second : at_.def.gravity.at(at_.def.timeOf(at_.step - 1));
}

StandIn::Character Crowd::describe(std::size_t body, const CharacterState& own) const {
    const BodyDef& def = at_.def.bodies[body];
    const double time = at_.def.timeOf(at_.step - 1);
    StandIn::Character character{.body = body,
                                 .mass = def.motion.density > 0 ? def.massWith(*at_.colliders[body])
                                                                : def.motion.characterMass,
                                 .state = at_.frame[def.slot].value_or(BodyState()),
                                 .stride = {.velocity = def.motion.velocity.at(time),
                                            .gravity = gravityOn(body),
                                            .seconds = 1 / at_.def.stepsPerSecond,
                                            .stepHeight = def.motion.stepHeight,
                                            .maxSlope = def.motion.maxSlope,
                                            .isFlat = at_.def.isFlat}};
    if (character.state.grounded && own.ground && collide(body, own.ground->obstacle)) {
        const std::size_t ground = own.ground->obstacle;
        Footing& footing =
            character.footing.emplace(Footing{own.ground->normal, velocityAt(ground, own.ground->point)});
        if (isA(ground, BodyType::Dynamic)) {
            footing.mass = at_.def.bodies[ground].massWith(*at_.colliders[ground]);
            footing.body = ground;
            footing.arm = own.ground->point - at_.bodies[ground].pose.apply(at_.colliders[ground]->mass.centre);
            footing.friction = at_.def.bodies[ground].properties.friction;
        }
    }
    return character;
}

/// As far as any point of any body may go in this step. Nothing without dynamic bodies.
std::optional<double> Crowd::greatestTravel() const {
    bool hasDynamicBodies = false;
    double fastest = 0;
    for (std::size_t body = 0; body < at_.bodies.size(); ++body) {
        const Bounds& bounds = at_.colliders[body]->bounds;
        if (isA(body, BodyType::Dynamic) && !bounds.isEmpty()) {
            const BodyState state = at_.world.stateOf(body);
            fastest = std::max(fastest, length(state.velocity) + 2 * bounds.radius() * length(state.angularVelocity));
            hasDynamicBodies = true;
        } else if (isA(body, BodyType::Kinematic) && !bounds.isEmpty() &&
                   at_.bodies[body].pose != at_.before[body].pose) {
            for (int corner = 0; corner < 8; ++corner)
                fastest =
                    std::max(fastest, length(velocityAt(body, at_.before[body].pose.apply(bounds.corner(corner)))));
        }
    }
    // A resting ball leaves an elastic bat at twice the bat's speed.
    return hasDynamicBodies ? std::optional(2 * fastest / at_.def.stepsPerSecond) : std::nullopt;
}

bool Crowd::isWithinReach(const StandIn::Character& character, double reach) const {
    const Bounds around = now().shapeOf(character.body).bounds().grown(reach);
    const auto near = at_.index.find(now(), at_.before, [&](const Bounds& room) { return around.meets(room); });
    // The index may be a step old, so the bounds decide.
    return std::ranges::any_of(near, [&](std::size_t other) {
        return (isA(other, BodyType::Dynamic) || isShoved(other)) && collide(character.body, other) &&
               around.meets(now().shapeOf(other).bounds());
    });
}

bool Crowd::pushes(const StandIn::Character& character, const CharacterState& own) const {
    const Upright upright(character.stride);
    return dot(own.shove, character.stride.velocity) < 0 ||
           std::ranges::any_of(
               own.brushes,
               [&](const Brush& brush) {
                   return isA(brush.obstacle, BodyType::Dynamic) &&
                          (!own.ground || brush.obstacle != own.ground->obstacle) && !upright.isGentle(brush.normal) &&
                          dot(brush.normal, character.stride.velocity) < 0;
               });
}

void Crowd::prepare() {
    const auto travel = greatestTravel();
    for (auto& [body, own] : characters_) {
        const auto& collider = at_.colliders[body];
        if (!travel || collider->parts.empty()) {
            own.standIn.leave(at_.world, body);
            continue;
        }
        const StandIn::Character character = describe(body, own);
        const double pace =
            (length(character.stride.velocity) + length(character.state.velocity)) * character.stride.seconds;
        // More to leave than to come, so that it does not do both by turns.
        const double margin = (own.standIn.isPresent() ? 0.5 : 0.2) * smallest(collider->bounds.size());
        if (isWithinReach(character, *travel + pace + margin))
            own.standIn.prepare(at_.world, character, at_.def.bodies[body].properties, collider,
                                pushes(character, own));
        else
            own.standIn.leave(at_.world, body);
    }
    beginRecoils();
}

/// A body's own gravity is the one steady force that a world knows.
void Crowd::beginRecoils() {
    std::map<std::size_t, Vec3> recoils;
    for (const auto& [body, own] : characters_)
        if (const StandIn::Thrust& thrust = own.standIn.thrust(); thrust.ground != noIndex)
            recoils.try_emplace(thrust.ground, 0).first->second += thrust.recoil;
    for (const auto& [ground, recoil] : recoils)
        at_.world.setOwnGravity(ground, gravityOn(ground) + recoil);
}

void Crowd::endRecoils() {
    for (const auto& [body, own] : characters_)
        if (const std::size_t ground = own.standIn.thrust().ground; ground != noIndex)
            at_.world.setOwnGravity(ground,
                                    at_.ownGravity.contains(ground) ? std::optional(gravityOn(ground)) : std::nullopt);
}

/// A shove passes on through other characters. What else stand-ins meet is scenery, and is left to the walk. So is a
/// body that a character's own kinematic child is pushing aside.
void Crowd::feelShoves(std::vector<Contact>& contacts) {
    std::set<std::pair<std::size_t, std::size_t>> ploughed;
    for (const Contact& contact : contacts)
        for (const auto& [child, other] : {std::pair(contact.a, contact.b), std::pair(contact.b, contact.a)})
            if (const std::size_t carrier = at_.def.bodies[child].properties.carrier;
                carrier != noIndex && isA(child, BodyType::Kinematic) && contact.impulse > 0)
                ploughed.emplace(carrier, other);

    std::map<std::size_t, Vec3> shoves;
    const auto feel = [&](BodyType pushers) {
        for (const Contact& contact : contacts) {
            if (contact.impulse <= 0 && contact.gap >= 0)
                continue;
            for (const auto& [body, other, normal] : {std::tuple(contact.a, contact.b, contact.normal),
                                                      std::tuple(contact.b, contact.a, -contact.normal)}) {
                if (!isA(body, BodyType::Character) || !isA(other, pushers) || ploughed.contains({body, other}))
                    continue;
                const CharacterState& own = characters_.at(body);
                if (pushers == BodyType::Character && dot(characters_.at(other).shove, normal) <= 0 &&
                    !(shoves.contains(other) && dot(shoves[other], normal) > 0))
                    continue;
                if ((!own.ground || own.ground->obstacle != other) &&
                    !Upright(describe(body, own).stride).isGentle(normal))
                    shoves.try_emplace(body, 0).first->second += normal;
            }
        }
    };
    feel(BodyType::Dynamic);
    feel(BodyType::Character);
    for (auto& [body, own] : characters_) {
        const auto shove = shoves.find(body);
        own.shove = shove == shoves.end() ? Vec3(0) : shove->second;
        own.isPressed = shove != shoves.end();
    }
    std::erase_if(contacts, [&](const Contact& contact) {
        return !isA(contact.a, BodyType::Dynamic) && !isA(contact.b, BodyType::Dynamic) &&
               !(isShoved(contact.a) && isShoved(contact.b));
    });
}

void Crowd::walk(std::vector<Contact>& contacts) {
    endRecoils();
    feelShoves(contacts);
    for (auto& [body, own] : characters_)
        walkOne(body, own, contacts);
}

/// Its keys turn it by as much as they change, so that a turntable or a spin can add to them.
Quat Crowd::facingOf(std::size_t body, const CharacterState& own, const Quat& keyed) const {
    const BodyDef& def = at_.def.bodies[body];
    Quat facing = at_.bodies[body].pose.rotation;
    if (own.unturned != noRotation)
        facing = normalize(facing * own.unturned);
    if (keyed != own.keyed) {
        const Placement parent =
            at_.def.place(at_.def.transforms[def.transform].parent, at_.def.timeOf(def.life.first));
        const auto rotationAt = [&](const Quat& value) { return parent.child({.rotation = value}).pose.rotation; };
        facing = normalize(facing * conjugate(rotationAt(own.keyed)) * rotationAt(keyed));
    }
    const Vec3 spin = at_.def.isFlat ? Vec3(0, 0, def.motion.spin.z) : def.motion.spin;
    if (const double rate = length(spin); rate > 0)
        facing = normalize(rotationAbout(spin / rate, glm::degrees(rate / at_.def.stepsPerSecond)) * facing);
    return facing;
}

void Crowd::walkOne(std::size_t body, CharacterState& own, std::vector<Contact>& contacts) {
    const BodyDef& def = at_.def.bodies[body];
    const Keyed<Quat>& keys = at_.def.transforms[def.transform].rotation;
    const double time = at_.def.timeOf(at_.step);
    const Quat keyed = keys.curve ? keys.at(time) : own.keyed;
    StandIn::Character wanting = describe(body, own);
    wanting.stride.facing = facingOf(body, own, keyed);
    StandIn::Character steered = wanting;
    own.standIn.steer(at_.world, steered, own.isPressed);

    Neighbours neighbours(*this, wanting);
    const ObstacleSearch search = std::ref(neighbours);
    const auto climbed = own.isPressed ? climbLoose(wanting, own, search) : std::nullopt;
    if (climbed && !wanting.isOnLooseGround())
        own.standIn.recover();
    Walked walked = climbed ? *climbed : orrery::walk(*at_.colliders[body], steered.state, steered.stride, search);
    own.standIn.arrive(climbed ? wanting : steered, walked.state.pose.position,
                       walked.ground && isA(walked.ground->obstacle, BodyType::Dynamic));
    own.keyed = keyed;
    own.unturned = keys.curve ? walked.unturned : noRotation;
    if (lastJumpOf(keys, at_.def.timeOf(at_.step - 1), time)) {
        walked.state.angularVelocity = Vec3(0);
        at_.jumps.noticePlacing(body);
    }

    at_.bodies[body].pose = at_.frame[def.slot].emplace(walked.state).pose;
    at_.index.update(now(), at_.before, body);
    reportTouches(wanting, own, std::move(walked), neighbours, contacts);
}

/// What does not give way is a ledge, if it is low enough.
std::optional<Walked> Crowd::climbLoose(const StandIn::Character& wanting, const CharacterState& own,
                                        const ObstacleSearch& search) const {
    auto stride = own.standIn.hinderedStride(wanting);
    if (!stride)
        return std::nullopt;
    stride->climbsLoose = true;
    Walked walked = orrery::walk(*at_.colliders[wanting.body], wanting.state, *stride, search);
    const bool hasClimbed = walked.ground && isA(walked.ground->obstacle, BodyType::Dynamic) &&
                            (!own.ground || walked.ground->obstacle != own.ground->obstacle);
    return hasClimbed ? std::optional(std::move(walked)) : std::nullopt;
}

/// The impulses on dynamic bodies are among the backend's contacts. Scenery takes the momentum that runs into it.
void Crowd::reportTouches(const StandIn::Character& character, CharacterState& own, Walked walked,
                          const Neighbours& neighbours, std::vector<Contact>& contacts) const {
    const std::size_t body = character.body;
    const auto isAmong = [](const Brush& brush, const std::vector<Brush>& brushes) {
        return std::ranges::find(brushes, brush.obstacle, &Brush::obstacle) != brushes.end();
    };
    for (const Brush& brush : walked.brushes) {
        Vec3 approach = character.stride.gravity * character.stride.seconds;
        if (!isAmong(brush, own.brushes)) {
            // On the ground its upward velocity is only that of the last stair.
            const Vec3 relative = character.state.velocity - velocityAt(brush.obstacle, brush.point);
            approach += character.state.grounded ? Upright(character.stride).across(relative) : relative;
        }
        const double speed = isA(brush.obstacle, BodyType::Dynamic) ? 0 : std::max(-dot(approach, brush.normal), 0.0);
        contacts.push_back({body, brush.obstacle, brush.point, brush.normal, 0, character.mass * speed});
    }
    const PosedCollider shape{at_.colliders[body].get(), walked.state.pose};
    for (const Brush& old : own.brushes) {
        if (isAmong(old, walked.brushes) || !collide(body, old.obstacle))
            continue;
        if (const auto touch = obstruction(shape, 0, -old.normal, endingGap, neighbours.obstacleOf(old.obstacle).now)) {
            walked.brushes.push_back({old.obstacle, touch->point, touch->normal});
            contacts.push_back({body, old.obstacle, touch->point, touch->normal, touch->distance});
        }
    }
    own.ground = walked.ground;
    own.brushes = std::move(walked.brushes);
}

} // namespace orrery
