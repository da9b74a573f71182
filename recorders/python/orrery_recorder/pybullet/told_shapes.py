"""The arguments that make shapes and bodies, as notes."""

import math
import os
from array import array
from collections.abc import Sequence
from typing import TypeVar

import pybullet
import pybullet_data

from ..geometry import ONE, UNTURNED, UP_Z, ZERO, Numbers, Pose, scaled
from .notes import Arguments, Geometry, MadeLink, Notes

Value = TypeVar("Value")

search_folders = [pybullet_data.getDataPath()]


def found(file: str) -> str:
    """Return a path that still leads to the file when the working folder has changed."""
    paths = [os.path.join(folder, file) for folder in ("", *search_folders)]
    return os.path.abspath(next(filter(os.path.isfile, paths), file)) if file else ""


def geometry_of(given: Arguments) -> Geometry:
    """Take the arguments of `createCollisionShape` or `createVisualShape`."""
    kind, radius = given["shapeType"], given.get("radius", 0.5)
    dimensions: Numbers = tuple(given.get("meshScale", ONE))
    if kind == pybullet.GEOM_SPHERE:
        dimensions = (radius, radius, radius)
    elif kind == pybullet.GEOM_BOX:
        dimensions = scaled(given.get("halfExtents", ONE), 2)
    elif kind in (pybullet.GEOM_CAPSULE, pybullet.GEOM_CYLINDER):
        dimensions = (given["height"] if "height" in given else given.get("length", 1.0), radius, 0.0)
    elif kind == pybullet.GEOM_PLANE:
        dimensions = tuple(given.get("planeNormal", UP_Z))

    # What PyBullet calls rows runs along X.
    heights, width = array("f", given.get("heightfieldData", ())), max(given.get("numHeightfieldRows", 1), 1)
    indices = array("i", map(int, given.get("indices", ())))
    frame = "visualFrame" if "visualFramePosition" in given or "visualFrameOrientation" in given else "collisionFrame"
    return Geometry(
        kind,
        dimensions,
        _pose(given.get(frame + "Position", ZERO), given.get(frame + "Orientation", UNTURNED)),
        found(given.get("fileName", "")),
        vertices=[tuple(vertex) for vertex in given.get("vertices", ())],
        indices=indices,
        is_concave=bool(indices or given.get("flags", 0) & pybullet.GEOM_FORCE_CONCAVE_TRIMESH),
        heights=[heights[start : start + width] for start in range(0, len(heights), width)],
        middle=(min(heights) + max(heights)) / 2 if heights else 0.0,
    )


def geometries_of(given: Arguments) -> list[Geometry]:
    """Take the arguments of `createCollisionShapeArray`."""
    singular = {"shapeTypes": "shapeType", "radii": "radius", "halfExtents": "halfExtents", "lengths": "length"}
    singular |= {"flags": "flags", "fileNames": "fileName", "meshScales": "meshScale", "planeNormals": "planeNormal"}
    singular |= {f"collisionFrame{part}s": f"collisionFrame{part}" for part in ("Position", "Orientation")}
    return [
        geometry_of({one: given[many][index] for many, one in singular.items() if index < len(given.get(many, ()))})
        for index in range(len(given["shapeTypes"]))
    ]


def links_of(given: Arguments, notes: Notes) -> list[MadeLink]:
    """Take the arguments of `createMultiBody`."""
    return [
        MadeLink(notes.colliders.get(collider, []), notes.visuals.get(visual, []), _pose(position, rotation))
        for collider, visual, position, rotation in zip(
            _from_base(given, "CollisionShapeIndex", "CollisionShapeIndices", -1),
            _from_base(given, "VisualShapeIndex", "VisualShapeIndices", -1),
            _from_base(given, "InertialFramePosition", "InertialFramePositions", ZERO),
            _from_base(given, "InertialFrameOrientation", "InertialFrameOrientations", UNTURNED),
            strict=False,
        )
    ]


def _from_base(given: Arguments, of_base: str, of_links: str, default: Value) -> Sequence[Value]:
    return [given.get("base" + of_base, default), *given.get("link" + of_links, ())]


def _pose(position: Numbers, rotation: Numbers) -> Pose:
    """PyBullet takes a quaternion of any length, and passes over an argument of the wrong size."""
    size = math.hypot(*rotation) if len(rotation) == len(UNTURNED) else 0
    turn = tuple(part / size for part in rotation) if size else UNTURNED
    return Pose(tuple(position) if len(position) == len(ZERO) else ZERO, turn)
