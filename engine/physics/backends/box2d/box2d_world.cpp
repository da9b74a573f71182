#include "engine/physics/backends/box2d/box2d_world.h"

#include "engine/physics/backends/box2d/contacts.h"
#include "engine/physics/backends/box2d/joint.h"
#include "engine/physics/backends/box2d/sleep.h"

#include <utility>

namespace orrery {
namespace flat {
namespace {

constexpr double strongestGravity = 1e9;
constexpr int mostSubsteps = 64;
/// Of the travel and turn that Box2D allows in one of its steps. A light body leaves an impact at up to twice the
/// speed.
constexpr double usableShare = 0.45;

/// Box2D fills a shared table when it makes its first contact, without a lock.
void registerContactTypes() {
    static std::once_flag once;
    std::call_once(once, [] {
        b2World world({0, 0});
        b2BodyDef body;
        body.type = b2_dynamicBody;
        b2CircleShape circle;
        circle.m_radius = 1;
        world.CreateBody(&body)->CreateFixture(&circle, 0);
        world.CreateBody(&body)->CreateFixture(&circle, 0);
        world.Step(0, 0, 0);
    });
}

struct SavedBox2dWorld final : SavedWorld {
    WorldSettings settings;
    double substepSeconds = 0;
    Bodies bodies;
    Joints joints;
    Touches touches;
    Touches warmStarts;

    std::unique_ptr<World> restore() const override;
    std::size_t bytes() const override {
        return sizeof(*this) + bodies.size() * sizeof(Body) + joints.size() * sizeof(Joint) +
               (touches.size() + warmStarts.size()) * sizeof(Touch);
    }
};

class Box2dWorld final : public World {
public:
    explicit Box2dWorld(const SavedBox2dWorld& saved);

    void addBody(std::size_t body, const BodyProperties& properties, std::shared_ptr<const Collider> collider,
                 const BodyState& start) override {
        bodies_.try_emplace(body, body, properties, std::move(collider), start).first->second.enter(*ground_);
        hasNewPairs_ = true;
    }
    void removeBody(std::size_t body) override {
        world_.DestroyBody(&bodies_.at(body).live());
        bodies_.erase(body);
        rules_.forget(body);
    }
    void moveKinematic(std::size_t body, const Pose& target) override {
        bodies_.at(body).moveTo(target, settings_.stepSeconds, mostSubsteps * usableShare * b2_maxTranslation);
    }
    void place(std::size_t, const Pose&) override {}
    void reshape(std::size_t, std::shared_ptr<const Collider>, double) override {}
    void applyImpulse(std::size_t body, const Vec3& linear, const Vec3& angular) override {
        bodies_.at(body).applyImpulse(linear, angular);
    }
    void setVelocity(std::size_t body, const Vec3& linear, const Vec3& angular) override {
        bodies_.at(body).setVelocity(linear, angular);
    }

    void setGravity(const Vec3& gravity) override;
    void setOwnGravity(std::size_t body, const std::optional<Vec3>& gravity) override {
        bodies_.at(body).setOwnGravity(gravity);
    }

    void addJoint(std::size_t joint, const JointDef& properties) override {
        joints_.try_emplace(joint, properties, bodies_).first->second.enter(bodies_, *ground_);
    }
    void removeJoint(std::size_t joint) override {
        joints_.at(joint).leave();
        joints_.erase(joint);
    }
    void setMotorSpeed(std::size_t joint, double speed) override { joints_.at(joint).setMotorSpeed(speed); }

    void step() override;

    BodyState stateOf(std::size_t body) const override { return bodies_.at(body).state(); }
    double forceOn(std::size_t joint) const override { return joints_.at(joint).force(); }
    void listContacts(std::vector<Contact>& contacts) const override;
    std::shared_ptr<const SavedWorld> save() const override;

private:
    int substepsNeeded() const;
    void substep(int index);

    WorldSettings settings_;
    double substepSeconds_;
    Bodies bodies_;
    Joints joints_;
    ContactRules rules_;
    mutable b2World world_{{0, 0}}; // Box2D hands out its user data only for writing.
    b2Body* ground_ = nullptr;
    bool hasNewPairs_ = false;
};

Box2dWorld::Box2dWorld(const SavedBox2dWorld& saved)
    : settings_(saved.settings), substepSeconds_(saved.substepSeconds), bodies_(saved.bodies), joints_(saved.joints),
      rules_(saved.settings.layers, saved.touches) {
    setGravity(settings_.gravity);
    world_.SetAllowSleeping(false);
    rules_.attachTo(world_);
    // Box2D scales warm starts by the length of the step before, and would drop them in its first.
    world_.Step(static_cast<float>(substepSeconds_), 0, 0);

    const b2BodyDef atOrigin;
    ground_ = world_.CreateBody(&atOrigin);
    for (auto& [number, body] : bodies_)
        body.enter(*ground_);
    for (auto& [number, joint] : joints_)
        joint.enter(bodies_, *ground_);
    findAllContacts(bodies_, world_);
    applyWarmStarts(saved.warmStarts, world_);
}

void Box2dWorld::setGravity(const Vec3& gravity) {
    requireAtMost(strongestGravity, length(Vec2(gravity)), "gravity", "m/s²");
    world_.SetGravity(toUnits(gravity));
    if (Vec2(std::exchange(settings_.gravity, gravity)) == Vec2(gravity))
        return;
    for (auto& [number, body] : bodies_)
        if (body.isDynamic() && !body.hasOwnGravity())
            body.wake();
}

int Box2dWorld::substepsNeeded() const {
    const double seconds = settings_.stepSeconds;
    double most = 0;
    for (const auto& [number, body] : bodies_) {
        const b2Body& live = body.live();
        const double fall = body.isDynamic() && live.IsAwake() ? body.gravity().Length() * seconds : 0;
        most = std::max({most, (live.GetLinearVelocity().Length() + fall) * seconds / b2_maxTranslation,
                         std::abs(live.GetAngularVelocity()) * seconds / b2_maxRotation});
    }
    return static_cast<int>(std::clamp<double>(std::ceil(most / usableShare), 1, mostSubsteps));
}

void Box2dWorld::step() {
    if (std::exchange(hasNewPairs_, false))
        findAllContacts(bodies_, world_);
    const int substeps = substepsNeeded();
    substepSeconds_ = settings_.stepSeconds / substeps;
    for (int index = 0; index < substeps; ++index)
        substep(index);
    rules_.finishStep(world_);
    settle(bodies_, settings_.stepSeconds);
}

void Box2dWorld::substep(int index) {
    rules_.prepareSubstep(substepSeconds_);
    for (auto& [number, body] : bodies_)
        body.prepareSubstep(substepSeconds_);
    for (auto& [number, joint] : joints_)
        joint.prepareSubstep(substepSeconds_);
    const int iterations = settings_.solverIterations;
    world_.Step(static_cast<float>(substepSeconds_), iterations, std::clamp(iterations / 2, 3, 20));
    for (auto& [number, joint] : joints_)
        joint.measureForce(index, substepSeconds_);
    for (auto& [number, body] : bodies_) {
        body.isNew = false;
        const b2Body& live = body.live();
        if (!(live.GetPosition().Length() < 1e12F && live.GetLinearVelocity().IsValid() &&
              b2IsValid(live.GetAngularVelocity())))
            throw std::runtime_error("a 2D body's motion has blown up; look for extreme masses, sizes or joints");
    }
}

void Box2dWorld::listContacts(std::vector<Contact>& contacts) const {
    const std::size_t first = contacts.size();
    rules_.list(contacts);
    for (Contact& contact : std::span(contacts).subspan(first)) {
        const Body& body = bodies_.at(contact.a);
        contact.point.z = (body.isDynamic() ? body : bodies_.at(contact.b)).depth();
    }
}

std::shared_ptr<const SavedWorld> Box2dWorld::save() const {
    auto saved = std::make_shared<SavedBox2dWorld>();
    saved->settings = settings_;
    saved->substepSeconds = substepSeconds_;
    for (const auto& [number, body] : bodies_)
        saved->bodies.emplace(number, body.saved());
    for (const auto& [number, joint] : joints_)
        saved->joints.emplace(number, joint.saved());
    saved->touches = rules_.touches();
    saved->warmStarts = warmStartsOf(world_);
    return saved;
}

std::unique_ptr<World> SavedBox2dWorld::restore() const {
    return std::make_unique<Box2dWorld>(*this);
}

} // namespace
} // namespace flat

std::unique_ptr<World> makeBox2dWorld(const WorldSettings& settings) {
    flat::registerContactTypes();
    flat::SavedBox2dWorld empty;
    empty.settings = settings;
    empty.substepSeconds = settings.stepSeconds;
    return empty.restore();
}

} // namespace orrery
