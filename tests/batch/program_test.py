"""`sandtable study` as a process: killed, split, and read by other programs."""

import csv
import html
import json
import random
import re
import shlex
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from race import FORMULA, MARKUP, PROGRAM, Race, stored_runs, wait_for

INSPECTOR = """<iframe id=report width={width} height=900 src="out/report.html"></iframe>
<pre id=found></pre>
<script>onload = () => {{
  const page = report.contentDocument;
  page.querySelectorAll('details').forEach(each => each.open = true);
  const texts = query => [...page.querySelectorAll(query)].map(each => each.textContent);
  const isCut = text => {{
    const own = text.getBoundingClientRect(), all = text.ownerSVGElement.getBoundingClientRect();
    return own.left < all.left - 1 || own.right > all.right + 1 || own.bottom > all.bottom + 1;
  }};
  found.textContent = JSON.stringify({{
    title: page.title, sections: texts('h2'), commands: texts('details code'),
    foreign: page.querySelectorAll('img, script, link, [src], [onerror]').length,
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    cut: [...page.querySelectorAll('svg text')].filter(isCut).map(each => each.textContent),
    bars: page.querySelectorAll('svg rect').length,
    fallen: page.querySelectorAll('.map circle').length}});
}}</script>"""


class Program(Race):
    def test_killed_at_any_point_it_resumes_without_losing_or_repeating_a_run(self):
        dice = random.Random(1)
        database = self.folder / "out" / "results.sqlite"
        stored = 0
        for kill in range(10):
            with subprocess.Popen(self.command("out"), stdout=subprocess.DEVNULL,
                                  stderr=subprocess.DEVNULL) as process:
                if kill % 2:
                    wait_for(lambda: stored_runs(database) > stored or process.poll() is not None)
                    stored = stored_runs(database)
                time.sleep(dice.uniform(0, 0.03))
                process.send_signal(signal.SIGINT if kill == 5 else signal.SIGKILL)
            self.assertGreaterEqual(stored_runs(database), stored)
            stored = stored_runs(database)
        self.assertGreater(stored, 0)
        self.assertEqual(self.sandtable("out")["ran"], self.runs - stored)
        self.assert_as_on_one_machine("out")

    def test_shards_merge_to_the_results_of_one_machine(self):
        for shard in ("3/4", "1/4", "4/4"):
            self.assertEqual(self.sandtable("out", "--shard", shard)["ran"], 15)
        self.assertIn("shard 2 of 4 is missing", self.sandtable("out", "--merge", status=2))
        self.sandtable("out", "--shard", "2/4")
        self.sandtable("out", "--merge")
        self.assert_as_on_one_machine("out")
        self.sandtable("out", "--shard", "1/60")
        self.assertIn("split the study differently", self.sandtable("out", "--merge", status=2))
        self.assertIn("is not I/N", self.sandtable("out", "--shard", "5/4", status=2))

    def test_the_table_is_tidy_and_a_cause_becomes_a_variant(self):
        summary = self.sandtable("out")
        self.assertEqual([summary[key] for key in ("passed", "failed", "errors")], [20, 20, 20])
        with open(self.folder / "out" / "results.csv", encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        self.assertEqual([int(row["run"]) for row in rows], list(range(1, self.runs + 1)))
        self.assertEqual([row["status"] for row in rows[:4]],
                         ["failed", "failed", "error", "passed"])
        self.assertEqual(rows[3][MARKUP], "'" + FORMULA)
        self.assertIn("'health' must be from 0", rows[2]["cause"])

        cause = self.sandtable("out", "--cause", "7", "--save-variant", "slow")
        self.assertEqual(cause["needed"], [MARKUP])
        tested = subprocess.run([PROGRAM, "test", self.folder / "race.scene.json", "--variant",
                                 "slow"], capture_output=True, text=True)
        self.assertEqual(tested.returncode, 1)
        self.assertIn("seed 2", tested.stdout)
        again = subprocess.run([PROGRAM, "run", self.folder / "race.scene.json", "--variant",
                                "slow", "--json"], capture_output=True, text=True)
        self.assertEqual(json.loads(again.stdout)["seed"], 2)
        self.assertEqual(self.sandtable("out")["ran"], 0)

    def test_a_variant_is_not_saved_into_the_library(self):
        prefix = self.folder.parent / "installed"
        library = prefix / "share" / "sandtable"
        shutil.copytree(Path(__file__).resolve().parents[2] / "assets", library / "assets")
        (prefix / "bin").mkdir()
        program = shutil.copy(PROGRAM, prefix / "bin")
        (library / "scenes").mkdir()
        for name in ("go.tree.json", "race.scene.json"):
            scene = (self.folder / name).rename(library / "scenes" / name)
        before = scene.read_bytes()
        done = subprocess.run([program, "study", self.study, "--cause", "7", "--save-variant", "x"],
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, 2)
        self.assertIn("it is in the library", done.stderr)
        self.assertEqual(scene.read_bytes(), before)

    def in_chromium(self, width):
        page = self.folder / "inspector.html"
        page.write_text(INSPECTOR.format(width=width), encoding="utf-8")
        dom = subprocess.run(
            ["chromium", "--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage",
             "--disable-background-networking", "--disable-component-update", "--no-proxy-server",
             "--host-resolver-rules=MAP * ~NOTFOUND", "--allow-file-access-from-files",
             f"--user-data-dir={self.folder.parent / 'profile'}", "--dump-dom", page.as_uri()],
            capture_output=True, text=True, check=True, timeout=200).stdout
        return json.loads(html.unescape(re.search('<pre id="found">(.*)</pre>', dom)[1]))

    def test_chromium_shows_the_whole_report_and_names_stay_text(self):
        self.sandtable("out")
        for width in (1200, 420):
            found = self.in_chromium(width)
            self.assertEqual(found["title"], MARKUP)
            self.assertEqual(found["sections"], [
                "Measures", "Distributions", "Effect of each factor", "A against B", "Casualties",
                "Failing runs", "Outlying runs", "Tree coverage"])
            self.assertEqual([found["foreign"], found["overflow"], found["cut"]], [0, 0, []])
            self.assertGreater(min(found["bars"], found["fallen"]), 0)
        again = subprocess.run([PROGRAM, *shlex.split(found["commands"][0])[1:], "--json"],
                               cwd=self.folder, capture_output=True, text=True, check=True)
        first_row = (self.folder / "out" / "results.csv").read_text("utf-8").splitlines()[1]
        self.assertIn(json.loads(again.stdout)["state_hash"], first_row)


if __name__ == "__main__":
    unittest.main()
