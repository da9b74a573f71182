#!/usr/bin/env python3
"""Measure Orrery beside Blender, MuJoCo and a bare Bullet loop, and print the figures for docs/performance.md.

Usage: tests/bench/compare.py [PART ...]
       tests/bench/compare.py robot FILE ...
"""

import functools
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[1] / "build"
Figures = dict[str, float]


def output_of(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, capture_output=True, text=True).stdout


def cost_of(*command: object) -> tuple[float, float]:
    """Seconds, and the most megabytes that it held."""
    start = time.perf_counter()
    child = subprocess.Popen([str(word) for word in command], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"{command} failed")
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def shown(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def row(*cells: object) -> None:
    print("|", " | ".join(str(cell) for cell in cells), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|" + "---|" * len(cells))


def versus(work: str, ours: float, theirs: float) -> None:
    row(work, shown(ours), shown(theirs), f"{theirs / ours:.3g}×")


def write_without_groups(source: Path, target: Path) -> None:
    document = json.loads(source.read_text())
    document["nodes"] = [node for node in document["nodes"] if "children" not in node]
    target.write_text(json.dumps(document))


class Bench:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch

    @functools.cache  # noqa: B019
    def scene(self, name: str) -> Path:
        """Other processes write it, since a child's peak memory starts at this one's."""
        path = self.scratch / (name.replace(" ", "_") + ".orrery")
        if name.startswith("flat "):
            with ProcessPoolExecutor(1) as pool:
                pool.submit(write_without_groups, self.scene(name.removeprefix("flat ")), path).result()
        else:
            with path.open("w") as file:
                subprocess.run([sys.executable, HERE / "workload.py", *name.split()], stdout=file, check=True)
        return path

    def blender(self, name: str) -> Figures:
        peer = HERE / "blender_peer.py"
        printed = output_of("blender", "-b", "--factory-startup", "-P", peer, "--", self.scene(name))
        figures: Figures = json.loads(printed.split("PEER ")[1].splitlines()[0])
        return figures

    def figures(self, *command: object, runs: int = 1) -> Figures:
        results = [json.loads(output_of(*command)) for _ in range(runs)]
        return {name: statistics.median(result[name] for result in results) for name in results[0]}

    def physics(self, case: str, name: str, runs: int = 1) -> Figures:
        return self.figures(BUILD / "physics_bench", case, self.scene(name), runs=runs)

    def window(self, name: str) -> Figures:
        """Without OpenGL, which in software would put the whole window together again for each panel."""
        return self.figures(BUILD / "window_bench", self.scene(name), "-platform", "offscreen")

    def inspect(self, name: str, times: str) -> tuple[float, float]:
        return cost_of(BUILD / "orrery", "inspect", self.scene(name), "/", "--json", "--time", times)


def keys(bench: Bench) -> None:
    name = "keyed 10000"
    blender = bench.blender(name)
    ours = bench.figures(BUILD / "scene_bench", bench.scene(name), runs=5)
    heading("`keyed 10000`", "Orrery", "Blender", "Faster by")
    versus("Seek", ours["seek"], blender["seek"])
    each = (bench.inspect(name, "0:9:0.01")[0] - bench.inspect(name, "0")[0]) / 900
    versus("Seek through `inspect / --time A:B:STEP`", each, blender["seek"])
    versus("Open", ours["open"], blender["open"])
    versus("An edit and its undo, panels included", bench.window(name)["edit_and_undo"], blender["edit_and_undo"])


def pile(bench: Bench) -> None:
    name = "pile 1000"
    blender = bench.blender(name)
    ours = bench.physics("simulate", name, runs=3)["seconds"]
    heading("`pile 1000`", "Orrery", "Peer", "Faster by")
    versus("Simulate and record, beside Blender", ours, blender["simulate"])
    versus("The same, beside a bare Bullet loop", ours, bench.physics("bare-bullet", name, runs=3)["seconds"])
    seek = bench.physics("seek-raycast", name)["seconds"]
    versus("Seek and raycast, beside Blender", seek, blender["seek_and_raycast"])


def worlds(bench: Bench) -> None:
    name = "worlds 8"
    blender = bench.blender(name)["simulate"]
    heading("`worlds 8`", "Orrery", "Peer", "Faster by")
    versus("Change one mass, beside Blender", bench.physics("mass-edit", name)["seconds"], blender)
    versus("Push one box at 4.5 s, beside Blender", bench.physics("late-push", name)["seconds"], blender)
    threads = bench.physics("threads", name)
    versus("A full run on two cores, beside one", threads["two_threads_seconds"], threads["one_thread_seconds"])
    free = bench.physics("colour-and-undo", name)
    for work, key in (("Change a colour", "colour"), ("Undo a change of mass", "undo")):
        row(work, shown(free[f"{key}_seconds"]), "", f"{free[f'{key}_steps']:.0f} steps simulated")


def growth(bench: Bench) -> None:
    heading("Scene", "Open", "Seek", "Peak memory")
    for name in ("keyed 10000", "keyed 100000", "diamonds 13", "diamonds 16"):
        ours = bench.figures(BUILD / "scene_bench", bench.scene(name), runs=3)
        row(f"`{name}`", shown(ours["open"]), shown(ours["seek"]), f"{bench.inspect(name, '1')[1]:.0f} MB")


def large_pile(bench: Bench) -> None:
    heading("Scene", "Simulate and record", "Bare Bullet", "Peak memory")
    for name in ("pile 1000", "pile 10000"):
        ours = bench.physics("simulate", name)
        bare = bench.physics("bare-bullet", name)
        row(f"`{name}`", shown(ours["seconds"]), shown(bare["seconds"]), f"{ours['peak_memory_bytes'] / 1e6:.0f} MB")


def actors(bench: Bench) -> None:
    heading("Scene", "N = 200", "N = 2,000", "Grows by")
    for kind in ("boxes", "rays", "sweeps", "overlaps", "finds", "triggers", "walkers"):
        few, many = (bench.physics("simulate", f"{kind} {count}", runs=3)["cpu_seconds"] for count in (200, 2000))
        row(f"`{kind} N`", shown(few), shown(many), f"{many / few:.3g}×")


def processor_seconds(*command: object) -> float:
    """Of all its threads, in the program and in the system."""
    child = subprocess.Popen([str(word) for word in command], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"{command} failed")
    return usage.ru_utime + usage.ru_stime


def trials(bench: Bench) -> None:
    orrery, scene, friction = BUILD / "orrery", bench.scene("sliders 1"), "/Box0:collider.friction"
    heading("Scene", "1,000 calls of `simulate`", "A sweep of 1,000 trials", "Faster by")
    sweep = processor_seconds(orrery, "sweep", scene, "--vary", f"{friction}=0.2:0.6995:0.0005",
                              "--measure", "/Box0:position", "--time", 3, "--json")
    calls = sum(processor_seconds(orrery, "simulate", scene, "--set", f"{friction}={0.2 + 0.0005 * i:.4f}",
                                  "--until", 3, "--json") for i in range(1000))
    row("`sliders 1`", shown(calls), shown(sweep), f"{calls / sweep:.3g}×")


def window(bench: Bench) -> None:
    actions = ("select", "search", "select_all", "rename", "undo")
    heading("Scene", *(action.replace("_", " ").capitalize() for action in actions))
    for name in ("keyed 100000", "flat keyed 100000"):
        ours = bench.window(name)
        row(f"`{name}`", *(shown(ours[action]) for action in actions))


def limits(bench: Bench) -> None:
    picked = bench.physics("pick", "diamonds 1")
    long = bench.physics("long-recording", "pile 1000")
    idle = bench.figures("xvfb-run", "-a", BUILD / "window_bench", bench.scene("keyed 100"))["idle_load"]
    heading("Work", "Figure")
    row("An idle window", f"{idle:.3%} of a core")
    indexing = shown(picked["index_seconds"])
    row("Picking in a million triangles", f"{shown(picked['seconds'])}, after {indexing} of indexing")
    row("Ten minutes of 1,000 awake bodies",
        f"{long['peak_memory_bytes'] / 1e6:.0f} MB at most; a seek takes {shown(long['seek_seconds'])}, "
        f"and the slowest {shown(long['longest_seek_seconds'])}")


def backends(bench: Bench) -> None:
    heading("`pile 1000`", "Simulate and record")
    for backend in ("bullet", "builtin"):
        call = (BUILD / "orrery", "simulate", bench.scene("pile 1000"), "--set", f"/:physics_backend={backend}")
        row(f"`{backend}`", shown(statistics.median(cost_of(*call)[0] for _ in range(3))))


def swing_servos(scene: Path, seconds: int, swing: float) -> None:
    """Keys each hinge's servo from its start to `swing` radians further and back, so that the robot never sleeps."""
    document = json.loads(scene.read_text())
    for node in document["nodes"]:
        if node.get("joint", {}).get("servo") and node["joint"]["type"] == "hinge":
            start = node["joint"].get("angle", 0)
            node["tracks"] = {"joint.target_angle": [{"time": second, "value": start + second % 2 * math.degrees(swing)}
                                                     for second in range(seconds + 1)]}
    scene.write_text(json.dumps(document))


def robot(bench: Bench, files: list[str]) -> None:
    seconds, swing = 4, 0.3
    scene = bench.scratch / "robot.orrery"
    peer = (os.environ.get("MUJOCO_PYTHON", sys.executable), HERE / "mujoco_peer.py")
    heading(f"{seconds} s of", "Orrery", "Faster than real time by", "MuJoCo", "Orrery's time over MuJoCo's")
    for file in files:
        output_of(BUILD / "orrery", "convert", file, scene, "--set", f"/:duration={seconds}")
        swing_servos(scene, seconds, swing)
        ours = bench.figures(BUILD / "physics_bench", "simulate", scene, runs=5)["cpu_seconds"]
        theirs = bench.figures(*peer, file, seconds, swing, runs=5)
        row(f"`{Path(file).parent.name}/{Path(file).name}`", shown(ours), f"{seconds / ours:.3g}×",
            f"{shown(theirs['cpu_seconds'])} at {theirs['hz']:.0f} Hz", f"{ours / theirs['cpu_seconds']:.2g}")


def main(arguments: list[str]) -> None:
    every: list[Callable[[Bench], None]] = [keys, pile, worlds, growth, large_pile, actors, window, limits,
                                            backends, trials]
    parts = {part.__name__: part for part in every}
    robots = arguments[1:] if arguments[:1] == ["robot"] else []
    if not robots and not set(arguments) <= set(parts):
        sys.exit(f"{__doc__}The parts are {', '.join(parts)}.")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        if robots:
            robot(bench, robots)
            return
        for name in arguments or parts:
            parts[name](bench)


if __name__ == "__main__":
    main(sys.argv[1:])
