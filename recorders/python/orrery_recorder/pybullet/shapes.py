"""The shape of each link of a body, about its centre of mass."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import pybullet

from ..geometry import Y_TO_Z, ZERO, Pose, z_towards
from ..shapes import Box, Capsule, Compound, Cylinder, HeightField, Hull, Mesh, Part, Plane, Shape, Sphere, Unknown, Use
from . import asked_shapes
from .asked_shapes import ShapesByLink
from .mesh_files import read_mesh
from .notes import BodyNotes, Geometry
from .skeleton import Skeleton

_STANDING = Pose(ZERO, Y_TO_Z)
_UNSET_COLOUR = (1, 1, 1, 1)


def shapes_of(skeleton: Skeleton, notes: BodyNotes) -> dict[int, Shape | None]:
    visuals = asked_shapes.visuals_of(skeleton.client, skeleton.body)
    asked = {} if notes.made else _ask_for_colliders(skeleton, notes, visuals)
    shapes: dict[int, Shape | None] = {}
    for link in skeleton.links:
        colliders, seen, centre = asked.get(link), visuals.get(link, []), skeleton.centre_in_link(link)
        # PyBullet misplaces the visuals of an MJCF file, which are its colliders anyway.
        drawn = [] if notes.source and notes.source.is_mjcf else seen
        if notes.made:
            made = notes.made[skeleton.place_as_made(link)]
            centre, colliders = made.centre, _about(made.centre, made.colliders)
            if len(made.visuals) == len(seen):
                drawn = [replace(told, colour=shown.colour) for told, shown in zip(made.visuals, seen, strict=True)]
            elif len(seen) == len(colliders) and not made.visuals:
                drawn = []
        parts = _parts(colliders or [], _about(centre, drawn), seen)
        if not skeleton.joints:
            parts = [part._replace(colour=None) if part.colour == _UNSET_COLOUR else part for part in parts]
        is_told = colliders is not None and all(any(_solids(collider)) for collider in colliders)
        if seen and not (is_told and parts):
            shapes[link] = _bounds(skeleton, link)
        else:
            shapes[link] = Compound(parts) if parts else None
    return shapes


def _ask_for_colliders(skeleton: Skeleton, notes: BodyNotes, visuals: ShapesByLink) -> ShapesByLink:
    if notes.source and (notes.source.is_mjcf or skeleton.is_maximal):
        return asked_shapes.colliders_in_file(notes.source)
    has_capsule = any(shape.kind == pybullet.GEOM_CAPSULE for shapes in visuals.values() for shape in shapes)
    if has_capsule and not notes.source:
        return {}  # It may be from an MJCF file.
    return asked_shapes.colliders_of(skeleton.client, skeleton.body)


def _about(centre: Pose, shapes: Sequence[Geometry]) -> list[Geometry]:
    return [replace(shape, pose=centre.inverse().then(shape.pose)) for shape in shapes]


def _parts(colliders: Sequence[Geometry], drawn: Sequence[Geometry], seen: Sequence[Geometry]) -> list[Part]:
    """Draw the colliders, in the colour that was seen, unless all that is drawn can be had."""
    solids = [part for collider in colliders for part in _solids(collider)]
    looks = [list(_solids(replace(shape, is_concave=True))) for shape in drawn]
    is_ground = any(isinstance(part.shape, Plane | HeightField) for part in solids)
    if not looks or (solids and not all(looks)) or is_ground:
        return [part._replace(colour=seen[0].colour if seen else None) for part in solids]
    return [part._replace(use=Use.COLLIDES) for part in solids] + [
        part._replace(use=Use.DRAWN) for parts in looks for part in parts
    ]


def _solids(geometry: Geometry) -> Iterator[Part]:
    """Yield nothing for a shape that cannot be had."""
    kind, pose, colour = geometry.kind, geometry.pose, geometry.colour
    x, y, z = geometry.dimensions
    if kind == pybullet.GEOM_SPHERE:
        yield Part(Sphere(x), pose, colour=colour)
    elif kind == pybullet.GEOM_BOX:
        yield Part(Box((x, y, z)), pose, colour=colour)
    elif kind == pybullet.GEOM_CAPSULE:
        yield Part(Capsule(y, x), pose.then(_STANDING), colour=colour)
    elif kind == pybullet.GEOM_CYLINDER:
        yield Part(Cylinder(y, x), pose.then(_STANDING), colour=colour)
    elif kind == pybullet.GEOM_PLANE:
        yield Part(Plane(), pose.then(Pose(ZERO, z_towards((x, y, z)))).then(_STANDING), colour=colour)
    elif kind == pybullet.GEOM_HEIGHTFIELD and (geometry.heights or geometry.file):
        heights = geometry.heights or asked_shapes.heights_in_file(geometry.file)
        # Standing it up reverses the rows.
        rows = [[(height - geometry.middle) * z for height in row] for row in reversed(heights)]
        yield Part(HeightField(rows, x, y), pose.then(_STANDING), colour=colour)
    elif kind == pybullet.GEOM_MESH:
        yield from (Part(shape, pose, (x, y, z), colour=colour) for shape in _meshes(geometry))


def _meshes(geometry: Geometry) -> Sequence[Shape]:
    if corners := geometry.indices:
        return [Mesh(geometry.vertices, list(zip(corners[::3], corners[1::3], corners[2::3], strict=False)))]
    if geometry.vertices:
        return [Hull(geometry.vertices)]
    if read := read_mesh(geometry.file):
        return [read.mesh] if geometry.is_concave else read.hulls
    return []


def _bounds(skeleton: Skeleton, link: int) -> Shape:
    """Return the box around it as it lies now."""
    least, greatest = pybullet.getAABB(skeleton.body, link, physicsClientId=skeleton.client)
    unknown = Unknown("a shape that PyBullet does not tell", least, greatest)
    return Compound([Part(unknown, Pose(*skeleton.states()[link + 1][:2]).inverse())])
