"""Gets shapes from PyBullet, and steers round the questions that crash it or make it print."""

import contextlib
import ctypes
import functools
import os
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

import pybullet

from ..geometry import Pose
from .mesh_files import read_mesh
from .notes import Geometry, Source
from .told_shapes import found

ShapesByLink = Mapping[int, list[Geometry]]

_STANDARD_OUTPUT = 1


@contextlib.contextmanager
def _muted() -> Iterator[None]:
    """Keep what PyBullet prints out of the program's output."""
    flush = (ctypes.CDLL(None) if os.name == "posix" else ctypes.CDLL("ucrtbase")).fflush
    flush(None)
    kept = os.dup(_STANDARD_OUTPUT)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), _STANDARD_OUTPUT)
        yield
    finally:
        flush(None)
        os.dup2(kept, _STANDARD_OUTPUT)
        os.close(kept)


@contextlib.contextmanager
def _spare_server() -> Iterator[int]:
    with _muted():
        client = pybullet.connect(pybullet.DIRECT)
        try:
            yield client
        finally:
            pybullet.disconnect(client)


def visuals_of(client: int, body: int) -> ShapesByLink:
    """Return them in their links' frames. A link that was given none has its colliders."""
    shapes = defaultdict(list)
    with _muted(), contextlib.suppress(pybullet.error):
        for row in pybullet.getVisualShapeData(body, physicsClientId=client):
            _, link, kind, dimensions, file, position, rotation, colour = row
            shapes[link].append(Geometry(kind, dimensions, Pose(position, rotation), found(os.fsdecode(file)), colour))
    return shapes


def colliders_of(client: int, body: int) -> ShapesByLink:
    """Return them about their links' centres of mass. The capsules of an MJCF file crash this."""
    shapes = {}
    with _muted():
        for link in range(-1, pybullet.getNumJoints(body, physicsClientId=client)):
            with contextlib.suppress(pybullet.error):
                shapes[link] = list(_link_colliders(client, body, link))
    return shapes


def _link_colliders(client: int, body: int, link: int) -> Iterator[Geometry]:
    for index, row in enumerate(pybullet.getCollisionShapeData(body, link, physicsClientId=client)):
        _, _, kind, dimensions, file, position, rotation = row
        geometry = Geometry(kind, dimensions, Pose(position, rotation), found(os.fsdecode(file)))
        if kind != pybullet.GEOM_MESH:
            yield geometry
        elif read_mesh(geometry.file):
            # Only hulls have vertices to give.
            yield replace(geometry, is_concave=not pybullet.getMeshData(body, link, physicsClientId=client)[0])
        else:
            _, vertices = pybullet.getMeshData(body, link, collisionShapeIndex=index, physicsClientId=client)
            yield Geometry(kind, vertices=vertices)


def colliders_in_file(source: Source) -> ShapesByLink:
    """Load the file again in a way that lets PyBullet tell its shapes. Return nothing if it is gone."""
    with contextlib.suppress(OSError, IndexError, pybullet.error):
        return _colliders_in_file(source._replace(place=0), os.stat(source.file).st_mtime_ns)[source.place]
    return {}


@functools.lru_cache(maxsize=64)
def _colliders_in_file(source: Source, _changed_at: int) -> list[ShapesByLink]:
    with _spare_server() as client:
        if source.is_mjcf:
            bodies = pybullet.loadMJCF(source.file, pybullet.URDF_USE_IMPLICIT_CYLINDER, physicsClientId=client)
        else:
            bodies = [pybullet.loadURDF(source.file, globalScaling=source.scale, physicsClientId=client)]
        return [colliders_of(client, body) for body in bodies]


@functools.lru_cache(maxsize=4)
def heights_in_file(file: str) -> list[list[float]]:
    """Measure a height field with a ray at each of its points, so that any format that PyBullet reads will do."""
    with _spare_server() as client:
        shape = pybullet.createCollisionShape(pybullet.GEOM_HEIGHTFIELD, fileName=file, physicsClientId=client)
        body = pybullet.createMultiBody(0, shape, physicsClientId=client)
        _, (half_x, half_y, top) = pybullet.getAABB(body, physicsClientId=client)

        def places(half: float) -> list[float]:
            cells = round(2 * half)
            return [(index - cells / 2) * (1 - 1e-7) for index in range(cells + 1)]

        rows = []
        for y in places(half_y):
            ends = [[(x, y, z) for x in places(half_x)] for z in (top + 1, -top - 1)]
            rows.append([result[3][2] for result in pybullet.rayTestBatch(*ends, physicsClientId=client)])
        return rows
