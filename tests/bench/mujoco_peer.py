"""Print the processor's seconds that MuJoCo takes for a robot, whose position actuators swing as in compare.py.

Usage: mujoco_peer.py FILE SECONDS SWING
"""

import json
import sys
import time

import mujoco


def main(file: str, seconds: float, swing: float) -> None:
    model = mujoco.MjModel.from_xml_path(file)
    data = mujoco.MjData(model)
    servos = model.actuator_biasprm[:, 1] < 0
    stretch = 0.05
    start = time.process_time()
    while data.time < seconds:
        data.ctrl[servos] = swing * (1 - abs(data.time % 2 - 1))
        mujoco.mj_step(model, data, max(round(stretch / model.opt.timestep), 1))
    print(json.dumps({"cpu_seconds": time.process_time() - start, "hz": 1 / model.opt.timestep}))


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]), float(sys.argv[3]))
