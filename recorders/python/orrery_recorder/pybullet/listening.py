"""Wraps functions of `pybullet`, to take notes of what they were given."""

import functools
import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import pybullet

from ..descriptions import Drive
from . import told_shapes
from .notes import Arguments, BodyNotes, Motor, Notes, Source, Watcher, notes_of, watchers_of

_DEFAULT_STRENGTH = 100_000.0


class _Call(NamedTuple):
    client: int
    given: Arguments
    result: Any

    @property
    def notes(self) -> Notes:
        return notes_of[self.client]

    @property
    def watchers(self) -> list[Watcher]:
        return list(watchers_of[self.client])

    @property
    def body(self) -> int:
        return int(self.given["bodyUniqueId" if "bodyUniqueId" in self.given else "bodyIndex"])

    def changed(self, body: int, *, in_shape: bool = False) -> None:
        for watcher in self.watchers:
            watcher.body_changed(body, in_shape=in_shape)


_Listener = Callable[[_Call], None]
_listeners: dict[str, tuple[list[str], _Listener]] = {}


def _after(function: str, parameters: str) -> Callable[[_Listener], _Listener]:
    """Take all of the function's parameters before `physicsClientId`, in order. `_` is one that is not read."""

    def register(listener: _Listener) -> _Listener:
        _listeners[function] = [*parameters.split(), "physicsClientId"], listener
        return listener

    return register


def start() -> None:
    for function, (parameters, listener) in _listeners.items():
        setattr(pybullet, function, _Wrapped(getattr(pybullet, function), parameters, listener))


class _Wrapped:
    def __init__(self, function: Callable[..., Any], parameters: list[str], listener: _Listener) -> None:
        functools.update_wrapper(self, function)
        self._function, self._parameters, self._listener = function, parameters, listener

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """A BulletClient passes its ID only to what `inspect.isbuiltin` accepts."""
        return type(self._function)

    def __reduce__(self) -> str:
        return self._function.__name__

    def __call__(self, *ordered: Any, **named: Any) -> Any:
        given = dict(zip(self._parameters, ordered, strict=False), **named)
        client = given.get("physicsClientId", 0)
        if self._listener is _stepped:
            for watcher in list(watchers_of[client]):
                watcher.before_step()
        result = self._function(*ordered, **named)
        try:
            self._listener(_Call(client, given, result))
        except Exception as error:
            logging.getLogger("orrery_recorder").warning("Orrery missed %s: %r", self._function.__name__, error)
        return result


@_after("stepSimulation", "")
def _stepped(call: _Call) -> None:
    notes = call.notes
    notes.efforts, notes.next_efforts = notes.next_efforts, {}
    for watcher in call.watchers:
        watcher.after_step()


@_after("resetSimulation", "flags")
def _reset(call: _Call) -> None:
    notes_of.pop(call.client, None)
    for watcher in call.watchers:
        watcher.was_reset()


@_after("disconnect", "")
def _disconnected(call: _Call) -> None:
    _reset(call)


@_after("setAdditionalSearchPath", "path")
def _searches(call: _Call) -> None:
    told_shapes.search_folders[:-1] = [call.given["path"]]


@_after("setPhysicsEngineParameter", "_ _ _ _ _ collisionFilterMode" + " _" * 21)
def _configured(call: _Call) -> None:
    if (mode := call.given.get("collisionFilterMode", -1)) >= 0:
        call.notes.either_mask = bool(mode)


@_after(
    "createCollisionShape",
    "shapeType radius halfExtents height fileName meshScale planeNormal flags collisionFramePosition "
    "collisionFrameOrientation vertices indices _ heightfieldData numHeightfieldRows _ replaceHeightfieldIndex",
)
def _made_collider(call: _Call) -> None:
    geometry, notes = told_shapes.geometry_of(call.given), call.notes
    if not (replaced := notes.colliders.get(call.given.get("replaceHeightfieldIndex", -1))):
        notes.colliders[call.result] = [geometry]
        return
    replaced[0] = replace(replaced[0], heights=geometry.heights)
    for body, its in notes.bodies.items():
        if any(link.colliders is replaced for link in its.made):
            call.changed(body, in_shape=True)


@_after(
    "createCollisionShapeArray",
    "shapeTypes radii halfExtents lengths fileNames meshScales planeNormals flags collisionFramePositions "
    "collisionFrameOrientations",
)
def _made_colliders(call: _Call) -> None:
    call.notes.colliders[call.result] = told_shapes.geometries_of(call.given)


@_after(
    "createVisualShape",
    "shapeType radius halfExtents length fileName meshScale planeNormal flags _ _ visualFramePosition "
    "visualFrameOrientation vertices indices _ _",
)
def _made_visual(call: _Call) -> None:
    call.notes.visuals[call.result] = [told_shapes.geometry_of(call.given)]


@_after(
    "createMultiBody",
    "_ baseCollisionShapeIndex baseVisualShapeIndex _ _ baseInertialFramePosition baseInertialFrameOrientation _ "
    "linkCollisionShapeIndices linkVisualShapeIndices _ _ linkInertialFramePositions linkInertialFrameOrientations "
    "_ _ _ _ flags _",
)
def _made_body(call: _Call) -> None:
    links = told_shapes.links_of(call.given, call.notes)
    for body in call.result if isinstance(call.result, tuple) else [call.result]:
        _added(call, body, BodyNotes(made=links))


@_after("loadURDF", "fileName _ _ _ _ flags globalScaling")
def _loaded_urdf(call: _Call) -> None:
    source = Source(told_shapes.found(call.given["fileName"]), scale=call.given.get("globalScaling", 1.0))
    _added(call, call.result, BodyNotes(source))


@_after("loadMJCF", "mjcfFileName flags _")
def _loaded_mjcf(call: _Call) -> None:
    file = told_shapes.found(call.given["mjcfFileName"])
    for place, body in enumerate(call.result):
        _added(call, body, BodyNotes(Source(file, is_mjcf=True, place=place)))


def _added(call: _Call, body: int, notes: BodyNotes) -> None:
    notes.flags = max(call.given.get("flags", 0), 0)
    call.notes.bodies[body] = notes
    call.changed(body, in_shape=True)


@_after("removeBody", "bodyUniqueId")
def _removed(call: _Call) -> None:
    notes, body = call.notes, call.body
    notes.bodies.pop(body, None)
    notes.passing = {pair for pair in notes.passing if all(link[0] != body for link in pair)}
    for watcher in call.watchers:
        watcher.body_removed(body)


@_after("changeDynamics", "bodyUniqueId _ _ _ _ _ _ linearDamping angularDamping" + " _" * 15)
def _changed_dynamics(call: _Call) -> None:
    notes = call.notes.bodies[call.body]
    if (damping := call.given.get("linearDamping", -1)) >= 0:
        notes.damping = damping
    if (damping := call.given.get("angularDamping", -1)) >= 0:
        notes.angular_damping = damping
    call.changed(call.body)


@_after("changeVisualShape", "objectUniqueId _ _ _ _ _ _")
def _changed_visual(call: _Call) -> None:
    call.changed(call.given["objectUniqueId"], in_shape=True)


@_after("setCollisionFilterGroupMask", "bodyUniqueId linkIndexA collisionFilterGroup collisionFilterMask")
def _filtered(call: _Call) -> None:
    given = call.given
    call.notes.bodies[call.body].filters[given["linkIndexA"]] = (
        given["collisionFilterGroup"],
        given["collisionFilterMask"],
    )
    call.changed(call.body)


@_after("setCollisionFilterPair", "bodyUniqueIdA bodyUniqueIdB linkIndexA linkIndexB enableCollision")
def _filtered_pair(call: _Call) -> None:
    pair = frozenset((call.given["bodyUniqueId" + side], call.given["linkIndex" + side]) for side in "AB")
    (call.notes.passing.discard if call.given["enableCollision"] else call.notes.passing.add)(pair)
    for body, _ in pair:
        call.changed(body)


@_after("setJointMotorControl2", "bodyUniqueId jointIndex controlMode targetPosition targetVelocity force _ _ _")
def _drove(call: _Call) -> None:
    given = call.given
    targets = given.get("targetPosition", 0.0), given.get("targetVelocity", 0.0)
    _drive(call, given["jointIndex"], *targets, given.get("force", _DEFAULT_STRENGTH))


@_after(
    "setJointMotorControlArray", "bodyUniqueId jointIndices controlMode targetPositions targetVelocities forces _ _"
)
def _drove_several(call: _Call) -> None:
    joints = call.given["jointIndices"]
    defaults = {"targetPositions": 0.0, "targetVelocities": 0.0, "forces": _DEFAULT_STRENGTH}
    columns = [call.given.get(name, [default] * len(joints)) for name, default in defaults.items()]
    for joint, position, speed, force in zip(joints, *columns, strict=False):
        _drive(call, joint, position, speed, force)


def _drive(call: _Call, joint: int, position: float, speed: float, force: float) -> None:
    body, mode = call.body, call.given["controlMode"]
    notes = call.notes.bodies[body]
    if mode == pybullet.TORQUE_CONTROL:
        efforts = call.notes.next_efforts
        efforts[body, joint] = efforts.get((body, joint), 0.0) + float(force)
        is_news = joint not in notes.pushed
        notes.pushed.add(joint)
    else:
        drive, target = (Drive.MOTOR, speed) if mode == pybullet.VELOCITY_CONTROL else (Drive.SERVO, position)
        old, notes.motors[joint] = notes.motors.get(joint), Motor(drive, float(target), float(force))
        is_news = old is None or (old.drive, old.strength) != (drive, force)
    if is_news:
        call.changed(body)


@_after("createConstraint", "_ " * 10)
@_after("changeConstraint", "_ " * 8)
@_after("removeConstraint", "_")
def _constrained(call: _Call) -> None:
    for watcher in call.watchers:
        watcher.constraints_changed()


@_after("rayTest", "rayFromPosition rayToPosition collisionFilterMask _")
def _cast(call: _Call) -> None:
    given = call.given
    for watcher in call.watchers:
        for result in call.result[:1]:
            mask = given.get("collisionFilterMask", -1)
            watcher.was_cast(given["rayFromPosition"], given["rayToPosition"], result, mask, (-1, -1))


@_after(
    "rayTestBatch", "rayFromPositions rayToPositions _ parentObjectUniqueId parentLinkIndex _ collisionFilterMask _"
)
def _cast_several(call: _Call) -> None:
    given = call.given
    frame = given.get("parentObjectUniqueId", -1), given.get("parentLinkIndex", -1)
    for watcher in call.watchers:
        for start, end, result in zip(given["rayFromPositions"], given["rayToPositions"], call.result, strict=False):
            watcher.was_cast(start, end, result, given.get("collisionFilterMask", -1), frame)
