// Built once for each of Bullet's precisions.
#include "recorders/bullet/record_bullet.h"
#include "recorders/preload/modules/watched_worlds.h"

/// Of the callback with which Bullet sweeps its own fast bodies.
extern "C" [[gnu::weak]] const void* const continuousCallbackTable[] asm("_ZTV34btClosestNotMeConvexResultCallback");

namespace orrery::preload {
namespace {

using detail::AskedQuery;
using detail::WorldLog;

/// A world is not in the capture until it is used.
class BulletWatch {
public:
    BulletWatch(btDiscreteDynamicsWorld& world, btMultiBodyDynamicsWorld* multiBodies)
        : world_(world), multiBodies_(multiBodies) {}

    WorldLog& log() {
        std::call_once(isMade_, [this] {
            const Recording recording = theHost.load()->recording();
            log_.emplace(recording.capture, world_, multiBodies_,
                         BulletOptions{.recordsContacts = recording.recordsContacts});
        });
        return *log_;
    }

    std::atomic<bool> isStepping = false;

private:
    btDiscreteDynamicsWorld& world_;
    btMultiBodyDynamicsWorld* multiBodies_;
    std::once_flag isMade_;
    std::optional<WorldLog> log_;
};

using Worlds = WatchedWorlds<BulletWatch>;
using Constructor = void(void*, void*, void*, void*, void*);

template <class World>
void makeWorld(Constructor* make, World* world, void* dispatcher, void* broadphase, void* solver, void* configuration) {
    make(world, dispatcher, broadphase, solver, configuration);
    unnoticed([&] {
        btMultiBodyDynamicsWorld* multiBodies = nullptr;
        if constexpr (std::is_same_v<World, btMultiBodyDynamicsWorld>)
            multiBodies = world;
        Worlds::all().erase(world);
        Worlds::all().findOrAdd(world, [&] { return std::make_shared<BulletWatch>(*world, multiBodies); });
    });
}

void endWorld(void (*end)(void*), void* world) {
    unnoticed([&] { Worlds::all().erase(world); });
    end(world);
}

void step(void (*take)(void*, btScalar), void* world, btScalar seconds) {
    const auto watch = Worlds::all().find(world);
    if (!watch)
        return take(world, seconds);
    unnoticed([&] { watch->log().beforeStep(seconds); });
    watch->isStepping = true;
    take(world, seconds);
    watch->isStepping = false;
    unnoticed([&] {
        watch->log().afterStep(seconds);
        theHost.load()->checkOnRecording();
    });
}

void detectCollisions(void (*detect)(void*), void* world) {
    if (const auto watch = Worlds::all().find(world); watch && watch->isStepping)
        unnoticed([&] { watch->log().stepIsUnderWay(); });
    detect(world);
}

template <class Tap, class Callback, class Describe, class Ask>
void query(const void* world, Callback& result, const Describe& describe, const Ask& ask) {
    const auto watch = Worlds::all().find(world);
    std::optional<AskedQuery> asked;
    if (watch)
        unnoticed([&] { asked = describe(); });
    if (!asked)
        return ask(result);
    Tap tap(result, *asked);
    ask(tap);
    unnoticed([&] { watch->log().add(*std::move(asked)); });
}

using RayResult = btCollisionWorld::RayResultCallback;
using SweepResult = btCollisionWorld::ConvexResultCallback;
using OverlapResult = btCollisionWorld::ContactResultCallback;

void ray(void (*cast)(void*, const btVector3&, const btVector3&, RayResult&), void* world, const btVector3& from,
         const btVector3& to, RayResult& result) {
    query<detail::RayTap>(
        world, result, [&] { return AskedQuery("rayTest", from, to, result.m_collisionFilterMask); },
        [&](RayResult& callback) { cast(world, from, to, callback); });
}

bool isBulletsOwn(const SweepResult& result) {
    const void* const* table = nullptr;
    std::memcpy(static_cast<void*>(&table), static_cast<const void*>(&result), sizeof table);
    return table == continuousCallbackTable + 2; // Past the offset and the type.
}

void sweep(void (*cast)(void*, const btConvexShape*, const btTransform&, const btTransform&, SweepResult&, btScalar),
           void* world, const btConvexShape* shape, const btTransform& from, const btTransform& to, SweepResult& result,
           btScalar allowedPenetration) {
    const auto ask = [&](SweepResult& callback) { cast(world, shape, from, to, callback, allowedPenetration); };
    if (isBulletsOwn(result))
        return ask(result);
    query<detail::SweepTap>(
        world, result,
        [&] { return detail::sweepOf("convexSweepTest", *shape, from, to, result.m_collisionFilterMask); }, ask);
}

void overlap(void (*test)(void*, btCollisionObject*, OverlapResult&), void* world, btCollisionObject* object,
             OverlapResult& result) {
    query<detail::OverlapTap>(
        world, result, [&] { return detail::overlapOf("contactTest", *object, result.m_collisionFilterMask); },
        [&](OverlapResult& callback) { test(world, object, callback); });
}

} // namespace

extern "C" [[gnu::visibility("default")]] Function orreryRecorderHook(const Host& host, Hook hook) {
    theHost = &host;
    switch (hook) {
    case Hook::MakeWorld: return erased(makeWorld<btDiscreteDynamicsWorld>);
    case Hook::MakeMultiBodyWorld: return erased(makeWorld<btMultiBodyDynamicsWorld>);
    case Hook::EndWorld: return erased(endWorld);
    case Hook::Step: return erased(step);
    case Hook::DetectCollisions: return erased(detectCollisions);
    case Hook::Ray: return erased(ray);
    case Hook::Sweep: return erased(sweep);
    case Hook::Overlap: return erased(overlap);
    case Hook::RemoveBody:
    case Hook::RemoveJoint: break;
    }
    return nullptr;
}

} // namespace orrery::preload
