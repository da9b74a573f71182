"""MuJoCo's bodies, and which of them pass through each other."""

import functools
import operator
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace

import mujoco
import numpy as np

from ..descriptions import Body, BodyType
from ..geometry import Pose
from ..shapes import Compound, Part
from .model import geoms_of, is_dynamic, is_off, joints_of, name_of
from .shapes import Geoms

_ROLLING_DIMENSIONS = 6


def describe_bodies(
    model: mujoco.MjModel, geoms: Geoms, ids: Mapping[Hashable, int]
) -> Iterator[tuple[Hashable, Body]]:
    """Yield keys and bodies, parents first. `ids` must have each by the time that the next is asked for."""
    for geom in geoms_of(model, 0):
        parts = list(geoms.parts(geom, Pose()))
        yield ("geom", geom), _surface(model, geoms, name_of(model, "geom", geom), parts, [geom])

    ignored = _ignored(model)
    tree_sizes, weld_sizes = np.bincount(model.body_rootid), np.bincount(model.body_weldid)
    for body in range(1, model.nbody):
        root, weld = model.body_rootid[body], int(model.body_weldid[body])
        is_alone = tree_sizes[root] == 1 and model.body_jntnum[body] < 2
        group = () if is_alone else (name_of(model, "body", root),)
        for joint in joints_of(model, body)[:-1]:
            name = name_of(model, "joint", joint) + " link"
            yield ("link", joint), Body(name, None, type=BodyType.DYNAMIC, group=group, layers=0, mask=0)

        own = geoms_of(model, body)
        parts = [part for geom in own for part in geoms.parts(geom, geoms.pose(geom))]
        yield (
            ("body", body),
            replace(
                _surface(model, geoms, name_of(model, "body", body), parts, own),
                group=group,
                type=_type(model, body),
                mass=model.body_mass[body],
                centre=model.body_ipos[body].tolist(),
                inertia=_inertia(model, body),
                gravity_factor=1 - model.body_gravcomp[body],
                family=weld if weld_sizes[weld] > 1 else 0,
                ignores=[ids["body", other] for other in ignored[body]],
            ),
        )


def _surface(model: mujoco.MjModel, geoms: Geoms, name: str, parts: list[Part], own: Sequence[int]) -> Body:
    """Return a body that takes the most that any of its colliding geoms has."""
    solid = [geom for geom in own if geoms.collides(geom)]
    rubbing = [geom for geom in solid if model.geom_condim[geom] > 1]
    rolling = [geom for geom in solid if model.geom_condim[geom] == _ROLLING_DIMENSIONS]
    filtered = [] if is_off(model, "CONTACT", "CONSTRAINT") else solid
    materials = [model.geom_matid[geom] for geom in own if model.geom_matid[geom] >= 0]
    return Body(
        name,
        Compound(parts) if parts else None,
        friction=max(model.geom_friction[rubbing, 0], default=0.0),
        rolling_friction=max(model.geom_friction[rolling, 2], default=0.0),
        layers=functools.reduce(operator.or_, model.geom_contype[filtered].tolist(), 0),
        mask=functools.reduce(operator.or_, model.geom_conaffinity[filtered].tolist(), 0),
        material=name_of(model, "material", materials[0]) if materials else "",
    )


def _type(model: mujoco.MjModel, body: int) -> BodyType:
    if is_dynamic(model, body):
        return BodyType.DYNAMIC
    return BodyType.KINEMATIC if model.body_mocapid[model.body_rootid[body]] >= 0 else BodyType.STATIC


def _inertia(model: mujoco.MjModel, body: int) -> list[float]:
    flat = np.zeros(9)
    mujoco.mju_quat2Mat(flat, model.body_iquat[body])
    axes = flat.reshape(3, 3)
    tensor = axes * model.body_inertia[body] @ axes.T
    return [float(tensor[at]) for at in ((0, 0), (1, 1), (2, 2), (0, 1), (0, 2), (1, 2))]


def _ignored(model: mujoco.MjModel) -> Mapping[int, set[int]]:
    """Return the earlier bodies that each passes through, but for a parent that one joint joins it to."""
    pairs = [(signature >> 16, signature & 0xFFFF) for signature in model.exclude_signature.tolist()]
    if not is_off(model, "FILTERPARENT"):
        welded = defaultdict(list)
        for body in np.flatnonzero(model.body_geomnum).tolist():
            welded[model.body_weldid[body]].append(body)
        for weld, members in welded.items():
            above = model.body_weldid[model.body_parentid[weld]]
            pairs += [
                (parent, child)
                for parent in (welded.get(above, []) if above else [])
                for child in members
                if model.body_parentid[child] != parent or model.body_jntnum[child] > 1
            ]
    ignored = defaultdict(set)
    for pair in pairs:
        if min(pair):
            ignored[max(pair)].add(min(pair))
    return ignored
