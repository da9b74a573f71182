#include "engine/physics/backends/bullet/bullet_engine.h"
#include "engine/physics/backends/bullet/conversions.h"

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

namespace orrery::bullet {
namespace {

using rigid::Block;
using rigid::Index;
using rigid::Problem;

/// Bullet's own loop is for one thread, and ties friction to single points, so ours calls its rows.
class Rows final : public rigid::RowSolver {
public:
    void loadBodies(const Problem& problem) override {
        // Bullet moves a solver's body only if it stands for some rigid body.
        static btRigidBody anyBody(0, nullptr, nullptr);
        bodies_.resize(std::max(bodies_.size(), problem.bodies.size()));
        rows_.resize(std::max(rows_.size(), problem.rows.size()));
        for (std::size_t index = 0; index < problem.bodies.size(); ++index) {
            btSolverBody& body = bodies_[index];
            body.m_originalBody = index == 0 ? nullptr : &anyBody;
            body.m_deltaLinearVelocity = toBullet(problem.bodies[index].solved.linear);
            body.m_deltaAngularVelocity = toBullet(problem.bodies[index].solved.angular);
            body.m_invMass = toBullet(problem.bodies[index].inverseMass);
            body.m_linearFactor = body.m_angularFactor = {1, 1, 1};
        }
    }

    void loadRows(const Problem& problem, std::span<const Index> blocks) override {
        for (const Index number : blocks) {
            const Block& block = problem.blocks[number];
            for (Index index = block.first; index < block.first + block.count; ++index)
                load(rows_[index], problem.rows[index],
                     {problem.rows[index], problem.bodies[block.a], problem.bodies[block.b]});
        }
    }

    double sweep(const Problem& problem, std::span<const Index> blocks) override {
        double most = 0;
        for (const Index number : blocks) {
            const Block& block = problem.blocks[number];
            btSolverBody& a = bodies_[block.a];
            btSolverBody& b = bodies_[block.b];
            const std::span rows = std::span(rows_).subspan(block.first, block.count);
            const std::size_t unscaled = block.pushes == 0 ? block.count : block.pushes;
            double load = 0;
            for (btSolverConstraint& row : rows.first(unscaled)) {
                most = std::max(most, std::abs(solveRow_(a, b, row)));
                load += row.m_appliedImpulse;
            }
            for (btSolverConstraint& row : rows.subspan(unscaled)) {
                row.m_upperLimit = row.m_friction * load;
                row.m_lowerLimit = -row.m_upperLimit;
                if (row.m_upperLimit > 0 || row.m_appliedImpulse != 0)
                    most = std::max(most, std::abs(solveRow_(a, b, row)));
            }
        }
        return most;
    }

    void storeRows(Problem& problem, std::span<const Index> blocks) const override {
        for (const Index number : blocks) {
            const Block& block = problem.blocks[number];
            for (Index index = block.first; index < block.first + block.count; ++index)
                problem.rows[index].impulse = rows_[index].m_appliedImpulse;
        }
    }

    void storeBodies(Problem& problem) const override {
        for (std::size_t index = 1; index < problem.bodies.size(); ++index)
            problem.bodies[index].solved = {fromBullet(bodies_[index].m_deltaLinearVelocity),
                                            fromBullet(bodies_[index].m_deltaAngularVelocity)};
    }

private:
    static void load(btSolverConstraint& solved, const rigid::Row& row, const rigid::Response& response) {
        const bool moves = response.mobility > 0;
        solved.m_contactNormal1 = toBullet(row.along);
        solved.m_contactNormal2 = toBullet(-row.along);
        solved.m_relpos1CrossNormal = toBullet(row.aboutA);
        solved.m_relpos2CrossNormal = toBullet(row.aboutB);
        solved.m_angularComponentA = toBullet(response.turnA);
        solved.m_angularComponentB = toBullet(response.turnB);
        solved.m_jacDiagABInv = moves ? 1 / (response.mobility + row.softness) : 1;
        solved.m_rhs = row.speed * solved.m_jacDiagABInv;
        solved.m_cfm = row.softness * solved.m_jacDiagABInv;
        solved.m_lowerLimit = moves ? row.least : 0;
        solved.m_upperLimit = solved.m_friction = moves ? row.most : 0;
        solved.m_appliedImpulse = moves ? row.impulse : 0;
    }

    btSingleConstraintRowSolver solveRow_ = btSequentialImpulseConstraintSolver().getScalarConstraintRowSolverGeneric();
    std::vector<btSolverBody> bodies_;
    std::vector<btSolverConstraint> rows_;
};

} // namespace

std::unique_ptr<rigid::RowSolver> makeRowSolver() {
    return std::make_unique<Rows>();
}

} // namespace orrery::bullet
