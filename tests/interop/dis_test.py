"""DIS, in and out. The PDUs that go in are packed here, and tshark decodes those that go out."""

import base64
import json
import math
import random
import re
import signal
import socket
import struct
import subprocess
import unittest

from program import CHECKOUT, PROGRAM, Program

DUEL = CHECKOUT / "scenes/duel.scene.json"
RADIUS = 6378137.0


def header(kind, length, version=7, exercise=1):
    return struct.pack(">BBBBIHH", version, exercise, kind, 1, 0, length, 0)


def state(number=1, east=0.0, speed=0.0, reckoning=2, kind=(1, 1, 225, 7), push=0.0, **more):
    """Of a truck on the equator at longitude 0, where the earth's y axis points east."""
    sort = struct.pack(">BBHB3x", *kind)
    return (header(1, 144, **more) + struct.pack(">HHHBB", 1, 2, number, 1, 0) + sort + sort
            + struct.pack(">3f3d3fI", 0, speed, 0, RADIUS, east, 0, math.pi / 2, 0, -math.pi / 2, 0)
            + struct.pack(">B15x6fB11sI", reckoning, 0, push, 0, 0, 0, 0, 1, b"T%d" % number, 0))


def log(*datagrams):
    def encoded(data):
        return base64.b64encode(data).decode()
    return "# made by a test\n" + "".join(
        f"{encoded(struct.pack('>q', int(time * 1e9)))},{encoded(data)}\n"
        for time, data in datagrams)


def on_ellipsoid(x, y, z):
    """Latitude and longitude, for a place near the surface."""
    return (math.degrees(math.atan2(z, math.hypot(x, y) * (1 - 0.00669437999014))),
            math.degrees(math.atan2(y, x)))


class Dis(Program):
    def record(self, source, *options):
        return self.json("import", source, "--to", "r.sandrun", *options)

    def entities(self, time):
        shown = self.json("show", "r.sandrun", "--at", time)
        return {each["name"]: each for each in shown["entities"]}

    def decoded(self, file, which, *fields):
        text = self.tool("tshark", "-r", file, "-Y", which, "-T", "fields", "-E", "occurrence=f",
                         *(word for field in fields for word in ("-e", field)))
        return [line.split("\t") for line in text.splitlines()]

    def test_dead_reckoning_moves_an_entity_between_its_states(self):
        self.record(self.write("a.dislog", log(
            (0, state(1, speed=5) + state(2, speed=5, reckoning=1)
             + state(3, speed=5, push=2, reckoning=5)), (8, state(1, 100)))), "--center", "0,0")
        east = {name: each["position"][0] for name, each in self.entities(4).items()}
        for name, meters in {"T1": 20, "T2": 0, "T3": 36}.items():
            self.assertAlmostEqual(east[name], meters, delta=0.01)
        self.assertAlmostEqual(self.entities(8)["T1"]["position"][0], 100, delta=0.01)
        self.assertAlmostEqual(self.entities(8)["T1"]["heading"], 90, delta=0.01)

    def test_other_types_and_exercises_are_counted_and_skipped(self):
        made = self.record(self.write("a.raw", state() + header(25, 16) + bytes(4)
                                      + state(2, exercise=9) + state(3, version=6)))
        self.assertEqual((made["entities"], sum(made["skipped"].values())), (2, 2))
        self.assertEqual(made["skipped"]["Transmitter"], 1)

    def test_the_projects_table_picks_the_prefab(self):
        source = self.write("a.raw", state())
        self.assertEqual(self.record(source)["types"], {"1:1:225:7:0:0:0": "truck"})
        table = {"format": "sandtable-dis-types", "version": 1, "entities": {"1:1:225:7": "car"}}
        self.write("dis-types.json", json.dumps(table))
        self.assertEqual(self.record(source)["types"], {"1:1:225:7:0:0:0": "car"})
        self.write("dis-types.json", json.dumps(table).replace("car", "cart"))
        self.assert_refused("cart", "import", source, "--to", "r.sandrun")
        self.assertIn("dis-types.json:1:", self.said)

    def test_tshark_finds_our_pdus_whole_and_in_the_right_places(self):
        center = "-33.9, 151.2"
        run = self.json("run", DUEL, "--set", f'scene.terrain.center="{center}"', "--until", 0)
        for version in (6, 7):
            said = self.json("dis", DUEL, "--to", "d.pcap", "--center=" + center, "--dis-version",
                             version)
            self.assertEqual(self.decoded("d.pcap", "_ws.malformed || _ws.expert || !dis",
                                          "frame.number"), [])
            kinds = self.decoded("d.pcap", f"dis.proto_ver == {version}", "dis.pdu_type")
            self.assertEqual([kinds.count([kind]) for kind in "123"],
                             [said["entity_states"], said["fires"], said["detonations"]])
            self.assertGreater(said["fires"], 0)
            first = self.decoded("d.pcap", "dis.pdu_type == 1", *(
                "dis.entity_location." + axis for axis in "xyz"))
            for entity, place in zip(run["entities"], first):
                latitude, longitude = on_ellipsoid(*map(float, place))
                self.assertAlmostEqual(latitude, entity["latitude"], delta=1e-6)
                self.assertAlmostEqual(longitude, entity["longitude"], delta=1e-6)

    def test_a_run_comes_back_within_the_threshold_from_each_kind_of_file(self):
        scene = CHECKOUT / "scenes/river_crossing.scene.json"
        truth = self.json("run", scene, "--until", 47)["entities"]
        for name in ("d.pcap", "d.dislog", "d.raw"):
            self.sandtable("dis", scene, "--to", name, "--until", 60)
        self.tool("tshark", "-r", "d.pcap", "-F", "pcapng", "-w", "d.pcapng")
        for name in ("d.pcap", "d.pcapng", "d.dislog", "d.raw"):
            self.record(name, "--center", "36 N 121 W")
            heard = self.entities(47)
            for entity in truth:
                self.assertLess(math.dist(entity["position"], heard[entity["name"]]["position"]),
                                1.1, name)

    def test_shots_and_deaths_come_back(self):
        said = self.json("dis", DUEL, "--to", "d.pcap")
        made = self.record("d.pcap")
        self.assertEqual(made["fires"], said["fires"])
        self.assertEqual([each["alive"] for each in self.json("show", "r.sandrun")["entities"]],
                         [each["alive"] for each in self.json("run", DUEL)["entities"]])

    def test_live_udp_is_heard_on_loopback_until_ctrl_c(self):
        with subprocess.Popen([PROGRAM, "import", "--listen", "0", "--to", "r.sandrun", "--json"],
                              cwd=self.folder, text=True, stdout=subprocess.PIPE,
                              stderr=subprocess.PIPE) as listener:
            port = int(re.search(r"127\.0\.0\.1:(\d+)", listener.stderr.readline())[1])
            with socket.socket(type=socket.SOCK_DGRAM) as stray:
                stray.sendto(b"not DIS at all", ("127.0.0.1", port))
            said = self.json("dis", DUEL, "--send", port, "--until", 2, "--speed", 4)
            listener.send_signal(signal.SIGINT)
            made = json.loads(listener.communicate(timeout=200)[0])
        self.assertEqual(made["entity_states"], said["entity_states"])

    def test_it_does_not_listen_if_it_could_not_record(self):
        self.write("taken/live.sandrun", "mine")
        self.assert_refused("there already", "import", "--listen", 0, "--until", 1, "--to", "taken")
        self.assert_refused("", "import", "--listen", 0, "--until", 1, "--to",
                            "taken/live.sandrun/r.sandrun")
        self.assertNotIn("Listening", self.said)
        self.write("dis-types.json", json.dumps(
            {"format": "sandtable-dis-types", "version": 1, "entities": {"3:1": "soldeir"}}))
        self.assert_refused("soldeir", "import", "--listen", 0, "--until", 1, "--to", "r.sandrun")

    def test_another_exercise_does_not_set_the_clock(self):
        source = self.write("a.dislog", log((0, state(exercise=2)), (500, state()), (505, state())))
        self.assertEqual(self.record(source, "--exercise", 1)["duration"], 5)

    def test_a_datagram_that_is_cut_off_is_a_warning(self):
        made = self.record(self.write("a.dislog", log((0, state() + state(2)[:50]), (1, state()))))
        self.assertRegex(self.said, "a.dislog:2:.*warning: .*cut off")
        self.assertEqual(made["entity_states"], 2)

    def test_bad_files_are_refused(self):
        self.sandtable("dis", DUEL, "--to", "d.pcap")
        for name, content in (("a.raw", state()[:100]), ("b.dislog", "no such line\n"),
                              ("c.pcap", (self.folder / "d.pcap").read_bytes()[:60]),
                              ("e.dislog", log((0, state()), (1e6, state())))):
            self.write(name, content)
            self.assert_refused("", "import", name, "--to", "r.sandrun")
            self.assertIn(name, self.said)

    def test_damage_never_crashes_it(self):
        self.sandtable("dis", DUEL, "--to", "d.raw")
        whole, dice = (self.folder / "d.raw").read_bytes(), random.Random(1)
        for _ in range(40):
            data = bytearray(whole)
            for _ in range(20):
                data[dice.randrange(12, len(data))] = dice.choice([0, 0x7f, 0xff, 0x40])
            self.sandtable("import", self.write("x.raw", bytes(data)), "--to", "r.sandrun",
                           status=(0, 2))

    def test_a_recording_of_the_second_format_plays_as_it_did(self):
        shown = self.json("show", CHECKOUT / "tests/interop/second_format.sandrun")
        leader = shown["entities"][-1]
        self.assertEqual((leader["name"], leader["dis_id"]), ("TL", "1:1:8"))
        self.assertAlmostEqual(leader["latitude"], 35.9998110307872, places=9)

    def test_real_pdus_have_their_known_values(self):
        folder = self.corpus("dis")
        self.record(folder / "EntityStatePdu-26.raw")
        entity = self.entities(0)["26"]
        self.assertEqual(entity["dis_id"], "42:4:26")
        self.assertAlmostEqual(entity["latitude"], 42.88248100, places=7)
        self.assertAlmostEqual(entity["longitude"], 20.87004414, places=7)
        self.assertAlmostEqual(entity["position"][2], 499.384, places=2)
        self.record(folder / "EntityStatePdu-vrf-articulated-parameters.raw")
        self.assertEqual(self.entities(0)["Leo2A4 1"]["dis_id"], "1:3001:4")
        self.assertEqual(self.record(folder / "FirePdu_MunitionDescriptor.raw")["fires"], 1)
        self.assertAlmostEqual(self.entities(0)["1:2:1"]["latitude"], 56.75451067, places=7)
        made = self.record(folder / "DetonationPdu_Descriptors_VariableParameters.raw")
        self.assertEqual(made["detonations"], 1)
        self.assert_refused("not replaced", "import", folder / "AggregateStatePduJCATS.raw", "--to",
                            "r.sandrun")
        made = self.json("import", folder / "AggregateStatePduJCATS.raw", "--to", "new.sandrun")
        self.assertEqual(made["skipped"], {"Aggregate State": 1})

    def test_a_real_log_has_its_known_values(self):
        made = self.record(self.corpus("dis/Entity90DegreesTurnBase64.dislog"))
        self.assertEqual((made["datagrams"], made["entity_states"]), (197, 100))
        self.assertAlmostEqual(made["duration"], 89.08, places=2)
        self.assertFalse(self.entities(3.25)["UtilVeh 1"]["active"])
        truck = self.entities(3.35)["UtilVeh 1"]
        self.assertAlmostEqual(truck["latitude"], 21.29751128, places=7)
        self.assertAlmostEqual(truck["longitude"], -157.85437990, places=7)


if __name__ == "__main__":
    unittest.main()
