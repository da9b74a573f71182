"""PyBullet's joints and constraints."""

import math
from collections.abc import Hashable, Mapping

import pybullet

from ..descriptions import Axis, Drive, Joint, JointKind
from ..geometry import ZERO, Pose, cross, plus, rotated, z_towards
from ..rows import UNKNOWN, Reading, State
from .notes import BodyNotes, Motor
from .skeleton import JointInfo, JointState, Skeleton

_KINDS = {
    pybullet.JOINT_FIXED: JointKind.FIXED,
    pybullet.JOINT_REVOLUTE: JointKind.HINGE,
    pybullet.JOINT_PRISMATIC: JointKind.SLIDER,
    pybullet.JOINT_SPHERICAL: JointKind.BALL,
    pybullet.JOINT_POINT2POINT: JointKind.BALL,
}
_AXIS_NUMBERS = {pybullet.JOINT_REVOLUTE: 5, pybullet.JOINT_PRISMATIC: 2}


def motor_of(notes: BodyNotes, joint: int, step: float) -> Motor:
    """Until it is told otherwise, each joint has a motor that brakes with an impulse of 1 a step."""
    motor = notes.motors.get(joint) or Motor(Drive.MOTOR, 0.0, 1 / step)
    if motor.strength:
        return motor
    return Motor(Drive.EFFORT if joint in notes.pushed else Drive.NONE, 0.0, math.inf)


def describe_joint(skeleton: Skeleton, index: int, notes: BodyNotes, step: float, ids: Mapping[Hashable, int]) -> Joint:
    joint, body = skeleton.joints[index], skeleton.body
    axes = []
    if joint.kind in _AXIS_NUMBERS:
        drive, target, strength = motor_of(notes, index, step)
        limits = (joint.least, joint.most) if joint.least <= joint.most else (-math.inf, math.inf)
        number = _AXIS_NUMBERS[joint.kind]
        axes = [Axis(number, *limits, drive=drive, target=target, strength=strength, damping=joint.damping)]
    turn = z_towards(joint.axis)
    return Joint(
        joint.name,
        _KINDS.get(joint.kind, JointKind.OTHER),
        ids[body, index],
        ids[body, joint.parent],
        in_a=Pose(joint.pivot, turn),
        in_b=joint.in_parent.then(Pose(ZERO, turn)),
        axes=axes,
        collides=bool(notes.flags & pybullet.URDF_USE_SELF_COLLISION_INCLUDE_PARENT),
        missing="" if joint.kind in _KINDS else "it is planar",
    )


def describe_constraint(client: int, constraint: int, ids: Mapping[Hashable, int]) -> Joint | None:
    """Return None for one on a body that is not recorded."""
    info = pybullet.getConstraintInfo(constraint, physicsClientId=client)
    first, second, kind, axis = tuple(info[0:2]), tuple(info[2:4]), info[4], info[5]
    if first not in ids or (second[0] >= 0 and second not in ids):
        return None
    along = Pose(ZERO, z_towards(axis)) if kind == pybullet.JOINT_PRISMATIC else Pose()
    ends = [(ids[first], Pose(info[6], info[8]).then(along)), (ids.get(second, 0), Pose(info[7], info[9]).then(along))]
    (a, in_a), (b, in_b) = reversed(ends) if second[0] >= 0 else ends
    return Joint(
        f"constraint{constraint}",
        _KINDS.get(kind, JointKind.OTHER),
        a,
        b,
        in_a=in_a,
        in_b=in_b,
        collides=True,
        missing=f"it exerts at most {info[10]:g} N" if kind in _KINDS else f"it is a gear of ratio {info[11]:g}",
    )


def reading_of(joint: JointInfo, now: JointState, link: State, effort: float, target: float) -> Reading:
    """A joint's force is known only where the program has switched its sensor on."""
    force = torque = UNKNOWN
    if any(now.reaction):
        force = rotated(link.rotation, now.reaction[:3])
        torque = rotated(link.rotation, plus(now.reaction[3:], cross(now.reaction[:3], joint.pivot)))
    if joint.kind not in _AXIS_NUMBERS:
        return Reading(force=force, torque=torque)
    return Reading(now.coordinates[0], now.speeds[0], effort, target, force, torque)
