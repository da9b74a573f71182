#pragma once

#include "engine/physics/backends/bullet/bullet_body.h"

#include <BulletDynamics/ConstraintSolver/btSolverBody.h>

namespace orrery {

/// A velocity or an impulse of two bodies at once: along and about the first one's centre, then the second one's.
struct PairVector {
    std::array<btVector3, 4> parts{btVector3(0, 0, 0), btVector3(0, 0, 0), btVector3(0, 0, 0), btVector3(0, 0, 0)};

    double dot(const PairVector& other) const;
    void add(const PairVector& other, double factor);
};

/// Any kind of joint, as rows for the solver. Unlike in Bullet's own joints, the rows do not disturb each other and
/// start from the last step's impulses, so a small body on a long arm and a heavy one on a chain both hold.
class BulletJoint {
public:
    struct Saved {
        JointDef def;
        double motorSpeed = 0;
        double angle = 0; // Of a hinge, through any number of turns.
        PairVector impulse;
        std::array<double, 3> axialImpulses{}; // Of the motor or spring, and of each limit.
    };

    BulletJoint(const Saved& saved, BulletBody& a, BulletBody& b) : state_(saved), a_(a), b_(b) {}

    const Saved& save() const { return state_; }
    BulletBody& a() const { return a_; }
    BulletBody& b() const { return b_; }
    bool collides() const { return state_.def.collides; }
    bool isDriven() const { return state_.def.mainAxis().motorStrength > 0 && state_.motorSpeed != 0; }
    double impulse() const { return state_.impulse.parts[0].length(); }
    /// The last impulse times the distance from the centre of one of its bodies to the anchor.
    double leverageOn(const BulletBody& body) const;
    void setMotorSpeed(double speed);

    /// One step is `begin`, any number of `relax`, and `end`.
    void begin(btSolverBody& a, btSolverBody& b, double seconds);
    void relax();
    void end();

private:
    struct Row {
        PairVector direction;
        double speed = 0; // That it wants along the direction.
        double least = -infinity;
        double most = infinity;
        double preload = 0;       // A spring's impulse is this, less its drag times the speed.
        double drag = infinity;   // Of a rigid row.
        double* memory = nullptr; // Of an axial row's impulse.
        PairVector response;      // The change of velocity that a unit impulse makes.
        double mobility = 0;      // That change along the direction.
        double impulse = 0;
    };

    void holdAnchors(const btTransform& frameA, const btTransform& frameB, double seconds);
    void holdRotation(const btTransform& frameA, const btTransform& frameB, double seconds);
    void actAlongAxis(const PairVector& direction, double position, double seconds);
    PairVector shift(const btVector3& axis, const btVector3& onA, const btVector3& onB) const;
    Row* add(Row row);
    void apply(Row& row, double impulse);

    Saved state_;
    BulletBody& a_;
    BulletBody& b_;
    std::vector<Row> rows_;
    btSolverBody* solvedA_ = nullptr;
    btSolverBody* solvedB_ = nullptr;
};

} // namespace orrery
