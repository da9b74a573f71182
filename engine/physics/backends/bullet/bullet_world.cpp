#include "engine/physics/backends/bullet/bullet_world.h"

#include "engine/physics/backends/bullet/collisions.h"
#include "engine/physics/backends/bullet/continuous.h"
#include "engine/physics/backends/bullet/conversions.h"
#include "engine/physics/backends/bullet/island_solver.h"

#include <algorithm>

namespace orrery {
namespace {

struct SavedBulletWorld final : SavedWorld {
    WorldSettings settings;
    std::vector<BulletBody::Saved> bodies; // In the order of their arrival, which decides who is first in a pair.
    std::vector<std::pair<std::size_t, BulletJoint::Saved>> joints;
    Collisions::Saved contacts;

    std::unique_ptr<World> restore() const override;
    std::size_t bytes() const override {
        return sizeof(*this) + std::span(bodies).size_bytes() + std::span(joints).size_bytes() + contacts.bytes();
    }
};

BulletBody::Saved anchorOfTheWorld() {
    static const auto nothing = std::make_shared<const Collider>();
    BulletBody::Saved anchor = BulletBody::starting(noIndex, {}, nothing, {});
    anchor.details.isNew = false;
    return anchor;
}

template <class T>
std::unique_ptr<T>& entryFor(std::size_t index, std::vector<std::unique_ptr<T>>& list) {
    list.resize(std::max(list.size(), index + 1));
    return list[index];
}

/// It runs Bullet's stages itself. Bullet's own dynamics world groups bodies by their padded bounds, which depend on
/// the past, so a restored one would wake other sleepers than the one that was saved.
class BulletWorld final : public World {
public:
    explicit BulletWorld(const WorldSettings& settings)
        : settings_(settings), collisions_(settings.layers), solver_(settings) {}

    explicit BulletWorld(const SavedBulletWorld& saved) : BulletWorld(saved.settings) {
        for (const BulletBody::Saved& body : saved.bodies)
            insert(body);
        for (const auto& [index, joint] : saved.joints)
            insert(index, joint);
        collisions_.restore(saved.contacts);
    }

    void addBody(std::size_t index, const BodyProperties& properties, std::shared_ptr<const Collider> collider,
                 const BodyState& start) override {
        insert(BulletBody::starting(index, properties, collider, start));
    }

    void removeBody(std::size_t index) override {
        collisions_.remove(*bodies_[index]);
        std::erase(arrivals_, bodies_[index].get());
        bodies_[index].reset();
    }

    void moveKinematic(std::size_t index, const Pose& target) override {
        bodies_[index]->aimAt(target, settings_.stepSeconds);
    }

    void place(std::size_t, const Pose&) override {}
    void reshape(std::size_t, std::shared_ptr<const Collider>, double) override {}
    void applyImpulse(std::size_t index, const Vec3& linear, const Vec3& angular) override {
        bodies_[index]->push(toBullet(linear), toBullet(angular));
    }

    void setVelocity(std::size_t index, const Vec3& linear, const Vec3& angular) override {
        bodies_[index]->setVelocities(toBullet(linear), toBullet(angular));
    }

    void setGravity(const Vec3& gravity) override {
        if (std::exchange(settings_.gravity, gravity) == gravity)
            return;
        for (BulletBody* body : arrivals_)
            if (!body->ownGravity())
                body->wake();
    }

    void setOwnGravity(std::size_t index, const std::optional<Vec3>& gravity) override {
        bodies_[index]->setOwnGravity(gravity);
    }

    void addJoint(std::size_t index, const JointDef& properties) override {
        const BulletJoint& joint = insert(index, {properties});
        for (BulletBody* body : {&joint.a(), &joint.b()})
            if (!body->isNew()) // One that starts asleep does so with its joints.
                body->wake();
    }

    void removeJoint(std::size_t index) override {
        const std::unique_ptr<BulletJoint> joint = std::move(joints_[index]);
        if (!joint->collides())
            collisions_.part(joint->a(), joint->b());
        joint->a().wake();
        joint->b().wake();
    }

    void setMotorSpeed(std::size_t index, double speed) override { joints_[index]->setMotorSpeed(speed); }

    void step() override {
        if (isAtRest())
            return;
        const double seconds = settings_.stepSeconds;
        collisions_.detect();
        for (Island& island : findIslands(bodies_, collisions_.contacts(), joints_)) {
            if (!island.rouse())
                continue;
            for (BulletBody* body : island.bodies)
                body->feelForces(settings_.gravity, seconds);
            solver_.solve(island, collisions_.dispatcher());
            island.settle(seconds);
        }
        holdBackFastBodies(arrivals_, collisions_, seconds);
        for (BulletBody* body : arrivals_)
            body->advance(seconds);
    }

    BodyState stateOf(std::size_t index) const override { return bodies_[index]->state(); }
    double forceOn(std::size_t index) const override { return joints_[index]->impulse() / settings_.stepSeconds; }
    void listContacts(std::vector<Contact>& contacts) const override { collisions_.list(contacts); }

    std::shared_ptr<const SavedWorld> save() const override {
        auto saved = std::make_shared<SavedBulletWorld>();
        saved->settings = settings_;
        saved->bodies.reserve(arrivals_.size());
        for (const BulletBody* body : arrivals_)
            saved->bodies.push_back(body->save());
        for (std::size_t index = 0; index < joints_.size(); ++index)
            if (joints_[index])
                saved->joints.emplace_back(index, joints_[index]->save());
        saved->contacts = collisions_.save();
        return saved;
    }

private:
    bool isAtRest() const {
        return std::ranges::none_of(arrivals_, &BulletBody::isRestless) &&
               std::ranges::none_of(joints_, [](const auto& joint) { return joint && joint->isDriven(); });
    }

    void insert(const BulletBody::Saved& saved) {
        const auto& body = entryFor(saved.details.index, bodies_) = std::make_unique<BulletBody>(saved);
        arrivals_.push_back(body.get());
        collisions_.add(*body);
    }

    const BulletJoint& insert(std::size_t index, const BulletJoint::Saved& saved) {
        BulletBody& a = *bodies_[saved.def.a];
        BulletBody& b = saved.def.b == noIndex ? anchor_ : *bodies_[saved.def.b];
        if (!saved.def.collides)
            collisions_.join(a, b);
        return *(entryFor(index, joints_) = std::make_unique<BulletJoint>(saved, a, b));
    }

    WorldSettings settings_;
    BulletBody anchor_{anchorOfTheWorld()};
    std::vector<std::unique_ptr<BulletBody>> bodies_;
    std::vector<BulletBody*> arrivals_; // The same bodies, oldest first.
    std::vector<std::unique_ptr<BulletJoint>> joints_;
    Collisions collisions_;
    IslandSolver solver_;
};

std::unique_ptr<World> SavedBulletWorld::restore() const {
    return std::make_unique<BulletWorld>(*this);
}

} // namespace

std::unique_ptr<World> makeBulletWorld(const WorldSettings& settings) {
    return std::make_unique<BulletWorld>(settings);
}

} // namespace orrery
