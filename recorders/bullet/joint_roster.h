#pragma once

#include "recorders/bullet/body_roster.h"

namespace orrery::detail {

/// Keeps a capture's joints in step with a world's constraints and links.
class JointRoster {
public:
    JointRoster(btDiscreteDynamicsWorld& world, btMultiBodyDynamicsWorld* multiBodies, const BodyRoster& bodies)
        : world_(world), multiBodies_(multiBodies), bodies_(bodies) {}

    /// The multibody constraints that the last round left out.
    int omitted() const { return omitted_; }

    void update(OrreryWorld* to, double step) {
        ++round_;
        if (usualStep_ == 0)
            usualStep_ = step;
        readings_.clear();
        for (int index = 0; index < world_.getNumConstraints(); ++index)
            if (btTypedConstraint& constraint = *world_.getConstraint(index); constraint.isEnabled())
                visitConstraint(to, constraint);
        if (multiBodies_) {
            visitLinkConstraints(to);
            for (int index = 0; index < multiBodies_->getNumMultibodies(); ++index)
                visitLinks(to, *multiBodies_->getMultiBody(index), step);
        }
        for (auto entry = known_.begin(); entry != known_.end();) {
            if (entry->second.round == round_) {
                ++entry;
            } else {
                orreryRemoveJoint(to, entry->first);
                entry = known_.erase(entry);
            }
        }
        orreryAddReadings(to, readings_.data(), readings_.size());
    }

private:
    struct Known {
        uint64_t round = 0;
        OrreryKey child = nullptr;
        double coordinate = 0;
        std::string name;
    };

    /// Only a link's joint has a name, which is read once.
    Known& visit(OrreryKey key, OrreryKey child, const char* name = nullptr) {
        Known& known = known_[key];
        if (known.child != child)
            known = {0, child, 0, plausibleName(name)};
        known.round = round_;
        return known;
    }

    /// A body that is not in the world is part of the scenery.
    void setParent(OrreryJoint& joint, const btRigidBody* parent, const btTransform& frame) const {
        joint.parent = bodies_.has(parent) ? parent : nullptr;
        joint.inParent = poseOf(parent && !joint.parent ? parent->getWorldTransform() * frame : frame);
    }

    static bool ignoresItsBodies(btTypedConstraint& constraint) {
        btRigidBody &a = constraint.getRigidBodyA(), &b = constraint.getRigidBodyB();
        btRigidBody& body = a.getNumConstraintRefs() < b.getNumConstraintRefs() ? a : b;
        for (int index = 0; index < body.getNumConstraintRefs(); ++index)
            if (body.getConstraintRef(index) == &constraint)
                return true;
        return false;
    }

    void visitConstraint(OrreryWorld* to, btTypedConstraint& constraint) {
        Linkage linkage = linkageOf(constraint, usualStep_);
        if (!bodies_.has(linkage.child) || (linkage.child->getInvMass() == 0 && linkage.parent->getInvMass() != 0))
            linkage.reverse();
        if (!bodies_.has(linkage.child))
            return;
        OrreryJoint& joint = linkage.joint;
        joint.child = linkage.child;
        joint.inChild = poseOf(linkage.inChild);
        setParent(joint, linkage.parent, linkage.inParent);
        joint.collides = !ignoresItsBodies(constraint);
        joint.targetIsRead = linkage.hasOneAxis();
        if (constraint.getBreakingImpulseThreshold() < BT_LARGE_FLOAT)
            joint.breakForce = constraint.getBreakingImpulseThreshold() / usualStep_;
        orrerySetJoint(to, &constraint, &joint);

        Known& known = visit(&constraint, joint.child);
        if (linkage.hasOneAxis() || constraint.getJointFeedback()) {
            const double coordinate =
                readings_.emplace_back(readingOf(constraint, linkage, known.coordinate)).coordinate;
            known.coordinate = orrIsFinite(coordinate) ? coordinate : 0;
        }
    }

    void visitLinkConstraints(OrreryWorld* to) {
        controls_.clear();
        omitted_ = 0;
        for (int index = 0; index < multiBodies_->getNumMultiBodyConstraints(); ++index) {
            btMultiBodyConstraint& constraint = *multiBodies_->getMultiBodyConstraint(index);
            const btMultiBody* body = constraint.getMultiBodyA();
            const int type = constraint.getConstraintType(), link = constraint.getLinkA();
            if (body && link >= 0 && type == MULTIBODY_CONSTRAINT_LIMIT) {
                controls_[&body->getLink(link)].limit = static_cast<btMultiBodyJointLimitConstraint*>(&constraint);
            } else if (body && link >= 0 && type == MULTIBODY_CONSTRAINT_1DOF_JOINT_MOTOR) {
                if (constraint.getMaxAppliedImpulse() > 0)
                    controls_[&body->getLink(link)].motor = static_cast<btMultiBodyJointMotor*>(&constraint);
            } else if (const std::optional<Tie> tie = tieOf(constraint); tie && body) {
                visitTie(to, constraint, *tie);
            } else {
                ++omitted_;
            }
        }
    }

    void visitTie(OrreryWorld* to, btMultiBodyConstraint& constraint, const Tie& tie) {
        OrreryJoint joint =
            orreryDefaultJoint(tie.kind, keyOf(*constraint.getMultiBodyA(), constraint.getLinkA()), nullptr);
        joint.collides = true;
        joint.inChild = poseOf(tie.inLink);
        setParent(joint, tie.rigid, tie.inOther);
        if (const btMultiBody* other = constraint.getMultiBodyB())
            joint.parent = keyOf(*other, constraint.getLinkB());
        visit(&constraint, joint.child);
        orrerySetJoint(to, &constraint, &joint);
    }

    void visitLinks(OrreryWorld* to, const btMultiBody& body, double step) {
        for (int index = 0; index < body.getNumLinks(); ++index) {
            const btMultibodyLink& link = body.getLink(index);
            const auto found = controls_.find(&link);
            const LinkControls controls = found == controls_.end() ? LinkControls() : found->second;
            OrreryJoint joint = jointOfLink(body, index, controls, usualStep_);
            joint.name = visit(&link, joint.child, link.m_jointName).name.c_str();
            orrerySetJoint(to, &link, &joint);
            if (joint.targetIsRead)
                readings_.push_back(readingOfLink(body, index, joint, controls, step));
        }
    }

    btDiscreteDynamicsWorld& world_;
    btMultiBodyDynamicsWorld* multiBodies_;
    const BodyRoster& bodies_;
    std::unordered_map<OrreryKey, Known> known_;
    std::unordered_map<const btMultibodyLink*, LinkControls> controls_;
    std::vector<OrreryReading> readings_;
    uint64_t round_ = 0;
    double usualStep_ = 0; // The first. With each step's own length, joints would change whenever that does.
    int omitted_ = 0;
};

} // namespace orrery::detail
