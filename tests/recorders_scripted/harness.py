"""Reads captures through the built `orrery`, and reports as Qt Test does. CTest names the program in ORRERY."""

import json
import math
import os
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]

Report = dict[str, Any]
Ray = tuple[Sequence[float], Sequence[float]]


def y_up(vector: Iterable[float]) -> list[float]:
    """Turn a vector of a world whose Z is up as Orrery does."""
    x, y, z = vector
    return [float(x), float(z), float(-y)]


def turned(rotation: Sequence[float], vector: Sequence[float]) -> list[float]:
    x, y, z, w = rotation
    rows = (
        (1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)),
        (2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)),
        (2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)),
    )
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in rows]


def orrery(*arguments: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([os.environ["ORRERY"], *map(str, arguments)], capture_output=True, text=True, check=False)


class Opened:
    """A capture or a fork, whose nodes are found by the ends of their paths."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.paths: dict[str, str] = {}
        """The type of the node at each."""
        pending = self.ask("tree")[0]["roots"]
        while pending:
            row = pending.pop()
            self.paths[row["path"]] = row["type"]
            pending += row["children"]

    def ask(self, subcommand: str, *arguments: object) -> list[Report]:
        run = orrery(subcommand, self.file, *arguments, "--json")
        if run.returncode and subcommand != "check":
            raise AssertionError(run.stderr)
        self.warnings = run.stderr
        return [json.loads(line) for line in run.stdout.splitlines()]

    def path(self, name: str) -> str:
        """Of a body, its folder and its joint that have one name, return the body."""
        found = [path for path in self.paths if path.endswith("/" + name)]
        if not found:
            raise AssertionError(f"{name} is not among {sorted(self.paths)}")
        return max(found, key=lambda path: (self.paths[path] != "joint", len(path)))

    def at(self, name: str, time: float) -> Report:
        return self.ask("inspect", self.path(name), "--time", repr(time))[0]

    def fork(self, time: float) -> "Opened":
        scene = self.file.with_suffix(".orrery")
        run = orrery("fork", self.file, "--time", time, "-o", scene)
        if run.returncode:
            raise AssertionError(run.stderr)
        return Opened(scene)

    def distances(self, rays: Iterable[Ray], time: float) -> list[float]:
        """Return how far each ray goes from its origin, or infinity."""
        casts = "\n".join(
            f"cast(Vector3.new{tuple(origin)}, Vector3.new{tuple(direction)})" for origin, direction in rays
        )
        script = self.file.with_suffix(".lua")
        [world] = (path for path, kind in self.paths.items() if kind.startswith("physics_root"))
        script.write_text(f"""
            Physics.SetWorld("{world}")
            local function cast(origin, direction)
                local hit = Physics.Raycast(origin, direction, -1)
                print(hit and hit.distance or "inf")
            end
            Timeline.Materialized({time!r}, function() {casts} end)""")
        run = orrery("run", script, self.file)
        if run.returncode:
            raise AssertionError(run.stderr)
        return [float(line) for line in run.stdout.splitlines()]


class Case(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.file = self.folder / "run.mcap"

    def near(self, found: Any, expected: Any, tolerance: float = 1e-4) -> None:
        """Take two numbers, or two lists of them."""
        pairs = zip(found, expected, strict=True) if isinstance(found, Iterable) else [(found, expected)]
        wrong = {i: (a, b) for i, (a, b) in enumerate(pairs) if not math.isclose(a, b, abs_tol=tolerance)}
        self.assertFalse(wrong, f"found and expected differ by more than {tolerance}, by index")


def main() -> None:
    """Run the calling module's tests, and list those skipped for packaging/skipped_tests.awk."""
    result = unittest.main(exit=False, verbosity=2).result
    for test, reason in result.skipped:
        group, name = test.id().split(".")[-2:]
        print(f"SKIP   : {group}::{name}({group}) {reason}")
    sys.exit(not result.wasSuccessful())
