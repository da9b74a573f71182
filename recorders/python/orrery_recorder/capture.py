"""One capture file, with what its worlds share."""

import hashlib
import itertools
import os
import weakref
from collections import defaultdict
from collections.abc import Iterator

from . import wire
from .mcap import McapFile
from .shapes import Shape


class Capture:
    """Creates or replaces the file. It is closed by `with`, by `close`, or when the program ends."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        if not os.fspath(path).lower().endswith(".mcap"):
            raise ValueError(f"the name of a capture must end in .mcap, and {os.fspath(path)} does not")
        self.file = McapFile(path)
        self._counters: defaultdict[str, Iterator[int]] = defaultdict(lambda: itertools.count(1))
        self._known_shapes: weakref.WeakKeyDictionary[Shape, int] = weakref.WeakKeyDictionary()
        self._shapes_by_digest: dict[bytes, int] = {}
        weakref.finalize(self, self.file.close)

    def __enter__(self) -> "Capture":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def error(self) -> str | None:
        """Why recording stopped, such as a full disk. Later calls do nothing."""
        return self.file.error

    def close(self) -> None:
        self.file.close()

    def new_id(self, topic: str) -> int:
        return next(self._counters[topic])

    def shape_id(self, shape: Shape | None) -> int:
        """Record the shape unless an equal one has been."""
        if shape is None:
            return 0
        if shape not in self._known_shapes:
            fields = shape.encode(self.shape_id)
            digest = hashlib.blake2b(fields, digest_size=16).digest()
            if digest not in self._shapes_by_digest:
                number = self.new_id("shape")
                self.file.add("shape", wire.count(number) + fields)
                self._shapes_by_digest[digest] = number
            self._known_shapes[shape] = self._shapes_by_digest[digest]
        return self._known_shapes[shape]
