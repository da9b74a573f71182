"""What a program has told one physics server, that the server cannot be asked for."""

import weakref
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from ..descriptions import Drive
from ..geometry import ONE, Numbers, Pose

Link = tuple[int, int]
"""A body's unique ID and a link's index, which is -1 for the base."""

RayResult = tuple[int, int, float, Numbers, Numbers]


@dataclass(frozen=True)
class Geometry:
    """One shape as PyBullet has it. `dimensions` mean what they do in `getCollisionShapeData`."""

    kind: int
    dimensions: Numbers = ONE
    pose: Pose = Pose()
    file: str = ""
    colour: Numbers | None = None
    vertices: Sequence[Numbers] = ()
    indices: Sequence[int] = ()
    is_concave: bool = False
    heights: Sequence[Sequence[float]] = ()
    middle: float = 0.0
    """The height that lies at a height field's origin."""


class MadeLink(NamedTuple):
    """A link from `createMultiBody`. Its shapes are in its own frame, as is `centre`."""

    colliders: list[Geometry]
    visuals: list[Geometry]
    centre: Pose


class Source(NamedTuple):
    """The file of a body, and which of the file's bodies it is."""

    file: str
    is_mjcf: bool = False
    scale: float = 1.0
    place: int = 0


class Motor(NamedTuple):
    drive: Drive
    target: float
    strength: float


@dataclass
class BodyNotes:
    source: Source | None = None
    made: list[MadeLink] = field(default_factory=list)
    """In the order that they were given in, from the base."""
    flags: int = 0
    damping: float = 0.04
    angular_damping: float = 0.04
    filters: dict[int, tuple[int, int]] = field(default_factory=dict)
    motors: dict[int, Motor] = field(default_factory=dict)
    pushed: set[int] = field(default_factory=set)
    """The joints that have ever been under torque control."""


class Watcher(Protocol):
    """Is told of the calls as they are made."""

    def before_step(self) -> None: ...
    def after_step(self) -> None: ...
    def body_changed(self, body: int, *, in_shape: bool = False) -> None: ...
    def body_removed(self, body: int) -> None: ...
    def constraints_changed(self) -> None: ...
    def was_reset(self) -> None: ...
    def was_cast(self, start: Numbers, end: Numbers, result: RayResult, mask: int, frame: Link) -> None: ...


@dataclass
class Notes:
    colliders: dict[int, list[Geometry]] = field(default_factory=dict)
    visuals: dict[int, list[Geometry]] = field(default_factory=dict)
    bodies: defaultdict[int, BodyNotes] = field(default_factory=lambda: defaultdict(BodyNotes))
    passing: set[frozenset[Link]] = field(default_factory=set)
    """Pairs whose collisions are off."""
    either_mask: bool = True
    next_efforts: dict[Link, float] = field(default_factory=dict)
    efforts: dict[Link, float] = field(default_factory=dict)
    """From torque control, in the last step."""


notes_of: defaultdict[int, Notes] = defaultdict(Notes)
watchers_of: defaultdict[int, weakref.WeakSet[Watcher]] = defaultdict(weakref.WeakSet)

Arguments = dict[str, Any]
"""Those that a call was given, by name."""
