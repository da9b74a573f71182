"""A PyBullet body as a recorded body for each link."""

from collections.abc import Collection

import pybullet

from ..descriptions import Body, BodyType
from ..shapes import Shape
from .notes import BodyNotes
from .shapes import shapes_of
from .skeleton import Skeleton

_MOVING_FILTER = (1, -1)
_STATIC_FILTER = (2, ~2)


class Assembly:
    """Keeps what is slow to ask for, and what only watching the body shows."""

    def __init__(self, skeleton: Skeleton, notes: BodyNotes, name: str) -> None:
        self.skeleton, self.name = skeleton, name
        self.shapes: dict[int, Shape | None] = shapes_of(skeleton, notes)
        self.was_moved = False
        """Whether the program has moved a base that has no mass."""

    def is_anchored(self, link: int) -> bool:
        joints = self.skeleton.joints
        while link >= 0 and joints[link].kind == pybullet.JOINT_FIXED:
            link = joints[link].parent
        return link < 0 and not self.skeleton.dynamics(-1).mass

    def describe(self, link: int, notes: BodyNotes, ignores: Collection[int]) -> Body:
        skeleton = self.skeleton
        dynamics, is_anchored = skeleton.dynamics(link), self.is_anchored(link)
        name = self.name
        if skeleton.joints:
            name = skeleton.joints[link].link_name if link >= 0 else skeleton.base_name
        layers, mask = notes.filters.get(link, _STATIC_FILTER if is_anchored else _MOVING_FILTER)
        is_family = skeleton.joints and not notes.flags & pybullet.URDF_USE_SELF_COLLISION
        return Body(
            name,
            self.shapes[link],
            group=[self.name] if skeleton.joints else [],
            type=(BodyType.KINEMATIC if self.was_moved else BodyType.STATIC) if is_anchored else BodyType.DYNAMIC,
            mass=dynamics.mass,
            inertia=(*dynamics.inertia, 0, 0, 0),
            friction=dynamics.friction,
            restitution=dynamics.restitution,
            rolling_friction=dynamics.rolling_friction,
            damping=notes.damping,
            angular_damping=notes.angular_damping,
            layers=layers,
            mask=mask,
            family=skeleton.body + 1 if is_family else 0,
            ignores=ignores,
        )
