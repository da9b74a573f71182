#include "recorders/preload/modules/box2d_log.h"
#include "recorders/preload/modules/watched_worlds.h"

namespace orrery::preload {
namespace {

using Worlds = WatchedWorlds<Box2dLog>;

std::shared_ptr<Box2dLog> logOf(b2World& world) {
    return Worlds::all().findOrAdd(&world,
                                   [&] { return std::make_shared<Box2dLog>(theHost.load()->recording(), world); });
}

void endWorld(void (*end)(b2World&), b2World& world) {
    unnoticed([&] { Worlds::all().erase(&world); });
    end(world);
}

void step(void (*take)(b2World&, float, int, int), b2World& world, float seconds, int velocityIterations,
          int positionIterations) {
    unnoticed([&] { logOf(world)->beforeStep(); });
    take(world, seconds, velocityIterations, positionIterations);
    unnoticed([&] {
        logOf(world)->afterStep(seconds);
        theHost.load()->checkOnRecording();
    });
}

template <class Thing>
void remove(void (*destroy)(b2World&, Thing*), b2World& world, Thing* thing) {
    if (const auto log = Worlds::all().find(&world); log && !world.IsLocked())
        unnoticed([&] { log->remove(*thing); });
    destroy(world, thing);
}

/// Stands in for the program's callback, whose answer says what it makes of a hit.
class RayTap : public b2RayCastCallback {
public:
    RayTap(b2RayCastCallback& program, const b2Vec2& from, const b2Vec2& to)
        : query(orreryRay("RayCast", vecOf(from), vecOf(to))), program_(program) {
        query.hitsTriggers = true;
    }

    float ReportFixture(b2Fixture* fixture, const b2Vec2& point, const b2Vec2& normal, float share) override {
        const OrreryHit hit{fixture->GetBody(), vecOf(point), vecOf(normal), share};
        const float answer = program_.ReportFixture(fixture, point, normal, share);
        if (answer > 0 && answer < 1)
            std::erase_if(hits, [&](const auto& old) { return old.first.share > answer; });
        if (answer >= 0)
            hits.emplace_back(hit, fixture);
        query.listsAllHits = query.listsAllHits || answer >= 1;
        return answer;
    }

    OrreryQuery query;
    std::vector<std::pair<OrreryHit, const b2Fixture*>> hits;

private:
    b2RayCastCallback& program_;
};

void ray(void (*cast)(b2World&, b2RayCastCallback*, const b2Vec2&, const b2Vec2&), b2World& world,
         b2RayCastCallback* callback, const b2Vec2& from, const b2Vec2& to) {
    RayTap tap(*callback, from, to);
    cast(world, &tap, from, to);
    unnoticed([&] { logOf(world)->addRay(tap.query, tap.hits); });
}

} // namespace

extern "C" [[gnu::visibility("default")]] Function orreryRecorderHook(const Host& host, Hook hook) {
    theHost = &host;
    switch (hook) {
    case Hook::EndWorld: return erased(endWorld);
    case Hook::Step: return erased(step);
    case Hook::Ray: return erased(ray);
    case Hook::RemoveBody: return erased(remove<b2Body>);
    case Hook::RemoveJoint: return erased(remove<b2Joint>);
    case Hook::MakeWorld:
    case Hook::MakeMultiBodyWorld:
    case Hook::DetectCollisions:
    case Hook::Sweep:
    case Hook::Overlap: break;
    }
    return nullptr;
}

} // namespace orrery::preload
