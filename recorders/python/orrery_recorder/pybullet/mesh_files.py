"""Reads the OBJ and STL files that PyBullet names, since it does not give their triangles."""

import contextlib
import functools
import itertools
import os
import re
import struct
from typing import NamedTuple

from ..geometry import Vector
from ..shapes import Hull, Mesh

_STL_START = 84
_STL_TRIANGLE = struct.Struct("<12x9f2x")


class MeshFile(NamedTuple):
    """The whole mesh, and the hull of each of its objects, which is what collides."""

    mesh: Mesh
    hulls: list[Hull]


def read_mesh(path: str) -> MeshFile | None:
    """Return None for another format, or a file that is gone or damaged."""
    with contextlib.suppress(OSError, ValueError, IndexError):
        return _read(path, os.stat(path).st_mtime_ns)
    return None


@functools.lru_cache(maxsize=256)
def _read(path: str, _changed_at: int) -> MeshFile | None:
    reader = {".obj": _read_obj, ".stl": _read_stl}.get(os.path.splitext(path)[1].lower())
    if reader is None:
        return None
    with open(path, "rb") as file:
        vertices, objects = reader(file.read())
    mesh = Mesh(vertices, [triangle for triangles in objects for triangle in triangles])
    corners = [sorted({corner for triangle in triangles for corner in triangle}) for triangles in objects if triangles]
    return MeshFile(mesh, [Hull([vertices[corner] for corner in some]) for some in corners]) if corners else None


_Objects = list[list[tuple[int, int, int]]]


def _read_obj(content: bytes) -> tuple[list[Vector], _Objects]:
    vertices: list[Vector] = []
    objects: _Objects = [[]]
    for line in content.removeprefix(b"\xef\xbb\xbf").splitlines():
        kind, *words = line.partition(b"#")[0].split() or [b""]
        if kind == b"v":
            vertices.append((float(words[0]), float(words[1]), float(words[2])))
        elif kind == b"f":
            numbers = [int(word.partition(b"/")[0]) for word in words]
            first, *others = (number - 1 if number > 0 else len(vertices) + number for number in numbers)
            objects[-1] += [(first, a, b) for a, b in itertools.pairwise(others)]
        elif kind in (b"o", b"g"):
            objects.append([])
    return vertices, objects


def _read_stl(content: bytes) -> tuple[list[Vector], _Objects]:
    size = int.from_bytes(content[_STL_START - 4 : _STL_START], "little") * _STL_TRIANGLE.size
    if len(content) >= _STL_START + size:
        numbers = [number for row in _STL_TRIANGLE.iter_unpack(content[_STL_START:][:size]) for number in row]
    else:
        numbers = [float(word) for row in re.findall(rb"vertex\s+(\S+)\s+(\S+)\s+(\S+)", content) for word in row]
    places: dict[Vector, int] = {}
    points = zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True)
    corners = [places.setdefault(point, len(places)) for point in points]
    return list(places), [list(zip(corners[::3], corners[1::3], corners[2::3], strict=True))]
