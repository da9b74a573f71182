#include "engine/physics/bullet/bullet_world.h"

#include "engine/physics/bullet/bullet_shape.h"
#include "engine/physics/bullet/conversions.h"

#include <BulletCollision/CollisionDispatch/btInternalEdgeUtility.h>
#include <btBulletDynamicsCommon.h>

#include <map>

namespace orrery {
namespace {

/// Bullet's defaults put a body to sleep while it drifts at half a metre per second.
constexpr double sleepingSpeed = 0.05;

void installCallbacks() {
    gCalculateCombinedFrictionCallback = [](const btCollisionObject* a, const btCollisionObject* b) {
        return std::sqrt(a->getFriction() * b->getFriction());
    };
    gCalculateCombinedRestitutionCallback = [](const btCollisionObject* a, const btCollisionObject* b) {
        return std::max(a->getRestitution(), b->getRestitution());
    };
    gContactAddedCallback = [](btManifoldPoint& point, const btCollisionObjectWrapper* first, int, int,
                               const btCollisionObjectWrapper* second, int part, int triangle) {
        if (second->getCollisionObject()->getCollisionShape()->isConcave())
            btAdjustInternalEdgeContacts(point, second, first, part, triangle);
        return true;
    };
}

/// The solver adds the speed that clears an overlap to that of a bounce, which clears it anyway.
void keepBouncesFromGainingSpeed(btPersistentManifold& contact, const btContactSolverInfo& info) {
    for (int index = 0; index < contact.getNumContacts(); ++index) {
        btManifoldPoint& point = contact.getContactPoint(index);
        if (point.m_combinedRestitution == 0)
            continue;
        const auto velocityOf = [&](const btCollisionObject* body) {
            return btRigidBody::upcast(body)->getVelocityInLocalPoint(point.m_positionWorldOnB -
                                                                      body->getWorldTransform().getOrigin());
        };
        const btVector3 relative = velocityOf(contact.getBody1()) - velocityOf(contact.getBody0());
        const bool bounces = relative.dot(point.m_normalWorldOnB) > info.m_restitutionVelocityThreshold;
        point.m_contactPointFlags |= BT_CONTACT_FLAG_HAS_CONTACT_ERP;
        point.m_contactERP = bounces ? 0 : info.m_erp2;
    }
}

struct Waker : btBroadphaseAabbCallback {
    bool process(const btBroadphaseProxy* proxy) override {
        static_cast<btCollisionObject*>(proxy->m_clientObject)->activate();
        return true;
    }
};

struct CarrierFilter : btOverlapFilterCallback {
    bool needBroadphaseCollision(btBroadphaseProxy* first, btBroadphaseProxy* second) const override {
        const auto* a = static_cast<const btCollisionObject*>(first->m_clientObject);
        const auto* b = static_cast<const btCollisionObject*>(second->m_clientObject);
        const bool neitherIsDynamic = a->isStaticOrKinematicObject() && b->isStaticOrKinematicObject();
        return !neitherIsDynamic && a->getUserIndex2() != b->getUserIndex() && b->getUserIndex2() != a->getUserIndex();
    }
};

class BulletWorld final : public World {
public:
    explicit BulletWorld(const WorldSettings& settings) : stepSeconds_(settings.stepSeconds) {
        world_.getSolverInfo().m_numIterations = settings.solverIterations;
        // Otherwise an unrelated body far away changes the order of contacts, and with it the result.
        world_.getDispatchInfo().m_deterministicOverlappingPairs = true;
        world_.getPairCache()->setOverlapFilterCallback(&filter_);
        world_.setGravity(toBullet(settings.gravity));
    }

    ~BulletWorld() override {
        // Removing a body searches every pair, so the pairs go first.
        btOverlappingPairCache& pairs = *world_.getPairCache();
        while (pairs.getNumOverlappingPairs() > 0) {
            const btBroadphasePair& last = pairs.getOverlappingPairArray()[pairs.getNumOverlappingPairs() - 1];
            pairs.removeOverlappingPair(last.m_pProxy0, last.m_pProxy1, &dispatcher_);
        }
    }

    void addBody(std::size_t index, const BodyProperties& properties, std::shared_ptr<const Collider> collider,
                 const BodyState& start) override {
        const bool dynamic = properties.type == BodyType::Dynamic;
        std::unique_ptr<BulletShape>& shape = shapes_[collider.get()];
        if (!shape)
            shape = std::make_unique<BulletShape>(std::move(collider), dynamic);

        const double mass = dynamic ? properties.mass : 0;
        btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape->shape(),
                                                      shape->inertiaPerKilogram() * mass);
        info.m_startWorldTransform = toBullet(start.pose * shape->massFrame());
        info.m_friction = properties.friction;
        info.m_restitution = properties.restitution;
        info.m_linearSleepingThreshold = sleepingSpeed;
        info.m_angularSleepingThreshold = sleepingSpeed;

        bodies_.resize(std::max(bodies_.size(), index + 1));
        bodies_[index] = {std::make_unique<btRigidBody>(info), shape->massFrame()};
        btRigidBody& body = *bodies_[index].rigid;
        body.setUserIndex(static_cast<int>(index));
        body.setUserIndex2(properties.carrier == noIndex ? -1 : static_cast<int>(properties.carrier));
        body.setCollisionFlags(flagsFor(properties, *shape->shape()));
        body.setLinearVelocity(toBullet(start.velocity));
        body.setAngularVelocity(toBullet(start.angularVelocity));
        if (properties.restitution > 0)
            body.setContactProcessingThreshold(0); // A contact that is solved before it touches swallows the bounce.
        world_.addRigidBody(&body);
        if (!dynamic && hasStepped_)
            wakeAround(body);
    }

    void removeBody(std::size_t index) override {
        btRigidBody& body = *bodies_[index].rigid;
        wakeAround(body);
        world_.removeRigidBody(&body);
        bodies_[index] = {};
    }

    void moveKinematic(std::size_t index, const Pose& target) override {
        btRigidBody& body = *bodies_[index].rigid;
        const btTransform transform = toBullet(target);
        // One that rests must sleep, or it keeps whatever touches it awake.
        const bool rests = transform == body.getWorldTransform();
        body.forceActivationState(rests ? ISLAND_SLEEPING : DISABLE_DEACTIVATION);

        // Like a dynamic body, it spends the step where it starts, with the velocity that takes it to the target.
        // Moved beforehand, it would push what it touches one step's travel too far.
        btVector3 velocity(0, 0, 0);
        btVector3 spin(0, 0, 0);
        if (!rests) {
            btTransformUtil::calculateVelocity(body.getWorldTransform(), transform, stepSeconds_, velocity, spin);
            arrivals_.emplace_back(&body, transform);
        }
        body.setLinearVelocity(velocity);
        body.setAngularVelocity(spin);
    }

    void setGravity(const Vec3& gravity) override {
        if (toBullet(gravity) == world_.getGravity())
            return;
        for (const Body& body : bodies_)
            if (body.rigid)
                body.rigid->activate(); // Bullet gives the new gravity to waking bodies only.
        world_.setGravity(toBullet(gravity));
    }

    void step() override {
        world_.stepSimulation(stepSeconds_, 0);
        for (const auto& [body, target] : arrivals_)
            body->setCenterOfMassTransform(target);
        arrivals_.clear();
        hasStepped_ = true;
    }

    BodyState stateOf(std::size_t index) const override {
        const auto& [body, massFrame] = bodies_[index];
        return {fromBullet(body->getWorldTransform()) * massFrame.inverse(), fromBullet(body->getLinearVelocity()),
                fromBullet(body->getAngularVelocity()), body->getActivationState() == ISLAND_SLEEPING};
    }

private:
    struct Body {
        std::unique_ptr<btRigidBody> rigid;
        Pose massFrame;
    };

    struct DynamicsWorld : btDiscreteDynamicsWorld {
        using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;

        /// `moveKinematic` has already given each kinematic body its velocity.
        void saveKinematicState(btScalar /*timeStep*/) override {}

        void solveConstraints(btContactSolverInfo& info) override {
            for (int index = 0; index < getDispatcher()->getNumManifolds(); ++index)
                keepBouncesFromGainingSpeed(*getDispatcher()->getManifoldByIndexInternal(index), info);
            btDiscreteDynamicsWorld::solveConstraints(info);
        }
    };

    static int flagsFor(const BodyProperties& properties, const btCollisionShape& shape) {
        int flags = 0;
        if (properties.type == BodyType::Static)
            flags |= btCollisionObject::CF_STATIC_OBJECT;
        if (properties.type == BodyType::Kinematic)
            flags |= btCollisionObject::CF_KINEMATIC_OBJECT;
        if (properties.trigger)
            flags |= btCollisionObject::CF_NO_CONTACT_RESPONSE;
        if (shape.getShapeType() == TRIANGLE_MESH_SHAPE_PROXYTYPE)
            flags |= btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK;
        return flags;
    }

    void wakeAround(const btRigidBody& body) {
        Waker waker;
        broadphase_.aabbTest(body.getBroadphaseProxy()->m_aabbMin, body.getBroadphaseProxy()->m_aabbMax, waker);
    }

    double stepSeconds_;
    bool hasStepped_ = false;
    std::map<const Collider*, std::unique_ptr<BulletShape>> shapes_;
    std::vector<Body> bodies_;
    std::vector<std::pair<btRigidBody*, btTransform>> arrivals_; // Of kinematic bodies, after the next step.
    CarrierFilter filter_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    DynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

} // namespace

std::unique_ptr<World> makeBulletWorld(const WorldSettings& settings) {
    static std::once_flag once;
    std::call_once(once, installCallbacks);
    return std::make_unique<BulletWorld>(settings);
}

} // namespace orrery
