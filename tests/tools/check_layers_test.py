"""Runs tools/check-layers on small made-up checkouts."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECK = Path(__file__).resolve().parents[2] / "tools" / "check-layers"
SOUND = {
    "CMakeLists.txt": "source_folder(core)\nsource_folder(cli USES core)\n"
                      "source_folder(ide/look QT USES core\n LIBRARIES Qt6::Widgets)\n",
    "core/units.h": "#include <vector>\n",
    "cli/run.cpp": '#include "core/units.h"\n',
    "ide/look/theme.h": '#include "core/units.h"\n#include <QColor>\n',
    "ide/main.cpp": '#include "ide/look/theme.h"\n',
}


def check(changes):
    with tempfile.TemporaryDirectory() as checkout:
        for name, text in (SOUND | changes).items():
            file = Path(checkout, "src", name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)
        return subprocess.run([sys.executable, CHECK, checkout], capture_output=True, text=True)


class CheckLayers(unittest.TestCase):
    def assert_refused(self, changes, message):
        result = check(changes)
        self.assertEqual(result.returncode, 1)
        self.assertIn(message, result.stderr)

    def test_a_sound_checkout_passes(self):
        result = check({})
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_an_include_from_below_is_refused(self):
        self.assert_refused({"core/deep/id.h": '\n#include "cli/run.h"\n'},
                            "src/core/deep/id.h:2: error: core may not include cli")

    def test_a_relative_include_is_refused(self):
        self.assert_refused({"core/id.h": '#include "core/../cli/run.h"\n'}, "does not start with")

    def test_an_undeclared_folder_is_refused(self):
        self.assert_refused({"extra/thing.h": ""}, "not in src/CMakeLists.txt")

    def test_a_public_header_may_not_include_the_engine(self):
        self.assert_refused({"../include/sandtable/call.h": '#include "core/units.h"\n'},
                            "call.h:1: error: 'core/units.h' is not installed for plugins")

    def test_two_types_of_one_name_are_refused_unless_one_is_private(self):
        lane = "struct Lane {\n};\n"
        self.assert_refused({"core/lane.h": lane, "cli/lane.cpp": lane},
                            "core/lane.h:1: error: Lane is also defined at src/cli/lane.cpp:1")
        private = "namespace {\n" + lane + "} // namespace\n"
        self.assertEqual(check({"core/lane.h": lane, "cli/lane.cpp": private}).returncode, 0)

    def test_the_operating_system_is_met_only_in_platform(self):
        self.assert_refused({"cli/run.cpp": "#include <unistd.h>\n"}, "only platform may include")
        declared = {"CMakeLists.txt": "source_folder(platform)\n" + SOUND["CMakeLists.txt"]}
        self.assertEqual(check(declared | {"platform/a.cpp": "#include <sys/stat.h>\n"}).stderr, "")

    def test_graphics_outside_the_ide_are_refused(self):
        self.assert_refused({"cli/run.cpp": "#include <QString>\n"}, "may not include <QString>")
        linked = SOUND["CMakeLists.txt"].replace("cli USES core", "cli LIBRARIES Qt6::Core")
        self.assert_refused({"CMakeLists.txt": linked}, "cli may not link")


if __name__ == "__main__":
    unittest.main()
