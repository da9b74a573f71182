"""What Orrery reads from the Python module, beside what MuJoCo said."""

import copy
import math
from typing import Any

import mujoco
import numpy as np

from harness import Case, Opened, main, turned, y_up
from orrery_recorder.mujoco import MujocoRecorder

ARM = """
    <worldbody>
      <geom name="floor" type="plane" size="5 5 1"/>
      <body name="upper" pos="0 0 2" euler="10 20 0">
        <joint name="swing" axis="0 1 0" pos="0 0 .1" ref="15" range="-60 80" damping=".2"/>
        <joint name="reach" type="slide" axis="1 0 1" stiffness="400" damping="20"/>
        <joint name="roll" axis="1 0 0" pos="0 .05 0" damping=".1" armature=".01"/>
        <geom type="capsule" fromto="0 0 0 .4 0 0" size=".05"/>
        <body name="lower" pos=".4 0 0">
          <joint name="elbow" axis="0 0 1"/>
          <geom type="box" size=".15 .03 .04" pos=".15 0 0" euler="30 0 0"/>
          <body name="tip" pos=".3 0 0"><geom size=".05"/></body>
        </body>
      </body>
      <body name="ball" pos="2 0 .3"><freejoint name="free"/><geom size=".1" mass="2"/></body>
    </worldbody>
    <actuator><position joint="elbow" kp="30" kv="3"/><motor joint="roll" gear="2"/></actuator>"""

GALLERY = """
    <asset>
      <mesh name="wedge" vertex="-.5 -.5 0  .5 -.5 0  0 .6 0  -.1 0 .7  0 0 .1"/>
      <hfield name="hills" nrow="3" ncol="4" size=".6 .5 .8 .1" elevation="0 9 2 4  7 1 8 0  3 5 0 6"/>
    </asset>
    <worldbody>
      <geom type="plane" size="0 0 1" pos="0 0 -2" euler="3 2 0"/>
      <geom type="hfield" hfield="hills" euler="0 0 20"/>
      <body pos="2 0 0" euler="20 30 40"><geom type="mesh" mesh="wedge" euler="0 10 0"/></body>
      <body pos="4 0 0" euler="20 30 40"><geom type="ellipsoid" size=".3 .5 .7"/></body>
      <body pos="6 0 0" euler="20 30 40"><geom type="capsule" size=".3 .5"/></body>
      <body pos="8 0 0" euler="20 30 40"><geom type="cylinder" size=".3 .5"/></body>
      <body pos="10 0 0" euler="20 30 40"><geom type="box" size=".3 .4 .5"/><geom size=".3" pos="0 0 .5"/></body>
      <body pos="12 0 0"><geom size=".6" contype="0" conaffinity="0" group="1"/></body>
    </worldbody>"""


def loaded(content: str, options: str = "") -> tuple[Any, Any]:
    model = mujoco.MjModel.from_xml_string(f'<mujoco><option timestep=".002">{options}</option>{content}</mujoco>')
    return model, mujoco.MjData(model)


def run(recorder: MujocoRecorder, model: Any, data: Any, steps: int) -> None:
    for _ in range(steps):
        mujoco.mj_step(model, data)
        recorder.record()


def forwarded(model: Any, data: Any) -> Any:
    fresh = copy.copy(data)
    mujoco.mj_forward(model, fresh)
    return fresh


class Mujoco(Case):
    def test_bodies_are_where_each_step_left_them(self) -> None:
        model, data = loaded(ARM)
        data.ctrl, data.qvel[:4] = (0.5, 0.3), (1, 0.5, 3, 0)
        with MujocoRecorder(self.file, model, data) as recorder:
            moments = [forwarded(model, data)]
            run(recorder, model, data, 100)
            moments.append(forwarded(model, data))
        opened = Opened(self.file)
        self.assertEqual(opened.warnings, "")
        for moment in moments:
            for name in ("upper", "tip", "ball"):
                body, found = moment.body(name), opened.at(name, round(moment.time, 6))
                motion = np.zeros(6)
                mujoco.mj_objectVelocity(model, moment, mujoco.mjtObj.mjOBJ_BODY, body.id, motion, 0)
                self.near(found["position"], y_up(body.xpos), 1e-6)
                self.near(turned(found["rotation"], (1, 2, 3)), y_up(body.xmat.reshape(3, 3) @ (1, 2, 3)))
                self.near(found["velocity"], y_up(motion[3:]))
                self.near(found["mass"], model.body(name).mass[0])
        for name, unit in (
            ("swing", math.degrees(1)),
            ("reach", 1),
            ("roll", math.degrees(1)),
            ("elbow", 180 / math.pi),
        ):
            joint, found = data.joint(name), opened.at(name, 0.2)
            self.near([found["coordinate"], found["speed"]], [joint.qpos[0] * unit, joint.qvel[0] * unit], 1e-3)
            self.near([found["effort"], found["error"]], [joint.qfrc_actuator[0], 0])

    def test_a_fork_goes_on_as_mujoco_did(self) -> None:
        model, data = loaded(ARM)
        data.ctrl = (0.5, 0.3)
        with MujocoRecorder(self.file, model, data) as recorder:
            run(recorder, model, data, 200)
        self.near(
            Opened(self.file).fork(0.1).at("tip", 0.3)["position"], y_up(forwarded(model, data).body("tip").xpos), 0.02
        )

    def test_the_simulation_is_untouched(self) -> None:
        model, data = loaded(ARM)
        alone = mujoco.MjData(model)
        with MujocoRecorder(self.file, model, data) as recorder:
            run(recorder, model, data, 300)
        mujoco.mj_step(model, alone, 300)
        for field in ("qpos", "qvel", "qacc_warmstart", "xpos", "cvel", "cfrc_ext", "cfrc_int"):
            self.assertEqual(getattr(data, field).tobytes(), getattr(alone, field).tobytes(), field)

    def test_rays_meet_each_geom_where_mujocos_do(self) -> None:
        model, data = loaded(GALLERY)
        MujocoRecorder(self.file, model, data).close()
        mujoco.mj_forward(model, data)
        origins = [(x + dx, y, 3.0) for x in range(0, 14, 2) for dx in (-0.23, 0.04, 0.17) for y in (-0.19, 0.02, 0.26)]
        solid, geom = np.array([1, 0, 0, 0, 0, 0], np.uint8), np.zeros(1, np.int32)
        expected = [mujoco.mj_ray(model, data, origin, (0, 0, -1), solid, True, -1, geom) for origin in origins]
        self.near(Opened(self.file).distances([(y_up(origin), (0, -1, 0)) for origin in origins], 0), expected, 5e-3)

    def test_contacts_and_joints_carry_the_weight_also_in_sleep(self) -> None:
        model, data = loaded(
            """<worldbody><geom name="floor" type="plane" size="5 5 1"/>
            <body name="crate" pos="0 0 .1"><freejoint/><geom type="box" size=".1 .1 .1" mass="2"/></body>
            <body name="beam" pos="1 0 1"><joint name="pivot"/><geom size=".1" pos=".5 0 0" mass="3"/></body>
            </worldbody>""",
            '<flag sleep="enable"/>',
        )
        with MujocoRecorder(self.file, model, data) as recorder:
            run(recorder, model, data, 500)
        self.assertEqual(data.ncon, 0)
        opened = Opened(self.file)
        crate, pivot = opened.at("crate", 1), opened.at("pivot", 0.004)
        self.assertTrue(crate["sleeping"])
        self.assertEqual([contact["other"] for contact in crate["contacts"]], [opened.path("floor")] * 4)
        self.near(crate["contacts"][0]["normal"], [0, 1, 0])
        self.near(crate["contact_force"], 2 * 9.81, 0.1)
        self.near(pivot["force"] + pivot["torque"], [0, 3 * 9.81, 0, 0, 0, 1.5 * 9.81])

    def test_mocap_bodies_equalities_and_the_model_change(self) -> None:
        model, data = loaded("""
            <worldbody>
              <body name="hand" mocap="true" pos="0 0 2" euler="0 0 30"><geom size=".1"/></body>
              <body name="load" pos="0 .2 1" euler="40 0 0"><freejoint/><geom size=".1" mass="1"/></body>
            </worldbody>
            <equality><weld name="grip" body1="load" body2="hand" anchor="0 0 -.5"/></equality>""")
        with MujocoRecorder(self.file, model, data) as recorder:
            run(recorder, model, data, 50)
            data.eq_active[0], data.mocap_pos[0] = False, (3, 0, 2)
            model.body("load").mass[0], model.geom_size[0, 0] = 5, 0.5
            run(recorder, model, data, 50)
        opened = Opened(self.file)
        self.assertEqual(opened.at("hand", 0.2)["attributes"]["body.type"], "kinematic")
        self.near(opened.distances([((3, 5, 0), (0, -1, 0))], 0.2), [2.5])
        self.near([opened.at("load", time)["mass"] for time in (0.05, 0.2)], [1, 5])
        self.near(opened.at("grip", 0)["error"], 0)
        self.assertFalse(opened.at("grip", 0.2)["holds"])

    def test_time_goes_on_over_skipped_steps_and_resets(self) -> None:
        model, data = loaded(ARM)
        with MujocoRecorder(self.file, model, data) as recorder:
            data.joint("free").qpos[2] = 5
            recorder.record()
            mujoco.mj_step(model, data, 50)
            recorder.record()
            height = data.joint("free").qpos[2]
            mujoco.mj_resetData(model, data)
            recorder.record()
            run(recorder, model, data, 4)
            data.joint("free").qvel[0] = 1e300
            mujoco.set_mju_user_warning(lambda _: None)
            run(recorder, model, data, 1)
        opened = Opened(self.file)
        self.near([opened.at("ball", time)["position"][1] for time in (0, 0.1, 0.102)], [5, height, 0.3])
        first, second = opened.ask("simulate")[0]["printed"]
        self.assertEqual(first["text"], "The simulation was reset")
        self.assertIn("velocity was NaN, infinite or huge", second["text"])

    def test_nan_is_kept(self) -> None:
        model, data = loaded(ARM, '<flag autoreset="disable"/>')
        mujoco.set_mju_user_warning(lambda _: None)
        with MujocoRecorder(self.file, model, data) as recorder, np.errstate(all="raise"):
            run(recorder, model, data, 5)
            data.joint("free").qvel[0] = math.nan
            run(recorder, model, data, 2)
            self.assertTrue(recorder.is_recording)
        opened = Opened(self.file)
        self.assertIn(opened.path("ball"), [problem["path"] for problem in opened.ask("check")[0]["problems"]])

    def test_a_ray_is_logged_with_its_tag(self) -> None:
        model, data = loaded(ARM)
        mujoco.mj_forward(model, data)
        geom = np.zeros(1, np.int32)
        distance = mujoco.mj_ray(model, data, (2, 0, 3), (0, 0, -1), None, True, -1, geom)
        with MujocoRecorder(self.file, model, data) as recorder:
            recorder.ray((2, 0, 3), (0, 0, -1), distance, geom[0], tag="eye", body=recorder.body_id("tip"))
            run(recorder, model, data, 1)
        opened = Opened(self.file)
        [query] = opened.ask("simulate", "--queries")[0]["queries"]
        self.assertEqual((query["tag"], query["hits"][0]["path"]), ("eye", opened.path("ball")))
        self.near(query["hits"][0]["point"], [2, 0.4, 0])


if __name__ == "__main__":
    main()
