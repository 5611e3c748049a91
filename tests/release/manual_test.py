"""The commands that the manual quotes work, and its links lead somewhere."""

import re
import shlex
import shutil
import subprocess
import unittest

from program import CHECKOUT, PROGRAM, Program

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]
COMMAND = re.compile(r"^(?:build/bin/)?sandtable ((?:.*\\\n)*.*)", re.MULTILINE)
# These take minutes, or wait for another program. Tests of their own run them, and here they need
# only be understood.
SLOW = re.compile(r"^(study|train) |^(test|verify) scenes( |$)|--seeds|--listen|--jython|platoon")


def anchors_in(page):
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")
            for title in re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)}


class Manual(Program):
    def commands(self):
        return re.findall(r"^  ([a-z]+) ", self.sandtable("--help"), re.MULTILINE)

    def assert_understood(self, words):
        """A library that is not there stops it after the options have been read."""
        self.sandtable("--plugin", "none.so", *words, status=2)
        self.assertIn("none.so", self.said, words)

    def names_the_readers_own_file(self, words):
        inputs = [word for before, word in zip(words, words[1:])
                  if before != "--to" and re.search(r"\.(json|sandrun|so)$", word)]
        return not all((self.folder / name).exists() for name in inputs)

    def test_the_quoted_commands_work(self):
        for folder in ("examples", "scenes", "studies", "trees"):
            shutil.copytree(CHECKOUT / folder, self.folder / folder)
        ran = 0
        for page in PAGES:
            shutil.rmtree(self.folder / "export", ignore_errors=True)
            for line in COMMAND.findall(page.read_text()):
                words = shlex.split(line.replace("\\\n", "").removesuffix("&"), comments=True)
                with self.subTest(line):
                    if SLOW.search(" ".join(words)) or self.names_the_readers_own_file(words):
                        self.assert_understood(words)
                    else:
                        self.sandtable(*words, status=(0, 1) if "--plain" in words else 0)
                        ran += 1
        self.assertGreater(ran, 15)

    def test_every_command_has_an_example_and_is_in_the_manual_and_the_man_page(self):
        self.assertIn("verify", self.commands())
        for command in self.commands():
            example = re.search(r"Example: sandtable (.*)", self.sandtable(command, "--help"))
            self.assert_understood(shlex.split(example[1]))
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
