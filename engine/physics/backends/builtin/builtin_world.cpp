#include "engine/physics/backends/builtin/builtin_world.h"

#include "engine/physics/backends/builtin/admission.h"
#include "engine/physics/backends/builtin/boundary.h"
#include "engine/physics/backends/builtin/dynamics/solver.h"
#include "engine/physics/backends/builtin/geometry.h"

#include <fmt/format.h>

#include <utility>

namespace orrery::builtin {
namespace {

constexpr auto beyondRange = "is beyond what the built-in backend can hold: places and sizes up to 1,000 km, masses "
                             "up to 1e9 kg, and speeds and forces that fit 32 bits";

/// All of a world. A checkpoint is a copy of it.
struct Contents {
    WorldSettings settings;
    State state;
    std::vector<Mount> mounts; // By body.
    std::optional<WorldFault> fault;
};

class SavedBuiltinWorld final : public SavedWorld {
public:
    explicit SavedBuiltinWorld(Contents contents) : contents_(std::move(contents)) {}

    std::unique_ptr<World> restore() const override;
    std::size_t bytes() const override {
        const State& state = contents_.state;
        return sizeof(*this) + std::span(state.bodies).size_bytes() + std::span(state.joints).size_bytes() +
               std::span(state.manifolds).size_bytes() + std::span(contents_.mounts).size_bytes();
    }

private:
    Contents contents_;
};

class BuiltinWorld final : public World {
public:
    explicit BuiltinWorld(Contents contents) : contents_(std::move(contents)) {}

    explicit BuiltinWorld(const WorldSettings& settings) : contents_{settings} {
        state_.stepsPerSecond = toFixed(1 / settings.stepSeconds);
        state_.substeps = std::max(settings.solverIterations * 2 / 5, 1);
        setGravity(settings.gravity);
    }

    void addBody(std::size_t index, const BodyProperties& properties, std::shared_ptr<const Collider> collider,
                 const BodyState& start) override {
        state_.bodies.resize(std::max(state_.bodies.size(), index + 1));
        contents_.mounts.resize(state_.bodies.size());
        guarded(index, [&] {
            const Mount& mount = contents_.mounts[index] =
                Mount::of(properties, *collider, start.pose, contents_.settings.isFlat);
            Body& body = state_.bodies[index] = {
                std::make_shared<const Build>(buildOf(properties, *collider, mount, contents_.settings)),
                mount.placingOf(start.pose)};
            body.isAsleep = body.isDynamic() && start.sleeping;
            if (body.isDynamic() && !start.sleeping)
                setMotion(body, toFixed(start.velocity), toFixed(start.angularVelocity));
        });
    }

    void removeBody(std::size_t index) override {
        std::erase_if(state_.manifolds, [&](const Manifold& manifold) {
            if (manifold.a != index && manifold.b != index)
                return false;
            state_.bodies[manifold.a == index ? manifold.b : manifold.a].wake();
            return true;
        });
        state_.bodies[index] = {};
    }

    void moveKinematic(std::size_t index, const Pose& target) override {
        guarded(index, [&] {
            Body& body = state_.bodies[index];
            const Placing placing = contents_.mounts[index].placingOf(target);
            body.target = placing == body.place ? std::nullopt : std::optional(placing);
            body.motion = {(placing.position - body.place.position) / state_.step()};
            if (placing.rotation != body.place.rotation)
                body.motion.spin = (placing.rotation * body.place.rotation.inverse()).turn() / state_.step();
        });
    }

    void place(std::size_t, const Pose&) override {}
    void reshape(std::size_t, std::shared_ptr<const Collider>, double) override {}
    void applyImpulse(std::size_t index, const Vec3& linear, const Vec3& angular) override {
        guarded(index, [&] {
            Body& body = state_.bodies[index];
            const double mass = toDouble(body.build->mass);
            body.isPushed |= linear != Vec3(0);
            setMotion(body, body.motion.velocity + toFixed(linear / mass),
                      body.motion.spin + Stance::of(body).inverseInertia * toFixed(angular / mass));
        });
    }

    void setVelocity(std::size_t index, const Vec3& linear, const Vec3& angular) override {
        guarded(index, [&] { setMotion(state_.bodies[index], toFixed(linear), toFixed(angular)); });
    }

    void setGravity(const Vec3& gravity) override {
        guarded(noIndex, [&] {
            if (const Vec now = toFixed(gravity); std::exchange(state_.gravity, now) != now)
                for (Body& body : state_.bodies)
                    if (!body.ownGravity)
                        body.wake();
        });
    }

    void setOwnGravity(std::size_t index, const std::optional<Vec3>& gravity) override {
        guarded(index, [&] {
            const auto now = gravity ? std::optional(toFixed(*gravity)) : std::nullopt;
            if (Body& body = state_.bodies[index]; std::exchange(body.ownGravity, now) != now)
                body.wake();
        });
    }

    void addJoint(std::size_t index, const JointDef& properties) override {
        state_.joints.resize(std::max(state_.joints.size(), index + 1));
        guarded(properties.a, [&] {
            const auto& mounts = contents_.mounts;
            const Joint& joint = state_.joints[index].emplace(
                jointOf(properties, mounts[properties.a], properties.b == noIndex ? Mount() : mounts[properties.b],
                        reducedMass(static_cast<Index>(properties.a), static_cast<Index>(properties.b))));
            for (const Index body : {joint.a, joint.b})
                if (body != nobody && !state_.bodies[body].isNew) // One that starts asleep does so with its joints.
                    state_.bodies[body].wake();
        });
    }

    void removeJoint(std::size_t index) override {
        if (const auto joint = std::exchange(state_.joints[index], std::nullopt))
            wakeEnds(*joint);
    }

    void setMotorSpeed(std::size_t index, double speed) override {
        if (auto& joint = state_.joints[index];
            joint && std::exchange(joint->motorSpeed, toFixedAtMost(speed)) != toFixedAtMost(speed))
            wakeEnds(*joint);
    }

    void step() override {
        const bool wasSound = !contents_.fault;
        guarded(noIndex, [&] { solver_.step(state_); });
        if (wasSound && contents_.fault)
            contents_.fault = faultOf(solver_.culprit() == nobody ? fastestBody() : solver_.culprit());
    }

    std::optional<WorldFault> fault() const override { return contents_.fault; }

    BodyState stateOf(std::size_t index) const override {
        const Body& body = state_.bodies[index];
        return {contents_.mounts[index].poseOf(body.place), toDouble(body.motion.velocity), toDouble(body.motion.spin),
                body.isAsleep};
    }

    double forceOn(std::size_t index) const override {
        const auto& joint = state_.joints[index];
        return joint ? length(toDouble(joint->totalPush)) * reducedMass(joint->a, joint->b) /
                           contents_.settings.stepSeconds
                     : 0;
    }

    void listContacts(std::vector<Contact>& contacts) const override {
        for (const Manifold& manifold : state_.manifolds) {
            const double mass = reducedMass(manifold.a, manifold.b);
            const Index mover = state_.bodies[manifold.a].isDynamic() ? manifold.a : manifold.b;
            const Vec3 origin =
                toDouble(state_.bodies[manifold.b].place.position) + Vec3(0, 0, contents_.mounts[mover].depth);
            for (const Manifold::Point& point : manifold.points)
                contacts.push_back({manifold.a, manifold.b, origin + toDouble(point.armB), toDouble(manifold.normal),
                                    toDouble(point.gap), toDouble(point.total) * mass});
        }
    }

    std::shared_ptr<const SavedWorld> save() const override { return std::make_shared<SavedBuiltinWorld>(contents_); }

private:
    static WorldFault faultOf(std::size_t body) {
        return {body, fmt::format("{} {}", body == noIndex ? "its gravity" : "it", beyondRange)};
    }

    void guarded(std::size_t body, const auto& change) {
        try {
            if (!contents_.fault)
                change();
        } catch (const OutOfRange&) {
            contents_.fault = faultOf(body);
        }
    }

    static void setMotion(Body& body, const Vec& velocity, const Vec& spin) {
        const Motion motion{velocity * body.build->freeToMove, spin * body.build->freeToTurn};
        if (motion.velocity == body.motion.velocity && motion.spin == body.motion.spin)
            return;
        body.motion = motion;
        body.wake();
    }

    void wakeEnds(const Joint& joint) {
        for (const Index body : {joint.a, joint.b})
            if (body != nobody)
                state_.bodies[body].wake();
    }

    double reducedMass(Index a, Index b) const {
        const auto inverse = [&](Index body) {
            return body != nobody && state_.bodies[body].isDynamic() ? 1 / toDouble(state_.bodies[body].build->mass)
                                                                     : 0;
        };
        return 1 / (inverse(a) + inverse(b));
    }

    std::size_t fastestBody() const {
        const auto speed = [](const Body& body) {
            return length(toDouble(body.motion.velocity)) + length(toDouble(body.motion.spin)) + (body.build ? 1 : 0);
        };
        return static_cast<std::size_t>(std::ranges::max_element(state_.bodies, {}, speed) - state_.bodies.begin());
    }

    Contents contents_;
    State& state_ = contents_.state;
    Solver solver_;
};

std::unique_ptr<World> SavedBuiltinWorld::restore() const {
    return std::make_unique<BuiltinWorld>(contents_);
}

} // namespace
} // namespace orrery::builtin

namespace orrery {

Backend builtinBackend() {
    return {.name = "builtin",
            .create = [](const WorldSettings& settings) { return std::make_unique<builtin::BuiltinWorld>(settings); },
            .geometry = builtin::geometryOf};
}

} // namespace orrery
