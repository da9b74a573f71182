"""Time Blender on a scene from workload.py; prints one line 'PEER {json}', times in seconds.

  blender -b --factory-startup -P blender_peer.py -- SCENE.orrery

Building the scene is not timed. Physics runs at the scene's rate and solver
iterations, with box colliders and sleeping on. Blender has one rigid-body world, so
physics roots become plain offsets and any edit re-simulates everything.
"""
import functools
import json
import math
import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from typing import Any

import bmesh
import bpy
from mathutils import Vector

Json = dict[str, Any]


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


@functools.cache
def box_mesh(size: tuple[float, ...]) -> bpy.types.Mesh:
    cube, mesh = bmesh.new(), bpy.data.meshes.new("Box")
    bmesh.ops.create_cube(cube, size=1)
    bmesh.ops.scale(cube, vec=size, verts=cube.verts)
    cube.to_mesh(mesh)
    return mesh


def add_tracks(obj: bpy.types.Object, tracks: Json, fps: int) -> None:
    action = obj.animation_data_create().action = bpy.data.actions.new(obj.name)
    for name, path, unit in (("position", "location", 1), ("rotation", "rotation_euler", math.pi / 180)):
        for axis in range(3):
            points = action.fcurves.new(path, index=axis).keyframe_points
            points.add(len(tracks[name]))
            for point, key in zip(points, tracks[name], strict=False):
                point.co = 1 + key["time"] * fps, key["value"][axis] * unit
                point.interpolation = "LINEAR"


def add_physics(scene: bpy.types.Scene, bodies: list[tuple[bpy.types.Object, Json]], settings: Json) -> None:
    bpy.ops.rigidbody.world_add()
    world = scene.rigidbody_world
    world.substeps_per_frame = settings["physics_hz"] // settings["fps"]
    world.solver_iterations = settings["solver_iterations"]
    world.point_cache.frame_end = scene.frame_end
    world.collection = bpy.data.collections.new("Bodies")
    for obj, _ in bodies:
        world.collection.objects.link(obj)
    bpy.context.view_layer.update()
    for obj, body in bodies:
        obj.rigid_body.type = "ACTIVE" if body["type"] == "dynamic" else "PASSIVE"
        obj.rigid_body.collision_shape = "BOX"
        obj.rigid_body.use_deactivation = True


def build(document: Json) -> list[bpy.types.Object]:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene, settings = bpy.context.scene, document["settings"]
    scene.render.fps, scene.gravity = settings["fps"], (0, -9.81, 0)
    scene.frame_end = 1 + round(settings["duration"] * settings["fps"])
    objects: dict[int, bpy.types.Object] = {}
    bodies: list[tuple[bpy.types.Object, Json]] = []
    for node in document["nodes"]:
        mesh = box_mesh(tuple(node["shape"]["size"])) if "shape" in node else None
        obj = objects[node["id"]] = bpy.data.objects.new(f"N{node['id']:07}", mesh)
        obj.location = node.get("position", (0, 0, 0))
        obj.rotation_euler = [math.radians(x) for x in node.get("rotation", (0, 0, 0))]
        scene.collection.objects.link(obj)
        if "tracks" in node:
            add_tracks(obj, node["tracks"], settings["fps"])
        if "body" in node:
            bodies.append((obj, node["body"]))
        for child in node.get("children", ()):
            if node.get("type") == "physics_root":
                objects[child].location += Vector(node["position"])
            else:
                objects[child].parent = obj
    if bodies:
        add_physics(scene, bodies, settings)
    return [obj for obj, _ in bodies]


def seek_and_cast(frame: int) -> None:
    bpy.context.scene.frame_set(frame)
    bpy.context.scene.ray_cast(bpy.context.evaluated_depsgraph_get(), (0, 100, 0), (0, -1, 0))


def edit_and_undo() -> None:
    bpy.context.scene.objects[1].scale.x += 0.1
    bpy.context.view_layer.update()
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo()
    bpy.context.view_layer.update()


def main(path: str) -> None:
    with open(path) as file:
        bodies = build(json.load(file))
    scene = bpy.context.scene
    result: Json = {"blender": bpy.app.version_string}
    scene.frame_set(1)
    if bodies:
        result["simulate"] = timed(lambda: [scene.frame_set(f) for f in range(2, scene.frame_end + 1)])
        result["mean_height_at_end"] = statistics.mean(o.matrix_world.translation.y for o in bodies)
    frames = random.Random(1).sample(range(2, scene.frame_end), 15)
    result["seek"] = statistics.median(timed(lambda f=f: scene.frame_set(f)) for f in frames)
    result["seek_and_raycast"] = statistics.median(timed(lambda f=f: seek_and_cast(f)) for f in frames[:5])
    bpy.ops.ed.undo_push()
    result["edit_and_undo"] = statistics.median(timed(edit_and_undo) for _ in range(3))
    with tempfile.TemporaryDirectory() as folder:
        saved = os.path.join(folder, "scene.blend")
        result["save"] = timed(lambda: bpy.ops.wm.save_as_mainfile(filepath=saved))
        result["open"] = timed(lambda: bpy.ops.wm.open_mainfile(filepath=saved))
    print("PEER", json.dumps(result))


main(sys.argv[sys.argv.index("--") + 1])
