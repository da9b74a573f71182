"""The rows of a step, taken from MuJoCo's arrays all at once."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple

import mujoco
import numpy as np

from ..descriptions import Drive
from ..world import Rows
from .drives import JointDrive
from .model import BALL, HINGE, SLIDE, Array, holder_of, is_linked, joints_of

_VECTOR = ("<f4", 3)
_STATE = np.dtype(
    [("id", "<u4"), ("asleep", "<u4"), ("at", "<f8", 3), ("turn", "<f4", 4), ("velocity", _VECTOR), ("spin", _VECTOR)]
)
_CONTACT = np.dtype([("pair", "<u4", 2), ("point", _VECTOR), ("normal", _VECTOR), ("gap", "<f4"), ("impulse", "<f4")])
_READING = np.dtype(
    [
        ("id", "<u4"),
        ("coordinate", "<f8"),
        ("speed", "<f4"),
        ("effort", "<f4"),
        ("target", "<f4"),
        ("force", _VECTOR),
        ("torque", _VECTOR),
    ]
)
_ASLEEP, _AWAKE = 0, 1
_W_LAST = np.array([1, 2, 3, 0])


def _bilinear(operation: str, size: int) -> Array:
    """Return the matrix that turns the outer product of two operands into what a function of MuJoCo makes of them."""
    table, units = np.zeros((size, size, size)), np.eye(size)
    for i, j in np.ndindex(size, size):
        getattr(mujoco, operation)(table[i, j], units[i], units[j])
    return table.reshape(-1, size)


# On short arrays, these take a tenth of the time of numpy.cross.
_CROSS, _PRODUCT = _bilinear("mju_cross", 3), _bilinear("mju_mulQuat", 4)


def _each(operation: Array, a: Array, b: Array) -> Array:
    result: Array = (a[:, :, None] * b[:, None, :]).reshape(-1, len(operation)) @ operation
    return result


def _indices(numbers: list[int]) -> Array:
    return np.array(numbers, dtype=np.intp)


def _rows(table: Array) -> Rows:
    return Rows(len(table), table.tobytes())


class _Links(NamedTuple):
    """Links without mass that are equally many joints from their bodies. `later` is the joint that each one holds."""

    rows: Array
    held_rows: Array
    later: Array


class States:
    """Has a row for each body, and then one for each link."""

    def __init__(self, model: mujoco.MjModel, ids: Mapping[Hashable, int]) -> None:
        self._model = model
        linked = [joint for joint in range(model.njnt) if is_linked(model, joint)]
        row_of = {joint: model.nbody + index for index, joint in enumerate(linked)}
        self._linked = _indices(linked)
        self._bodies = _indices([*range(model.nbody), *model.jnt_bodyid[self._linked]])
        self._roots = model.body_rootid[self._bodies]
        self._sliding = np.flatnonzero(model.jnt_type[self._linked] == SLIDE)

        by_depth: dict[int, list[tuple[int, int, int]]] = {}
        for joint in linked:
            body = model.jnt_bodyid[joint]
            link = (row_of[joint], row_of.get(joint + 1, body), joint + 1)
            by_depth.setdefault(joints_of(model, body)[-1] - joint, []).append(link)
        self._levels = [_Links(*np.array(by_depth[depth]).T) for depth in sorted(by_depth)]
        self._hinge_halves = (model.jnt_type == HINGE) / 2
        self._balls = np.flatnonzero(model.jnt_type == BALL)

        self._table = np.zeros(len(self._bodies), _STATE)
        self._table["id"][1:] = [ids["body", body] for body in range(1, model.nbody)] + [ids["link", j] for j in linked]
        self._words = self._table.view("<u8").reshape(len(self._table), -1)
        self._written = np.zeros_like(self._words)

    def changed(self, data: mujoco.MjData, sleep: Array | None) -> Rows:
        """Take data whose poses and velocities agree with `qpos` and `qvel`."""
        table = self._table
        places, centres, turns, motions = data.xpos, data.xipos, data.xquat, data.cvel
        if self._levels:
            anchors = self._anchors(data)
            places, centres = np.concatenate((places, anchors)), np.concatenate((centres, anchors))
            turns, motions = self._with_links(data)
        spins = motions[:, :3]
        table["at"] = places
        table["turn"] = turns.take(_W_LAST, 1)
        table["spin"] = spins
        table["velocity"] = motions[:, 3:] + _each(_CROSS, spins, centres - data.subtree_com.take(self._roots, 0))
        table["asleep"] = 0 if sleep is None else sleep[self._bodies] == _ASLEEP

        differs = (self._words != self._written).any(axis=1)
        differs[0] = False
        self._written[:] = self._words
        return _rows(self._words[differs])

    def _anchors(self, data: mujoco.MjData) -> Array:
        anchors: Array = data.xanchor.take(self._linked, 0)
        if len(self._sliding):
            joints = self._linked[self._sliding]
            travel = (data.qpos - self._model.qpos0)[self._model.jnt_qposadr[joints]]
            anchors[self._sliding] += data.xaxis[joints] * travel[:, None]
        return anchors

    def _with_links(self, data: mujoco.MjData) -> tuple[Array, Array]:
        """Return the rotations and spatial velocities of all rows, by undoing each body's joints from its last."""
        model = self._model
        angles = (model.qpos0 - data.qpos).take(model.jnt_qposadr) * self._hinge_halves
        undo = np.concatenate((np.cos(angles)[:, None], np.sin(angles)[:, None] * model.jnt_axis), axis=1)
        if len(self._balls):
            undo[self._balls] = data.qpos[model.jnt_qposadr[self._balls, None] + np.arange(4)] * (1, -1, -1, -1)
        added = np.add.reduceat(data.cdof * data.qvel[:, None], model.jnt_dofadr)
        turns, motions = data.xquat.take(self._bodies, 0), data.cvel.take(self._bodies, 0)
        for rows, held_rows, later in self._levels:
            turns[rows] = _each(_PRODUCT, turns.take(held_rows, 0), undo.take(later, 0))
            motions[rows] = motions.take(held_rows, 0) - added.take(later, 0)
        return turns, motions


class Contacts:
    def __init__(self, model: mujoco.MjModel, ids: Mapping[Hashable, int]) -> None:
        self._model = model
        self._holders = np.array([ids[holder_of(model, geom)] for geom in range(model.ngeom)], dtype="<u4")
        self._table = np.zeros(0, _CONTACT)
        self._geoms = np.zeros((0, 2), np.intp)

    def all(self, data: mujoco.MjData, seconds: float, sleep: Array | None) -> Rows:
        """Return those that the last step solved, with the impulse of their force over that many seconds."""
        found = data.contact
        geoms = found.geom
        # A flex has no geom, and a contact in a gap has no constraint.
        solved = np.flatnonzero((found.efc_address >= 0) & (geoms.min(axis=1) >= 0))
        geoms = geoms.take(solved, 0)
        forces = np.empty((len(solved), 6))
        for contact, force in zip(solved.tolist(), forces, strict=True):
            mujoco.mj_contactForce(self._model, data, contact, force)
        table = np.empty(len(solved), _CONTACT)
        table["pair"] = self._holders.take(geoms[:, ::-1])
        table["point"] = found.pos.take(solved, 0)
        table["normal"] = found.frame.take(solved, 0)[:, :3]
        table["gap"] = found.dist.take(solved)
        table["impulse"] = forces[:, 0] * seconds

        if sleep is not None:
            # MuJoCo forgets the contacts of bodies that sleep.
            bodies = self._model.geom_bodyid
            is_quiet = sleep != _AWAKE
            is_quiet[bodies[geoms]] &= sleep[bodies[geoms]] != _ASLEEP
            kept = is_quiet[bodies[self._geoms]].all(axis=1)
            table, geoms = np.concatenate((table, self._table[kept])), np.concatenate((geoms, self._geoms[kept]))
        self._table, self._geoms = table, geoms
        return _rows(table)


class Readings:
    """Has rows for the hinges and sliders, then the ball joints, then the welded children."""

    def __init__(self, model: mujoco.MjModel, drives: Mapping[int, JointDrive], ids: Mapping[Hashable, int]) -> None:
        self._model = model
        scalar = np.flatnonzero((model.jnt_type == HINGE) | (model.jnt_type == SLIDE)).tolist()
        joints = scalar + np.flatnonzero(model.jnt_type == BALL).tolist()
        welded = [body for body in range(model.nbody) if ("weld", body) in ids]
        self._joints, self._welded = _indices(joints), _indices(welded)
        self._bodies = _indices([*model.jnt_bodyid[self._joints], *welded])
        self._roots = model.body_rootid[self._bodies]
        self._places, self._freedoms = model.jnt_qposadr[_indices(scalar)], model.jnt_dofadr[_indices(scalar)]

        each = [drives.get(joint, JointDrive()) for joint in scalar]
        self._pushed = _indices([row for row, drive in enumerate(each) if drive.drive == Drive.EFFORT])
        self._aimed = _indices([row for row, drive in enumerate(each) if drive.drive in (Drive.MOTOR, Drive.SERVO)])
        self._signals = _indices([each[row].signal for row in self._aimed])
        self._factors = np.array([each[row].factor for row in self._aimed])
        self._control_range = np.where(model.actuator_ctrllimited, model.actuator_ctrlrange.T, [[-np.inf], [np.inf]])

        self._table = np.zeros(len(self._bodies), _READING)
        self._table["id"] = [ids["joint", joint] for joint in joints] + [ids["weld", body] for body in welded]
        for field in ("coordinate", "speed", "effort", "target"):
            self._table[field] = np.nan

    def all(self, data: mujoco.MjData, has_stepped: bool) -> Rows:
        """Take a copy of the data as the step left it, and write to that."""
        table = self._table
        if not len(table):
            return Rows()
        scalars = table[: len(self._places)]
        efforts = data.qfrc_actuator.take(self._freedoms)
        scalars["coordinate"] = data.qpos.take(self._places)
        scalars["speed"] = data.qvel.take(self._freedoms)
        scalars["effort"] = efforts
        scalars["target"][self._pushed] = efforts.take(self._pushed)
        if len(self._aimed):
            signals = np.concatenate((data.ctrl.clip(*self._control_range), data.act))
            scalars["target"][self._aimed] = signals.take(self._signals) * self._factors

        if has_stepped:
            mujoco.mj_rnePostConstraint(self._model, data)
            loads = data.cfrc_int.take(self._bodies, 0)
            anchors = np.concatenate((data.xanchor.take(self._joints, 0), data.xpos.take(self._welded, 0)))
            table["force"] = loads[:, 3:]
            table["torque"] = loads[:, :3] + _each(
                _CROSS, loads[:, 3:], anchors - data.subtree_com.take(self._roots, 0)
            )
        else:
            table["force"] = table["torque"] = 0
        return _rows(table)
