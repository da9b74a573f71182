#pragma once

#include "recorders/bullet/joint_roster.h"
#include "recorders/bullet/queries.h"

#include <mutex>

namespace orrery {

struct BulletOptions {
    std::string name; ///< Of the world.
    double unit = 1;  ///< Metres in one unit of length.
    bool recordsContacts = true;
};

namespace detail {

struct WorldFields : btDiscreteDynamicsWorld {
    using btDiscreteDynamicsWorld::m_actions;
    using btDiscreteDynamicsWorld::m_internalTickCallback;
};

/// Writes down what one world does, when it is told of its steps and queries. It reads the world only then.
class WorldLog {
public:
    /// `multiBodies` is the same world, if it is of that class.
    WorldLog(OrreryCapture* capture, btDiscreteDynamicsWorld& world, btMultiBodyDynamicsWorld* multiBodies,
             BulletOptions options)
        : capture_(orrOwn(capture)), world_(world), options_(std::move(options)), bodies_(world, multiBodies),
          joints_(world, multiBodies, bodies_) {}
    WorldLog(const WorldLog&) = delete;
    WorldLog& operator=(const WorldLog&) = delete;
    ~WorldLog() {
        orreryEndWorld(to_);
        orrDisown(capture_);
    }

    bool isRecording() const { return capture_ && orreryError(capture_) == 0; }

    /// With the bodies that have come since the last step.
    OrreryWorld* current() {
        const std::lock_guard<std::mutex> lock(mutex_);
        if (isRecording())
            admit(BodyRoster::Visit::NewAtQuery, bodies_.hasOtherMembers(false));
        return to_;
    }

    void name(const btCollisionObject& object, std::string text) {
        const std::lock_guard<std::mutex> lock(mutex_);
        bodies_.name(object, std::move(text));
    }

    void beforeStep(double seconds) {
        const std::lock_guard<std::mutex> lock(mutex_);
        if (!isRecording() || !(seconds > 0))
            return;
        if (hasStepped_)
            return admit(BodyRoster::Visit::New, bodies_.hasOtherMembers(true));
        describeWorld();
        bodies_.update(to_, BodyRoster::Visit::All);
        joints_.update(to_, seconds);
        describeWorld();
        orreryStep(to_, 0);
    }

    /// The queries that follow see the world as the step leaves it, so they wait for that.
    void stepIsUnderWay() {
        const std::lock_guard<std::mutex> lock(mutex_);
        isUnderWay_ = true;
    }

    void afterStep(double seconds) {
        const std::lock_guard<std::mutex> lock(mutex_);
        isUnderWay_ = false;
        if (isRecording() && seconds > 0) {
            hasStepped_ = true;
            describeWorld();
            bodies_.update(to_, BodyRoster::Visit::All);
            joints_.update(to_, seconds);
            describeWorld();
            if (options_.recordsContacts)
                addContacts();
            orreryStep(to_, seconds);
        }
        for (AskedQuery& asked : waiting_)
            asked.record(to_);
        waiting_.clear();
    }

    void add(AskedQuery&& asked) {
        const std::lock_guard<std::mutex> lock(mutex_);
        if (!isRecording())
            return;
        if (isUnderWay_)
            return waiting_.push_back(std::move(asked));
        const auto isStranger = [&](const OrreryHit& hit) { return !bodies_.has(hit.body); };
        admit(BodyRoster::Visit::NewAtQuery,
              bodies_.hasOtherMembers(std::any_of(asked.hits.begin(), asked.hits.end(), isStranger)));
        asked.record(to_);
    }

private:
    void admit(BodyRoster::Visit visit, bool hasOtherMembers) {
        if (!to_)
            describeWorld();
        if (hasOtherMembers && !isUnderWay_) {
            bodies_.update(to_, visit);
            orreryStep(to_, 0);
        }
    }

    void describeWorld() {
        OmissionCounts omissions = bodies_.omissions();
        omissions[Actions] = (world_.*&WorldFields::m_actions).size();
        omissions[OtherLinkConstraints] = joints_.omitted();
        const btVector3 gravity = world_.getGravity();
        if (to_ && omissions == omissions_ && gravity == gravity_)
            return;
        omissions_ = omissions;
        gravity_ = gravity;
        if (!to_ && gravity.length2() > 0)
            up_ = static_cast<OrreryAxisName>(gravity.absolute().maxAxis());

        std::array<std::string, OmissionCount> texts;
        std::vector<const char*> missing;
        for (size_t kind = 0; kind < OmissionCount; ++kind) {
            texts[kind] = std::to_string(omissions[kind]) + " " + omissionWords[kind][omissions[kind] > 1 ? 1 : 0];
            if (omissions[kind] > 0)
                missing.push_back(texts[kind].c_str());
        }
        const std::string engine = "Bullet " + std::to_string(BT_BULLET_VERSION / 100) + "." +
                                   std::to_string(BT_BULLET_VERSION % 100 + 100).substr(1);
        OrreryWorldInfo info = orreryDefaultWorld();
        info.name = options_.name.c_str();
        info.engine = engine.c_str();
        info.up = up_;
        info.unit = options_.unit;
        info.gravity = vecOf(gravity);
        info.friction = info.restitution = OrreryProduct;
        info.missing = missing.data();
        info.missingCount = missing.size();
        if (to_)
            orreryChangeWorld(to_, &info);
        else
            to_ = orreryAddWorld(capture_, &info);
    }

    /// A few at a time, which stay in the processor's cache.
    void addContacts() {
        std::array<OrreryContact, 64> contacts;
        size_t count = 0;
        btDispatcher& dispatcher = *world_.getDispatcher();
        btPersistentManifold** manifolds = dispatcher.getInternalManifoldPointer();
        for (int index = 0, end = dispatcher.getNumManifolds(); index < end; ++index) {
            const btPersistentManifold& manifold = *manifolds[index];
            for (int number = 0; number < manifold.getNumContacts(); ++number) {
                const btManifoldPoint& point = manifold.getContactPoint(number);
                if (point.getDistance() > 0 && point.getAppliedImpulse() == 0)
                    continue;
                contacts[count++] = {
                    manifold.getBody0(),           manifold.getBody1(), vecOf(point.m_positionWorldOnB),
                    vecOf(point.m_normalWorldOnB), point.getDistance(), point.getAppliedImpulse()};
                if (count == contacts.size())
                    orreryAddContacts(to_, contacts.data(), std::exchange(count, 0));
            }
        }
        orreryAddContacts(to_, contacts.data(), count);
    }

    OrreryCapture* const capture_;
    btDiscreteDynamicsWorld& world_;
    const BulletOptions options_;
    std::mutex mutex_; // Of all that follows.
    OrreryWorld* to_ = nullptr;
    BodyRoster bodies_;
    JointRoster joints_;
    std::vector<AskedQuery> waiting_;
    bool hasStepped_ = false;
    bool isUnderWay_ = false;
    // As they were last written.
    OrreryAxisName up_ = OrreryY;
    btVector3 gravity_{0, 0, 0};
    OmissionCounts omissions_{};
};

} // namespace detail
} // namespace orrery
