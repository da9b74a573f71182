"""MuJoCo's joints, welded children and equalities."""

import math
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace

import mujoco

from ..descriptions import Axis, Drive, Joint, JointKind
from ..geometry import UP_Z, ZERO, Pose, about, conjugate, z_towards
from .drives import JointDrive
from .model import BALL, FREE, HINGE, is_dynamic, is_linked, is_off, joints_of, name_of, pose_of, turn_of

_CONNECT, _WELD = 0, 1


def describe_joints(
    model: mujoco.MjModel, drives: Mapping[int, JointDrive], ids: Mapping[Hashable, int]
) -> Iterator[tuple[Hashable, Joint]]:
    for body in range(1, model.nbody):
        parent = int(model.body_parentid[body])
        holder = ids.get(("body", parent), 0)
        in_holder = pose_of(model.body_pos[body], model.body_quat[body])
        if not model.body_jntnum[body] and is_dynamic(model, body):
            name = name_of(model, "body", body) + " weld"
            yield ("weld", body), Joint(name, JointKind.FIXED, ids["body", body], holder, in_b=in_holder)

        collides = not model.body_weldid[parent] or is_off(model, "FILTERPARENT")
        for joint in joints_of(model, body):
            if model.jnt_type[joint] == FREE:
                continue
            anchor = model.jnt_pos[joint].tolist()
            frame = Pose(anchor, z_towards(model.jnt_axis[joint].tolist()))
            held, in_held = ids["body", body], Pose()
            if is_linked(model, joint):
                held, in_held = ids["link", joint], Pose(anchor).inverse()
            kind, axes = _freedom(model, joint, drives.get(joint, JointDrive()))
            yield (
                ("joint", joint),
                Joint(
                    name_of(model, "joint", joint),
                    kind,
                    held,
                    holder,
                    in_a=in_held.then(frame),
                    in_b=in_holder.then(frame).then(_back_to_zero(model, joint)),
                    axes=axes,
                    collides=collides,
                ),
            )
            holder, in_holder = held, in_held


def describe_equality(model: mujoco.MjModel, equality: int, ids: Mapping[Hashable, int]) -> Joint | None:
    """Return None for one that joins no two bodies."""
    if not is_joining(model, equality):
        return None
    bodies = [int(model.eq_obj1id[equality]), int(model.eq_obj2id[equality])]
    data = model.eq_data[equality].tolist()
    is_weld = model.eq_type[equality] == _WELD
    if model.eq_objtype[equality] == int(mujoco.mjtObj.mjOBJ_SITE):
        frames = [pose_of(model.site_pos[site], model.site_quat[site]) for site in bodies]
        bodies = model.site_bodyid[bodies].tolist()
    elif is_weld:
        frames = [Pose(data[3:6]), Pose(data[0:3], conjugate(turn_of(data[6:10])))]
    else:
        frames = [Pose(data[0:3]), Pose(data[3:6])]
    if not is_dynamic(model, bodies[0]):
        bodies.reverse()
        frames.reverse()
    if not bodies[0]:
        return None
    return Joint(
        name_of(model, "equality", equality),
        JointKind.FIXED if is_weld else JointKind.BALL,
        ids["body", bodies[0]],
        ids.get(("body", bodies[1]), 0),
        in_a=frames[0],
        in_b=frames[1],
        collides=True,
    )


def is_joining(model: mujoco.MjModel, equality: int) -> bool:
    return model.eq_type[equality] in (_CONNECT, _WELD)


def _back_to_zero(model: mujoco.MjModel, joint: int) -> Pose:
    """Return the motion from the pose that the model is written in, to that at which `qpos` is 0."""
    if model.jnt_type[joint] == BALL:
        return Pose()
    written = float(model.qpos0[model.jnt_qposadr[joint]])
    return Pose(ZERO, about(UP_Z, -written)) if model.jnt_type[joint] == HINGE else Pose((0, 0, -written))


def _freedom(model: mujoco.MjModel, joint: int, drive: JointDrive) -> tuple[JointKind, list[Axis]]:
    freedom, place = model.jnt_dofadr[joint], model.jnt_qposadr[joint]
    is_limited = model.jnt_limited[joint] and not is_off(model, "LIMIT", "CONSTRAINT")
    least, most = model.jnt_range[joint].tolist() if is_limited else (-math.inf, math.inf)
    passive = Axis(
        5,
        stiffness=0 if is_off(model, "SPRING", "PASSIVE") else model.jnt_stiffness[joint],
        damping=0 if is_off(model, "DAMPER", "PASSIVE") else model.dof_damping[freedom],
        friction=0 if is_off(model, "FRICTIONLOSS", "CONSTRAINT") else model.dof_frictionloss[freedom],
        armature=model.dof_armature[freedom],
    )
    if model.jnt_type[joint] == BALL:
        if is_limited:
            return JointKind.CONE, [replace(passive, number=number, least=-most, most=most) for number in (3, 5)]
        return JointKind.BALL, [replace(passive, number=number) for number in (3, 4, 5)]
    is_hinge = model.jnt_type[joint] == HINGE
    axis = replace(
        passive,
        number=5 if is_hinge else 2,
        least=least,
        most=most,
        rest=model.qpos_spring[place],
        drive=drive.drive,
        target=model.qpos0[place] if drive.drive == Drive.SERVO else 0,
        strength=drive.strength,
        gain=drive.gain,
        drag=drive.drag,
    )
    return JointKind.HINGE if is_hinge else JointKind.SLIDER, [axis]
