"""MuJoCo's actuators as the drives of joints."""

import math
from collections import defaultdict
from typing import NamedTuple

import mujoco
import numpy as np

from ..descriptions import Drive
from .model import HINGE, SLIDE, is_off

_ON_JOINT = (0, 1)
_FIXED_GAIN = 0
_NO_BIAS, _AFFINE_BIAS = 0, 1


class JointDrive(NamedTuple):
    """A servo's or a motor's target is `factor` times the signal, which indexes `ctrl` followed by `act`."""

    drive: Drive = Drive.NONE
    strength: float = math.inf
    gain: float = 0.0
    drag: float = 0.0
    signal: int = 0
    factor: float = 0.0


def drives_of(model: mujoco.MjModel) -> dict[int, JointDrive]:
    """Return those of hinges and sliders. Several actuators on one joint make an effort."""
    found = defaultdict(list)
    if not is_off(model, "ACTUATION"):
        for actuator, joint in enumerate(model.actuator_trnid[:, 0].tolist()):
            if model.actuator_trntype[actuator] in _ON_JOINT and model.jnt_type[joint] in (HINGE, SLIDE):
                found[joint].append(_drive(model, actuator))
    drives = {}
    for joint, each in found.items():
        drive = each[0] if len(each) == 1 else JointDrive(Drive.EFFORT, sum(one.strength for one in each))
        if model.jnt_actfrclimited[joint]:
            drive = drive._replace(strength=min(drive.strength, np.abs(model.jnt_actfrcrange[joint]).max()))
        drives[joint] = drive
    return drives


def _drive(model: mujoco.MjModel, actuator: int) -> JointDrive:
    # Before an actuator could have several controls and outputs, all three had one index.
    control = model.actuator_ctrladr[actuator] if hasattr(model, "actuator_ctrladr") else actuator
    output = model.actuator_outadr[actuator] if hasattr(model, "actuator_outadr") else actuator
    gear, gain = float(model.actuator_gear[output, 0]), float(model.actuator_gainprm[actuator, 0])
    stiffness, damping = (-model.actuator_biasprm[actuator, 1:3]).tolist()
    bias = model.actuator_biastype[actuator]
    strength = math.inf
    if model.actuator_forcelimited[actuator]:
        strength = np.abs(model.actuator_forcerange[actuator] * gear).max()
    if model.actuator_gaintype[actuator] != _FIXED_GAIN or not gear:
        return JointDrive(Drive.EFFORT, strength)

    activations = model.actuator_actnum[actuator]
    signal = model.nu + model.actuator_actadr[actuator] + activations - 1 if activations else control
    if bias == _AFFINE_BIAS and stiffness > 0:
        return JointDrive(
            Drive.SERVO, strength, stiffness * gear**2, damping * gear**2, signal, gain / stiffness / gear
        )
    if bias == _AFFINE_BIAS and damping > 0:
        return JointDrive(Drive.MOTOR, strength, signal=signal, factor=gain / damping / gear)
    if bias == _NO_BIAS and model.actuator_ctrllimited[control] and not activations:
        strength = min(strength, np.abs(model.actuator_ctrlrange[control] * gain * gear).max())
    return JointDrive(Drive.EFFORT, strength)
