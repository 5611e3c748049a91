"""What was stored with a release opens in every later one. The files in `formats` are as that
release wrote them. If one of these tests fails, mend the product and not the files."""

import json
import shutil
import unittest

from program import CHECKOUT, Program


class Formats(Program):
    def setUp(self):
        super().setUp()
        shutil.copytree(CHECKOUT / "tests/release/formats", self.folder, dirs_exist_ok=True)

    def test_each_document_is_sound_and_is_saved_with_nothing_lost(self):
        before = {path: json.loads(path.read_text()) for path in self.folder.rglob("*.json")}
        self.assertIn(" 0 errors", self.sandtable("check", "."))
        self.sandtable("format", ".")
        self.assertEqual({path: json.loads(path.read_text()) for path in before}, before)

    def test_every_format_with_a_schema_is_among_them(self):
        kept = {json.loads(path.read_text())["format"] for path in self.folder.rglob("*.json")}
        for schema in (CHECKOUT / "assets/schemas").iterdir():
            self.assertIn(json.loads(schema.read_text())["properties"]["format"]["const"], kept)

    def test_the_scene_runs_as_trees_and_as_htns(self):
        self.sandtable("verify", "scenes/post.scene.json")

    def test_the_study_and_the_training_run(self):
        self.assertEqual(self.json("study", "post.study.json", "--to", "results")["ran"], 2)
        self.sandtable("train", "post.training.json", "--to", "learned")

    def test_the_recording_plays(self):
        shown = self.json("show", "post.sandrun")
        self.assertEqual(shown["time"], 2)
        self.assertAlmostEqual(shown["entities"][0]["latitude"], 36, places=3)

    def test_the_table_of_types_still_applies(self):
        self.sandtable("dis", "post.sandrun", "--to", "post.pcap")
        made = self.json("import", "post.pcap", "--to", "heard.sandrun")
        self.assertEqual(made["types"], {"3:1:225:1:0:0:0": "guard"})

    def test_the_imported_tree_goes_out_as_it_came(self):
        self.sandtable("export", "trees/Beat.tree.json", "--format", "btcpp", "--to", "out")
        came, went = ("".join((self.folder / name).read_text().split())
                      for name in ("beat.xml", "out/beat.xml"))
        self.assertEqual(went, "<!--EXERCISE-->" + came)


if __name__ == "__main__":
    unittest.main()
