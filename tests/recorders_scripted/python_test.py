"""The Python module's calls for any engine, its failures, and how it is installed."""

import math
import os
import re
import signal
import subprocess
import sys
import textwrap
from dataclasses import replace
from pathlib import Path
from unittest import mock

import orrery_recorder as recorder
from harness import ROOT, Case, Opened, main
from orrery_recorder import Body, Capture, Contact, Hit, Part, Pose, Reading, Rules, Sphere, State, World

DOWN = (0, -1, 0)
FALLING = """
    from orrery_recorder import *
    world = World(Capture("run.mcap"))
    ball = world.add_body(Body("Ball", Sphere(0.5), mass=1), State())
    def fall(steps):
        for _ in range(steps):
            world.step(0.01, {ball: State((0, -world.time - 0.01, 0))})
"""


class AnyEngine(Case):
    def program(self, code: str) -> subprocess.CompletedProcess[str]:
        code = textwrap.dedent(FALLING) + textwrap.dedent(code)
        return subprocess.run([sys.executable, "-c", code], cwd=self.folder, capture_output=True, text=True)

    def test_the_manuals_example_runs(self) -> None:
        page = (ROOT / "docs/recording-python.md").read_text().partition("## Any other engine")[2]
        example = re.findall(r"```python\n(.*?)```", page, re.DOTALL)[0]
        subprocess.run([sys.executable, "-c", example], cwd=self.folder, check=True)
        self.near(Opened(self.file).at("Ball", 0.5)["position"], [0, 5 - 9.81 / 8, 0])

    def test_every_shape_has_its_surface(self) -> None:
        square = [(-1, 2, -1), (-1, 2, 1), (1, 2, 1), (1, 2, -1)]
        tops = [
            (recorder.Box((1, 3, 1)), 1.5),
            (Sphere(0.5), 0.4),
            (recorder.Capsule(0.5, 2), 1.4),
            (recorder.Cylinder(0.5, 4), 2),
            (recorder.Cone(0.6, 2), 0),
            (recorder.Hull([*square, (0, 0, 0)]), 2),
            (recorder.Mesh(square, [(0, 1, 2), (0, 2, 3)]), 2),
            (recorder.HeightField([[0, 1, 3], [0, 1, 3]]), 1.6),
            (recorder.Compound([Part(recorder.Box((1, 1, 1)), Pose((0, 3, 0)), scale=(1, 4, 1))]), 5),
            (recorder.Compound([Part(Sphere(1), use=recorder.Use.DRAWN)]), -3),
        ]
        with Capture(self.file) as capture:
            world = World(capture)
            world.add_body(Body("Ground", recorder.Plane()), State((0, -3, 0)))
            for place, (shape, _) in enumerate(tops):
                world.add_body(Body("", shape), State((5 * place, 0, 0)))
            world.step(0.01, {})
        rays = [((5 * place + 0.3, 10, 0), DOWN) for place in range(len(tops))]
        self.near(Opened(self.file).distances(rays, 0), [10 - top for _, top in tops], 2e-3)

    def test_bodies_come_change_and_go(self) -> None:
        with Capture(self.file) as capture:
            world, ball = World(capture), Body("Ball", Sphere(1), mass=1)
            world.step(1, {})
            number = world.add_body(ball, State())
            world.step(1, {})
            world.change_body(number, replace(ball, shape=Sphere(2)))
            world.remove_body(number)
            world.step(1, {})
        opened = Opened(self.file)
        self.near([opened.distances([((0, 10, 0), DOWN)], time)[0] for time in range(4)], [math.inf, 9, 8, math.inf])

    def test_contacts_readings_queries_and_notes_are_read(self) -> None:
        with Capture(self.file) as capture:
            world = World(capture, "Toy", Rules(gravity=(0, -10, 0)))
            ground = world.add_body(Body("Ground", recorder.Plane()), State())
            ball = world.add_body(Body("Ball", Sphere(1), mass=2), State((0, 1, 0)))
            hinge = world.add_joint(recorder.Joint("Hinge", recorder.JointKind.HINGE, ball, in_b=Pose((0, 1, 0))))
            world.step(0.5, {}, [Contact(ball, ground, (0, 0, 0), (0, 1, 0), impulse=10)], {hinge: Reading(0, 0, 3)})
            world.query((0, 5, 0), (0, -5, 0), [Hit(ball, (0, 2, 0), (0, 1, 0), 0.3)], tag="feeler")
            world.log("landed", ball)
            world.value("score", 7)
            world.line((0, 0, 0), (1, 1, 1), (2, 0, 0), colour=(1, 0, 0), label="path")
            world.dots((0, 3, 0))
            world.step(0.5, {})
        opened = Opened(self.file)
        self.near(opened.at("Ball", 0.5)["contact_force"], 20)
        self.near(opened.at("Hinge", 0.5)["effort"], 3)
        [told] = opened.ask("simulate", "--queries")
        self.assertEqual(opened.warnings, "")
        self.assertEqual([(line["time"], line["text"]) for line in told["printed"]], [(0.5, "landed")])
        [query] = told["queries"]
        self.assertEqual((query["tag"], query["hits"][0]["path"]), ("feeler", opened.path("Ball")))

    def test_numbers_that_blow_up_are_kept(self) -> None:
        with Capture(self.file) as capture:
            world = World(capture)
            ball = world.add_body(Body("Ball", Sphere(1), mass=1), State())
            world.step(1, {})
            world.step(1, {ball: State((math.nan, 0, 0), velocity=(1e300, 0, 0))})
        opened = Opened(self.file)
        problems = opened.ask("check")[0]["problems"]
        self.assertIn((opened.path("Ball"), 2), [(problem["path"], problem["time"]) for problem in problems])

    def test_a_step_is_one_write_and_a_shape_is_stored_once(self) -> None:
        with Capture(self.file) as capture, mock.patch.object(capture.file, "_file", wraps=capture.file._file) as file:
            file.closed = False
            world = World(capture)
            for _ in range(3):
                world.add_body(Body("", recorder.Hull([(n, n * n, n % 7) for n in range(1000)])), State())
                world.log("added")
                world.step(1, {})
            self.assertEqual(file.write.call_count, 3)
        self.assertLess(self.file.stat().st_size, 2 * 12 * 1000)

    def test_mistakes_are_refused_before_they_spoil_the_file(self) -> None:
        with Capture(self.file) as capture:
            world = World(capture)
            gone = world.add_body(Body("Gone", Sphere(1)), State())
            world.remove_body(gone)
            self.assertRaisesRegex(ValueError, "has no body 1", world.step, 1, {gone: State()})
            self.assertRaisesRegex(ValueError, "has no joint 4", world.remove_joint, 4)
            self.assertRaisesRegex(ValueError, "cannot last -1", world.step, -1, {})
            self.assertRaisesRegex(ValueError, "names a vertex", recorder.Mesh, [(0, 0, 0)], [(0, 0, 1)])
            self.assertRaisesRegex(ValueError, "one length", recorder.HeightField, [[0, 0], [0]])
            self.assertRaisesRegex(ValueError, "must end in .mcap", Capture, self.folder / "robot.xml")
            world.step(1, {})
        self.assertEqual(Opened(self.file).warnings, "")

    def test_a_killed_program_leaves_every_step(self) -> None:
        self.assertEqual(self.program("import os; fall(30); os.kill(os.getpid(), 9)").returncode, -signal.SIGKILL)
        self.near(Opened(self.file).at("Ball", 0.3)["position"], [0, -0.3, 0])

    def test_an_error_or_a_forked_child_leaves_a_whole_file(self) -> None:
        self.program("""
            import os, sys
            world.log("once")
            if os.fork() == 0:
                sys.exit(fall(5))
            os.wait()
            fall(10)
            raise RuntimeError""")
        opened = Opened(self.file)
        [told] = opened.ask("simulate")
        self.assertEqual((opened.warnings, len(told["printed"]), told["worlds"][0]["steps"]), ("", 1, 10))

    def test_a_full_disk_only_stops_the_recording(self) -> None:
        run = self.program("""
            import resource
            resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))
            fall(1000)
            print(world.capture.error)""")
        self.assertEqual((run.returncode, run.stdout), (0, "File too large\n"))
        self.assertEqual(run.stderr, "Orrery stopped recording run.mcap: File too large\n")
        self.near(Opened(self.file).at("Ball", 0.2)["position"], [0, -0.2, 0])

    def test_python_finds_it_where_it_is_installed(self) -> None:
        prefix = self.folder / ".local"
        script = Path(os.environ["ORRERY_BUILD"]) / "recorders/python/cmake_install.cmake"
        subprocess.check_output([os.environ["CMAKE"], f"-DCMAKE_INSTALL_PREFIX={prefix}", "-P", script])
        code = "import orrery_recorder; print(orrery_recorder.__path__[0])"
        found = subprocess.check_output([sys.executable, "-c", code], env={"HOME": str(self.folder)}, text=True)
        self.assertEqual(found.strip(), str(prefix / "share/orrery/python/orrery_recorder"))
        self.assertTrue(Path(found.strip(), "py.typed").exists())


if __name__ == "__main__":
    main()
