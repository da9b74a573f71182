"""Small questions to a MuJoCo model."""

from collections.abc import Hashable
from typing import Any

import mujoco
from numpy.typing import NDArray

from ..geometry import Numbers, Pose, Quaternion

Array = NDArray[Any]

FREE, BALL, SLIDE, HINGE = range(4)


def name_of(model: mujoco.MjModel, kind: str, index: int) -> str:
    """Take a kind such as "body", which with the index also names a thing that has no name."""
    return str(mujoco.mj_id2name(model, mujoco.mju_str2Type(kind), index) or f"{kind}{index}")


def turn_of(quaternion: Numbers) -> Quaternion:
    """MuJoCo puts w first."""
    w, x, y, z = quaternion
    return (x, y, z, w)


def pose_of(position: Array, quaternion: Array) -> Pose:
    return Pose(position.tolist(), turn_of(quaternion.tolist()))


def is_off(model: mujoco.MjModel, *flags: str) -> bool:
    """Take the ends of names such as mjDSBL_LIMIT. One that this version lacks is not off."""
    return any(model.opt.disableflags & int(getattr(mujoco.mjtDisableBit, f"mjDSBL_{flag}", 0)) for flag in flags)


def is_dynamic(model: mujoco.MjModel, body: int) -> bool:
    return bool(model.body_dofnum[model.body_weldid[body]])


def geoms_of(model: mujoco.MjModel, body: int) -> range:
    return range(model.body_geomadr[body], model.body_geomadr[body] + model.body_geomnum[body])


def joints_of(model: mujoco.MjModel, body: int) -> range:
    return range(model.body_jntadr[body], model.body_jntadr[body] + model.body_jntnum[body])


def is_linked(model: mujoco.MjModel, joint: int) -> bool:
    """Whether its body has a later joint. It then holds a link without mass, whose origin is the joint's anchor."""
    return joint != joints_of(model, model.jnt_bodyid[joint])[-1]


def holder_of(model: mujoco.MjModel, geom: int) -> Hashable:
    """Return the key of the recorded body. Each geom of the world is a body of its own."""
    body = int(model.geom_bodyid[geom])
    return ("body", body) if body else ("geom", geom)
