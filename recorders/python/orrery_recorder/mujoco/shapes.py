"""MuJoCo's geoms as parts of compounds."""

from collections.abc import Iterable

import mujoco
import numpy as np

from ..geometry import ONE, Y_TO_Z, ZERO, Numbers, Pose
from ..shapes import Box, Capsule, Cylinder, Diagonal, HeightField, Hull, Mesh, Part, Plane, Shape, Sphere, Unknown, Use
from .model import pose_of

_PLANE, _HEIGHT_FIELD, _SPHERE, _CAPSULE, _ELLIPSOID, _CYLINDER, _BOX, _MESH, _SDF = range(9)
_FIRST_HIDDEN_GROUP = 3
_UNSET_COLOUR = [0.5, 0.5, 0.5, 1.0]


class Geoms:
    """Keeps the meshes and the textures' colours of one model, which are slow to read."""

    def __init__(self, model: mujoco.MjModel) -> None:
        self._model = model
        self._paired = {*model.pair_geom1.tolist(), *model.pair_geom2.tolist()}
        self._meshes: dict[int, tuple[Mesh, Hull]] = {}
        self._tints: dict[int, list[float]] = {}

    def collides(self, geom: int) -> bool:
        return bool(self._model.geom_contype[geom] or self._model.geom_conaffinity[geom] or geom in self._paired)

    def pose(self, geom: int) -> Pose:
        return pose_of(self._model.geom_pos[geom], self._model.geom_quat[geom])

    def parts(self, geom: int, pose: Pose) -> Iterable[Part]:
        model = self._model
        colour = self._colour(geom)
        is_drawn = model.geom_group[geom] < _FIRST_HIDDEN_GROUP and colour[3] > 0
        collides = self.collides(geom)
        if model.geom_type[geom] == _MESH:
            mesh, hull = self._mesh(model.geom_dataid[geom])
            if is_drawn:
                yield Part(mesh, pose, use=Use.DRAWN, colour=colour)
            if collides:
                yield Part(hull, pose, use=Use.COLLIDES)
        elif is_drawn or collides:
            shape, stands_up, scale = self._shape(geom)
            use = Use.BOTH if is_drawn and collides else Use.DRAWN if is_drawn else Use.COLLIDES
            yield Part(shape, pose.then(Pose(ZERO, Y_TO_Z)) if stands_up else pose, scale, use, colour)

    def _shape(self, geom: int) -> tuple[Shape, bool, Numbers]:
        """Return it, whether its Y must be turned to Z, and its scale."""
        model = self._model
        kind = model.geom_type[geom]
        x, y, z = model.geom_size[geom].tolist()
        if kind == _PLANE:
            return Plane(), True, ONE
        if kind == _HEIGHT_FIELD:
            return self._height_field(model.geom_dataid[geom]), True, ONE
        if kind == _SPHERE:
            return Sphere(x), False, ONE
        if kind == _CAPSULE:
            return Capsule(x, 2 * y), True, ONE
        if kind == _ELLIPSOID:
            return Sphere(1), False, (x, y, z)
        if kind == _CYLINDER:
            return Cylinder(x, 2 * y), True, ONE
        if kind == _BOX:
            return Box((2 * x, 2 * y, 2 * z)), False, ONE
        if kind == _SDF:
            return self._mesh(model.geom_dataid[geom])[0], False, ONE
        centre, half = model.geom_aabb[geom].reshape(2, 3)
        return Unknown(f"a geom of type {kind}", centre - half, centre + half), False, ONE

    def _height_field(self, field: int) -> HeightField:
        model = self._model
        rows, columns = model.hfield_nrow[field], model.hfield_ncol[field]
        half_x, half_y, top, _ = model.hfield_size[field].tolist()
        heights = model.hfield_data[model.hfield_adr[field] :][: rows * columns].reshape(rows, columns) * top
        # Standing it up reverses the rows, and with them the diagonals.
        spacing = (2 * half_x / (columns - 1), 2 * half_y / (rows - 1))
        return HeightField(heights[::-1].tolist(), *spacing, Diagonal.ACROSS)

    def _mesh(self, mesh: int) -> tuple[Mesh, Hull]:
        if mesh not in self._meshes:
            model = self._model
            vertices = model.mesh_vert[model.mesh_vertadr[mesh] :][: model.mesh_vertnum[mesh]]
            faces = model.mesh_face[model.mesh_faceadr[mesh] :][: model.mesh_facenum[mesh]]
            outer = vertices
            if model.mesh_graphadr[mesh] >= 0:
                # A graph starts with two counts, and its second list is that of the hull's vertices.
                graph = model.mesh_graph[model.mesh_graphadr[mesh] :]
                outer = vertices[graph[2 + graph[0] :][: graph[0]]]
            self._meshes[mesh] = Mesh(vertices.tolist(), faces.tolist()), Hull(outer.tolist())
        return self._meshes[mesh]

    def _colour(self, geom: int) -> list[float]:
        model = self._model
        colour: list[float] = model.geom_rgba[geom].tolist()
        material = model.geom_matid[geom]
        if material < 0:
            return colour
        if colour == _UNSET_COLOUR:
            colour = model.mat_rgba[material].tolist()
        texture = int(model.mat_texid[material][int(mujoco.mjtTextureRole.mjTEXROLE_RGB)])
        if texture < 0:
            return colour
        return [share * tint for share, tint in zip(colour, self._tint(texture), strict=True)]

    def _tint(self, texture: int) -> list[float]:
        """Return its mean colour, which is opaque."""
        if texture not in self._tints:
            model = self._model
            channels, count = model.tex_nchannel[texture], int(model.tex_width[texture]) * model.tex_height[texture]
            pixels = model.tex_data[model.tex_adr[texture] :][: count * channels].reshape(count, channels)
            mean = pixels[:: count // 10_000 | 1].mean(axis=0) / 255
            self._tints[texture] = [*np.resize(mean, 3).tolist(), 1.0]
        return self._tints[texture]
