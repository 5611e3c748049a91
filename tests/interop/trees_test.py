"""BehaviorTree.CPP XML, in and out."""

import json
import random
import re
import shutil
import unittest
from pathlib import Path
from xml.etree import ElementTree

from program import CHECKOUT, Program

EXAMPLE = CHECKOUT / "examples/import/sentry.xml"


def document(body, rest="", root='BTCPP_format="4"'):
    return (f'<root {root} main_tree_to_execute="Main"><BehaviorTree ID="Main">{body}'
            f'</BehaviorTree>{rest}</root>')


def leaf(name, returns, more=""):
    return f'<Scripted name="{name}" returns="{returns}" {more}/>'


def substance(path):
    """Every element, attribute, text and comment, in order."""
    def of(element):
        return (str(element.tag), sorted(element.attrib.items()), (element.text or "").split(),
                [of(child) for child in element])

    text = re.sub(r"<\?xml.*?\?>", "", Path(path).read_text(encoding="utf-8-sig"), count=1)
    parser = ElementTree.XMLParser(target=ElementTree.TreeBuilder(insert_comments=True))
    return of(ElementTree.fromstring(f"<all>{text}</all>", parser))


class Trees(Program):
    def trace(self, file, ticks, *more):
        if str(file).startswith("<"):
            file = self.write("traced.xml", file)
        lines = map(json.loads, self.sandtable("trace", file, "--ticks", ticks, *more).splitlines())
        return " | ".join(" ".join(line["ticked"] + ["!" + name for name in line["halted"]]
                                   + [">" + line["status"]]) for line in lines)

    def export(self, tree, form="btcpp"):
        return [self.folder / name for name in
                self.json("export", tree, "--format", form, "--to", "out")["files"]]

    def assert_comes_back_whole(self, source):
        for folder in ("p", "out"):
            shutil.rmtree(self.folder / folder, ignore_errors=True)
        made = self.json("import", source, "--to", "p/trees")
        if made["trees"] == 0:
            self.assertGreater(made["placeholders"], 0)
            return
        again = [path for path in self.export(made["main"] or made["files"][0])
                 if path.name == source.name]
        self.assertEqual(substance(again[0]), substance(source), source)

    def test_the_traces_of_the_library_are_reproduced(self):
        traces = [json.loads(line) for line in self.corpus("traces.jsonl").read_text().splitlines()]
        self.assertGreaterEqual(len(traces), 200)
        for trace in traces:
            lines = self.sandtable("trace", self.write("t.xml", trace["xml"]), "--ticks", 12)
            self.assertEqual(list(map(json.loads, lines.splitlines())), trace["ticks"], trace["id"])

    def test_real_files_come_back_whole(self):
        files = [path for path in self.corpus("btcpp-xml").rglob("*")
                 if path.suffix in (".xml", ".btproj")]
        self.assertGreater(len(files), 30)
        for path in files:
            self.assert_comes_back_whole(path)

    def test_the_example_comes_back_whole_and_has_no_errors(self):
        self.assert_comes_back_whole(EXAMPLE)
        self.sandtable("check", "p")

    def test_what_cannot_run_is_flagged_and_goes_out_unchanged(self):
        source = self.write("odd.xml", "<!-- top -->" + document(
            '<Pipeline hz="2" vendor:x="a &amp; &lt;b&gt;" xmlns:vendor="v"><!-- why -->'
            '<Script code="x := 1 | 2"/><SubTree ID="Elsewhere" goal="{g}"/></Pipeline>',
            '<Vendor a="1">text</Vendor>'))
        self.json("import", source, "--to", "first/trees")
        self.assertRegex(self.said, r"odd.xml:1:\d+: warning: .*Pipeline")
        self.assertRegex(self.said, r"warning: .*Elsewhere")
        self.assertIn("Pipeline", self.sandtable("check", "first", status=2) + self.said)
        self.assert_comes_back_whole(source)

    def test_an_edit_goes_out_and_the_rest_stays(self):
        source = self.write("a.xml", document(
            f'<Repeat num_cycles="2" note="mine"><!-- c -->{leaf("a", "S")}</Repeat>'))
        main = self.json("import", source, "--to", "p/trees")["main"]
        tree = self.read(main)
        tree["root"]["args"]["times"] = 5
        self.write(main, json.dumps(tree))
        self.write("a.xml", source.read_text().replace('"2"', '"5"'))
        self.assertEqual(substance(self.export(main)[0]), substance(source))

    def test_format_3_remaps_bare_names_and_format_4_needs_braces(self):
        inner = ('<BehaviorTree ID="Inner"><BlackboardCheckString value_A="{x}" value_B="go" '
                 f'return_on_mismatch="FAILURE">{leaf("a", "S")}</BlackboardCheckString>'
                 '</BehaviorTree>')
        body = ('<Sequence><SetBlackboard output_key="key" value="go"/>'
                '<SubTree ID="Inner" x="%s"/></Sequence>')
        self.assertEqual(self.trace(document(body % "key", inner, ""), 1), "a:S >S")
        self.assertEqual(self.trace(document(body % "key", inner), 1), ">F")
        self.assertEqual(self.trace(document(body % "{key}", inner), 1), "a:S >S")

    def test_scripts_and_conditions_run(self):
        steps = ('<Script code="n := 0"/>' + leaf("a", "S", '_onSuccess="n += 2"')
                 + leaf("b", "S", '_skipIf="n == 2"') + leaf("c", "F", '_successIf="n &gt; 1"')
                 + f'<Switch2 variable="{{n}}" case_1="1" case_2="2">{leaf("d", "S")}'
                 + f'{leaf("e", "RF")}{leaf("f", "S")}</Switch2>')
        self.assertEqual(self.trace(document(f"<Sequence>{steps}</Sequence>"), 2),
                         "a:S e:R >R | e:F >F")

    def test_includes_are_followed_and_written_again(self):
        self.write("in/parts/inner.xml", '<root BTCPP_format="4"><BehaviorTree ID="In ner">'
                   f'{leaf("a", "RS")}</BehaviorTree></root>')
        source = self.write("in/main.xml", document('<SubTree ID="In ner"/>',
                                                    '<include path="parts/inner.xml"/>'))
        self.assertEqual(self.trace(source, 2), "a:R >R | a:S >S")
        self.assert_comes_back_whole(source)
        self.assertEqual(substance(self.folder / "out/parts/inner.xml"),
                         substance(self.folder / "in/parts/inner.xml"))

    def test_a_tree_of_ours_traces_the_same_in_either_format(self):
        def mock(name, returns):
            return {"type": "Scripted", "name": name, "args": {"returns": returns}}
        tree = self.write("t.tree.json", json.dumps({
            "format": "sandtable-tree", "version": 1, "name": "T", "root": {
                "type": "Parallel", "args": {"successes": 1, "failures": 2}, "children": [
                    {"type": "SequenceWithMemory", "children": [mock("a", "RS"), mock("b", "FR")]},
                    {"type": "Retry", "args": {"times": 3}, "children": [mock("c", "RFF")]}]}}))
        for form in ("btcpp3", "btcpp4"):
            self.assertEqual(self.trace(self.export(tree, form)[0], 9), self.trace(tree, 9))

    def test_a_delay_waits_and_a_timeout_of_zero_does_not_limit(self):
        body = f'<Delay delay_msec="100"><Timeout msec="0">{leaf("a", "RS")}</Timeout></Delay>'
        self.assertEqual(self.trace(document(body), 4), ">R | >R | a:R >R | a:S >S")
        self.assert_comes_back_whole(self.write("zero.xml", document(body)))

    def test_what_acts_otherwise_is_a_warning(self):
        self.sandtable("import", self.write("w.xml", document(
            '<SubTree ID="In" x="{x}" _skipIf="c == RED"/>',
            '<BehaviorTree ID="In"><Script code="x := 2"/></BehaviorTree>')), "--to", "p")
        self.assertRegex(self.said, "only when it succeeds")
        self.assertRegex(self.said, "RED is an enum")
        self.trace("w.xml", 1, "--set", "c=1")
        self.assertEqual(re.findall(r"input '(\w+)' has no value", self.said), ["RED"])

    def test_ports_past_the_limit_are_a_warning(self):
        ports = "".join(f'<input_port name="p{number}"/>' for number in range(202))
        model = f'<TreeNodesModel><Action ID="Go">{ports}</Action></TreeNodesModel>'
        self.sandtable("import", self.write("a.xml", document("<Go/>", model)), "--to", "mine")
        self.assertEqual(self.said.count("warning: only a node's first 200 ports"), 1, self.said)

    def test_a_model_that_comes_after_its_tree_doubles_no_port(self):
        tree = self.write("a.xml", document('<Look found="{f}"/>'))
        model = self.write("m.xml", '<root BTCPP_format="4"><TreeNodesModel><Action ID="Look">'
                           '<output_port name="found"/></Action></TreeNodesModel></root>')
        self.sandtable("import", tree, "--to", "p/trees")
        self.sandtable("import", model, "--to", "p/trees")
        self.assertIn("'found' of Look stays an input", self.said)
        self.assertNotIn("results", self.read("p/tasks/Look.task.json"))
        (self.folder / "p/tasks/Look.task.json").unlink()
        self.sandtable("import", tree, model, "--to", "p/trees", "--force")
        self.assertNotIn("arguments", self.read("p/tasks/Look.task.json"))

    def test_a_standard_node_is_not_taken_for_an_own_task_of_its_name(self):
        for name in ("Delay", "Precondition"):
            self.write(f"p/tasks/{name}.task.json", json.dumps(
                {"format": "sandtable-task", "version": 1, "kind": "lasting_action"}))
        source = self.write("a.xml", document(
            '<Delay delay_msec="100"><A _skipIf="done"/></Delay>'))
        main = self.json("import", source, "--to", "p/trees")["main"]
        self.assertEqual(re.findall(r"own task (\w+) hides", self.said), ["Delay", "Precondition"])
        self.assertEqual(self.read(main)["root"]["type"], "btcpp:Delay")
        self.assertEqual(substance(self.export(main)[0]), substance(source))

    def test_two_imports_of_one_file_name_stay_apart(self):
        self.sandtable("import", self.write("a/m.xml", document("<A/>")), "--to", "p/trees")
        other = self.write("b/m.xml", document('<SubTree ID="In"/>', '<BehaviorTree ID="In"><B/>'
                                               '</BehaviorTree>').replace("Main", "Other"))
        self.sandtable("import", other, "--to", "p/trees")
        self.assertEqual(substance(self.export("p/trees/In.tree.json")[0]), substance(other))
        (self.folder / "p/trees/Other.tree.json").unlink()
        self.export("p/trees/In.tree.json")
        self.assertIn("no longer in this folder", self.said)

    def test_bad_files_are_refused(self):
        whole = EXAMPLE.read_text()
        bomb = '<!DOCTYPE r [<!ENTITY a SYSTEM "other.txt">]>' + document('<A b="&a;"/>')
        for cause, text in (("empty", ""), ("XML", whole[:len(whole) // 2]),
                            ("larger than|MB", document("<A/>") + " " * (9 << 20)),
                            ("deep", document("<Inverter>" * 9000 + "</Inverter>" * 9000)),
                            ("entit|DOCTYPE", bomb)):
            with self.subTest(cause):
                self.write("bad.xml", text)
                self.assert_refused(f"({cause})", "import", "bad.xml", "--to", "p/trees")

    def test_another_tree_of_the_name_is_replaced_only_by_force(self):
        self.sandtable("import", self.write("a.xml", document("<A/>")), "--to", "p/trees")
        self.write("a.xml", document("<B/>"))
        self.assert_refused("there already", "import", "a.xml", "--to", "p/trees")
        self.sandtable("import", "a.xml", "--to", "p/trees", "--force")
        self.assertEqual(self.read("p/trees/Main.tree.json")["root"]["type"], "B")

    def test_damage_never_crashes_it(self):
        dice = random.Random(1)
        for _ in range(60):
            text = bytearray(EXAMPLE.read_bytes())
            at = dice.randrange(len(text))
            text[at:at + dice.randrange(4)] = dice.choice([b"", b"{", b'"', b"\xff", b"-1", b"<a>"])
            self.sandtable("import", self.write("d.xml", bytes(text)), "--to", "p", "--force",
                           status=(0, 2))


if __name__ == "__main__":
    unittest.main()
