"""Print the processor's microseconds for an engine's step, for recording it, and for that with contacts.

Usage: scripted_recorders.py mujoco [MODEL.xml] | pybullet [ROBOT.urdf] | godot3 PROGRAM | godot4 PROGRAM

Without a file, 1,000 boxes settle in stacks. In Godot, 200 do.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PLACES = [(1.1 * x, 1.1 * y, 0.5 + z) for x in range(20) for y in range(10) for z in range(5)]

sys.path.insert(0, str(ROOT / "recorders/python"))


def timed(step: Callable[[], object], record: Callable[[], None] | None, steps: int) -> float:
    """Return the time of `record`, or without one that of `step`."""
    seconds = 0.0
    for _ in range(steps):
        if record:
            step()
        start = time.process_time()
        (record or step)()
        seconds += time.process_time() - start
    return seconds / steps * 1e6


def of_mujoco(capture: Path | None, contacts: bool, file: str = "") -> float:
    import mujoco

    from orrery_recorder.mujoco import MujocoRecorder

    boxes = "".join(
        f'<body pos="{x} {y} {z}"><freejoint/><geom type="box" size=".5 .5 .5"/></body>' for x, y, z in PLACES
    )
    pile = f'<mujoco><size memory="1G"/><worldbody><geom type="plane" size="0 0 1"/>{boxes}</worldbody></mujoco>'
    model = mujoco.MjModel.from_xml_path(file) if file else mujoco.MjModel.from_xml_string(pile)
    data = mujoco.MjData(model)
    record = MujocoRecorder(capture, model, data, contacts=contacts).record if capture else None
    return timed(lambda: mujoco.mj_step(model, data), record, 1000 if file else 20)


def of_pybullet(capture: Path | None, contacts: bool, file: str = "") -> float:
    import pybullet as p

    from orrery_recorder.pybullet import PyBulletRecorder

    p.connect(p.DIRECT)
    p.setGravity(0, 0, -9.81)
    p.createMultiBody(0, p.createCollisionShape(p.GEOM_PLANE))
    box = p.createCollisionShape(p.GEOM_BOX, halfExtents=(0.5, 0.5, 0.5))
    if file:
        p.loadURDF(file, (0, 0, 0.5))
    else:
        p.createMultiBody(1, box, batchPositions=PLACES)
    record = PyBulletRecorder(capture, contacts=contacts).record if capture else None
    microseconds = timed(p.stepSimulation, record, 500 if file else 20)
    p.disconnect()
    return microseconds


def of_godot(capture: Path | None, contacts: bool, program: str) -> float:
    with tempfile.TemporaryDirectory() as project:
        for folder in ("shared", sys.argv[1]):
            shutil.copytree(ROOT / "recorders/godot" / folder, f"{project}/addons/orrery_recorder", dirs_exist_ok=True)
        shutil.copy(Path(__file__).with_name("godot_stacks.gd"), project)
        Path(project, "project.godot").touch()
        command = [program, "--headless", "--path", project, "--fixed-fps", "60", "-s", "godot_stacks.gd"]
        environment = {**os.environ, "CAPTURE": str(capture or ""), "CONTACTS": str(int(contacts))}

        def seconds_for(steps: int) -> float:
            before = sum(os.times()[2:4])
            subprocess.run(command, env={**environment, "STEPS": str(steps)}, capture_output=True, check=True)
            return sum(os.times()[2:4]) - before

        return (seconds_for(105) - seconds_for(5)) / 100 * 1e6


def main(engine: str, *arguments: str) -> None:
    measure = {"mujoco": of_mujoco, "pybullet": of_pybullet, "godot3": of_godot, "godot4": of_godot}[engine]
    with tempfile.TemporaryDirectory() as folder:
        runs = [(None, False), (Path(folder, "poses.mcap"), False), (Path(folder, "contacts.mcap"), True)]
        step, *recorded = (measure(capture, contacts, *arguments) for capture, contacts in runs)
    print(round(step), *(round(each - step if measure is of_godot else each) for each in recorded))


if __name__ == "__main__":
    main(*sys.argv[1:])
