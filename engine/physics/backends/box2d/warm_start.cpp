#include "engine/physics/backends/box2d/warm_start.h"

#include <vector>

namespace orrery::flat {
namespace {

// Box2D has no way to set these, but a subclass may name them.
template <class Kind>
struct Axial : Kind {
    static std::vector<float*> impulsesOf(Kind& joint) {
        b2Vec2& held = joint.*&Axial::m_impulse;
        return {&held.x, &held.y, &(joint.*&Axial::m_motorImpulse), &(joint.*&Axial::m_lowerImpulse),
                &(joint.*&Axial::m_upperImpulse)};
    }
};

struct Weld : b2WeldJoint {
    static std::vector<float*> impulsesOf(b2WeldJoint& joint) {
        b2Vec3& held = joint.*&Weld::m_impulse;
        return {&held.x, &held.y, &held.z};
    }
};

struct Wheel : b2WheelJoint {
    static std::vector<float*> impulsesOf(b2WheelJoint& joint) {
        return {&(joint.*&Wheel::m_impulse), &(joint.*&Wheel::m_springImpulse)};
    }
};

std::vector<float*> impulsesOf(b2Joint* joint) {
    switch (static_cast<int>(joint ? joint->GetType() : e_unknownJoint)) {
    case e_revoluteJoint: return Axial<b2RevoluteJoint>::impulsesOf(*static_cast<b2RevoluteJoint*>(joint));
    case e_prismaticJoint: return Axial<b2PrismaticJoint>::impulsesOf(*static_cast<b2PrismaticJoint*>(joint));
    case e_weldJoint: return Weld::impulsesOf(*static_cast<b2WeldJoint*>(joint));
    case e_wheelJoint: return Wheel::impulsesOf(*static_cast<b2WheelJoint*>(joint));
    default: return {};
    }
}

} // namespace

void WarmStart::read(b2Joint* joint) {
    std::size_t index = 0;
    for (const float* impulse : impulsesOf(joint))
        impulses[index++] = *impulse;
}

void WarmStart::write(b2Joint* joint) const {
    std::size_t index = 0;
    for (float* impulse : impulsesOf(joint))
        *impulse = impulses[index++];
}

} // namespace orrery::flat
