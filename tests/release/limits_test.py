"""docs/limits.md agrees with the source, and what is past a limit is refused in little memory."""

import re
import unittest

from oversize import oversizes
from program import CHECKOUT, PROGRAM, SANITIZED, Program

CONSTANT = re.compile(
    r"(inline )?constexpr [\w:]+ ((?:max|most|longest|largest)[A-Z]\w*) =([^;]+);")
STATED = re.compile(r"([\d,]+)( [kMG]B)?[^|<\d]*<!-- (\w+) -->")
UNITS = {"": 1, " kB": 1 << 10, " MB": 1 << 20, " GB": 1 << 30}
# These bound what is shown or remembered, and refuse nothing.
NO_REFUSALS = {"maxPicturedBookmarks", "maxMilestones", "maxTracks", "maxKeptVerdicts",
               "maxToldSetbacks", "maxCurvePoints", "maxNodeCodeBytes"}


def constants():
    """Each with its value's source, and whether it is a header's own."""
    return {name: (source, bool(inline)) for file in sorted((CHECKOUT / "src").rglob("*.*"))
            for inline, name, source in CONSTANT.findall(file.read_text())}


def value_of(source):
    plain = re.sub(r"[\w:]+\{(\d+)\}", r"\1", source.replace("'", ""))
    return eval(" ".join(re.sub(r"(?<=\d)U", "", plain).split()), {})


class Limits(Program):
    def test_the_table_has_every_limit_as_the_source_has_it(self):
        known = constants()
        stated = STATED.findall((CHECKOUT / "docs/limits.md").read_text())
        for digits, unit, name in stated:
            self.assertEqual(int(digits.replace(",", "")) * UNITS[unit], value_of(known[name][0]),
                             name)
        wanted = {name for name, (_, inline) in known.items() if inline and name.startswith("max")}
        self.assertEqual(wanted - NO_REFUSALS - {name for *_, name in stated}, set())

    def test_what_is_past_a_limit_is_refused_within_2_gb(self):
        cap = [] if SANITIZED else ["prlimit", f"--as={2 << 30}"]
        for case in oversizes():
            with self.subTest(case.what):
                self.setUp()
                self.tool(*cap, PROGRAM, *case.command_in(self.folder), status=2)
                self.assertRegex(self.said.replace(",", ""), f"error: .*\\b{case.limit}\\b")


if __name__ == "__main__":
    unittest.main()
