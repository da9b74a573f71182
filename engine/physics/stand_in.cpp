#include "engine/physics/stand_in.h"

#include "engine/physics/glider.h"

#include <utility>

namespace orrery {
namespace {

constexpr double soleFriction = 1;
/// What its legs go by where nothing has weight.
constexpr double standardGravity = 9.81;

/// The motions that follow from a character's stride.
struct Intent {
    explicit Intent(const StandIn::Character& character)
        : upright(character.stride), walk(upright.across(upright.inPlane(character.stride.velocity))),
          carry(character.footing ? upright.across(upright.inPlane(character.footing->velocity)) : Vec3(0)),
          grip((upright.gravity() > 0 ? upright.gravity() : standardGravity) * character.stride.seconds),
          isOnGround(character.footing && upright.heightOf(character.stride.velocity) <= grip) {}

    /// What its legs can do in one step about going at this velocity across gravity.
    Vec3 correctionOf(const Vec3& velocity) const {
        const Vec3 lack = carry + walk - velocity;
        return length(lack) > grip ? lack * (grip / length(lack)) : lack;
    }

    Upright upright;
    Vec3 walk;
    Vec3 carry;
    double grip;     // The most that its legs change its velocity by in a step.
    bool isOnGround; // And not jumping.
};

/// Putting it back every step would keep it, and all that it touches, from coming to rest.
double leewayOf(const Collider& collider) {
    return std::max(3 * Glider::skin, 0.002 * smallest(collider.bounds.size()));
}

} // namespace

void StandIn::prepare(World& world, const Character& character, const BodyProperties& properties,
                      const std::shared_ptr<const Collider>& collider, bool pushes) {
    const Intent intent(character);
    const Pose& pose = character.state.pose;
    const bool walks = intent.walk != Vec3(0);
    const bool isPlanted =
        intent.isOnGround && !stagger_ && (!walks || (character.footing->mass < infinity && !pushes));
    const Stance stance = isPlanted ? Stance::Planted : Stance::Striding;

    BodyState own = isPresent() ? world.stateOf(character.body) : BodyState{pose, character.state.velocity};
    if (isPlanted && stance_ != stance) // Its walk is left out, and its fall is not.
        own.velocity = carried_.value_or(std::min(intent.upright.heightOf(own.velocity), 0.0) * intent.upright.up());
    const bool hasTurned = std::abs(dot(own.pose.rotation, pose.rotation)) < 1 - 1e-8;
    if (stance_ != stance) {
        leave(world, character.body);
        world.addBody(character.body,
                      {.type = BodyType::Dynamic,
                       .mass = character.mass,
                       .friction = isPlanted ? soleFriction : 0,
                       .restitution = properties.restitution,
                       .layer = properties.layer,
                       .lockedRotation = Axes::XYZ},
                      collider, {pose, own.velocity});
    } else if (hasTurned || (isPlanted && walks) || distance(own.pose.position, pose.position) > leewayOf(*collider)) {
        world.place(character.body, pose);
    }
    stance_ = stance;
    if (isPlanted)
        plant(world, character, own);
    else
        stride(world, withinGrip(character));
}

/// A pebble that shoots from under its foot must not take it along, so light ground carries it only as fast as its legs
/// can follow.
StandIn::Character StandIn::withinGrip(Character character) const {
    if (!character.isOnLightGround())
        return character;
    const Vec3 last = carried_.value_or(Vec3(0));
    Vec3& velocity = character.footing->velocity;
    if (const double change = distance(velocity, last), grip = Intent(character).grip; change > grip)
        velocity = mix(last, velocity, grip / change);
    return character;
}

void StandIn::leave(World& world, std::size_t body) {
    if (std::exchange(stance_, Stance::Absent) != Stance::Absent)
        world.removeBody(body);
}

/// Heavy ground takes it along at once. From light ground, which could not, it must get no momentum for nothing.
void StandIn::plant(World& world, const Character& character, const BodyState& own) const {
    const Intent intent(character);
    const Footing& footing = *character.footing;
    const Vec3 slip = intent.upright.inPlane(footing.velocity) - own.velocity;
    if (length(slip) > 0.01 * intent.grip)
        world.setVelocity(character.body, own.velocity + slip / (1 + character.mass / footing.mass), Vec3(0));
    world.setOwnGravity(character.body, intent.upright.inPlane(character.stride.gravity));
}

/// Its legs act as a steady force: an impulse at the start of each step would hammer along what it cannot push.
void StandIn::stride(World& world, const Character& character) const {
    const Intent intent(character);
    const Upright& upright = intent.upright;
    const Vec3 level = stagger_.value_or(intent.carry + intent.walk);
    const Vec3 legs = intent.correctionOf(level - load_) / character.stride.seconds;
    const Vec3 gravity = upright.inPlane(character.stride.gravity);
    if (!intent.isOnGround) {
        const Vec3& rising = character.footing ? character.stride.velocity : character.state.velocity;
        world.setVelocity(character.body, level + upright.heightOf(rising) * upright.up(), Vec3(0));
        world.setOwnGravity(character.body, gravity + legs);
        return;
    }
    const Footing& footing = *character.footing;
    const bool isGentle = upright.isGentle(footing.normal);
    const Vec3 ground = isGentle ? footing.normal : upright.up();
    world.setVelocity(character.body, upright.inPlane(footing.velocity) + upright.along(level - intent.carry, ground),
                      Vec3(0));
    world.setOwnGravity(character.body, (isGentle ? dot(gravity, ground) : 0) * ground + upright.along(legs, ground));
}

void StandIn::steer(const World& world, Character& character, bool isPressed) {
    const Character gripping = withinGrip(character);
    const Intent intent(gripping);
    const Upright& upright = intent.upright;
    const BodyState own = isPresent() ? world.stateOf(character.body) : BodyState();
    const bool isPlanted = stance_ == Stance::Planted;
    const bool isThrown =
        isPlanted && character.footing && character.footing->mass < infinity &&
        upright.heightOf(own.velocity) > std::max(upright.heightOf(character.footing->velocity), 0.0) + 4 * intent.grip;
    const Vec3 level = stagger_.value_or(intent.carry + intent.walk);
    const Vec3 lost = level + intent.correctionOf(level - load_) - upright.across(own.velocity);
    load_ = isPressed && !isPlanted && dot(lost, intent.walk) > 0 ? lost : Vec3(0);
    const bool clings = isPlanted && character.isOnLightGround();
    carried_ = gripping.footing ? std::optional(clings ? own.velocity : gripping.footing->velocity) : std::nullopt;

    if (isPressed || isThrown || clings) {
        character.stride.goal = own.pose.position;
        character.stride.velocity -= isPlanted ? Vec3(0) : intent.walk;
    } else if (character.isOnLightGround()) {
        character.stride.goal = character.state.pose.position + intent.carry * character.stride.seconds;
    }
    if (isThrown || (isPressed && !character.state.grounded)) {
        character.state.velocity = own.velocity + upright.gravity() * character.stride.seconds * upright.up();
        character.state.grounded = false;
    }
    if (isPressed || isThrown) {
        stagger_ = upright.across(own.velocity) + (isPlanted ? intent.walk : Vec3(0));
    } else if (stagger_) {
        *stagger_ += intent.correctionOf(*stagger_);
        character.stride.velocity += *stagger_ - intent.carry - intent.walk;
    }
    // Standing, it holds its place by friction as soon as it can. Walking, it leans until it has its whole pace.
    if (stagger_ && distance(*stagger_, intent.carry + intent.walk) < (intent.walk == Vec3(0) ? 1 : 0.1) * intent.grip)
        recover();
}

std::optional<Stride> StandIn::hinderedStride(const Character& wanting) const {
    const Intent intent(wanting);
    const Vec3 carry = intent.upright.across(carried_.value_or(Vec3(0)));
    if (!stagger_ || !intent.isOnGround || dot(*stagger_ - carry, intent.walk) >= dot(intent.walk, intent.walk) / 2)
        return std::nullopt;
    Stride wanted = wanting.stride;
    if (wanting.isOnLightGround())
        wanted.goal = wanting.state.pose.position + carry * wanted.seconds;
    return wanted;
}

} // namespace orrery
