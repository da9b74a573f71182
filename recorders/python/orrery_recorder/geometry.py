"""Vectors, quaternions (x, y, z, w) and poses."""

import math
from collections.abc import Collection
from typing import NamedTuple

Numbers = Collection[float]
"""A tuple, a list or a NumPy array."""

Vector = tuple[float, float, float]
Quaternion = tuple[float, float, float, float]

ZERO: Vector = (0.0, 0.0, 0.0)
ONE: Vector = (1.0, 1.0, 1.0)
UP_Z: Vector = (0.0, 0.0, 1.0)
UNTURNED: Quaternion = (0.0, 0.0, 0.0, 1.0)
Y_TO_Z: Quaternion = (math.sqrt(0.5), 0.0, 0.0, math.sqrt(0.5))
"""Stands a shape along Z. Its own Z then points along -Y."""


def plus(a: Numbers, b: Numbers, times: float = 1.0) -> Vector:
    """Return a + b * times."""
    ax, ay, az = a
    bx, by, bz = b
    return (ax + bx * times, ay + by * times, az + bz * times)


def scaled(vector: Numbers, factor: float) -> Vector:
    x, y, z = vector
    return (x * factor, y * factor, z * factor)


def cross(a: Numbers, b: Numbers) -> Vector:
    ax, ay, az = a
    bx, by, bz = b
    return (ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx)


def product(a: Numbers, b: Numbers) -> Quaternion:
    ax, ay, az, aw = a
    bx, by, bz, bw = b
    return (
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    )


def conjugate(rotation: Numbers) -> Quaternion:
    x, y, z, w = rotation
    return (-x, -y, -z, w)


def rotated(rotation: Numbers, vector: Numbers) -> Vector:
    x, y, z, w = rotation
    vx, vy, vz = vector
    tx, ty, tz = 2 * (y * vz - z * vy), 2 * (z * vx - x * vz), 2 * (x * vy - y * vx)
    return (vx + w * tx + y * tz - z * ty, vy + w * ty + z * tx - x * tz, vz + w * tz + x * ty - y * tx)


def about(axis: Numbers, angle: float) -> Quaternion:
    """Return the turn about a unit axis, which is NaN for an angle that is not finite."""
    half = angle / 2 if math.isfinite(angle) else math.nan
    return (*scaled(axis, math.sin(half)), math.cos(half))


def z_towards(direction: Numbers) -> Quaternion:
    """Return the least turn that points Z along a direction of any length."""
    x, y, z = direction
    w = z + math.hypot(x, y, z)
    size = math.hypot(x, y, w)
    if size < 1e-9:
        return (1.0, 0.0, 0.0, 0.0) if z < 0 else UNTURNED
    return (-y / size, x / size, 0.0, w / size)


class Pose(NamedTuple):
    """A position and a rotation."""

    position: Numbers = ZERO
    rotation: Numbers = UNTURNED

    def point(self, local: Numbers) -> Vector:
        return plus(self.position, rotated(self.rotation, local))

    def then(self, local: "Pose") -> "Pose":
        """Return a pose that is given in this one's frame, in the frame that this one is given in."""
        return Pose(self.point(local.position), product(self.rotation, local.rotation))

    def inverse(self) -> "Pose":
        back = conjugate(self.rotation)
        return Pose(rotated(back, scaled(self.position, -1)), back)
