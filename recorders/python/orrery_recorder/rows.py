"""What a step or a query holds. Vectors are along the world's axes, and any number may be NaN."""

import math
from typing import NamedTuple

from . import wire
from .geometry import UNTURNED, ZERO, Numbers

UNKNOWN = (math.nan,) * 3


class State(NamedTuple):
    """`rotation` is a quaternion (x, y, z, w), and `velocity` is that of the centre of mass."""

    position: Numbers = ZERO
    rotation: Numbers = UNTURNED
    velocity: Numbers = ZERO
    spin: Numbers = ZERO
    asleep: bool = False

    def encode(self, body: int) -> bytes:
        position, rotation, velocity, spin, asleep = self
        return wire.pack("IIdddffffffffff", body, bool(asleep), *position, *rotation, *velocity, *spin)


class Contact(NamedTuple):
    """`normal` points from `b` to `a`, `gap` is negative in an overlap, and `impulse` is that of the whole step."""

    a: int
    b: int
    point: Numbers
    normal: Numbers
    gap: float = 0.0
    impulse: float = 0.0

    def encode(self) -> bytes:
        a, b, point, normal, gap, impulse = self
        return wire.pack("IIffffffff", a, b, *point, *normal, gap, impulse)


class Reading(NamedTuple):
    """Of a joint. `effort` and `target` are its drive's, and `force` and `torque` are all that it exerts on `a`."""

    coordinate: float = math.nan
    speed: float = math.nan
    effort: float = math.nan
    target: float = math.nan
    force: Numbers = UNKNOWN
    torque: Numbers = UNKNOWN

    def encode(self, joint: int) -> bytes:
        coordinate, speed, effort, target, force, torque = self
        return wire.pack("Idfffffffff", joint, coordinate, speed, effort, target, *force, *torque)


class Hit(NamedTuple):
    """What a query met, and after what share of its way."""

    body: int
    point: Numbers
    normal: Numbers = ZERO
    share: float = 0.0

    def encode(self) -> bytes:
        return wire.pack("Idddffff", self.body, *self.point, *self.normal, self.share)
