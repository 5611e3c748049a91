"""docs/limits.md agrees with the source, and what is past a limit is refused in little memory."""

import json
import re
import unittest

from program import CHECKOUT, PROGRAM, Program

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


def tree(root):
    return '{"format": "sandtable-tree", "version": 1, "name": "T", "root": %s}' % root


def scene(**keys):
    return json.dumps({"format": "sandtable-scene", "version": 1, "name": "S", **keys})


def sequence(*children):
    return '{"type": "Sequence", "children": [%s]}' % ",".join(children)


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
        wait = '{"type": "Wait", "args": {"seconds": 1}}'
        man = {"name": "A", "prefab": "soldier"}
        test = '{"type": "Condition", "args": {"test": "%s"}}'
        for name, text, limit in (
                ("big.tree.json", tree(wait) + " " * (33 << 20), 32),
                ("nested.tree.json", tree("[" * 10 ** 6), 512),
                ("deep.tree.json", tree('{"type": "Inverter", "children": [' * 201 + wait
                                        + "]}" * 201), 200),
                ("many.tree.json", tree(sequence(*[sequence(*[wait] * 900)] * 25)), 20000),
                ("wide.tree.json", tree(sequence(*[wait] * 1001)), 1000),
                ("long.tree.json", tree(test % ("1" + " " * 10000 + "> 0")), 10000),
                ("brackets.tree.json", tree(test % ("(" * 4000 + "True" + ")" * 4000)), 100),
                ("crowd.scene.json", scene(objects=[{**man, "name": f"A{number}"}
                                                    for number in range(50001)]), 50000),
                ("vast.scene.json", scene(terrain={"size": [1e9, 1e9]}), 16000),
                ("route.scene.json", scene(objects=[
                    {"name": "R", "prefab": "route", "points": [[0, 0]] * 10001}]), 10000),
                ("cues.scene.json", scene(director=[{"at": 1, "do": []}] * 1001), 1000),
                ("Big.task.lua", "-- " + "x" * 70000, "(64|65536)")):
            with self.subTest(name):
                self.tool("prlimit", f"--as={2 << 30}", PROGRAM, "check", self.write(name, text),
                          status=2)
                self.assertRegex(self.said.replace(",", ""), f"{name}.*error: .*\\b{limit}\\b")


if __name__ == "__main__":
    unittest.main()
