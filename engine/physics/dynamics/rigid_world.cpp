#include "engine/physics/dynamics/rigid_world.h"

#include "engine/core/turns.h"
#include "engine/physics/dynamics/world_step.h"

#include <algorithm>
#include <utility>

namespace orrery::rigid {
namespace {

struct SavedRigidWorld final : SavedWorld {
    SavedRigidWorld(const Engine& given, WorldState saved) : engine(given), state(std::move(saved)) {}

    std::unique_ptr<World> restore() const override;
    std::size_t bytes() const override {
        std::size_t sum = sizeof(*this) + std::span(state.bodies).size_bytes() + std::span(state.joints).size_bytes();
        for (const Pair& pair : pairs)
            sum += sizeof(pair) + std::span(pair.manifolds).size_bytes();
        return sum;
    }

    const Engine& engine;
    WorldState state;
    std::vector<Pair> pairs; // Those with manifolds.
};

class RigidWorld final : public World {
public:
    explicit RigidWorld(const SavedRigidWorld& saved)
        : engine_(saved.engine), state_(saved.state), pairs_(engine_, saved.pairs) {}

    void addBody(std::size_t index, const BodyProperties& properties, std::shared_ptr<const Collider> collider,
                 const BodyState& start) override {
        state_.bodies.resize(std::max(state_.bodies.size(), index + 1));
        const Mount mount =
            state_.settings.isFlat ? Mount{Vec3(0), start.pose.rotation, start.pose.position.z, true} : Mount();
        // Bodies tend to come in runs of the same kind.
        if (!lastBuild_ || mount.isFlat || lastBuild_->collider != collider ||
            lastBuild_->properties.fields() != properties.fields())
            lastBuild_ = std::make_shared<const Build>(properties, std::move(collider), mount);
        RigidBody& body = state_.bodies[index] = {lastBuild_};
        body.motion.place = body.build->mount.placeOf(start.pose);
        body.rest.isAsleep = body.isDynamic() && start.sleeping;
        if (body.isDynamic() && !start.sleeping)
            setVelocity(index, start.velocity, start.angularVelocity);
    }

    void removeBody(std::size_t index) override {
        forgetContacts(index);
        state_.bodies[index] = {};
    }

    void moveKinematic(std::size_t index, const Pose& target) override {
        RigidBody& body = state_.bodies[index];
        followTilt(body, target);
        const Pose& from = body.motion.place;
        const Pose to = body.build->mount.placeOf(target);
        const double seconds = state_.settings.stepSeconds;
        body.target = to == from ? std::nullopt : std::optional(to);
        body.motion.velocity = {(to.position - from.position) / seconds,
                                to.rotation == from.rotation ? Vec3(0)
                                                             : turnBetween(from.rotation, to.rotation) / seconds};
    }

    void place(std::size_t index, const Pose& pose) override {
        RigidBody& body = state_.bodies[index];
        if (pose == body.build->mount.nodeAt(body.motion.place))
            return;
        followTilt(body, pose);
        body.motion.place = body.build->mount.placeOf(pose);
        body.target.reset();
        body.rest.wake();
        if (!body.isDynamic()) {
            body.motion.velocity = {};
            body.isNew = true;
        }
    }

    void reshape(std::size_t index, std::shared_ptr<const Collider> collider, double mass) override {
        RigidBody& body = state_.bodies[index];
        const Build& build = *body.build;
        if (collider == build.collider && mass == build.properties.mass)
            return;
        BodyProperties properties = build.properties;
        properties.mass = mass;
        if (collider->parts.size() == build.collider->parts.size())
            body.morph = std::make_shared<const Morph>(*build.collider, *collider, build.mount.tiltIfFlat(),
                                                       state_.settings.stepSeconds);
        body.nextBuild = std::make_shared<const Build>(properties, std::move(collider), build.mount);
        body.rest.wake();
        // A shape that vanishes does so at once.
        if (!body.nextBuild->makesContacts()) {
            forgetContacts(index);
            body.rebuild(std::exchange(body.nextBuild, nullptr));
            body.morph.reset();
        }
    }

    void applyImpulse(std::size_t index, const Vec3& linear, const Vec3& angular) override {
        RigidBody& body = state_.bodies[index];
        body.isPushed |= linear != Vec3(0);
        Mobile mobile;
        body.build->inertia.describe(mobile, body.motion.place.rotation);
        setVelocity(index, body.motion.velocity.linear + linear / body.build->properties.mass,
                    body.motion.velocity.angular + mobile.inverseInertia * angular);
    }

    void setVelocity(std::size_t index, const Vec3& linear, const Vec3& angular) override {
        RigidBody& body = state_.bodies[index];
        const Twist velocity{linear * body.build->freeToMove, angular * body.build->inertia.freeToTurn()};
        if (velocity.linear == body.motion.velocity.linear && velocity.angular == body.motion.velocity.angular)
            return;
        body.motion.velocity = velocity;
        body.rest.wake();
    }

    void setGravity(const Vec3& gravity) override {
        if (std::exchange(state_.settings.gravity, gravity) == gravity)
            return;
        for (RigidBody& body : state_.bodies)
            if (!body.ownGravity)
                body.rest.wake();
    }

    void setOwnGravity(std::size_t index, const std::optional<Vec3>& gravity) override {
        if (RigidBody& body = state_.bodies[index]; std::exchange(body.ownGravity, gravity) != gravity)
            body.rest.wake();
    }

    void addJoint(std::size_t index, const JointDef& def) override {
        if (def.a == def.b)
            throw std::runtime_error("a joint holds a body to itself");
        state_.joints.resize(std::max(state_.joints.size(), index + 1));
        state_.joints[index] = RigidJoint::of(def, endOf(def.a).build->mount, endOf(def.b).build->mount);
        if (Pair* pair =
                def.rules.collides ? nullptr : pairs_.find(static_cast<Index>(def.a), static_cast<Index>(def.b)))
            pair->manifolds.clear();
        for (const std::size_t end : {def.a, def.b})
            if (end != noIndex)
                state_.bodies[end].rest.isSupported = true;
        wakeEnds(def);
    }

    void removeJoint(std::size_t index) override {
        const auto removed = std::exchange(state_.joints[index], std::nullopt);
        if (!removed)
            return;
        wakeEnds(removed->def);
        if (const RigidJoint* leader = state_.leaderOf(*removed))
            wakeEnds(leader->def);
        for (const auto& joint : state_.joints)
            if (joint && joint->def.rules.gearing.value_or(Gearing{noIndex}).leader == index)
                wakeEnds(joint->def);
    }

    void command(std::size_t index, const JointCommands& commands) override {
        if (auto& joint = state_.joints[index]; joint && std::exchange(joint->commands, commands) != commands)
            wakeEnds(joint->def);
    }

    void step() override { step_.run(); }

    std::optional<WorldFault> fault() const override { return state_.fault; }

    BodyState stateOf(std::size_t index) const override {
        const RigidBody& body = state_.bodies[index];
        return {body.build->mount.nodeAt(body.motion.place), body.motion.velocity.linear, body.motion.velocity.angular,
                body.rest.isAsleep};
    }

    JointState stateOfJoint(std::size_t index) const override {
        const auto& joint = state_.joints[index];
        return joint ? joint->stateBetween(endOf(joint->def.a), endOf(joint->def.b), state_.settings.stepSeconds)
                     : JointState();
    }

    void listContacts(std::vector<Contact>& contacts) const override {
        std::vector<const Pair*> touching;
        for (const Pair& pair : pairs_.all())
            if (!pair.manifolds.empty())
                touching.push_back(&pair);
        for (std::size_t index = 0; index < touching.size(); ++index) {
            prefetch(touching[std::min(index + prefetchAhead, touching.size() - 1)]->manifolds.data());
            const Pair& pair = *touching[index];
            const Build& low = *state_.bodies[pair.low].build;
            const Build& high = *state_.bodies[pair.high].build;
            const auto [a, b] = pair.inOrder();
            const Vec3 depth(0, 0, (low.isDynamic() ? low : high).mount.depth);
            for (const Manifold& manifold : pair.manifolds)
                for (const Manifold::Point& point : manifold.points)
                    contacts.push_back(
                        {a, b, manifold.centreB + point.armB + depth, manifold.normal, point.endGap, point.total});
        }
    }

    std::shared_ptr<const SavedWorld> save() const override {
        auto saved = std::make_shared<SavedRigidWorld>(engine_, state_);
        for (const Pair& pair : pairs_.all())
            if (!pair.manifolds.empty())
                saved->pairs.push_back({pair.low, pair.high, pair.manifolds, {}, pair.isHighFirst});
        return saved;
    }

private:
    /// In a flat world, a body that is turned out of the plane shows another outline.
    static void followTilt(RigidBody& body, const Pose& node) {
        Mount mount = body.build->mount;
        if (!mount.isFlat)
            return;
        const Quat tilt = conjugate(mount.placeOf(node).rotation) * node.rotation;
        const Quat change = tilt * conjugate(mount.tilt);
        if (length(Vec2(change.x, change.y)) < 1e-3 && (!body.isDynamic() || mount.depth == node.position.z))
            return;
        mount.tilt = tilt;
        mount.depth = node.position.z;
        body.rebuild(std::make_shared<const Build>(body.build->properties, body.build->collider, mount));
        body.isNew = true;
    }

    /// Wakes what it touched.
    void forgetContacts(std::size_t index) {
        for (const Pair& pair : pairs_.all())
            if ((pair.low == index || pair.high == index) && !pair.manifolds.empty())
                state_.bodies[pair.low == index ? pair.high : pair.low].rest.wake();
        pairs_.remove(static_cast<Index>(index));
    }

    const RigidBody& endOf(std::size_t body) const {
        return body == noIndex ? anchorOfTheWorld() : state_.bodies[body];
    }

    /// A body that starts asleep does so with its joints.
    void wakeEnds(const JointDef& joint) {
        for (const std::size_t body : {joint.a, joint.b})
            if (!endOf(body).isNew && body != noIndex)
                state_.bodies[body].rest.wake();
    }

    const Engine& engine_;
    WorldState state_;
    Pairs pairs_;
    std::shared_ptr<const Build> lastBuild_;
    WorldStep step_{engine_, state_, pairs_};
};

std::unique_ptr<World> SavedRigidWorld::restore() const {
    return std::make_unique<RigidWorld>(*this);
}

} // namespace

std::unique_ptr<World> makeRigidWorld(const Engine& engine, const WorldSettings& settings) {
    return SavedRigidWorld(engine, {settings}).restore();
}

} // namespace orrery::rigid
