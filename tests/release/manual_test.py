"""The commands that the manual and --help quote work, and the manual's links lead somewhere.

The commands of a page run in order, in a copy of the samples. Three things are made small, since
they take minutes: a study has one seed, --seeds has the figure 2, and the folder `scenes` is tested
or verified with only the scenes that the page names. Mocks stand in for Slurm.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import unittest
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from program import CHECKOUT, PROGRAM, Program

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]
# On a line of its own, and the next if it ends in \\ or &; or else within a sentence.
COMMAND = re.compile(r"^(?:\$ |.*bin/)?sandtable ((?:.*[\\&]\n)*.*)|`sandtable\s([^`]*)`", re.M)
PLUGINS = [build / "tests/skirmish.so" for build in (Path(PROGRAM).parents[1], CHECKOUT / "build")]


def is_form(span):
    """`test SCENE` has a blank to fill, and `run --logs` only names a command and an option."""
    is_whole = "/" in span or span.split()[0] in ("nodes", "properties")
    return not is_whole or re.search(r"\b[A-Z]+\b", span)


def commands_in(page):
    return [line or span for line, span in COMMAND.findall(page.read_text())
            if line or not is_form(span)]


def anchors_in(page):
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")
            for title in re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)}


class Manual(Program):
    def commands(self):
        return re.findall(r"^  ([a-z]+) ", self.sandtable("--help"), re.MULTILINE)

    @contextmanager
    def made_small(self, words, page):
        if "--seeds" in words:
            words[words.index("--seeds") + 1] = "2"
        if words[0] == "study":
            study = json.loads((CHECKOUT / words[1]).read_text())
            # --cause repeats one run, which it finds by its number in the whole study.
            self.write(words[1], json.dumps(study if "--cause" in words else study | {"seeds": 1}))
        left_out = [scene for scene in (CHECKOUT / "scenes").iterdir()
                    if words[:2] in (["test", "scenes"], ["verify", "scenes"])
                    and f"scenes/{scene.name}" not in page]
        for scene in left_out:
            (self.folder / "scenes" / scene.name).unlink()
        yield
        for scene in left_out:
            shutil.copy(scene, self.folder / "scenes")

    def provide_for(self, words):
        if "--jython" in words and not shutil.which("jython"):
            self.skipTest("jython is not installed")
        if "--plugin" in words:
            plugin = next(filter(Path.exists, PLUGINS), None)
            if not plugin:
                self.skipTest("the target skirmish is not built")
            shutil.copytree(CHECKOUT / "examples/cpp_task", self.folder, dirs_exist_ok=True)
            self.write("build/skirmish.so", plugin.read_bytes())
        if "--slurm" in words:
            self.write("mock/sbatch", "#!/bin/sh\necho 1\n").chmod(0o755)
            self.write("mock/squeue", "#!/bin/sh\n").chmod(0o755)
            path = f"{self.folder}/mock:{os.environ['PATH']}"
            self.enterContext(mock.patch.dict(os.environ, PATH=path))

    def run_with_client(self, words, client):
        with subprocess.Popen([PROGRAM, *words], cwd=self.folder, stdout=subprocess.DEVNULL) as run:
            try:
                self.tool(*client)
                self.assertEqual(run.wait(60), 0)
            finally:
                run.kill()

    def run_in_order(self, title, lines):
        shutil.rmtree(self.folder)
        for folder in ("assets/agents", "examples", "scenes", "studies", "trees"):
            shutil.copytree(CHECKOUT / folder, self.folder / folder)
        for line in lines:
            words, *client = (shlex.split(part, comments=True)
                              for part in line.replace("\\\n", "").split("&\n"))
            with self.subTest(page=title, command=line), self.made_small(words, " ".join(lines)):
                self.provide_for(words)
                if client:
                    self.run_with_client(words, *client)
                else:
                    # The manual quotes these two to show a difference.
                    differs = words[0] == "verify" and ("--plain" in words or "--poll" in words)
                    self.sandtable(*words, status=1 if differs else 0)

    def test_the_quoted_commands_work(self):
        quoted = {page.name: lines for page in PAGES if (lines := commands_in(page))}
        self.assertGreater(sum(map(len, quoted.values())), 50)
        for title, lines in quoted.items():
            self.run_in_order(title, lines)

    def test_the_example_of_every_command_works(self):
        self.run_in_order("--help", [
            re.search(r"Example: sandtable (.*)", self.sandtable(command, "--help"))[1]
            for command in self.commands()])

    def test_git_runs_diff_as_quoted(self):
        line = re.search(r"^git difftool .*", (CHECKOUT / "docs/sharing.md").read_text(), re.M)[0]
        self.tool("git", "init")
        for tree in ("go_to_store", "go_to_store_corrected"):
            self.write("a.tree.json", (CHECKOUT / f"trees/{tree}.tree.json").read_bytes())
            self.tool("git", "add", ".")
            self.tool("git", "-c", "user.name=A", "-c", "user.email=a", "commit", "-m", tree)
        path = f"PATH={Path(PROGRAM).parent}:{os.environ['PATH']}"
        self.assertIn("Added “Get keys”", self.tool("env", path, *shlex.split(line)))

    def test_the_commands_and_options_that_sentences_name_exist(self):
        for page in PAGES:
            for span in re.findall(r"`sandtable\s([a-z][^`]*)`", page.read_text()):
                with self.subTest(page=page.name, span=span):
                    command = span.split()[0]
                    usage = self.sandtable(command, "--help")
                    self.assertIn(f"Usage: sandtable {command} ", usage)
                    for option in re.findall(r"--[a-z-]+", span):
                        self.assertIn(f"\n  {option} ", usage)

    def test_every_command_is_in_the_manual_and_the_man_page(self):
        self.assertIn("verify", self.commands())
        for command in self.commands():
            self.assertIn(f"`sandtable {command}", (CHECKOUT / "docs/command-line.md").read_text())
            self.assertRegex((CHECKOUT / "tools/packaging/sandtable.1").read_text(),
                             rf"\n\.BI? \"?{command}\b")

    def test_the_shell_completes_commands_and_options(self):
        script = ('source "$1"; COMP_WORDS=("${@:2}"); COMP_CWORD=$(($# - 2)); _sandtable; '
                  'echo "${COMPREPLY[*]}"')
        for typed, offered in ((["ex"], "explain export"), (["run", "--se"], "--seed --set")):
            said = subprocess.check_output(
                ["bash", "-c", script, "-", CHECKOUT / "tools/packaging/sandtable.bash", PROGRAM,
                 *typed], text=True)
            self.assertEqual(sorted(said.split()), offered.split())

    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            for file, anchor in re.findall(r"\]\(([^)#: ]*)#?([^): ]*)\)", page.read_text()):
                with self.subTest(page=page.name, file=file, anchor=anchor):
                    target = page.parent / file if file else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors_in(target))


if __name__ == "__main__":
    unittest.main()
