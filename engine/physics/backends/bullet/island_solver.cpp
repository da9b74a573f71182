#include "engine/physics/backends/bullet/island_solver.h"

#include <algorithm>
#include <map>

namespace orrery {
namespace {

void prepare(btPersistentManifold& contact, const btContactSolverInfo& info) {
    for (int index = 0; index < contact.getNumContacts(); ++index) {
        btManifoldPoint& point = contact.getContactPoint(index);
        if (point.getDistance() > contact.getContactProcessingThreshold())
            point.m_appliedImpulse = 0; // The solver skips it, and would leave the last one.
        if (point.m_combinedRestitution == 0)
            continue;
        // The solver adds the speed that clears an overlap to that of a bounce, which clears it anyway.
        const auto velocityOf = [&](const btCollisionObject* body) {
            return BulletBody::of(body).getVelocityInLocalPoint(point.m_positionWorldOnB -
                                                                body->getWorldTransform().getOrigin());
        };
        const btVector3 relative = velocityOf(contact.getBody1()) - velocityOf(contact.getBody0());
        const bool bounces = relative.dot(point.m_normalWorldOnB) > info.m_restitutionVelocityThreshold;
        point.m_contactPointFlags |= BT_CONTACT_FLAG_HAS_CONTACT_ERP;
        point.m_contactERP = bounces ? 0 : info.m_erp2;
        if (bounces && point.getDistance() <= 0) // Any slop that is left would count as a gap, and slow the bounce.
            point.setDistance(std::min(point.getDistance(), -info.m_linearSlop));
    }
}

/// An overlap is cleared with speed, which carries over to the next step and so holds up a heavy load, and beyond
/// this speed by moving the bodies. With speed alone, as Bullet does up to 4 cm, a body that should not bounce hops.
void shareOutRecovery(btSolverConstraint& contact) {
    constexpr double fastestRecovery = 0.15;
    const double share = std::min(contact.m_rhsPenetration, fastestRecovery * contact.m_jacDiagABInv);
    contact.m_rhs += share;
    contact.m_rhsPenetration -= share;
}

/// How far bodies rest inside each other. Exactly touching, the parts of a compound would keep losing contact.
double slopOf(const Island& island) {
    double slop = 1e-4;
    for (const BulletBody* body : island.bodies)
        slop = std::min(slop, 0.01 * body->getCollisionShape()->getAngularMotionDisc());
    return slop;
}

void braceBodies(std::span<BulletJoint* const> joints, double seconds) {
    std::map<BulletBody*, double> leverages;
    for (const BulletJoint* joint : joints)
        for (BulletBody* body : {&joint->a(), &joint->b()})
            leverages[body] += joint->leverageOn(*body);
    for (const auto& [body, leverage] : leverages)
        body->brace(leverage / seconds, seconds);
}

} // namespace

IslandSolver::IslandSolver(const WorldSettings& settings) {
    info_.m_timeStep = settings.stepSeconds;
    info_.m_numIterations = settings.solverIterations;
    info_.m_splitImpulsePenetrationThreshold = 0; // Leaves every overlap to `shareOutRecovery`.
}

void IslandSolver::solve(Island& island, btDispatcher& dispatcher) {
    info_.m_linearSlop = slopOf(island);
    for (btPersistentManifold* contact : island.contacts)
        prepare(*contact, info_);
    braceBodies(island.joints, info_.m_timeStep);
    bodies_.assign(island.bodies.begin(), island.bodies.end());
    joints_ = island.joints;
    solveGroup(bodies_.data(), static_cast<int>(bodies_.size()), island.contacts.data(),
               static_cast<int>(island.contacts.size()), nullptr, 0, info_, nullptr, &dispatcher);
    std::ranges::for_each(joints_, &BulletJoint::end);
}

void IslandSolver::convertContacts(btPersistentManifold** contacts, int count, const btContactSolverInfo& info) {
    btSequentialImpulseConstraintSolver::convertContacts(contacts, count, info);
    for (int index = 0; index < m_tmpSolverContactConstraintPool.size(); ++index)
        shareOutRecovery(m_tmpSolverContactConstraintPool[index]);
    const auto solved = [&](BulletBody& body) -> btSolverBody& {
        const int index = getOrInitSolverBody(body, info.m_timeStep);
        return m_tmpSolverBodyPool[index];
    };
    // The pool moves as it grows, so it has to be complete before a joint points into it.
    for (const BulletJoint* joint : joints_) {
        solved(joint->a());
        solved(joint->b());
    }
    for (BulletJoint* joint : joints_)
        joint->begin(solved(joint->a()), solved(joint->b()), info.m_timeStep);
}

btScalar IslandSolver::solveSingleIteration(int iteration, btCollisionObject** bodies, int bodyCount,
                                            btPersistentManifold** contacts, int contactCount,
                                            btTypedConstraint** constraints, int constraintCount,
                                            const btContactSolverInfo& info, btIDebugDraw* drawer) {
    // There and back, so that a load crosses a chain in either direction.
    std::for_each(joints_.begin(), joints_.end(), std::mem_fn(&BulletJoint::relax));
    std::for_each(joints_.rbegin(), joints_.rend(), std::mem_fn(&BulletJoint::relax));
    const btScalar residual = btSequentialImpulseConstraintSolver::solveSingleIteration(
        iteration, bodies, bodyCount, contacts, contactCount, constraints, constraintCount, info, drawer);
    return joints_.empty() ? residual : infinity; // Bullet stops early when no contact changes.
}

} // namespace orrery
