"""Follows one `MjData` from step to step."""

import math

import mujoco
import numpy as np

from ..descriptions import Combine, Rules
from ..geometry import ZERO, Numbers, plus
from ..recorder import Destination, Recorder, counted
from ..rows import Hit, State
from ..world import Rows
from .bodies import describe_bodies
from .drives import drives_of
from .joints import describe_equality, describe_joints, is_joining
from .model import Array, geoms_of, holder_of, is_off
from .rows import Contacts, Readings, States
from .shapes import Geoms

_WATCHED = {
    "body": "pos quat mass ipos iquat inertia gravcomp",
    "geom": "type dataid size pos quat friction condim contype conaffinity group rgba matid",
    "jnt": "pos axis limited range stiffness actfrcrange",
    "dof": "damping frictionloss armature",
    "actuator": "gear gainprm biasprm forcerange ctrlrange",
    "hfield": "size data",
    "mat": "rgba",
    "eq": "data",
}
"""The arrays of a model that programs change as they run."""

_INSTABILITIES = {"BADQPOS": "position", "BADQVEL": "velocity", "BADQACC": "acceleration"}
_SLEEP_ENABLED = int(getattr(mujoco.mjtEnableBit, "mjENBL_SLEEP", 0))


class MujocoRecorder(Recorder):
    """Takes the data as it is now for time 0. Call `record` after each `mj_step`, or after several.

    It never writes to the model or the data.
    """

    def __init__(
        self,
        destination: Destination,
        model: mujoco.MjModel,
        data: mujoco.MjData,
        *,
        name: str = "MuJoCo",
        contacts: bool = True,
    ) -> None:
        engine = f"MuJoCo {mujoco.mj_versionString()}"
        rules = Rules(engine=engine, up="z", gravity=model.opt.gravity, friction=Combine.LARGER, either_mask=True)
        self._model, self._data = model, data
        self._copy = mujoco.MjData(model)
        super().__init__(destination, name, rules)
        self._geoms = Geoms(model)
        self._records_contacts = contacts
        self._watched: list[Array] = [
            model.opt.gravity,
            data.eq_active,
            *(getattr(model, f"{kind}_{field}") for kind, fields in _WATCHED.items() for field in fields.split()),
        ]
        self._watched = [array for array in self._watched if array.size]
        self._described = self._fingerprint()
        self._clock = float(data.time)
        self._describe_model()
        self._poses, self._contacts = States(model, self._body_ids), Contacts(model, self._body_ids)
        self.record()

    def record(self) -> None:
        """Record what has happened since the last call. If no time has passed, correct the latest step."""
        if not self.is_recording:
            return
        with self._sparing_the_program(), np.errstate(all="ignore"):
            model, data, copy = self._model, self._data, self._copy
            was_reset = data.time < self._clock
            length = self._seconds_passed(was_reset)
            if (fingerprint := self._fingerprint()) != self._described:
                self._described = fingerprint
                self._describe_model()

            mujoco.mj_copyData(copy, model, data)
            has_stepped = length > 0 and data.time > 0
            sleep = data.body_awake if model.opt.enableflags & _SLEEP_ENABLED else None
            readings = self._readings.all(copy, has_stepped)
            contacts = self._contacts.all(copy, length, sleep) if self._records_contacts and length else None
            # A step leaves the poses that it started from.
            mujoco.mj_kinematics(model, copy)
            mujoco.mj_comPos(model, copy)
            mujoco.mj_comVel(model, copy)
            self._add_step(length, self._poses.changed(copy, sleep), contacts, readings)
            if was_reset:
                self.log(self._cause_of_reset())
            self.capture.file.flush()

    def body_id(self, body: int | str) -> int:
        """Turn MuJoCo's name or index of a body into the ID that `log` and `query` take. The world's is 0."""
        return self._body_ids.get(("body", self._model.body(body).id), 0)

    def ray(
        self,
        start: Numbers,
        direction: Numbers,
        distance: float,
        geom: int,
        *,
        tag: str = "",
        body: int = 0,
        normal: Numbers = ZERO,
        reach: float = 100.0,
    ) -> None:
        """Record the `distance` and `geom` that `mj_ray` gave. The ray is shown `reach` times `direction` long."""
        hits = []
        if geom >= 0 and distance >= 0:
            reach = max(reach, distance)
            holder = self._body_ids[holder_of(self._model, int(geom))]
            hits.append(Hit(holder, plus(start, direction, distance), normal, distance / reach))
        self.query(start, plus(start, direction, reach), hits, tag=tag, body=body)

    def _seconds_passed(self, was_reset: bool) -> float:
        """Return a whole number of steps where it is one, so that rounding does not make them uneven."""
        now, step = float(self._data.time), float(self._model.opt.timestep)
        seconds = now if was_reset else now - self._clock
        self._clock = now
        if not math.isfinite(seconds) or (was_reset and seconds <= 0):
            return step
        whole = round(seconds / step) * step
        return whole if math.isclose(whole, seconds, rel_tol=1e-6) else seconds

    def _cause_of_reset(self) -> str:
        for warning, quantity in _INSTABILITIES.items():
            if self._data.warning[int(getattr(mujoco.mjtWarning, f"mjWARN_{warning}"))].number:
                return f"MuJoCo reset the simulation: a joint's {quantity} was NaN, infinite or huge"
        return "The simulation was reset"

    def _fingerprint(self) -> tuple[int, list[bytes]]:
        return self._model.opt.disableflags, [array.tobytes() for array in self._watched]

    def _describe_model(self) -> None:
        model, ids = self._model, self._body_ids
        self.change_rules(gravity=ZERO if is_off(model, "GRAVITY") else model.opt.gravity, missing=self._missing())
        for key, body in describe_bodies(model, self._geoms, ids):
            self._put_body(key, body)
        fixtures = {ids["geom", geom]: State(*self._geoms.pose(geom)) for geom in geoms_of(model, 0)}
        if (moved := self._changed(fixtures)).length:
            self._add_step(0.0, moved, None, Rows())

        drives = drives_of(model)
        for key, joint in describe_joints(model, drives, ids):
            self._put_joint(key, joint)
        for equality in range(model.neq):
            is_active = self._data.eq_active[equality] and not is_off(model, "EQUALITY", "CONSTRAINT")
            if is_active and (joining := describe_equality(model, equality, ids)):
                self._put_joint(("equality", equality), joining)
            else:
                self._drop_joint(("equality", equality))
        self._readings = Readings(model, drives, self._joint_ids)

    def _missing(self) -> list[str]:
        model = self._model
        couplings = sum(not is_joining(model, equality) for equality in range(model.neq))
        return counted(
            {
                "tendon|tendons": model.ntendon,
                "flex|flexes": model.nflex,
                "equality of joints, tendons or flexes|equalities of joints, tendons or flexes": couplings,
                "explicit contact pair|explicit contact pairs": model.npair,
                "fluid|fluids": int(bool(model.opt.density or model.opt.viscosity)),
            }
        )
