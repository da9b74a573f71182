#include "engine/physics/stand_in.h"

#include "engine/physics/glider.h"

#include <algorithm>
#include <utility>

namespace orrery {
namespace {

/// On ground of the default friction, it holds with its whole weight.
constexpr double soleFriction = 2;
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

/// The share of a change in its velocity over dynamic ground that is the character's. The ground recoils by the rest.
double shareOf(World& world, const StandIn::Character& character, const Vec3& way) {
    // Only the world knows how the ground turns, and along which axes it is locked.
    const Footing& footing = *character.footing;
    const BodyState before = world.stateOf(footing.body);
    world.applyImpulse(footing.body, way, cross(footing.arm, way));
    const BodyState after = world.stateOf(footing.body);
    world.setVelocity(footing.body, before.velocity, before.angularVelocity);
    const Vec3 yield =
        after.velocity - before.velocity + cross(after.angularVelocity - before.angularVelocity, footing.arm);
    return 1 / (1 + character.mass * dot(yield, way));
}

} // namespace

void StandIn::prepare(World& world, const Character& character, const BodyProperties& properties,
                      const std::shared_ptr<const Collider>& collider, bool pushes) {
    const Thrust last = std::exchange(thrust_, {});
    const Intent intent(character);
    const Pose& pose = character.state.pose;
    const bool walks = intent.walk != Vec3(0);
    const bool isLoose = character.isOnLooseGround();
    const bool isPlanted = intent.isOnGround && (isLoose ? !(walks && pushes) : !walks && !stagger_);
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
                       .lockedRotation = Axes::XYZ,
                       .groups = properties.groups,
                       .ignored = properties.ignored,
                       .frictionRule = isPlanted ? Combine::Auto : Combine::Minimum,
                       .restitutionRule = properties.restitutionRule},
                      collider, {pose, own.velocity});
    } else if (hasTurned || (isPlanted && walks) || distance(own.pose.position, pose.position) > leewayOf(*collider)) {
        world.place(character.body, pose);
    }
    stance_ = stance;
    pace_ = Vec3(0);
    if (isLoose && isPlanted)
        plantOnLoose(world, character, own);
    else if (isLoose)
        strideOnLoose(world, character, last);
    else if (isPlanted)
        plant(world, character, own);
    else
        stride(world, character);
}

Vec3 StandIn::levelVelocityOf(const Character& character) const {
    const Upright upright(character.stride);
    return stagger_.value_or(upright.across(upright.inPlane(character.state.velocity)));
}

void StandIn::leave(World& world, std::size_t body) {
    thrust_ = {};
    if (std::exchange(stance_, Stance::Absent) != Stance::Absent)
        world.removeBody(body);
}

/// Scenery takes it along at once.
void StandIn::plant(World& world, const Character& character, const BodyState& own) const {
    const Intent intent(character);
    const Vec3 carry = intent.upright.inPlane(character.footing->velocity);
    if (distance(carry, own.velocity) > 0.01 * intent.grip)
        world.setVelocity(character.body, carry, Vec3(0));
    world.setOwnGravity(character.body, intent.upright.inPlane(character.stride.gravity));
}

/// It goes at the character's velocity less its pace, so a change of pace makes it slip. Friction ends the slip within
/// the world's step, which shares out the momentum rightly whatever the ground weighs, rests on or is joined to.
void StandIn::plantOnLoose(World& world, const Character& character, const BodyState& own) {
    const Intent intent(character);
    const Upright& upright = intent.upright;
    pace_ = intent.walk;
    if (const double blocked = length(hindrance_); blocked > 1e-6)
        pace_ -= hindrance_ * (std::clamp(dot(intent.walk, hindrance_) / blocked, 0.0, blocked) / blocked);
    Vec3 velocity = own.velocity + (levelVelocityOf(character) - pace_ - upright.across(own.velocity));
    if (!upright.isGentle(character.footing->normal)) { // Friction would not hold it on the edge of a stair.
        const Vec3 slip = upright.inPlane(character.footing->velocity) - velocity;
        if (length(slip) > 0.01 * intent.grip) {
            const Vec3 gain = slip * shareOf(world, character, normalize(slip));
            const Vec3 recoil = -character.mass * gain;
            world.applyImpulse(character.footing->body, recoil, cross(character.footing->arm, recoil));
            velocity += gain;
        }
    }
    world.setVelocity(character.body, velocity, Vec3(0));
    world.setOwnGravity(character.body, upright.inPlane(character.stride.gravity));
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

/// Its legs give the ground what that passed on to other bodies in the last step, and only as much more as would bring
/// it to their pace if it were free. So they never fling a light thing, yet push hard from one that is held.
void StandIn::strideOnLoose(World& world, const Character& character, const Thrust& last) {
    const Intent intent(character);
    const Upright& upright = intent.upright;
    const Footing& footing = *character.footing;
    const Vec3 level = levelVelocityOf(character);
    const Vec3 gravity = upright.inPlane(character.stride.gravity);
    if (!intent.isOnGround) {
        thrust_.unhindered = level;
        world.setVelocity(character.body, level + upright.heightOf(character.stride.velocity) * upright.up(), Vec3(0));
        world.setOwnGravity(character.body, gravity);
        return;
    }
    Vec3 gain = intent.carry + intent.walk - level + load_;
    if (const double wanted = length(gain); wanted > 1e-9) {
        const Vec3 way = gain / wanted;
        const double share = shareOf(world, character, way);
        const double borne =
            last.ground == footing.body ? dot((1 - share) * last.gain + share * (intent.carry - last.carry), way) : 0;
        const double traction = intent.grip * std::min(std::sqrt(soleFriction * footing.friction), 1.0);
        gain = way * std::min({wanted, share * wanted + std::max(borne, 0.0), traction});
    }
    // As a blow, the recoil would throw light ground far before the friction under it had had time to answer.
    const Vec3 recoil = -character.mass * gain;
    world.applyImpulse(footing.body, Vec3(0), cross(footing.arm, recoil));
    thrust_ = {footing.body, recoil / (footing.mass * character.stride.seconds), intent.carry, gain, level + gain};
    const bool isGentle = upright.isGentle(footing.normal);
    const Vec3 ground = isGentle ? footing.normal : upright.up();
    world.setVelocity(character.body, upright.inPlane(footing.velocity) + upright.along(level - intent.carry, ground),
                      Vec3(0));
    world.setOwnGravity(character.body, (isGentle ? gravity : Vec3(0)) + gain / character.stride.seconds);
}

void StandIn::followOnLoose(Character& character, const BodyState& own, bool isPressed) {
    const Intent intent(character);
    const Upright& upright = intent.upright;
    const bool isPlanted = stance_ == Stance::Planted;
    const bool isThrown =
        isPlanted &&
        upright.heightOf(own.velocity) > std::max(upright.heightOf(character.footing->velocity), 0.0) + 4 * intent.grip;
    const Vec3 lost = thrust_.unhindered - upright.across(own.velocity);
    load_ = isPressed && !isPlanted && dot(lost, intent.walk) > 0 ? lost : Vec3(0);
    stagger_ = upright.across(own.velocity) + pace_;
    // A pebble that shoots from under its foot does not carry it.
    if (!character.isOnLightGround())
        carried_ = character.footing->velocity;
    else if (isPlanted)
        carried_ = own.velocity;

    const bool ridesEdge = isPlanted && !character.isOnLightGround() && !upright.isGentle(character.footing->normal);
    if (isPressed || isThrown || !ridesEdge)
        character.stride.goal = own.pose.position;
    if (!isPlanted)
        character.stride.velocity -= intent.walk;
    if (isThrown) {
        character.state.velocity = own.velocity + upright.gravity() * character.stride.seconds * upright.up();
        character.state.grounded = false;
    }
}

void StandIn::steer(const World& world, Character& character, bool isPressed) {
    const BodyState own = isPresent() ? world.stateOf(character.body) : BodyState();
    if (isPresent() && character.isOnLooseGround()) {
        followOnLoose(character, own, isPressed);
        return;
    }
    const Intent intent(character);
    const Upright& upright = intent.upright;
    const bool isPlanted = stance_ == Stance::Planted;
    const Vec3 level = stagger_.value_or(intent.carry + intent.walk);
    const Vec3 lost = level + intent.correctionOf(level - load_) - upright.across(own.velocity);
    load_ = isPressed && !isPlanted && dot(lost, intent.walk) > 0 ? lost : Vec3(0);
    carried_ = character.footing ? std::optional(character.footing->velocity) : std::nullopt;

    if (isPressed) {
        character.stride.goal = own.pose.position;
        character.stride.velocity -= isPlanted ? Vec3(0) : intent.walk;
    }
    if (isPressed && !character.state.grounded) {
        character.state.velocity = own.velocity + upright.gravity() * character.stride.seconds * upright.up();
        character.state.grounded = false;
    }
    if (isPressed) {
        stagger_ = upright.across(own.velocity);
    } else if (stagger_) {
        *stagger_ += intent.correctionOf(*stagger_);
        character.stride.velocity += *stagger_ - intent.carry - intent.walk;
    }
    // Standing, it holds its place by friction as soon as it can. Walking, it leans until it has its whole pace.
    if (stagger_ && distance(*stagger_, intent.carry + intent.walk) < (intent.walk == Vec3(0) ? 1 : 0.1) * intent.grip)
        recover();
}

void StandIn::arrive(const Character& steered, const Vec3& position, bool isOnLooseGround) {
    const Intent intent(steered);
    const Stride& stride = steered.stride;
    hindrance_ =
        steered.isOnLooseGround() && stride.goal && intent.walk != Vec3(0)
            ? intent.walk - intent.upright.across(intent.upright.inPlane(position - *stride.goal)) / stride.seconds
            : Vec3(0);
    // One that begins on dynamic ground begins at rest, and has to push off.
    if (!std::exchange(hasWalked_, true) && isOnLooseGround && !stagger_)
        stagger_ = Vec3(0);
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
