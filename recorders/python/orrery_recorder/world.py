"""A world of a capture, as a program describes it call by call."""

import itertools
import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from . import wire
from .capture import Capture
from .descriptions import Body, Joint, Rules
from .geometry import UNTURNED, Numbers
from .rows import Contact, Hit, Reading, State
from .shapes import Shape


class Rows(NamedTuple):
    """Rows of one kind that are already bytes."""

    length: int = 0
    content: bytes = b""

    @staticmethod
    def of(rows: Collection[bytes]) -> "Rows":
        return Rows(len(rows), b"".join(rows))


class World:
    """Each call belongs to the latest step, and the file is written once a step."""

    def __init__(self, capture: Capture, name: str = "World", rules: Rules | None = None) -> None:
        self.capture = capture
        self.time = 0.0
        self._id = capture.new_id("world")
        self._name = name
        self._rules = rules or Rules()
        self._written: dict[tuple[str, int], bytes] = {}
        self._states: dict[int, bytes] = {}
        self._joints: dict[int, Joint] = {}
        self.change_rules()

    def change_rules(
        self,
        *,
        gravity: Numbers | None = None,
        layers: Iterable[str] | None = None,
        missing: Iterable[str] | None = None,
    ) -> None:
        old = self._rules
        self._rules = replace(
            old,
            gravity=tuple(old.gravity if gravity is None else gravity),
            layers=tuple(old.layers if layers is None else layers),
            missing=tuple(old.missing if missing is None else missing),
        )
        self._describe("world", self._id, wire.text(self._name) + self._rules.encode())

    def add_body(self, body: Body, state: State | None = None) -> int:
        """Return its ID. Without a state, it appears in the first step that gives it one."""
        number = self.capture.new_id("body")
        self._set_body(number, body)
        self._states[number] = b""
        if state is not None:
            self._add_step(0.0, self._changed({number: state}), None, Rows())
        return number

    def change_body(self, number: int, body: Body) -> None:
        self._check_bodies([number])
        self._set_body(number, body)

    def remove_body(self, number: int) -> None:
        """It is gone from the next step on, and so are its joints."""
        self._check_bodies([number])
        for attached in [key for key, joint in self._joints.items() if number in (joint.a, joint.b)]:
            del self._joints[attached], self._written["joint", attached]
        del self._states[number], self._written["body", number]
        self._add("remove", wire.pack("BI", 0, number))

    def add_joint(self, joint: Joint) -> int:
        """Return its ID."""
        number = self.capture.new_id("joint")
        self._set_joint(number, joint)
        return number

    def change_joint(self, number: int, joint: Joint) -> None:
        self._check_joints([number])
        self._set_joint(number, joint)

    def remove_joint(self, number: int) -> None:
        self._check_joints([number])
        del self._joints[number], self._written["joint", number]
        self._add("remove", wire.pack("BI", 1, number))

    def step(
        self,
        length: float,
        states: Mapping[int, State],
        contacts: Collection[Contact] | None = None,
        readings: Mapping[int, Reading] | None = None,
    ) -> None:
        """Record the world after `length` more seconds, or with 0 correct the latest step.

        A body that is left out keeps its state. `contacts` are all that there are, or None if they are not recorded.
        """
        if not 0 <= length < math.inf:
            raise ValueError(f"a step cannot last {length} seconds")
        self._check_bodies(states)
        self._check_bodies(body for contact in contacts or () for body in contact[:2])
        self._check_joints(readings or ())
        touches = None if contacts is None else Rows.of([contact.encode() for contact in contacts])
        joints = Rows.of([reading.encode(joint) for joint, reading in (readings or {}).items()])
        self._add_step(length, self._changed(states), touches, joints)
        self.capture.file.flush()

    def query(
        self,
        start: Numbers,
        end: Numbers,
        hits: Collection[Hit] = (),
        *,
        tag: str = "",
        body: int = 0,
        shape: Shape | None = None,
        rotation: Numbers = UNTURNED,
        mask: int = wire.ALL_LAYERS,
        all_hits: bool = False,
        hits_triggers: bool = False,
    ) -> None:
        """Record a ray that `body` cast, or with a shape a sweep. An overlap starts where it ends."""
        self._check_bodies(named for named in (body, *(hit.body for hit in hits)) if named)
        self._add(
            "query",
            wire.text(tag)
            + wire.pack("II", body, self.capture.shape_id(shape))
            + wire.vector(start)
            + wire.vector(end)
            + wire.pack("ffffIB", *rotation, int(mask) & wire.ALL_LAYERS, all_hits | hits_triggers << 1)
            + wire.listed([hit.encode() for hit in hits]),
        )

    def log(self, text: str, body: int = 0) -> None:
        self._check_bodies([body] if body else [])
        self._add("log", wire.count(body) + wire.text(text))

    def value(self, name: str, number: float) -> None:
        """Add a point to the plot of that name."""
        self._add("value", wire.text(name) + wire.pack("d", number))

    def line(self, *points: Numbers, colour: Numbers | None = None, label: str = "", seconds: float = 0.0) -> None:
        """Draw a line through the points, for one step or for some seconds."""
        ends = [end for pair in itertools.pairwise(points) for end in pair]
        self._draw(0, ends, colour, label, seconds)

    def dots(self, *points: Numbers, colour: Numbers | None = None, label: str = "", seconds: float = 0.0) -> None:
        self._draw(1, points, colour, label, seconds)

    def _draw(self, kind: int, points: Iterable[Numbers], colour: Numbers | None, label: str, seconds: float) -> None:
        style = wire.pack("B", kind) + wire.colour(colour) + wire.pack("f", seconds)
        self._add("drawing", style + wire.text(label) + wire.triples("d", points))

    def _add(self, topic: str, fields: bytes) -> None:
        self.capture.file.add(topic, wire.count(self._id) + fields, self.time)

    def _add_step(self, length: float, states: Rows, contacts: Rows | None, readings: Rows) -> None:
        self.time += length
        lists = b"".join(wire.count(rows.length) + rows.content for rows in (states, contacts or Rows(), readings))
        self._add("step", wire.pack("dB", length, contacts is not None) + lists)

    def _changed(self, states: Mapping[int, State]) -> Rows:
        known = self._states
        changed = {body: row for body, state in states.items() if (row := state.encode(body)) != known[body]}
        known.update(changed)
        return Rows.of(changed.values())

    def _describe(self, topic: str, number: int, fields: bytes) -> None:
        if self._written.get((topic, number)) != fields:
            self._written[topic, number] = fields
            self._add(topic, fields)

    def _set_body(self, number: int, body: Body) -> None:
        self._check_bodies(body.ignores)
        self._describe("body", number, wire.count(number) + body.encode(self.capture.shape_id(body.shape)))

    def _set_joint(self, number: int, joint: Joint) -> None:
        self._check_bodies([joint.a, joint.b] if joint.b else [joint.a])
        self._describe("joint", number, wire.count(number) + joint.encode())
        self._joints[number] = joint

    def _check_bodies(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            if number not in self._states:
                raise ValueError(f'the world "{self._name}" has no body {number}')

    def _check_joints(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            if number not in self._joints:
                raise ValueError(f'the world "{self._name}" has no joint {number}')
