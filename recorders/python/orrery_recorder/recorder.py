"""What the recorders of whole engines have in common."""

import contextlib
import os
from collections.abc import Hashable, Iterator, Mapping
from typing import TypeVar

from .capture import Capture
from .descriptions import Body, Joint, Rules
from .world import World

Destination = str | os.PathLike[str] | Capture
"""A file of the recorder's own, or a capture that it shares with other worlds."""

_Self = TypeVar("_Self", bound="Recorder")


def counted(things: Mapping[str, int]) -> list[str]:
    """Turn {"soft body|soft bodies": 2} into ["2 soft bodies"], and leave out what there is none of."""
    return [f"{number} {names.split('|')[number != 1]}" for names, number in things.items() if number]


class Recorder(World):
    """A world that describes itself, and knows its bodies and joints by the engine's keys."""

    def __init__(self, destination: Destination, name: str, rules: Rules) -> None:
        self._owns_capture = not isinstance(destination, Capture)
        super().__init__(destination if isinstance(destination, Capture) else Capture(destination), name, rules)
        self._is_closed = False
        self._body_ids: dict[Hashable, int] = {}
        self._joint_ids: dict[Hashable, int] = {}

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_recording(self) -> bool:
        return not self._is_closed and self.capture.file.is_open

    def close(self) -> None:
        self._is_closed = True
        if self._owns_capture:
            self.capture.close()

    @contextlib.contextmanager
    def _sparing_the_program(self) -> Iterator[None]:
        """Let whatever goes wrong stop the recording, and not the simulation."""
        try:
            yield
        except Exception as error:
            self.capture.file.flush()
            self.capture.file.give_up(f"{type(error).__name__}: {error}")

    def _put_body(self, key: Hashable, body: Body) -> int:
        if key in self._body_ids:
            self.change_body(self._body_ids[key], body)
        else:
            self._body_ids[key] = self.add_body(body)
        return self._body_ids[key]

    def _put_joint(self, key: Hashable, joint: Joint) -> int:
        if self._joint_ids.get(key) in self._joints:
            self.change_joint(self._joint_ids[key], joint)
        else:
            self._joint_ids[key] = self.add_joint(joint)
        return self._joint_ids[key]

    def _drop_joint(self, key: Hashable) -> None:
        if (number := self._joint_ids.pop(key, 0)) in self._joints:
            self.remove_joint(number)
