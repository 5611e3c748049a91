"""The real program, at work in a scratch folder."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PROGRAM = os.environ["SANDTABLE_PROGRAM"]
CHECKOUT = Path(__file__).resolve().parents[2]
# AddressSanitizer reserves terabytes of addresses, so it cannot start under a cap on them.
SANITIZED = "ASAN_OPTIONS" in os.environ


class Program(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())) / "it's a földer"
        self.folder.mkdir()
        self.said = ""

    def corpus(self, name):
        path = Path(os.environ.get("SANDTABLE_CORPUS", "nowhere")) / name
        if not path.exists():
            self.skipTest(f"SANDTABLE_CORPUS names no folder with {name}")
        return path

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def read(self, name):
        return json.loads((self.folder / name).read_text())

    def tool(self, *words, status=0):
        """Returns what it printed, and keeps its diagnostics in `said`."""
        done = subprocess.run([str(word) for word in words], cwd=self.folder, text=True,
                              capture_output=True, timeout=300)
        self.said = done.stderr
        self.assertIn(done.returncode, status if isinstance(status, tuple) else [status],
                      f"{words}: {done.stdout}{done.stderr}")
        return done.stdout

    def sandtable(self, *words, status=0):
        return self.tool(PROGRAM, *words, status=status)

    def json(self, *words):
        return json.loads(self.sandtable(*words, "--json"))

    def contents(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

    def assert_refused(self, cause, *words):
        before = self.contents()
        self.sandtable(*words, status=2)
        self.assertRegex(self.said, f"error: .*{cause}")
        self.assertEqual(self.contents(), before)
