// The engines' functions that this library takes the place of, by their mangled names. References are pointers here.
#include "recorders/preload/shim/linking.h"
#include "recorders/preload/shim/session.h"

namespace orrery::preload {
namespace {

/// A Bullet world that has been made says, by its virtual table, which Bullet it belongs to.
const void* clueOf(const Symbol& symbol, const void* caller, const void* world) {
    const bool hasTable =
        symbol.engine == Engine::Bullet && symbol.hook != Hook::MakeWorld && symbol.hook != Hook::MakeMultiBodyWorld;
    return hasTable ? *static_cast<const void* const*>(world) : caller;
}

template <class... Arguments>
void pass(const Symbol& symbol, const void* caller, void* world, Arguments... arguments) {
    const Route route = routeOf(symbol, clueOf(symbol, caller, world));
    const auto engines = reinterpret_cast<void (*)(void*, Arguments...)>(route.engines);
    if (route.recorders && mayRecord())
        reinterpret_cast<void (*)(decltype(engines), void*, Arguments...)>(route.recorders)(engines, world,
                                                                                            arguments...);
    else if (engines)
        engines(world, arguments...);
}

} // namespace
} // namespace orrery::preload

// NOLINTBEGIN(bugprone-macro-parentheses)
#define ORRERY_UNWRAP(...) __VA_ARGS__
#define ORRERY_HOOK(engine, hook, name, parameters, arguments)                                                         \
    extern "C" [[gnu::visibility("default")]] void name parameters {                                                   \
        using namespace orrery::preload;                                                                               \
        static constexpr Symbol symbol{#name, Engine::engine, Hook::hook};                                             \
        pass(symbol, __builtin_return_address(0), ORRERY_UNWRAP arguments);                                            \
    }
// NOLINTEND(bugprone-macro-parentheses)

// By the count of pointers that they take, the world's included.
#define ORRERY_HOOK_1(engine, hook, name) ORRERY_HOOK(engine, hook, name, (void* a), (a))
#define ORRERY_HOOK_2(engine, hook, name) ORRERY_HOOK(engine, hook, name, (void* a, void* b), (a, b))
#define ORRERY_HOOK_3(engine, hook, name) ORRERY_HOOK(engine, hook, name, (void* a, void* b, void* c), (a, b, c))
#define ORRERY_HOOK_4(engine, hook, name)                                                                              \
    ORRERY_HOOK(engine, hook, name, (void* a, void* b, void* c, void* d), (a, b, c, d))
#define ORRERY_HOOK_5(engine, hook, name)                                                                              \
    ORRERY_HOOK(engine, hook, name, (void* a, void* b, void* c, void* d, void* e), (a, b, c, d, e))
#define ORRERY_HOOK_STEP(name, Scalar) ORRERY_HOOK(Bullet, Step, name, (void* world, Scalar length), (world, length))
#define ORRERY_HOOK_SWEEP(name, Scalar)                                                                                \
    ORRERY_HOOK(Bullet, Sweep, name, (void* world, void* shape, void* from, void* to, void* result, Scalar depth),     \
                (world, shape, from, to, result, depth))

// NOLINTBEGIN(readability-identifier-naming)
// clang-format off
ORRERY_HOOK_5(Bullet, MakeWorld, _ZN23btDiscreteDynamicsWorldC1EP12btDispatcherP21btBroadphaseInterfaceP18btConstraintSolverP24btCollisionConfiguration)
ORRERY_HOOK_5(Bullet, MakeWorld, _ZN23btDiscreteDynamicsWorldC2EP12btDispatcherP21btBroadphaseInterfaceP18btConstraintSolverP24btCollisionConfiguration)
ORRERY_HOOK_5(Bullet, MakeMultiBodyWorld, _ZN24btMultiBodyDynamicsWorldC1EP12btDispatcherP21btBroadphaseInterfaceP27btMultiBodyConstraintSolverP24btCollisionConfiguration)
ORRERY_HOOK_5(Bullet, MakeMultiBodyWorld, _ZN24btMultiBodyDynamicsWorldC2EP12btDispatcherP21btBroadphaseInterfaceP27btMultiBodyConstraintSolverP24btCollisionConfiguration)
ORRERY_HOOK_1(Bullet, EndWorld, _ZN16btCollisionWorldD2Ev)
ORRERY_HOOK_1(Bullet, DetectCollisions, _ZN16btCollisionWorld33performDiscreteCollisionDetectionEv)
ORRERY_HOOK_STEP(_ZN23btDiscreteDynamicsWorld28internalSingleStepSimulationEf, float)
ORRERY_HOOK_STEP(_ZN23btDiscreteDynamicsWorld28internalSingleStepSimulationEd, double)
ORRERY_HOOK_STEP(_ZN34btDeformableMultiBodyDynamicsWorld28internalSingleStepSimulationEf, float)
ORRERY_HOOK_STEP(_ZN34btDeformableMultiBodyDynamicsWorld28internalSingleStepSimulationEd, double)
ORRERY_HOOK_4(Bullet, Ray, _ZNK16btCollisionWorld7rayTestERK9btVector3S2_RNS_17RayResultCallbackE)
ORRERY_HOOK_4(Bullet, Ray, _ZNK24btSoftRigidDynamicsWorld7rayTestERK9btVector3S2_RN16btCollisionWorld17RayResultCallbackE)
ORRERY_HOOK_4(Bullet, Ray, _ZNK28btSoftMultiBodyDynamicsWorld7rayTestERK9btVector3S2_RN16btCollisionWorld17RayResultCallbackE)
ORRERY_HOOK_SWEEP(_ZNK16btCollisionWorld15convexSweepTestEPK13btConvexShapeRK11btTransformS5_RNS_20ConvexResultCallbackEf, float)
ORRERY_HOOK_SWEEP(_ZNK16btCollisionWorld15convexSweepTestEPK13btConvexShapeRK11btTransformS5_RNS_20ConvexResultCallbackEd, double)
ORRERY_HOOK_3(Bullet, Overlap, _ZN16btCollisionWorld11contactTestEP17btCollisionObjectRNS_21ContactResultCallbackE)

ORRERY_HOOK_1(Box2d, EndWorld, _ZN7b2WorldD1Ev)
ORRERY_HOOK_1(Box2d, EndWorld, _ZN7b2WorldD2Ev)
ORRERY_HOOK(Box2d, Step, _ZN7b2World4StepEfii, (void* world, float length, int first, int second), (world, length, first, second))
ORRERY_HOOK_4(Box2d, Ray, _ZNK7b2World7RayCastEP17b2RayCastCallbackRK6b2Vec2S4_)
ORRERY_HOOK_2(Box2d, RemoveBody, _ZN7b2World11DestroyBodyEP6b2Body)
ORRERY_HOOK_2(Box2d, RemoveJoint, _ZN7b2World12DestroyJointEP7b2Joint)
// clang-format on
// NOLINTEND(readability-identifier-naming)
