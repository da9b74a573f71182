"""The types of the capture format, as bytes."""

import struct
from array import array
from collections.abc import Collection, Iterable

from .geometry import Numbers, Pose

ALL_LAYERS = 0xFFFFFFFF


def pack(layout: str, *values: float) -> bytes:
    """As `struct.pack`, with a letter for each value. One that is too large for an `f` becomes infinite."""
    try:
        return struct.pack("<" + layout, *values)
    except OverflowError:
        pairs = zip(layout, values, strict=True)
        return struct.pack("<" + layout, *(array("f", [v])[0] if letter == "f" else v for letter, v in pairs))


def count(number: int) -> bytes:
    return pack("I", number)


def text(words: str) -> bytes:
    encoded = words.encode(errors="replace")
    return count(len(encoded)) + encoded


def listed(items: Collection[bytes]) -> bytes:
    return count(len(items)) + b"".join(items)


def texts(lines: Iterable[str]) -> bytes:
    return listed([text(line) for line in lines])


def vector(numbers: Numbers) -> bytes:
    return pack("ddd", *numbers)


def triples(letter: str, rows: Iterable[Numbers]) -> bytes:
    return listed([pack(letter * 3, *row) for row in rows])


def pose(place: Pose) -> bytes:
    return pack("dddffff", *place.position, *place.rotation)


def colour(shares: Numbers | None) -> bytes:
    """Take red, green, blue and perhaps opacity, each from 0 to 1."""
    if shares is None:
        return bytes(4)
    return bytes(round(255 * min(share, 1)) if share > 0 else 0 for share in (*shares, 1)[:4])
