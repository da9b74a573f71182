"""What a world, a body and a joint are. Lengths are in the world's unit, and angles in radians."""

import math
from collections.abc import Collection, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import IntEnum

from . import wire
from .geometry import ONE, ZERO, Numbers, Pose
from .shapes import Shape


class Combine(IntEnum):
    """How the friction, or the restitution, of two bodies makes that of their contact."""

    GEOMETRIC_MEAN = 0
    PRODUCT = 1
    LARGER = 2
    SMALLER = 3
    MEAN = 4


@dataclass(frozen=True, kw_only=True)
class Rules:
    """What holds for a whole world. Only `gravity`, `layers` and `missing` can change."""

    engine: str = ""
    dimensions: int = 3
    up: str = "y"
    unit: float = 1.0
    """Metres in one unit of length."""
    gravity: Numbers = ZERO
    friction: Combine = Combine.GEOMETRIC_MEAN
    restitution: Combine = Combine.LARGER
    either_mask: bool = False
    """Whether it is enough for a collision that one of two bodies has the other in its mask."""
    layers: Sequence[str] = ()
    missing: Sequence[str] = ()
    """What the world has that is not recorded, such as "2 soft bodies"."""

    def __post_init__(self) -> None:
        if self.dimensions not in (2, 3) or self.up not in ("x", "y", "z") or not 0 < self.unit < math.inf:
            raise ValueError('a world has 2 or 3 dimensions, "x", "y" or "z" up, and a unit above 0')

    def encode(self) -> bytes:
        return (
            wire.text(self.engine)
            + wire.pack("BBd", self.dimensions, "xyz".index(self.up), self.unit)
            + wire.vector(self.gravity)
            + wire.pack("BBB", self.friction, self.restitution, self.either_mask)
            + wire.texts(self.layers)
            + wire.texts(self.missing)
        )


class BodyType(IntEnum):
    STATIC = 0
    DYNAMIC = 1
    KINEMATIC = 2


@dataclass(frozen=True)
class Body:
    name: str
    shape: Shape | None
    _: KW_ONLY
    mass: float = 0.0
    type: BodyType | None = None
    """Unset, it is dynamic if it has a mass, and otherwise static."""
    group: Sequence[str] = ()
    """The folders that it is listed in, outermost first."""
    scale: Numbers = ONE
    trigger: bool = False
    continuous: bool = False
    character: bool = False
    locks: int = 0
    """From the lowest bit: it cannot move along X, Y, Z, or turn about X, Y, Z."""
    centre: Numbers = ZERO
    inertia: Numbers = (0.0,) * 6
    """xx, yy, zz, xy, xz, yz about the centre. All zero takes both from the shape."""
    friction: float = 0.5
    restitution: float = 0.0
    rolling_friction: float = 0.0
    damping: float = 0.0
    angular_damping: float = 0.0
    gravity_factor: float = 1.0
    layers: int = 1
    mask: int = wire.ALL_LAYERS
    family: int = 0
    """Bodies with the same one never collide, unless it is 0."""
    ignores: Collection[int] = ()
    """Earlier bodies that it never collides with."""
    material: str = ""
    colour: Numbers | None = None

    def encode(self, shape: int) -> bytes:
        kind = BodyType(self.mass > 0) if self.type is None else self.type
        flags = bool(self.trigger) | bool(self.continuous) << 1 | bool(self.character) << 2
        return (
            wire.text(self.name)
            + wire.texts(self.group)
            + wire.pack("IdddBBBd", shape, *self.scale, kind, flags, self.locks, self.mass)
            + wire.vector(self.centre)
            + wire.pack("dddddd", *self.inertia)
            + wire.pack("ddd", self.friction, self.restitution, self.rolling_friction)
            + wire.pack("ddd", self.damping, self.angular_damping, self.gravity_factor)
            + wire.pack("III", int(self.layers) & wire.ALL_LAYERS, int(self.mask) & wire.ALL_LAYERS, self.family)
            + wire.text(self.material)
            + wire.colour(self.colour)
            + wire.listed([wire.count(other) for other in sorted(self.ignores)])
        )


class JointKind(IntEnum):
    """A hinge, a slider and a cone work about or along the Z axis of their frames."""

    FIXED = 0
    BALL = 1
    HINGE = 2
    SLIDER = 3
    CONE = 4
    DISTANCE = 5
    CUSTOM = 6
    OTHER = 7


class Drive(IntEnum):
    NONE = 0
    MOTOR = 1
    SERVO = 2
    EFFORT = 3


@dataclass(frozen=True)
class Axis:
    """`number` is 0 to 2 along X, Y, Z, or 3 to 5 about them. A cone's swing is 3, and a distance is 2."""

    number: int
    least: float = -math.inf
    most: float = math.inf
    _: KW_ONLY
    drive: Drive = Drive.NONE
    target: float = 0.0
    strength: float = math.inf
    gain: float = 0.0
    drag: float = 0.0
    """With `gain`, a servo's damping and stiffness. Both are 0 for a rigid one."""
    stiffness: float = 0.0
    rest: float = 0.0
    damping: float = 0.0
    friction: float = 0.0
    armature: float = 0.0

    def encode(self) -> bytes:
        return (
            wire.pack("BddB", self.number, self.least, self.most, self.drive)
            + wire.pack("dddd", self.target, self.strength, self.gain, self.drag)
            + wire.pack("ddddd", self.stiffness, self.rest, self.damping, self.friction, self.armature)
        )


@dataclass(frozen=True)
class Joint:
    """Holds the body `a` to its parent `b`, or to the world if that is 0. Where its two frames coincide, it is at 0."""

    name: str
    kind: JointKind
    a: int
    b: int = 0
    _: KW_ONLY
    in_a: Pose = Pose()
    in_b: Pose = Pose()
    axes: Sequence[Axis] = ()
    collides: bool = False
    break_force: float = math.inf
    missing: str = ""

    def encode(self) -> bytes:
        return (
            wire.text(self.name)
            + wire.pack("IIBB", self.a, self.b, self.kind, bool(self.collides))
            + wire.pose(self.in_a)
            + wire.pose(self.in_b)
            + wire.pack("d", self.break_force)
            + wire.text(self.missing)
            + wire.listed([axis.encode() for axis in self.axes])
        )
