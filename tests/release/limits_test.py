"""docs/limits.md agrees with the source, and what is past a limit is refused in little memory."""

import re
import unittest
from pathlib import Path
from collections import defaultdict

from oversize import overreaches, oversizes, serving
from program import CHECKOUT, PROGRAM, SANITIZED, Program

DEFINITION = re.compile(r"(constexpr \S+)? (\w+) =\s([^;=]+);")
STATED = re.compile(r"([\d,]+)( [kMG]B)?[^|<\d]*<!-- ([\w:]+) -->")
UNITS = {"": 1, " kB": 1 << 10, " MB": 1 << 20, " GB": 1 << 30}
# The camera's ranges, and what the table gives as lasting actions.
UNMARKED = {"maxPitch", "maxSpan", "maxTranslatedStates"}
CAP = [] if SANITIZED else ["prlimit", f"--as={2 << 30}"]
TABLE = (CHECKOUT / "docs/limits.md").read_text()


class Source:
    """A mark is a name, or `stem:name` where several files have that name."""

    def __init__(self):
        self.definitions = defaultdict(list)
        self.maxima = set()
        for file in (CHECKOUT / "src").rglob("*.*"):
            for constant, name, text in DEFINITION.findall(file.read_text()):
                self.definitions[name].append(text)
                self.definitions[f"{file.stem}:{name}"].append(text)
                if constant and re.match("max[A-Z]", name):
                    self.maxima.add(name)

    def __getitem__(self, mark):
        text, = self.definitions[mark]
        plain = re.sub(r"[\w:]+\{(\d+)\}", r"\1", text.replace("'", ""))
        return eval(" ".join(re.sub(r"(?<=\d)U", "", plain).split()), {}, self)


class Limits(Program):
    def test_the_table_has_every_limit_as_the_source_has_it(self):
        source = Source()
        stated = STATED.findall(TABLE)
        self.assertEqual(len(stated), TABLE.count("<!--"))
        for digits, unit, mark in stated:
            with self.subTest(mark):
                self.assertEqual(int(digits.replace(",", "")) * UNITS[unit], source[mark])
        self.assertEqual(source.maxima - {mark.split(":")[-1] for *_, mark in stated}, UNMARKED)

    def test_what_is_past_a_limit_is_refused_within_2_gb(self):
        for case in oversizes():
            with self.subTest(case.what):
                if not Path(PROGRAM).with_name(case.program).exists():
                    self.skipTest(f"{case.program} is not built")
                self.setUp()
                printed = self.tool(*CAP, PROGRAM, *case.command_in(self.folder),
                                    status=case.status)
                verdict = "error" if case.status else "(warning|failed)"
                self.assertRegex((self.said + printed).replace(",", ""),
                                 rf"{verdict}: .*(\n  hint: .*)?\b{case.limit}\b")
                self.doCleanups()

    def test_an_agent_past_a_limit_is_refused_within_2_gb(self):
        for case in overreaches():
            with self.subTest(case.what), serving([*CAP, PROGRAM]) as connect:
                self.assertRegex(case.prepare(connect)(), case.limit)


if __name__ == "__main__":
    unittest.main()
