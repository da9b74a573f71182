"""The links and joints of one PyBullet body, and where they are."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import pybullet

from ..geometry import ZERO, Numbers, Pose, about, conjugate, cross, plus, product, rotated, scaled
from ..rows import State

_RIGID_BODY, _SOFT_BODY = 1, 3


class Dynamics(NamedTuple):
    """What `getDynamicsInfo` returns."""

    mass: float
    friction: float
    inertia: Numbers
    centre: Numbers
    principal_axes: Numbers
    restitution: float
    rolling_friction: float
    spinning_friction: float
    contact_damping: float
    contact_stiffness: float
    body_type: int


class JointInfo(NamedTuple):
    """A joint and the link that it holds. Frames are about centres of mass, and `axis` is in the child's."""

    name: str
    kind: int
    damping: float
    least: float
    most: float
    link_name: str
    axis: Numbers
    in_parent: Pose
    pivot: Numbers
    parent: int


class JointState(NamedTuple):
    """What `getJointStatesMultiDof` returns."""

    coordinates: Sequence[float]
    speeds: Sequence[float]
    reaction: Sequence[float]
    efforts: Sequence[float]


def _text(name: bytes) -> str:
    return name.decode(errors="replace")


class Skeleton:
    def __init__(self, client: int, body: int) -> None:
        self.client, self.body = client, body
        self.base_name, self.name = map(_text, pybullet.getBodyInfo(body, physicsClientId=client))
        body_type = self.dynamics(-1).body_type
        self.is_maximal, self.is_soft = body_type == _RIGID_BODY, body_type == _SOFT_BODY
        count = 0 if self.is_maximal or self.is_soft else pybullet.getNumJoints(body, physicsClientId=client)
        self.links = range(-1, count)
        self.joints = [self._joint(pybullet.getJointInfo(body, j, physicsClientId=client)) for j in range(count)]

    def dynamics(self, link: int) -> Dynamics:
        return Dynamics(*pybullet.getDynamicsInfo(self.body, link, physicsClientId=self.client)[:11])

    def centre_in_link(self, link: int) -> Pose:
        dynamics = self.dynamics(link)
        return Pose(dynamics.centre, dynamics.principal_axes)

    def place_as_made(self, link: int) -> int:
        """`createMultiBody` reorders links, and names each by its place in the arguments."""
        name = self.joints[link].link_name.removeprefix("link") if link >= 0 else "0"
        return int(name) if name.isdigit() else link + 1

    def joint_states(self) -> list[JointState]:
        if not self.joints:
            return []
        rows = pybullet.getJointStatesMultiDof(self.body, self.links[1:], physicsClientId=self.client)
        return [JointState(*row) for row in rows]

    def states(self, joint_states: Sequence[JointState] | None = None) -> list[State]:
        """Return those of the base and the links.

        PyBullet's own are a step old, and having it renew them would change what the program gets from it.
        """
        pose = pybullet.getBasePositionAndOrientation(self.body, self.client)
        states = [State(*pose, *pybullet.getBaseVelocity(self.body, self.client))]
        for link, (joint, now) in enumerate(zip(self.joints, joint_states or self.joint_states(), strict=True)):
            if joint.kind == pybullet.JOINT_PLANAR:
                told = pybullet.getLinkState(self.body, link, computeLinkVelocity=True, physicsClientId=self.client)
                states.append(State(*told[:2], *told[6:]))
            else:
                states.append(_held(states[joint.parent + 1], joint, now))
        return states

    def _joint(self, info: Sequence[Any]) -> JointInfo:
        return JointInfo(
            name=_text(info[1]),
            kind=info[2],
            damping=info[6],
            least=info[8],
            most=info[9],
            link_name=_text(info[12]),
            axis=info[13],
            in_parent=Pose(info[14], conjugate(info[15])),
            pivot=self.centre_in_link(info[0]).inverse().position,
            parent=info[16],
        )


def _held(parent: State, joint: JointInfo, now: JointState) -> State:
    lever: Numbers = rotated(parent.rotation, joint.in_parent.position)
    rotation = product(parent.rotation, joint.in_parent.rotation)
    spin, velocity = parent.spin, parent.velocity
    if joint.kind == pybullet.JOINT_REVOLUTE:
        spin = plus(spin, rotated(rotation, joint.axis), now.speeds[0])
        rotation = product(rotation, about(joint.axis, now.coordinates[0]))
    elif joint.kind == pybullet.JOINT_PRISMATIC:
        axis = rotated(rotation, joint.axis)
        lever, velocity = plus(lever, axis, now.coordinates[0]), plus(velocity, axis, now.speeds[0])
    elif joint.kind == pybullet.JOINT_SPHERICAL:
        rotation = product(rotation, now.coordinates)
        spin = plus(spin, rotated(rotation, now.speeds))
    position, velocity = plus(parent.position, lever), plus(velocity, cross(parent.spin, lever))
    if joint.pivot == ZERO:
        return State(position, rotation, velocity, spin)
    arm = scaled(rotated(rotation, joint.pivot), -1)
    return State(plus(position, arm), rotation, plus(velocity, cross(spin, arm)), spin)
