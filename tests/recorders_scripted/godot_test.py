"""What Orrery reads from the Godot add-on, beside what Godot said. GODOT3 and GODOT4 may name the programs."""

import math
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import ClassVar

from harness import ROOT, Case, Opened, main, turned

GODOT_3 = shutil.which(os.environ.get("GODOT3", "godot3-server"))
GODOT_4 = shutil.which(os.environ.get("GODOT4", "godot"))
TICK = 1 / 60
DOWN = (0, -1, 0)

SETTINGS = """
[debug]
file_logging/enable_file_logging.pc=false
[physics]
2d/default_gravity=980
3d/physics_engine="{}"
"""
SCENE = """[gd_scene load_steps=2 format=2]
[ext_resource path="res://game.gd" type="Script" id=1]
[node name="Game" type="Node"]
script = ExtResource( 1 )
"""


class Game(Case):
    """Plays game.gd once for all of a subclass's tests."""

    version: ClassVar[int]
    dimensions: ClassVar[int] = 3
    engine: ClassVar[str] = "DEFAULT"
    project: ClassVar[Path]
    output: ClassVar[str]
    opened: ClassVar[Opened]

    @classmethod
    def setUpClass(cls) -> None:
        cls.project = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        for folder in ("shared", f"godot{cls.version}"):
            shutil.copytree(
                ROOT / "recorders/godot" / folder, cls.project / "addons/orrery_recorder", dirs_exist_ok=True
            )
        shutil.copy(Path(__file__).with_name("game.gd"), cls.project)
        (cls.project / "project.godot").write_text(SETTINGS.format(cls.engine))
        (cls.project / "game.tscn").write_text(SCENE)
        cls.output = cls.play(cls.project / "run.mcap")
        cls.opened = Opened(cls.project / "run.mcap")

    @classmethod
    def play(cls, capture: Path | str, most_blocks: str = "unlimited") -> str:
        program = [str(GODOT_3)] if cls.version == 3 else [str(GODOT_4), "--headless"]
        environment = {"HOME": str(cls.project), "GAME_DIMENSIONS": str(cls.dimensions), "GAME_CAPTURE": str(capture)}
        limited = ["/bin/sh", "-c", f'trap "" XFSZ; ulimit -f {most_blocks}; exec "$@"', "sh"]
        command = [*limited, *program, "--path", str(cls.project), "--fixed-fps", "60", "game.tscn"]
        return subprocess.check_output(command, env=environment, stderr=subprocess.STDOUT, text=True, timeout=120)

    def said(self, name: str) -> list[list[float]]:
        lines = (line.split() for line in self.output.splitlines())
        return [[float(word) for word in words[2:]] for words in lines if words[:2] == ["SAID", name]]

    def repeatable(self, output: str) -> list[str]:
        """Godot 3's own engine solves a heap in the order of its addresses, which any allocation changes."""
        is_by_address = self.version == 3 and (self.dimensions == 2 or self.engine != "DEFAULT")
        left_out = ("Orrery records to", *(("SAID Crate", "SAID spin") if is_by_address else ()))
        return [line for line in output.splitlines() if not line.startswith(left_out)]

    def test_the_game_does_and_prints_the_same(self) -> None:
        self.assertNotIn("SCRIPT ERROR", self.output)
        self.assertEqual(self.repeatable(self.output), self.repeatable(self.play("")))
        self.assertEqual(self.opened.warnings, "")

    def test_bodies_are_where_the_game_saw_them(self) -> None:
        for name, tick in (("Ball", 0), ("Ball", 20), ("Hero", 45), ("Crate0", 80)):
            found = self.opened.at(name, tick * TICK)
            self.near(found["position"], self.said(f"{name}@{tick}")[0])
        corner = turned(found["rotation"], (0.1, 0.2, 0.3 if self.dimensions == 3 else 0))
        self.near([a + b for a, b in zip(found["position"], corner, strict=True)], self.said("spin@80")[0])
        ball = self.opened.at("Ball", 20 * TICK)
        self.near(ball["velocity"][1], (self.said("Ball@20")[0][1] - self.said("Ball@19")[0][1]) / TICK, 0.02)
        self.near([ball["mass"], *self.opened.at("Hero", 1)["velocity"]], [2, 1, 0, 0], 0.05)

    def test_rays_meet_each_shape_where_godots_do(self) -> None:
        rays = self.said("ray")
        self.assertGreater(len(rays), 40)
        self.near(self.opened.distances([(ray[:3], DOWN) for ray in rays], 20 * TICK), [ray[3] for ray in rays], 0.05)

    def test_bodies_come_change_and_go(self) -> None:
        self.assertEqual([self.opened.at("Visitor", t * TICK)["exists"] for t in (29, 30, 40, 41)], [0, 1, 1, 0])
        self.near([self.opened.distances([((-10, 25, 0), DOWN)], t * TICK)[0] for t in (29, 31)], [4.5, 4])

    def test_contacts_and_areas_make_events(self) -> None:
        events = self.opened.ask("simulate", "--events")[0]["events"]
        happened = {(event["type"], *sorted(event[end].rpartition("/")[2] for end in "ab")) for event in events}
        expected = {("contact_begin", "Ball", "Floor"), ("contact_begin", "Floor", "Hero")}
        self.assertLessEqual(expected | {("trigger_enter", "Ball", "Gate"), ("trigger_exit", "Ball", "Gate")}, happened)
        contact = self.opened.at("Ball", 89 * TICK)["contacts"][0]
        self.near(contact["point"] + contact["normal"], [-4, 0, 0, 0, 1, 0], 0.03)

    def test_queries_and_the_log_are_read(self) -> None:
        [told] = self.opened.ask("simulate", "--queries")
        feelers = [query["hits"] for query in told["queries"] if query["tag"] == "Feeler"]
        self.assertEqual((feelers[0], feelers[60][0]["path"]), ([], self.opened.path("Floor")))
        sight, blast = (query for query in told["queries"] if query["tag"] not in ("Feeler", "Whisker"))
        if self.version == 4:
            whisker = [query for query in told["queries"] if query["tag"] == "Whisker"][45]
            self.near(whisker["hits"][0]["distance"], 0.4, 0.02)
        self.assertEqual((sight["tag"], sight["path"], blast["tag"]), ("sight", self.opened.path("Hero"), "blast"))
        self.near([sight["time"], *sight["hits"][0]["point"]], [20 * TICK, -10, 0, 0], 0.01)
        self.assertEqual([line["text"] for line in told["printed"]], ["looked"])

    def test_a_forks_joints_stop_and_turn_as_godots_did(self) -> None:
        start = 3 * TICK  # With Bullet, Godot gives a new body no gravity for two steps.
        fork = self.opened.fork(start)
        names = [path.rpartition("/")[2] for path in self.opened.paths if path.endswith(("First", "Second", "Alone"))]
        self.assertGreaterEqual(len(names), 4)
        has_own_engine = (self.version, self.engine) in ((3, "GodotPhysics"), (4, "DEFAULT"))
        for name in names:
            if has_own_engine and name.startswith("Generic6DOFJointMotor"):
                continue  # Its motor does nothing there.
            with self.subTest(name):
                position = fork.at(name, 30 * TICK - start)["position"]
                self.assertLess(math.dist(position, self.said(f"{name}@30")[0]), 0.08)


@unittest.skipUnless(GODOT_3, "godot3-server is not installed")
class Godot3Bullet(Game):
    version = 3

    def test_a_full_disk_only_stops_the_recording(self) -> None:
        output = self.play(self.file, most_blocks="100")
        self.assertEqual(output.count("Orrery stopped recording"), 1)
        self.assertEqual(*([line for line in text.splitlines() if "SAID" in line] for text in (output, self.output)))


@unittest.skipUnless(GODOT_3, "godot3-server is not installed")
class Godot3OwnEngine(Game):
    version, engine = 3, "GodotPhysics"


@unittest.skipUnless(GODOT_3, "godot3-server is not installed")
class Godot3Flat(Game):
    version, dimensions = 3, 2


@unittest.skipUnless(GODOT_4, "Godot 4 is not installed")
class Godot4OwnEngine(Game):
    version = 4
    test_a_full_disk_only_stops_the_recording = Godot3Bullet.test_a_full_disk_only_stops_the_recording


@unittest.skipUnless(GODOT_4, "Godot 4 is not installed")
class Godot4Jolt(Game):
    version, engine = 4, "Jolt Physics"


@unittest.skipUnless(GODOT_4, "Godot 4 is not installed")
class Godot4Flat(Game):
    version, dimensions = 4, 2


del Game  # Only its subclasses run.

if __name__ == "__main__":
    main()
