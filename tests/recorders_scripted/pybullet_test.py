"""What Orrery reads from the Python module, beside what PyBullet said."""

import math
import subprocess
import sys
from typing import Any

import pybullet as p
import pybullet_data
from pybullet_utils.bullet_client import BulletClient

from harness import Case, Opened, main, turned, y_up
from orrery_recorder.pybullet import PyBulletRecorder

STEP = 1 / 200
TILTED = p.getQuaternionFromEuler((0.3, 0.5, 0.7))
DOWN = (0, -1, 0)

UNTOUCHED = """
import sys, pybullet as p, pybullet_data
recording = sys.argv[1:]
if recording:
    from orrery_recorder.pybullet import PyBulletRecorder
p.connect(p.DIRECT)
p.setAdditionalSearchPath(pybullet_data.getDataPath())
p.setGravity(0, 0, -10)
p.loadSDF("stadium.sdf")
p.resetBasePositionAndOrientation(*p.loadMJCF("mjcf/hopper.xml"), (0, 0, 9), (0, 0, 0, 1))
p.loadURDF("cube.urdf", (0, 3, 0.6))
arm = p.loadURDF("kuka_iiwa/model.urdf", (3, 0, 0))
recorder = recording and PyBulletRecorder(*recording)
for step in range(100):
    tip = p.getLinkState(arm, 6)[0]
    p.setJointMotorControl2(arm, 1, p.VELOCITY_CONTROL, targetVelocity=tip[2])
    p.stepSimulation()
    recorder and recorder.record()
print(tip, p.getContactPoints(), p.createCollisionShape(p.GEOM_SPHERE), p.connect(p.DIRECT))
"""


def run(recorder: PyBulletRecorder, steps: int) -> None:
    for _ in range(steps):
        p.stepSimulation()
        recorder.record()


def ball(height: float, radius: float = 0.5) -> Any:
    return p.createMultiBody(2, p.createCollisionShape(p.GEOM_SPHERE, radius), basePosition=(0, 0, height))


def name_of(body: int, link: int) -> str:
    return str(p.getJointInfo(body, link)[12].decode())


class PyBullet(Case):
    def setUp(self) -> None:
        super().setUp()
        p.connect(p.DIRECT)
        self.addCleanup(p.disconnect)
        p.setAdditionalSearchPath(pybullet_data.getDataPath())
        p.setTimeStep(STEP)
        p.setGravity(0, 0, -10)

    def test_links_are_where_each_step_left_them(self) -> None:
        with PyBulletRecorder(self.file) as recorder:
            arm = p.loadURDF("franka_panda/panda.urdf", useFixedBase=True)
            figure = p.loadURDF("humanoid/humanoid.urdf", (3, 0, 3), TILTED, globalScaling=0.25)
            p.resetBaseVelocity(figure, (1, 0, 0), (0, 2, 1))
            p.setJointMotorControlMultiDof(figure, 3, p.POSITION_CONTROL, TILTED, force=(9, 9, 9))
            p.setJointMotorControlArray(arm, (0, 1, 5, 9), p.VELOCITY_CONTROL, targetVelocities=(1, 0.5, 2, 0.1))
            run(recorder, 20)
        opened = Opened(self.file)
        self.assertEqual(opened.warnings, "")
        for body, link in ((arm, 5), (arm, 9), (figure, 5)):
            told = p.getLinkState(body, link, computeLinkVelocity=True, computeForwardKinematics=True)
            found = opened.at(name_of(body, link), 0.1)
            self.near(found["position"], y_up(told[0]), 1e-6)
            self.near(turned(found["rotation"], (1, 2, 3)), y_up(turned(told[1], (1, 2, 3))))
            self.near(found["velocity"], y_up(told[6]))
            self.near(found["mass"], p.getDynamicsInfo(body, link)[0])
        angle, speed, _, effort = p.getJointState(arm, 1)
        found = opened.at("panda_joint2", 0.1)
        self.near([found["coordinate"], found["speed"]], [math.degrees(angle), math.degrees(speed)], 1e-3)
        self.near([found["effort"], found["error"]], [effort, 0], 1e-3)

    def test_a_fork_keeps_motors_and_constraints(self) -> None:
        arm, bob = p.loadURDF("kuka_iiwa/model.urdf", (3, 0, 0)), ball(2, 0.1)
        p.createConstraint(bob, -1, -1, -1, p.JOINT_POINT2POINT, (0, 0, 0), (1, 0, 0), (1, 0, 2))
        p.setJointMotorControl2(arm, 1, p.VELOCITY_CONTROL, targetVelocity=1, force=500)
        with PyBulletRecorder(self.file) as recorder:
            run(recorder, 100)
        fork = Opened(self.file).fork(0.1)
        self.near(fork.at(name_of(arm, 6), 0.4)["position"], y_up(p.getLinkState(arm, 6, 0, 1)[0]), 0.02)
        self.near(fork.at(f"body{bob}", 0.4)["position"], y_up(p.getBasePositionAndOrientation(bob)[0]), 0.03)

    def test_the_program_prints_and_does_the_same(self) -> None:
        plain, recorded = (
            subprocess.check_output([sys.executable, "-c", UNTOUCHED, *end]) for end in ([], [self.file])
        )
        self.assertEqual(recorded, plain)
        self.assertEqual(Opened(self.file).ask("simulate")[0]["worlds"][0]["steps"], 100)

    def test_rays_meet_each_shape_where_pybullets_do(self) -> None:
        corners = [(-0.5, -0.5, 0), (0.5, -0.5, 0), (0, 0.6, 0), (-0.1, 0, 0.7)]
        heights = {"heightfieldData": [0, 9, 2, 4, 7, 1, 8, 0, 3, 5, 0, 6], "meshScale": (0.4, 0.5, 0.05)}
        (self.folder / "hills.txt").write_text("0,9,2\n4,7,1\n8,0,3\n")
        make = p.createCollisionShape
        shapes = [
            make(p.GEOM_BOX, halfExtents=(0.3, 0.4, 0.5), collisionFramePosition=(0.1, 0, 0)),
            make(p.GEOM_CAPSULE, 0.3, height=1),
            make(p.GEOM_CYLINDER, 0.3, height=1, collisionFrameOrientation=TILTED),
            make(p.GEOM_MESH, vertices=corners, meshScale=(1, 2, 1)),
            make(p.GEOM_MESH, vertices=corners, indices=(0, 1, 3, 1, 2, 3)),
            make(p.GEOM_MESH, fileName="duck_vhacd.obj", meshScale=(0.5, 0.5, 0.5)),
            make(p.GEOM_MESH, fileName="duck.obj", flags=p.GEOM_FORCE_CONCAVE_TRIMESH),
            make(p.GEOM_HEIGHTFIELD, **heights, numHeightfieldRows=4, numHeightfieldColumns=3),
            make(p.GEOM_HEIGHTFIELD, fileName=str(self.folder / "hills.txt"), meshScale=(0.5, 0.5, 0.05)),
            p.createCollisionShapeArray([p.GEOM_SPHERE] * 2, [0.3, 0.2], collisionFramePositions=corners[2:]),
        ]
        for place, shape in enumerate(shapes):
            p.createMultiBody(0, shape, -1, (3 * place, 0, 0), TILTED, useMaximalCoordinates=place % 2)
        files = [("duck_vhacd.urdf", 10), ("r2d2.urdf", 1), ("kuka_iiwa/model.urdf", 3), ("cube.urdf", 0.7)]
        for place, (file, scale) in enumerate(files, len(shapes)):
            p.loadURDF(
                file, (3 * place, 0, -0.3), TILTED, useMaximalCoordinates=file == "cube.urdf", globalScaling=scale
            )
        [ant] = p.loadMJCF("mjcf/ant.xml")
        p.resetBasePositionAndOrientation(ant, (3 * 14, 0, 0), TILTED)
        for link in range(-1, p.getNumJoints(ant)):
            p.setCollisionFilterGroupMask(ant, link, 1, -1)
        p.loadURDF("plane_implicit.urdf", (0, 0, -3))
        PyBulletRecorder(self.file).close()

        origins = [
            (3 * place + x, y, 5.0) for place in range(15) for x in (-0.21, 0.04, 0.19) for y in (-0.17, 0.02, 0.22)
        ]
        expected = [10 * hit[2] for hit in p.rayTestBatch(origins, [(x, y, -5) for x, y, _ in origins])]
        self.near(Opened(self.file).distances([(y_up(origin), DOWN) for origin in origins], 0), expected, 0.02)

    def test_contacts_and_a_sensor_carry_the_weight(self) -> None:
        p.setPhysicsEngineParameter(numSubSteps=2)
        p.loadURDF("plane.urdf")
        ball(0.5)
        arm = p.loadURDF("kuka_iiwa/model.urdf", (3, 0, 1))
        p.enableJointForceTorqueSensor(arm, 6)
        with PyBulletRecorder(self.file) as recorder:
            run(recorder, 100)
        opened = Opened(self.file)
        [contact] = opened.at("body1", 0.5)["contacts"]
        self.assertEqual(contact["other"], opened.path("plane"))
        self.near([*contact["normal"], contact["force"]], [0, 1, 0, 20], 0.01)
        self.near(opened.at("lbr_iiwa_joint_7", 0.5)["force"], [0, 10 * p.getDynamicsInfo(arm, 6)[0], 0], 0.05)

    def test_bodies_come_change_go_and_are_reset(self) -> None:
        p.setGravity(0, 0, 0)
        with PyBulletRecorder(self.file) as recorder:
            first = ball(1)
            run(recorder, 10)
            p.changeDynamics(first, -1, mass=7)
            run(recorder, 10)
            p.removeBody(first)
            self.assertEqual(ball(2), first)
            for _ in range(10):
                p.stepSimulation()
            recorder.record()
            p.resetSimulation()
            ball(0, 0.25)
            run(recorder, 10)
        opened = Opened(self.file)
        self.near([opened.distances([((0, 5, 0), DOWN)], time)[0] for time in (0, 0.15, 0.157)], [3.5, 2.5, 4.75])
        self.near([opened.at("body0", time)["mass"] for time in (0, 0.075)], [2, 7])
        [told] = opened.ask("simulate")
        self.assertEqual([line["text"] for line in told["printed"]], ["The simulation was reset"])

    def test_a_batch_is_recorded_whole(self) -> None:
        places = [(0, 0, 0), (2, 0, 1), (4, 0, 2)]
        p.createMultiBody(0, p.createCollisionShape(p.GEOM_SPHERE, 0.5), batchPositions=places)
        PyBulletRecorder(self.file).close()
        self.near(Opened(self.file).distances([((x, 5, 0), DOWN) for x, _, _ in places], 0), [4.5, 3.5, 2.5])

    def test_rays_are_heard_and_tagged_on_the_recorders_own_server(self) -> None:
        other = BulletClient(p.DIRECT)
        self.addCleanup(lambda: other.disconnect())
        other.createMultiBody(0, other.createCollisionShape(p.GEOM_SPHERE, 1))
        with PyBulletRecorder(self.file, other) as recorder:
            other.stepSimulation()
            p.rayTest((0, 0, 5), (0, 0, 0))
            with recorder.tagged("eye"):
                other.rayTest((0, 0, 5), (0, 0, 0))
            other.rayTestBatch([(3, 0, 5)], [(3, 0, 0)])
            other.stepSimulation()
            recorder.record()
        hit, miss = Opened(self.file).ask("simulate", "--queries")[0]["queries"]
        self.assertEqual((hit["tag"], miss["tag"], miss["hits"]), ("eye", "", []))
        self.near([hit["time"], *hit["hits"][0]["point"]], [1 / 240, 0, 1, 0], 1e-3)

    def test_a_soft_body_is_named_and_nan_is_kept(self) -> None:
        p.loadSoftBody("cloth_z_up.obj", (9, 0, 0))
        body = ball(1)
        with PyBulletRecorder(self.file) as recorder:
            run(recorder, 2)
            p.resetBaseVelocity(body, (math.nan, 0, 0))
            run(recorder, 2)
        opened = Opened(self.file)
        problems = opened.ask("check")[0]["problems"]
        self.assertIn(opened.path("body1"), [problem["path"] for problem in problems])
        self.assertIn("1 soft body", opened.warnings + str(problems))


if __name__ == "__main__":
    main()
