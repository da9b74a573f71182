"""Follows one physics server from step to step."""

import contextlib
import math
from collections.abc import Iterator
from typing import NamedTuple

import pybullet

from ..descriptions import Combine, Drive, Rules
from ..geometry import Numbers, Pose
from ..recorder import Destination, Recorder, counted
from ..rows import Contact, Hit, State
from ..world import Rows
from .bodies import Assembly
from .joints import describe_constraint, describe_joint, motor_of, reading_of
from .notes import Link, RayResult, notes_of, watchers_of
from .skeleton import Skeleton


class _Settings(NamedTuple):
    step: float
    substeps: int
    gravity: Numbers


class PyBulletRecorder(Recorder):
    """Call `record` after each `stepSimulation`, or after several. Time 0 is just before the first.

    `client` is the ID that `connect` returned, or a `BulletClient`.
    """

    def __init__(
        self, destination: Destination, client: object = 0, *, name: str = "PyBullet", contacts: bool = True
    ) -> None:
        self._client = client if isinstance(client, int) else int(vars(client)["_client"])
        self._settings = self._ask_for_settings()
        rules = Rules(
            engine=f"PyBullet {pybullet.getAPIVersion()}",
            up="z",
            gravity=self._settings.gravity,
            friction=Combine.PRODUCT,
            restitution=Combine.PRODUCT,
            either_mask=notes_of[self._client].either_mask,
        )
        super().__init__(destination, name, rules)
        self._records_contacts = contacts
        self._assemblies: dict[int, Assembly] = {}
        self._soft: set[int] = set()
        self._fixed_bases: dict[int, State | None] = {}
        self._constraints: set[int] = set()
        self._stale: dict[int, bool] = {}
        """The bodies to describe again, and whether their shapes too."""
        self._are_constraints_stale = True
        self._steps: int | None = None
        """Those since the last record. None until one has been heard."""
        self._was_reset = False
        self._tag = ""
        watchers_of[self._client].add(self)
        self.before_step()

    def record(self, seconds: float | None = None) -> None:
        """Record what has happened since the last call. Only a real-time simulation needs to say how long that took."""
        if not self.is_recording:
            return
        with self._sparing_the_program():
            self._catch_up()
            if seconds is None:
                seconds = self._settings.step * (1 if self._steps is None else self._steps)
            self._steps = self._steps and 0
            self._record_step(seconds, has_contacts=self._records_contacts and seconds > 0)
            self.capture.file.flush()

    def body_id(self, body: int, link: int = -1) -> int:
        """Turn PyBullet's IDs into the one that `log` and `query` take."""
        if (body, link) not in self._body_ids and self.is_recording:
            with self._sparing_the_program():
                self._catch_up()
        return self._body_ids.get((body, link), 0)

    @contextlib.contextmanager
    def tagged(self, tag: str) -> Iterator[None]:
        """Give a tag to the rays that are cast within `with`."""
        outer, self._tag = self._tag, tag
        try:
            yield
        finally:
            self._tag = outer

    def before_step(self) -> None:
        if self._steps or not self.is_recording:
            return
        with self._sparing_the_program():
            if self.time == 0 or self._was_reset:
                self._catch_up()
                self._record_step(0.0, has_contacts=False)
            elif self._stale:
                self._catch_up()

    def after_step(self) -> None:
        self._steps = (self._steps or 0) + 1

    def body_changed(self, body: int, *, in_shape: bool = False) -> None:
        self._stale[body] = in_shape or self._stale.get(body, False)

    def body_removed(self, body: int) -> None:
        self._soft.discard(body)
        self._fixed_bases.pop(body, None)
        self._are_constraints_stale = True
        if (assembly := self._assemblies.pop(body, None)) and self.is_recording:
            for link in assembly.skeleton.links:
                self.remove_body(self._body_ids.pop((body, link)))
                self._drop_joint((body, link))

    def constraints_changed(self) -> None:
        self._are_constraints_stale = True

    def was_reset(self) -> None:
        self._was_reset = self._was_reset or bool(self._assemblies)
        self._steps = self._steps and 0
        for body in [*self._assemblies, *self._soft]:
            self.body_removed(body)

    def was_cast(self, start: Numbers, end: Numbers, result: RayResult, mask: int, frame: Link) -> None:
        if not self.is_recording:
            return
        if self._steps:
            self.record()
        elif self._stale or self._was_reset:
            self.before_step()
        if frame in self._body_ids:
            pose = Pose(*self._assemblies[frame[0]].skeleton.states()[frame[1] + 1][:2])
            start, end = pose.point(start), pose.point(end)
        body, link, share, point, normal = result
        hits = [Hit(self._body_ids.get((body, link), 0), point, normal, share)] if body >= 0 else []
        self.query(start, end, hits, tag=self._tag, body=self._body_ids.get(frame, 0), mask=mask)

    def _ask_for_settings(self) -> _Settings:
        told = pybullet.getPhysicsEngineParameters(self._client)
        gravity = told["gravityAccelerationX"], told["gravityAccelerationY"], told["gravityAccelerationZ"]
        return _Settings(told["fixedTimeStep"], max(told["numSubSteps"], 1), gravity)

    def _catch_up(self) -> None:
        """Describe what is new or has changed."""
        client = self._client
        settings = self._ask_for_settings()
        if settings != self._settings:
            self._settings = settings
            self.change_rules(gravity=settings.gravity)
        count = pybullet.getNumBodies(client)
        if count != len(self._assemblies) + len(self._soft) or self._stale.keys() - self._assemblies.keys():
            present = self._list_bodies()
            for body in {*self._assemblies, *self._soft}.difference(present):
                self.body_removed(body)
            self._stale = {
                b: self._stale.get(b, True) for b in present if b in self._stale or b not in self._assemblies
            }
            for body in self._soft:
                self._stale.pop(body, None)
        if self._stale:
            self._describe_bodies()
        if self._are_constraints_stale or len(self._constraints) != pybullet.getNumConstraints(client):
            self._describe_constraints()

    def _list_bodies(self) -> list[int]:
        client = self._client

        def listed() -> list[int]:
            return [pybullet.getBodyUniqueId(index, client) for index in range(pybullet.getNumBodies(client))]

        # A client does not list a batch of bodies until it is told to ask its server.
        if notes_of[client].bodies.keys() - listed():
            pybullet.syncBodyInfo(client)
        return listed()

    def _describe_bodies(self) -> None:
        stale, self._stale = self._stale, {}
        notes, ids = notes_of[self._client], self._body_ids
        for body, in_shape in stale.items():
            skeleton, its = Skeleton(self._client, body), notes.bodies[body]
            if skeleton.is_soft:
                self._soft.add(body)
                continue
            is_new = body not in self._assemblies
            if in_shape:
                name = self._name_for(skeleton, is_made=bool(its.made)) if is_new else self._assemblies[body].name
                self._assemblies[body] = Assembly(skeleton, its, name)
            assembly = self._assemblies[body]
            assembly.skeleton = skeleton
            for link in skeleton.links:
                others = [other for pair in notes.passing if (body, link) in pair for other in pair - {(body, link)}]
                earlier = [ids[key] for key in others if key in ids and ids[key] < ids.get((body, link), math.inf)]
                self._put_body((body, link), assembly.describe(link, its, earlier))
            for joint in skeleton.links[1:]:
                self._put_joint((body, joint), describe_joint(skeleton, joint, its, self._settings.step, ids))
            if assembly.is_anchored(-1) and not assembly.was_moved:
                self._fixed_bases.setdefault(body, None)
            else:
                self._fixed_bases.pop(body, None)
            if is_new and not self._steps and not self._was_reset:
                places = {ids[body, link]: state for link, state in enumerate(skeleton.states(), -1)}
                self._add_step(0.0, self._changed(places), None, Rows())
        self.change_rules(missing=counted({"soft body|soft bodies": len(self._soft)}))

    def _name_for(self, skeleton: Skeleton, *, is_made: bool) -> str:
        if is_made or not skeleton.name:
            return f"body{skeleton.body}"
        name = skeleton.name.removesuffix(".urdf")
        is_taken = any(other.name == name for other in self._assemblies.values())
        return f"{name} {skeleton.body}" if is_taken else name

    def _describe_constraints(self) -> None:
        client = self._client
        present = {pybullet.getConstraintUniqueId(index, client) for index in range(pybullet.getNumConstraints(client))}
        for constraint in sorted(present | self._constraints):
            joint = describe_constraint(client, constraint, self._body_ids) if constraint in present else None
            known = self._joints.get(self._joint_ids.get(constraint, 0))
            if joint is None or (known and (known.a, known.b, known.kind) != (joint.a, joint.b, joint.kind)):
                self._drop_joint(constraint)
            if joint:
                self._put_joint(constraint, joint)
        self._constraints, self._are_constraints_stale = present, False

    def _record_step(self, seconds: float, *, has_contacts: bool) -> None:
        was_reset, self._was_reset = self._was_reset, False
        states: dict[int, State] = {}
        readings: list[bytes] = []
        for body, assembly in self._assemblies.items():
            joints = assembly.skeleton.joint_states()
            links = assembly.skeleton.states(joints)
            if body in self._fixed_bases:
                self._notice_moving(body, links[0], seconds)
            for link, state in enumerate(links, -1):
                states[self._body_ids[body, link]] = state
            for index, now in enumerate(joints):
                effort, target = self._drive(body, index, sum(now.efforts))
                reading = reading_of(assembly.skeleton.joints[index], now, links[index + 1], effort, target)
                readings.append(reading.encode(self._joint_ids[body, index]))
        if self._stale:
            self._describe_bodies()
        # A reset takes a step of its own, so that the old bodies and the new are never there together.
        seconds = seconds or (self._settings.step if was_reset else 0.0)
        contacts = self._contacts(seconds) if has_contacts else None
        self._add_step(seconds, self._changed(states), contacts, Rows.of(readings))
        if was_reset:
            self.log("The simulation was reset")

    def _notice_moving(self, body: int, base: State, seconds: float) -> None:
        """Make a base without mass kinematic once the program moves it."""
        before, self._fixed_bases[body] = self._fixed_bases[body], base
        if before and before[:2] != base[:2] and seconds:
            self._assemblies[body].was_moved = True
            self.body_changed(body)

    def _drive(self, body: int, joint: int, motor_effort: float) -> tuple[float, float]:
        """Return its effort and target."""
        notes = notes_of[self._client]
        motor, added = motor_of(notes.bodies[body], joint, self._settings.step), notes.efforts.get((body, joint), 0.0)
        return motor_effort * self._settings.substeps + added, added if motor.drive == Drive.EFFORT else motor.target

    def _contacts(self, seconds: float) -> Rows:
        # PyBullet divides the impulse of the last substep by the whole step.
        ids, factor, rows = self._body_ids, seconds * self._settings.substeps, []
        for row in pybullet.getContactPoints(physicsClientId=self._client):
            a, b = ids.get((row[1], row[3])), ids.get((row[2], row[4]))
            if a and b:
                rows.append(Contact(a, b, row[6], row[7], row[8], row[9] * factor).encode())
        return Rows.of(rows)
