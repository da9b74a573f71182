#!/usr/bin/env python3
"""Print a benchmark scene in the .orrery format.

  workload.py keyed 10000    boxes in groups of 100, position and rotation keyed
  workload.py pile 1000      boxes that fall into one pile
  workload.py worlds 8       physics roots, each with its own pile of 250 boxes
  workload.py diamonds 16    one box reached by 2**N paths
  workload.py rays 200       boxes whose scripts each cast one short ray a step
  workload.py sweeps 200     boxes whose scripts each cast one sphere a step
  workload.py overlaps 200   boxes whose scripts each list their neighbours a step
  workload.py finds 200      boxes whose scripts each look one node up a step
  workload.py triggers 200   balls that each fall through a trigger of their own
  workload.py walkers 200    characters that walk side by side
  workload.py sliders 1      boxes that slide to a stop
  workload.py boxes 200      boxes that rest apart, without scripts
"""
import json
import math
import random
import sys
from collections.abc import Callable

CUBE = {"type": "box", "size": [1, 1, 1]}


class Scene:
    def __init__(self, duration: float) -> None:
        self.nodes: list[dict[str, object]] = []
        self.settings = {"duration": duration, "fps": 60, "physics_hz": 120, "solver_iterations": 10}
        self.random = random.Random(1)

    def add(self, name: str, **attributes: object) -> int:
        self.nodes.append({"id": len(self.nodes) + 1, "name": name, **attributes})
        return len(self.nodes)

    def jitter(self, centre: list[float], reach: float) -> list[float]:
        return [round(x + self.random.uniform(-reach, reach), 3) for x in centre]

    def add_pile(self, count: int) -> list[int]:
        side = math.ceil((count / 10) ** 0.5)
        floor = {"type": "box", "size": [side * 3 + 40, 1, side * 3 + 40]}
        ids = [self.add("Floor", position=[0, -0.5, 0], shape=floor, body={"type": "static"})]
        for i in range(count):
            level, cell = divmod(i, side * side)
            start = level % 2 * 0.35 - side / 2  # Staggered layers tumble instead of stacking.
            centre = [(start + cell % side) * 1.6, 1 + level * 1.6, (start + cell // side) * 1.6]
            ids.append(self.add(f"Box{i}", position=self.jitter(centre, 0.1),
                                rotation=self.jitter([0, 0, 0], 10), shape=CUBE,
                                body={"type": "dynamic", "mass": 1}))
        return ids


def keyed(count: int) -> Scene:
    scene = Scene(duration=9)
    for start in range(0, count, 100):
        children = []
        for i in range(start, min(start + 100, count)):
            centre = [i % 10 * 2, 0, i // 10 % 10 * 2]
            tracks = {name: [{"time": t, "value": scene.jitter(around, reach)} for t in (0, 3, 6, 9)]
                      for name, around, reach in (("position", centre, 1), ("rotation", [0, 0, 0], 180))}
            children.append(scene.add(f"Box{i}", shape=CUBE, tracks=tracks))
        group = start // 100
        scene.add(f"Group{group}", position=[group % 10 * 22, group // 100 * 5, group // 10 % 10 * 22],
                  children=children)
    return scene


def pile(count: int) -> Scene:
    scene = Scene(duration=5)
    scene.add_pile(count)
    return scene


def worlds(count: int) -> Scene:
    scene = Scene(duration=5)
    for i in range(count):
        scene.add(f"World{i}", type="physics_root", position=[i * 70, 0, 0], children=scene.add_pile(250))
    return scene


def diamonds(depth: int) -> Scene:
    scene = Scene(duration=1)
    top = scene.add("Box", shape=CUBE)
    for level in range(depth):
        offset = [0, 0, 0]
        offset[level % 3] = 2 ** (level // 3 + 1)
        sides = [scene.add("A", children=[top]), scene.add("B", position=offset, children=[top])]
        top = scene.add(f"Level{level}", children=sides)
    return scene


def spread(count: int, height: float) -> list[list[float]]:
    side = math.ceil(count ** 0.5)
    return [[i % side * 3, height, i // side * 3] for i in range(count)]


def on_floor(count: int, **attributes: object) -> Scene:
    scene = Scene(duration=1)
    scene.add("Floor", position=[0, -0.5, 0], shape={"type": "box", "size": [2000, 1, 2000]}, body={"type": "static"})
    for i, position in enumerate(spread(count, 0.6)):
        scene.add(f"Box{i}", position=position, shape=CUBE, **attributes)
    return scene


def boxes(count: int) -> Scene:
    return on_floor(count, body={"type": "dynamic"})


def walkers(count: int) -> Scene:
    return on_floor(count, body={"type": "character", "velocity": [1, 0, 0]})


def sliders(count: int) -> Scene:
    return on_floor(count, body={"type": "dynamic", "velocity": [5, 0, 0]})


def scripted(count: int, call: str) -> Scene:
    return on_floor(count, body={"type": "dynamic"}, script={"source": f"function Script.Update(self) {call} end"})


def rays(count: int) -> Scene:
    return scripted(count, "Physics.Raycast(self.object:Position(), Vector3.down, -1, 2)")


def sweeps(count: int) -> Scene:
    return scripted(count, "Physics.SphereCast(self.object:Position() + Vector3.up, 0.2, Vector3.down, 2, -1)")


def overlaps(count: int) -> Scene:
    return scripted(count, "Physics.SphereTestAll(self.object:Position(), 1, -1)")


def finds(count: int) -> Scene:
    return scripted(count, f"GameObject.Find('/Box{count - 1}')")


def triggers(count: int) -> Scene:
    scene = Scene(duration=1)
    for i, (x, y, z) in enumerate(spread(count, 3)):
        scene.add(f"Ball{i}", position=[x, y, z], shape={"type": "sphere"}, body={"type": "dynamic"})
        scene.add(f"Gate{i}", position=[x, 1, z], shape=CUBE, body={"type": "static"}, collider={"trigger": True})
    return scene


def main(arguments: list[str]) -> None:
    every: list[Callable[[int], Scene]] = [keyed, pile, worlds, diamonds, rays, sweeps, overlaps, finds, triggers,
                                           walkers, sliders, boxes]
    kinds = {make.__name__: make for make in every}
    if len(arguments) != 2 or arguments[0] not in kinds or not arguments[1].isdecimal():
        sys.exit(__doc__)
    made = kinds[arguments[0]](int(arguments[1]))
    json.dump({"orrery": 1, "settings": made.settings, "nodes": made.nodes}, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1:])
