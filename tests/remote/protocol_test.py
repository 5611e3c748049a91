"""The agent protocol, from other processes and over loopback, against the real program."""

import json
import os
import socket
import stat
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "assets/agents"))
sys.path.insert(0, str(ROOT / "tests/support"))
from raw_client import Raw  # noqa: E402
from sandtable_client import Client, ProtocolError  # noqa: E402

PROGRAM = os.environ["SANDTABLE_PROGRAM"]
FALLBACK = {"format": "sandtable-tree", "version": 1, "root": {"type": "Sequence", "children": [
    {"type": "Log", "args": {"message": "on my own"}}, {"type": "HoldPosition"}]}}
OWN = [{"file": "fallback.tree.json"}]
SCENE = {"format": "sandtable-scene", "version": 1, "name": "Yard", "duration": 20,
         "terrain": {"size": [200, 200]}, "variables": {"alarm": False}, "objects": [
             {"name": "Pair", "prefab": "team", "side": "blue"},
             {"name": "A", "prefab": "soldier", "parent": "Pair", "behaviors": OWN},
             {"name": "B", "prefab": "soldier", "parent": "Pair", "position": [5, 0],
              "behaviors": OWN},
             {"name": "Hut", "prefab": "building", "position": [40, 40]},
             {"name": "Seen", "prefab": "red_soldier", "position": [0, 60], "health": 9999},
             {"name": "Lurker", "prefab": "red_soldier", "position": [50, 50]}]}


class Protocol(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.access = self.folder / "access.json"
        self.scene = self.folder / "yard.scene.json"
        self.scene.write_text(json.dumps(SCENE))
        (self.folder / "fallback.tree.json").write_text(json.dumps(FALLBACK))

    def serve(self, *options, scene=None):
        self.server = subprocess.Popen(
            [PROGRAM, "run", scene or self.scene, "--listen", "0", "--access", self.access,
             "--events", self.folder / "events.jsonl", "--json", *options],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.addCleanup(self.server.communicate)
        self.addCleanup(self.server.kill)
        while not self.access.exists():
            self.assertIsNone(self.server.poll())
            time.sleep(0.01)

    def client(self, name="test", **more):
        client = Client.from_file(self.access, name, **more)
        self.addCleanup(client.close)
        return client

    def raw(self):
        raw = Raw(json.loads(self.access.read_text()))
        self.addCleanup(raw.close)
        return raw

    def summary(self):
        summary = json.load(self.server.stdout)
        self.assertEqual(self.server.wait(), 0)
        return summary

    def events(self, entity, *kinds):
        lines = (self.folder / "events.jsonl").read_text().splitlines()
        return [event for event in map(json.loads, lines)
                if event.get("entity") == entity and event["event"] in kinds]

    def test_percepts_orders_feedback_and_queries(self):
        self.serve()
        self.assertEqual(stat.S_IMODE(self.access.stat().st_mode), 0o600)
        self.assertEqual(json.loads(self.access.read_text())["host"], "127.0.0.1")
        client = self.client(rate=2)
        self.assertEqual(client.claim("Pair"), ["A", "B"])
        self.assertIn("MoveTo", [task["type"] for task in client.catalog()])
        ticks, feedback, heard = [], {}, []
        for turn in client.turns():
            ticks.append(turn.tick)
            own = turn.entities["A"]
            feedback.update({each["id"]: each for each in own["feedback"]})
            heard += [each["event"] for each in own["events"]]
            if turn.tick == 0:
                self.assertEqual(turn.scene, {"alarm": False})
                turn.order("A", "MoveTo", {"target": [0, 6]}, id="go")
                turn.order("A", "WaitForMessage", {"message": "hi"})
                turn.order("A", "Wait", {"seconds": 3}, id="dropped")
                turn.order("B", "SendMessage", {"to": "A", "message": "hi", "data": {"n": "{1}"}})
                turn.order("B", "SendMessage", {"to": "A", "message": "unread"})
                turn.order("B", "Shout", {"words": "halt"})
            elif turn.tick == 20:
                turn.cancel("A", "dropped")
                self.assertEqual([each["name"] for each in own["contacts"]], ["Seen"])
                self.assertEqual([each["message"] for each in own["messages"]], ["unread"])
                self.assertEqual(client.ask("A", "CanSeeEnemy"), {"enemy": "Seen", "count": 1})
                self.assertIsNone(client.ask("A", "IsNear", {"target": "Hut"}))
        self.assertEqual(ticks, list(range(0, 400, 10)))
        self.assertEqual([each["name"] for each in client.map], ["Hut"])
        self.assertEqual(sorted(heard), ["enemy_detected", "halt"])
        self.assertEqual(sorted(feedback), ["WaitForMessage", "go"])
        self.assertEqual(feedback["WaitForMessage"]["results"], {"sender": "B", "n": "{1}"})
        self.assertAlmostEqual(own["self"]["position"][1], 6, delta=0.3)
        self.summary()
        self.assertEqual(self.events("A", "log"), [])
        self.assertFalse(self.access.exists())

    def test_a_client_sees_and_commands_only_its_own(self):
        self.serve("--clients", "2")
        first, second = self.client("first"), self.client("second")
        first.claim("A")
        with self.assertRaisesRegex(ProtocolError, "A belongs to another client"):
            second.claim("Pair")
        second.claim("B")
        with self.assertRaisesRegex(ProtocolError, "not_yours"):
            first.ask("B", "CanSeeEnemy")
        with self.assertRaisesRegex(ProtocolError, "A does not know of Lurker"):
            first.ask("A", "IsNear", {"target": "Lurker"})
        self.assertEqual(first.ask("A", "FindInSector", {"kind": "red_soldier", "angle": 360}),
                         {"count": 0, "objects": [], "nearest": None})
        second.close()
        turns = first.turns()
        turn = next(turns)
        self.assertEqual(list(turn.entities), ["A"])
        refused = {"whom you have not claimed": ("SetStance", {"who": "Pair"}),
                   "takes in B": ("MoveInFormation", {"target": [0, 9]}),
                   "does not know of Lurker": ("MoveTo", {"target": "Lurker"}),
                   "no task 'Fly'": ("Fly", {}),
                   "gives nobody a behavior": ("GiveBehavior", {"to": "A", "file": "x.tree.json"}),
                   "only a behavior has": ("Condition", {"test": "True"})}
        for cause, (task, args) in refused.items():
            turn.order("A", task, args, id=cause)
        turn = next(turns)
        self.assertEqual(len(turn.entities["A"]["feedback"]), len(refused))
        for each in turn.entities["A"]["feedback"]:
            self.assertEqual(each["result"], "refused")
            self.assertIn(each["id"], each["reason"])
        turn.order("B", "Surrender")
        with self.assertRaisesRegex(ProtocolError, "not_yours"):
            next(turns)
        first.close()
        self.summary()
        self.assertEqual(self.events("B", "surrendered"), [])

    def test_bad_input_costs_only_its_connection(self):
        self.serve()
        good = self.client()
        good.claim("A")
        silent = self.raw()
        for code, hello in {"token": {"token": "0" * 32}, "version": {"version": 2},
                            "name_taken": {"name": "test"}, "bad_message": {"rate": -1}}.items():
            self.assertEqual(self.raw().hello(**hello).next("error")["code"], code)
        self.assertEqual(self.raw().send(type="claim").next("error")["code"], "bad_message")
        for number, (code, junk) in enumerate([
                ("malformed", b"{nope\n"), ("malformed", b"[1]\n"), ("malformed", b"\xff\x00\n"),
                ("malformed", b'{"a":' + b"[" * 100_000 + b"\n"), ("too_long", b"x" * 1_100_000),
                ("flood", b'{"type": "catalog"}\n' * 3000)]):
            raw = self.raw().hello(name=f"raw {number}")
            raw.next("welcome")
            raw.socket.sendall(junk)
            error = raw.next("error")
            self.assertEqual((error["code"], error["fatal"]), (code, True))
            self.assertEqual(raw.lines.read(), b"")
        raw = self.raw().hello()
        self.assertFalse(raw.send(type="dance").next("error")["fatal"])
        self.assertEqual(raw.send(type="reply", tick=7).next("error")["code"], "wrong_tick")
        self.assertEqual(silent.next("error")["code"], "timeout")
        self.assertEqual(len(list(good.turns())), 200)
        self.assertEqual(self.summary()["time"], 20)

    def test_in_real_time_a_stalled_or_dead_client_falls_back_and_can_return(self):
        self.serve("--real-time", "--patience", "1", "--until", "9")
        stalled = self.raw().hello().send(type="claim", entities=["A"])
        asked = stalled.next("percepts")["tick"]
        stalled.next("fallback")
        time.sleep(1)
        stalled.send(type="reply", tick=asked, orders=[{"entity": "A", "task": "Surrender"}])
        for _ in range(3):
            stalled.send(type="reply", tick=stalled.next("percepts")["tick"])
        stalled.close()
        time.sleep(1)
        again = self.raw().hello().send(type="claim", entities=["A"])
        again.next("fallback")
        again.next("end")
        again.close()
        self.assertEqual(self.summary()["time"], 9)
        self.assertEqual([each["message"] for each in self.events("A", "command", "log")],
                         ["raw took over", "raw handed back", "on my own"] * 3)
        self.assertEqual(self.events("A", "surrendered"), [])

    def test_lock_step_is_repeatable_and_its_recording_needs_no_client(self):
        hashes = set()
        recording = self.folder / "run.sandrun"
        rangers = [f"Ranger {place}" for place in range(1, 5)]
        for _ in range(2):
            self.serve("--variant", "outside fire team", "--until", "170", "--record", recording,
                       scene=ROOT / "scenes/crash_site.scene.json")
            subprocess.run([sys.executable, "-B", ROOT / "assets/agents/fire_team.py", self.access,
                            *rangers], check=True)
            hashes.add(self.summary()["state_hash"])
        self.assertEqual(len(hashes), 1)
        started = [each["task"] for each in self.events("Ranger 1", "action_started")]
        self.assertEqual(started[:3], ["Steer", "Steer", "HoldPosition"])
        self.assertTrue(any(self.events(name, "shot") for name in rangers))
        why = subprocess.check_output(
            [PROGRAM, "explain", recording, "--entity", "Ranger 2", "--at", "30"], text=True)
        self.assertIn("driven by the outside agent “fire team”", why)
        self.assertIn("My place in the box is 6 m from Leader.", why)

    def test_in_lock_step_what_follows_a_reply_waits_for_the_next_percepts(self):
        self.serve()
        raw = self.raw().hello(rate=1).send(type="claim", entities=["Pair"])
        raw.send(type="reply", tick=raw.next("percepts")["tick"])
        raw.send(type="release", entities=["Pair"]).next("end")
        raw.close()
        self.summary()
        self.assertEqual([each["tick"] for each in self.events("A", "command")], [1, 21])

    def test_a_run_that_only_waited_for_a_client_replays(self):
        self.scene.write_text(json.dumps({**SCENE, "objects": [{"name": "A", "prefab": "person"}]}))
        recording = self.folder / "run.sandrun"
        self.serve("--real-time", "--clients", "0", "--until", "3", "--record", recording)
        time.sleep(0.5)
        client = self.client()
        client.claim("A")
        for turn in client.turns():
            turn.explain("A", "Idling.")
        client.close()
        self.summary()
        self.assertIn("Idling.", subprocess.check_output(
            [PROGRAM, "explain", recording, "--entity", "A", "--at", "3"], text=True))

    def test_a_port_that_is_taken_is_an_error(self):
        with socket.create_server(("127.0.0.1", 0)) as taken:
            result = subprocess.run(
                [PROGRAM, "run", self.scene, "--listen", str(taken.getsockname()[1])],
                capture_output=True, text=True)
        self.assertEqual(result.returncode, 2)
        self.assertIn("cannot listen on 127.0.0.1", result.stderr)


if __name__ == "__main__":
    unittest.main()
