"""Shapes. Each is centred on its origin, round ones stand along Y, and none may change once it is recorded."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from . import wire
from .geometry import ONE, ZERO, Numbers, Pose

Identify = Callable[["Shape"], int]


class Shape(ABC):
    @abstractmethod
    def encode(self, identify: Identify) -> bytes:
        """Return its kind and fields. `identify` records a shape that it is made of, and returns the ID."""


@dataclass(frozen=True, eq=False)
class Unknown(Shape):
    """One that no other kind describes, with the corners of its bounds."""

    what: str
    least: Numbers = ZERO
    greatest: Numbers = ZERO

    def encode(self, identify: Identify) -> bytes:
        return b"\0" + wire.text(self.what) + wire.vector(self.least) + wire.vector(self.greatest)


@dataclass(frozen=True, eq=False)
class Box(Shape):
    """`size` is the whole size, and not half of it."""

    size: Numbers

    def encode(self, identify: Identify) -> bytes:
        return wire.pack("Bddd", 1, *self.size)


@dataclass(frozen=True, eq=False)
class Sphere(Shape):
    radius: float

    def encode(self, identify: Identify) -> bytes:
        return wire.pack("Bd", 2, self.radius)


@dataclass(frozen=True, eq=False)
class Capsule(Shape):
    """`length` is between the centres of its caps."""

    radius: float
    length: float

    def encode(self, identify: Identify) -> bytes:
        return wire.pack("Bdd", 3, self.radius, self.length)


@dataclass(frozen=True, eq=False)
class Cylinder(Shape):
    radius: float
    height: float

    def encode(self, identify: Identify) -> bytes:
        return wire.pack("Bdd", 4, self.radius, self.height)


@dataclass(frozen=True, eq=False)
class Cone(Shape):
    """Its tip is up."""

    radius: float
    height: float

    def encode(self, identify: Identify) -> bytes:
        return wire.pack("Bdd", 5, self.radius, self.height)


@dataclass(frozen=True, eq=False)
class Plane(Shape):
    """It has no end, and all below y = 0 is solid."""

    def encode(self, identify: Identify) -> bytes:
        return wire.pack("B", 6)


@dataclass(frozen=True, eq=False)
class Hull(Shape):
    """The convex hull of some points, grown by a margin."""

    points: Collection[Numbers]
    margin: float = 0.0

    def encode(self, identify: Identify) -> bytes:
        return wire.pack("Bd", 7, self.margin) + wire.triples("f", self.points)


@dataclass(frozen=True, eq=False)
class Mesh(Shape):
    """Each triangle is three indices of vertices, anticlockwise from outside."""

    vertices: Collection[Numbers]
    triangles: Collection[Collection[int]]

    def __post_init__(self) -> None:
        if not all(0 <= corner < len(self.vertices) for triangle in self.triangles for corner in triangle):
            raise ValueError(f"a triangle names a vertex that is not among the mesh's {len(self.vertices)}")

    def encode(self, identify: Identify) -> bytes:
        return wire.pack("B", 8) + wire.triples("f", self.vertices) + wire.triples("I", self.triangles)


class Diagonal(IntEnum):
    """How a height field's cells are split: through each one's least corner, across it, or both by turns."""

    THROUGH = 0
    ACROSS = 1
    THROUGH_FIRST = 2
    ACROSS_FIRST = 3


@dataclass(frozen=True, eq=False)
class HeightField(Shape):
    """Rows of heights, from the least Z. Each runs from the least X, and the middle of the grid is at x = z = 0."""

    rows: Collection[Numbers]
    spacing_x: float = 1.0
    spacing_z: float = 1.0
    diagonal: Diagonal = Diagonal.THROUGH

    def __post_init__(self) -> None:
        lengths = {len(row) for row in self.rows}
        if len(lengths) != 1 or min(len(self.rows), *lengths) < 2:
            raise ValueError("a height field needs at least 2 rows of at least 2 heights, all of one length")

    def encode(self, identify: Identify) -> bytes:
        columns = len(next(iter(self.rows)))
        grid = wire.pack("BIddBI", 9, columns, self.spacing_x, self.spacing_z, self.diagonal, columns * len(self.rows))
        return grid + b"".join(wire.pack("f" * columns, *row) for row in self.rows)


@dataclass(frozen=True, eq=False)
class Chain(Shape):
    """A line through points (x, y, 0) in a 2D world. A loop repeats its first."""

    points: Collection[Numbers]

    def encode(self, identify: Identify) -> bytes:
        return wire.pack("B", 10) + wire.triples("f", self.points)


class Use(IntEnum):
    BOTH = 0
    DRAWN = 1
    COLLIDES = 2


class Part(NamedTuple):
    """A shape within a compound. `scale` is along the part's own axes."""

    shape: Shape
    pose: Pose = Pose()
    scale: Numbers = ONE
    use: Use = Use.BOTH
    colour: Numbers | None = None


@dataclass(frozen=True, eq=False)
class Compound(Shape):
    parts: Sequence[Part]

    def encode(self, identify: Identify) -> bytes:
        return wire.pack("B", 11) + wire.listed(
            [
                wire.count(identify(part.shape))
                + wire.pose(part.pose)
                + wire.pack("dddB", *part.scale, part.use)
                + wire.colour(part.colour)
                for part in self.parts
            ]
        )
