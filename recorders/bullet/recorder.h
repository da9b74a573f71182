#pragma once

#include "recorders/bullet/world_log.h"

namespace orrery {

/// Step the world and make queries through this, in place of the world's own functions:
///
///     orrery::BulletRecorder recorder(capture, world);
///     recorder.stepSimulation(elapsed);
///
/// With a null capture it only passes the calls on. It may outlive the capture and the world.
class BulletRecorder {
public:
    BulletRecorder(OrreryCapture* capture, btDiscreteDynamicsWorld& world, BulletOptions options = {})
        : world_(world), log_(capture, world, asMultiBodyWorld(world), std::move(options)) {}
    BulletRecorder(OrreryCapture* capture, btMultiBodyDynamicsWorld& world, BulletOptions options = {})
        : world_(world), log_(capture, world, &world, std::move(options)) {}

    /// Each substep is a step of the capture.
    int stepSimulation(btScalar seconds, int mostSubsteps = 1, btScalar substep = btScalar(1) / btScalar(60)) {
        if (!log_.isRecording())
            return world_.stepSimulation(seconds, mostSubsteps, substep);
        log_.beforeStep(mostSubsteps != 0 ? substep : seconds);
        const Ticking ticking(*this);
        return world_.stepSimulation(seconds, mostSubsteps, substep);
    }

    /// For a world that other code steps. Call them around each step, or from the world's two tick callbacks.
    void beforeStep(double seconds) { log_.beforeStep(seconds); }
    void afterStep(double seconds) { log_.afterStep(seconds); }

    void rayTest(const btVector3& from, const btVector3& to, btCollisionWorld::RayResultCallback& result,
                 const char* tag = nullptr) {
        if (!log_.isRecording())
            return world_.rayTest(from, to, result);
        detail::AskedQuery asked(tag, from, to, result.m_collisionFilterMask);
        detail::RayTap tap(result, asked);
        world_.rayTest(from, to, tap);
        log_.add(std::move(asked));
    }

    void convexSweepTest(const btConvexShape* shape, const btTransform& from, const btTransform& to,
                         btCollisionWorld::ConvexResultCallback& result, btScalar allowedPenetration = 0,
                         const char* tag = nullptr) {
        if (!log_.isRecording())
            return world_.convexSweepTest(shape, from, to, result, allowedPenetration);
        detail::AskedQuery asked = detail::sweepOf(tag, *shape, from, to, result.m_collisionFilterMask);
        detail::SweepTap tap(result, asked);
        world_.convexSweepTest(shape, from, to, tap, allowedPenetration);
        log_.add(std::move(asked));
    }

    void contactTest(btCollisionObject* object, btCollisionWorld::ContactResultCallback& result,
                     const char* tag = nullptr) {
        if (!log_.isRecording())
            return world_.contactTest(object, result);
        detail::AskedQuery asked = detail::overlapOf(tag, *object, result.m_collisionFilterMask);
        detail::OverlapTap tap(result, asked);
        world_.contactTest(object, tap);
        log_.add(std::move(asked));
    }

    /// Bullet's objects have no names of their own.
    void name(const btCollisionObject& object, std::string text) { log_.name(object, std::move(text)); }
    /// For `orreryLog`, `orreryValue` and `orreryDraw`. A body's key is its address as a `btCollisionObject`.
    OrreryWorld* world() { return log_.current(); }

private:
    /// While it lives, it takes the place of the world's tick callback, which it calls last.
    class Ticking {
    public:
        explicit Ticking(BulletRecorder& recorder)
            : recorder_(recorder), programs_(std::exchange(callback(), tick)),
              outer_(std::exchange(innermost(), this)) {}
        Ticking(const Ticking&) = delete;
        Ticking& operator=(const Ticking&) = delete;
        ~Ticking() {
            innermost() = outer_;
            if (callback() == tick)
                callback() = programs_;
        }

    private:
        static Ticking*& innermost() {
            thread_local Ticking* ticking = nullptr;
            return ticking;
        }

        static void tick(btDynamicsWorld* world, btScalar seconds) {
            const Ticking& ticking = *innermost();
            ticking.recorder_.afterStep(seconds);
            if (ticking.programs_)
                ticking.programs_(world, seconds);
        }

        btInternalTickCallback& callback() { return recorder_.world_.*&detail::WorldFields::m_internalTickCallback; }

        BulletRecorder& recorder_;
        btInternalTickCallback programs_;
        Ticking* outer_;
    };

    static btMultiBodyDynamicsWorld* asMultiBodyWorld([[maybe_unused]] btDiscreteDynamicsWorld& world) {
#ifdef __cpp_rtti
        return dynamic_cast<btMultiBodyDynamicsWorld*>(&world);
#else
        return nullptr;
#endif
    }

    btDiscreteDynamicsWorld& world_;
    detail::WorldLog log_;
};

} // namespace orrery
