"""Killed at any moment, the program leaves each file as it was or as it should be."""

import json
import random
import shutil
import sqlite3
import subprocess
import time
import unittest
from contextlib import closing

from program import CHECKOUT, PROGRAM, Program

KILLS_EACH = 50
DUEL = CHECKOUT / "scenes/duel.scene.json"


class Kills(Program):
    def files_in(self, folder):
        """A draft's name begins with a dot, and nothing reads it."""
        return {path.name: path.read_bytes() for path in (self.folder / folder).iterdir()
                if path.is_file() and not path.name.startswith(".")}

    def kill_again_and_again(self, words, prepare, inspect):
        """Each kill falls somewhere in the time that the command took when it was left alone."""
        dice, kills = random.Random(1), 0
        prepare()
        began = time.monotonic()
        self.sandtable(*words)
        span = time.monotonic() - began
        while kills < KILLS_EACH:
            prepare()
            with subprocess.Popen([PROGRAM, *map(str, words)], cwd=self.folder,
                                  stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
                time.sleep(dice.uniform(0, span))
                process.kill()
            kills += process.returncode < 0
            span *= 1 if process.returncode < 0 else 0.9
            inspect()

    def assert_old_or_new_after_kills(self, folder, *words):
        old = self.files_in(folder)
        self.sandtable(*words)
        new = self.files_in(folder)
        self.assertNotEqual(old, new)

        def restore():
            shutil.rmtree(self.folder / folder)
            for name, content in old.items():
                self.write(f"{folder}/{name}", content)

        def inspect():
            now = self.files_in(folder)
            for name in {*old, *now}:
                self.assertIn(now.get(name), (old.get(name), new.get(name, old.get(name))), name)

        self.kill_again_and_again(words, restore, inspect)

    def test_while_saving(self):
        for source in (CHECKOUT / "trees").glob("*.tree.json"):
            self.write("trees/" + source.name, json.dumps(json.loads(source.read_text())))
        self.assert_old_or_new_after_kills("trees", "format", "trees")

    def test_while_exporting(self):
        scene = CHECKOUT / "scenes/bounding_overwatch.scene.json"
        self.sandtable("export", scene, "--to", "out", "--poll", 1)
        self.assert_old_or_new_after_kills("out", "export", scene, "--to", "out")

    def test_while_recording(self):
        words = "run", DUEL, "--record", "runs/r.sandrun"
        self.sandtable(*words, "--seed", 2)
        old = (self.folder / "runs/r.sandrun").read_bytes()
        ticks = self.json("run", DUEL)["ticks"]

        def restore():
            shutil.rmtree(self.folder / "runs")
            self.write("runs/r.sandrun", old)

        def inspect():
            """It plays as far as it goes. Until it is complete, the old one is kept too."""
            shown = self.json("show", "runs/r.sandrun")
            again = self.json("run", DUEL, "--seed", shown["seed"], "--until", shown["time"])
            self.assertEqual(shown["state_hash"], again["state_hash"])
            if (shown["seed"], shown["ticks"]) != (1, ticks):
                self.assertIn(old, [path.read_bytes() for path in (self.folder / "runs").iterdir()])

        self.kill_again_and_again(words, restore, inspect)

    def test_while_studying(self):
        shutil.copy(DUEL, self.folder)
        self.write("d.study.json", json.dumps(
            {"format": "sandtable-study", "version": 1, "name": "D", "scene": DUEL.name,
             "seeds": 12, "measures": [{"name": "lives", "value": "alive('West')"}]}))
        words = "study", "d.study.json", "--to", "out"

        def rows():
            with closing(sqlite3.connect(self.folder / "out/results.sqlite")) as database:
                return database.execute("SELECT * FROM runs ORDER BY run").fetchall()

        def resume():
            self.sandtable(*words)
            self.assertEqual(rows(), whole)

        self.sandtable(*words)
        whole = rows()
        self.kill_again_and_again(
            words, lambda: shutil.rmtree(self.folder / "out", ignore_errors=True), resume)


if __name__ == "__main__":
    unittest.main()
