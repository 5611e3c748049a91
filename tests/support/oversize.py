"""Inputs that are each just past one limit, with the command that must refuse them."""

import json
import struct
import zlib
from base64 import b64encode
from dataclasses import dataclass, field

WAIT = {"type": "Wait", "args": {"seconds": 1}}
MAN = {"name": "A", "prefab": "soldier"}
RUN = ("run", "a.scene.json")


@dataclass
class Oversize:
    """A file's content is text, bytes, or its start and its size. By default one is checked."""

    what: str
    limit: str
    files: dict = field(default_factory=dict)
    words: tuple = ()
    program: str = "sandtable"  # Which does the refusing. Not every build has every one.

    def command_in(self, folder):
        for name, content in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("wb") as file:
                if isinstance(content, tuple):
                    file.write(content[0])
                    file.truncate(content[1])
                else:
                    file.write(content.encode() if isinstance(content, str) else content)
        return [str(word) for word in self.words or ("check", next(iter(self.files)))]


def document(kind, stem="a", **keys):
    text = json.dumps({"format": f"sandtable-{kind}", "version": 1, **keys})
    return {f"{stem}.{kind}.json": text}


def tree(root, stem="a", **keys):
    return document("tree", stem, name="T", root=root, **keys)


def scene(*objects, **keys):
    return document("scene", name="S", objects=objects, **keys)


def node(kind, *children, **args):
    return {"type": kind, "args": args, "children": children}


def nested(depth, wrap, inner):
    for _ in range(depth):
        inner = wrap(inner)
    return inner


def numbered(count, make):
    return [make(f"n{number}") for number in range(count)]


def chain(count, make):
    """Files 0 to `count`, each made from its own stem and that of the next, or None."""
    return {name: text for number in range(count + 1) for name, text in
            make(f"f{number}", f"f{number + 1}" if number < count else None).items()}


def call(stem):
    return node("Subtree", file=f"{stem}.tree.json") if stem else WAIT


def of_files():
    (name, text), = tree(WAIT).items()
    yield Oversize("bytes of a document", "32", {name: text + " " * (32 << 20)})
    yield Oversize("nesting of JSON", "512", {name: "[" * 10 ** 6})
    (name, text), = document("human").items()
    yield Oversize("bytes of a profile", "1048576", {name: text + " " * (1 << 20)})
    yield Oversize("documents", "5000", chain(5000, lambda stem, _: tree(WAIT, f"trees/{stem}")),
                   ("rename", "trees/f0.tree.json", "--to", "first"))
    yield Oversize("a marking", "200", tree(WAIT) | {"sandtable-project.json": json.dumps(
        {"format": "sandtable-project", "version": 1, "marking": "x" * 201})},
        ("export", "a.tree.json", "--to", "out"))
    yield Oversize("a new name", "200", tree(WAIT), ("rename", "a.tree.json", "--to", "x" * 201))


def of_behaviors():
    def inverted(depth, inner):
        return nested(depth, lambda child: node("Inverter", child), inner)

    def condition(test):
        return tree(node("Condition", test=test))

    def variable(kind, value):
        return tree(WAIT, variables={"v": {"type": kind, "default": value}})

    def htn(root, stem="a"):
        return document("htn", stem, name="H", root=root)

    def adding(stem):
        goal = {"type": "primitive", "do": "add_goal", "args": {"file": f"{stem}.htn.json"}}
        return goal if stem else {"type": "goal"}

    def course(**prefers):
        return document("rules", terms={"near": {"points": [[0, 1], [1, 0]]}},
                        courses={"Go": {"rule": "near(target)", "prefers": prefers}})

    def policy(**keys):
        return document("policy", actions=["Go"], **{"method": "q_learning"} | keys)

    wide = node("Sequence", *[WAIT] * 900)
    yield Oversize("depth of a tree", "200", tree(inverted(201, WAIT)))
    yield Oversize("nodes of a tree", "20000", tree(node("Sequence", *[wide] * 25)))
    yield Oversize("children", "1000", tree(node("Sequence", *[WAIT] * 1001)))
    yield Oversize("annotations", "1000", tree(WAIT, annotations=[{"type": "comment"}] * 1001))
    yield Oversize("nodes with subtrees", "100000", chain(30, lambda stem, following: tree(
        node("Sequence", call(following), call(following)), stem)))
    yield Oversize("depth with subtrees", "500", chain(3, lambda stem, following: tree(
        inverted(150, call(following)), stem)))
    yield Oversize("calls", "64", chain(66, lambda stem, following: tree(call(following), stem)))
    yield Oversize("nodes of an HTN", "400000", htn(
        {"type": "compound", "children": [{"type": "goal"}] * 400001}))
    yield Oversize("nodes with added HTNs", "400000", chain(30, lambda stem, following: htn(
        {"type": "compound", "children": [adding(following)] * 2}, stem)))
    yield Oversize("depth of an HTN", "200", htn(nested(
        201, lambda child: {"type": "compound", "children": [child]}, {"type": "goal"})))
    yield Oversize("depth of a test", "24", htn(
        {"type": "constraint", "test": nested(25, lambda term: {"not": term}, True)}))
    yield Oversize("bytes of an expression", "10000", condition("1" + " " * 10000 + "> 0"))
    yield Oversize("depth of an expression", "100", condition("(" * 4000 + "True" + ")" * 4000))
    yield Oversize("bytes of a text", "250000", variable("text", "x" * 250001))
    yield Oversize("items of a list", "10000", variable("list[number]", [1] * 10001))
    yield Oversize("depth of a list", "16", variable("any", nested(17, lambda item: [item], 1)))
    yield Oversize("a wait", "1000000", tree(node("Wait", seconds=1000001)))
    yield Oversize("a poll interval", "3600", tree(WAIT),
                   ("export", "a.tree.json", "--to", "out", "--poll", 3601))
    yield Oversize("a priority", "1000", scene(
        MAN | {"behaviors": [{"file": "a.tree.json", "priority": 1001}]}) | tree(WAIT))
    yield Oversize("options", "32", tree(node("Versions", *[WAIT] * 33)))
    yield Oversize("fuzzy terms", "32", document("rules", courses={}, terms=dict(
        numbered(33, lambda name: (name, {"points": [[0, 0], [1, 1]]})))))
    yield Oversize("points of a term", "16", document("rules", courses={}, terms={
        "near": {"points": [[x, 0] for x in range(17)]}}))
    yield Oversize("attributes", "64", document("human", attributes=dict(
        numbered(65, lambda name: (name, 0.5)))))
    yield Oversize("inheritance of profiles", "16", chain(18, lambda stem, following: document(
        "human", stem, extends=f"{following or 'regular'}.human.json")))
    yield Oversize("bytes of a task", "(64|65536)", {"Big.task.lua": "-- " + "x" * 70000})
    yield Oversize("arguments of a task", "32", document("task", "Many", arguments=numbered(
        33, lambda name: {"name": name, "type": "number"})))
    yield Oversize("a task's name", "64", document("task", "T" * 65))
    yield Oversize("steps of a declaration", "200000", {"Slow.task.lua": "while true do end"})
    yield Oversize("memory of a declaration", "4", {"Fat.task.lua": (
        "local all = {} for i = 1, 1000 do all[i] = string.rep('x', 60000) .. i end")})
    yield Oversize("a string of Lua", "65536", {"Long.task.lua": "string.rep('x', 66000)"})
    yield Oversize("place of an annotation", "10000000", tree(
        WAIT, annotations=[{"type": "comment", "position": [10000001, 0]}]))
    yield Oversize("nesting of HTNs", "256", chain(257, lambda stem, following: htn(
        adding(following), stem)))
    yield Oversize("variables with subtrees", "100000", chain(10, lambda stem, following: tree(
        node("Sequence", call(following), call(following)), stem,
        variables=dict(numbered(100, lambda name: (name, {"type": "number"}))))))
    yield Oversize("preferences", "16", course(**dict(numbered(17, lambda name: (name, 1)))))
    yield Oversize("values of a preference", "16", course(
        stance=dict(numbered(17, lambda name: (name, 1)))))
    yield Oversize("states of a policy", "1000", policy(table=[{}] * 1001))
    yield Oversize("observations", "16", policy(
        observes=dict(numbered(17, lambda name: (name, "time")))))
    yield Oversize("genes of a policy", "256", policy(method="evolution", sequence=["Go"] * 257))


def of_translations():
    def exported(what, limit, files, *options):
        return Oversize(what, limit, files, ("export", *files, "--to", "out", *options))

    def waits(rows, count):
        return tree(node("Sequence", *[node("Sequence", *[WAIT] * count)] * rows))

    check = node("Condition", test="time > 1")
    forked = node("Selector", node("Sequence", check, WAIT, check), node("Sequence", WAIT, check))
    states = numbered(201, lambda name: {"name": name})
    yield exported("lasting actions", "2000", waits(3, 700))
    yield exported("branches", "200", tree(node("Parallel", *[WAIT] * 201)))
    yield exported("states", "200", document("states", name="N", states=states))
    yield exported("scripted answers", "5000", tree(node("Scripted", returns="S" * 5001)))
    yield exported("nodes of the plain form", "50000", tree(
        node("Sequence", *[forked] * 25)), "--plain")
    yield exported("depth of the plain form", "200", tree(
        node("Sequence", *[check, WAIT] * 300)), "--plain")


def of_scenes():
    def group(stem, members):
        placed = scene({"name": "G", "prefab": "f0"})
        return document("prefab", stem, name=stem, extends="squad",
                        group={"members": members}) | placed

    yield Oversize("objects", "50000", scene(*numbered(50001, lambda name: MAN | {"name": name})))
    yield Oversize("cues", "1000", scene(director=[{"at": 1, "do": []}] * 1001))
    yield Oversize("steps of a cue", "100", scene(
        MAN, director=[{"at": 1, "do": [{"kill": "A"}] * 101}]))
    yield Oversize("a duration", "604800", scene(duration=604801))
    yield Oversize("size of terrain", "16000", scene(terrain={"size": [1e9, 1e9]}))
    yield Oversize("relief", "1000", scene(terrain={"relief": 1001}))
    yield Oversize("heights", "513", scene(terrain={"heights": [[0] * 514] * 514}))
    yield Oversize("strokes", "1000", scene(terrain={"strokes": [{"points": [[0, 0]]}] * 1001}))
    yield Oversize("points", "10000", scene(
        {"name": "R", "prefab": "route", "points": [[0, 0]] * 10001}))
    yield Oversize("corners", "1000", scene(
        {"name": "B", "prefab": "building", "outline": [[x, x % 2] for x in range(1001)]}))
    yield Oversize("behaviors", "32", scene(
        MAN | {"behaviors": [{"file": "a.tree.json"}] * 33}) | tree(WAIT))
    yield Oversize("weapons", "8", scene(MAN | {"weapons": ["rifle"] * 9}))
    yield Oversize("depth of units", "32", scene({"name": "U0", "prefab": "unit"}, *(
        {"name": f"U{rank + 1}", "prefab": "unit", "parent": f"U{rank}"} for rank in range(34))))
    yield Oversize("depth of prefabs", "32", chain(34, lambda stem, following: document(
        "prefab", stem, name=stem, extends=following or "soldier")))
    yield Oversize("members of a group", "500", group(
        "f0", numbered(501, lambda name: MAN | {"name": name})))
    yield Oversize("depth of groups", "8", chain(10, lambda stem, following: group(
        stem, [{"name": "M", "prefab": following or "soldier"}])))
    yield Oversize("choices", "1000", scene(MAN | {"walk_speed": {"choice": [1] * 1001}}))
    yield Oversize("a count", "10000", scene(MAN | {"count": 10001}))
    yield Oversize("a cue's time", "604800", scene(director=[{"at": 604801}]))
    yield Oversize("a height", "12000", scene(terrain={"heights": [[0, 0], [0, 12001]]}))
    yield Oversize("points of a stroke", "200", scene(
        terrain={"strokes": [{"points": [[0, 0]] * 201}]}))
    yield Oversize("coverage of strokes", "500", scene(
        terrain={"strokes": [{"radius": 2000, "points": [[0, 0]]}] * 501}))
    yield Oversize("an enterable building", "100", scene(
        {"name": "B", "prefab": "house", "size": [101, 10, 3]}))
    yield Oversize("steps of a hit chance", "32", document(
        "prefab", name="a", extends="rifle", properties={
            "hit_chance": [[meters, 1] for meters in range(33)]}))
    yield Oversize("expected steps", "100", scene(
        expect=[{"name": "E", "in_order": ["True"] * 101}]))


def of_runs():
    def study(**keys):
        return document("study", name="D", scene="a.scene.json", **keys) | scene(MAN)

    def training(**keys):
        plan = {"method": "q_learning", "rewards": [{"amount": 1}]} | keys
        return document("training", scene="a.scene.json", policy="a.policy.json", **plan) | scene()

    def factor(name, levels=1):
        return {"name": name, "path": "A.health", "levels": list(range(1, levels + 1))}

    def designed(text, **keys):
        return study(factors=[factor("f")], design={"csv": "a.csv"}, **keys) | {"a.csv": text}

    def debugged(what, limit, **keys):
        text, = document("debug", **keys).values()
        return Oversize(what, limit, scene() | {"sandtable-debug.json": text},
                        ("pack", ".", "--to", "out"))

    yield Oversize("a seed", "9007199254740991", scene(), (*RUN, "--seed", 1 << 53))
    yield Oversize("a first seed", "2000000000", scene(first_seed=2000000001))
    yield Oversize("seeds", "1000000", scene(seeds=1000001))
    yield Oversize("threads", "256", scene(), (*RUN, "--threads", 257))
    yield Oversize("traced ticks", "1000000", tree(WAIT),
                   ("trace", "a.tree.json", "--ticks", 1000001))
    yield Oversize("runs of a study", "200000", study(seeds=1000, factors=[factor("f", 201)]))
    yield Oversize("factors", "32", study(factors=numbered(33, factor)))
    yield Oversize("levels", "1000", study(factors=[factor("f", 1001)]))
    yield Oversize("measures", "64", study(
        measures=numbered(65, lambda name: {"name": name, "value": "time"})))
    yield Oversize("shards", "1000", study(),
                   ("study", "a.study.json", "--to", "out", "--shard", "1/1001"))
    yield Oversize("runs of a training", "1000000", training(runs=1000001))
    yield Oversize("rewards", "64", training(rewards=[{"amount": 1}] * 65))
    yield Oversize("genes", "256", training(method="evolution", genes=257))
    yield Oversize("poll intervals", "16", scene(), ("verify", "a.scene.json", *(
        f"--poll={seconds}" for seconds in range(1, 18))))
    yield Oversize("cells of a design", "16384", designed("f,\n1" + "," * 16384))
    yield Oversize("rows of a design", "200", designed("f\n" + "1\n" * 201, seeds=1000))
    yield debugged("breakpoints", "200", breakpoints=[{"on": "event", "subject": "shot"}] * 201)
    yield debugged("hits", "1000000000", breakpoints=[
        {"on": "event", "subject": "shot", "rule": "only", "hits": 1000000001}])
    yield debugged("watches", "100", watches=[{"expression": "time"}] * 101)


def protobuf(*fields):
    """Pairs of a field's number, and a whole number or bytes."""
    def varint(number):
        rest = varint(number >> 7) if number > 127 else b""
        return bytes([number & 127 | (128 if rest else 0)]) + rest

    return b"".join(varint(key << 3) + varint(value) if isinstance(value, int) else
                    varint(key << 3 | 2) + varint(len(value)) + value for key, value in fields)


def osm_pbf(blocks):
    """Of 8,000 nodes each, on a line north from 0° 0°, with a centimeter between them."""
    def blob(kind, content):
        body = protobuf((2, len(content)), (3, zlib.compress(content)))
        header = protobuf((1, kind), (3, len(body)))
        return struct.pack(">I", len(header)) + header + body

    def block(number):
        # Each number is the step from the last, doubled.
        first, steps = protobuf((1, number * 16000 + 2))[1:], b"\2" * 7999
        nodes = protobuf((1, first + steps), (8, b"\0" + steps), (9, bytes(8000)))
        return blob(b"OSMData", protobuf((1, protobuf((1, b""))), (2, protobuf((2, nodes)))))

    features = protobuf((4, b"OsmSchema-V0.6"), (4, b"DenseNodes"))
    return blob(b"OSMHeader", features) + b"".join(map(block, range(blocks)))


def of_imports():
    def xml(body, name="T"):
        return f'<root BTCPP_format="4"><BehaviorTree ID="{name}">{body}</BehaviorTree></root>'

    def imported(what, limit, files, target):
        return Oversize(what, limit, files, ("import", *files, "--to", target))

    def mapped(what, name, content):
        words = "import", name, "--to", "a.scene.json", "--center", "0,0", "--size", 1000
        return Oversize(what, "5000000", {name: content}, words, "sandtable-geo")

    def state(number):
        """An Entity State PDU from the equator."""
        return struct.pack(">4B4xH2x3H30x3d72x", 7, 1, 1, 1, 144, 1, 1, number, 6378137, 0, 0)

    def exercise(what, limit, entities, seconds):
        heard = [(0, number) for number in range(entities)] + [(seconds, 0)]
        lines = (b64encode(struct.pack(">q", time * 10 ** 9)) + b"," + b64encode(state(number))
                 for time, number in heard)
        return imported(what, limit, {"a.dislog": b"\n".join(lines)}, "a.sandrun")

    attributes = " ".join(numbered(201, lambda name: f'{name}="1"'))
    leaves = "".join(numbered(700, lambda name: f"<{{0}}{name}/>"))
    kinds = "".join(f"<Sequence>{leaves.format(letter)}</Sequence>" for letter in "ABC")
    pcap = struct.pack("<IHHIIII", 0xA1B2C3D4, 2, 4, 0, 0, 65535, 1)
    yield imported("XML files", "200", dict(numbered(
        201, lambda name: (f"{name}.xml", xml("<AlwaysSuccess/>", name)))), "out")
    yield imported("bytes of XML", "8", {"a.xml": xml("<AlwaysSuccess/>" + " " * (8 << 20))}, "out")
    yield imported("types of node", "2000", {"a.xml": xml(f"<Sequence>{kinds}</Sequence>")}, "out")
    yield imported("files of terrain", "64", dict(numbered(
        65, lambda name: (f"{name}.pgm", b"P5 2 2 255 abcd"))), "a.scene.json")
    yield imported("bytes of terrain", "(2|2048)", {"a.pgm": (b"P5 2 2 255 abcd", 3 << 30)},
                   "a.scene.json")
    yield imported("bytes of raw PDUs", "256",
                   {"a.raw": (b"\7\1\1\1\0\0\0\0\0\x90\0\0", 257 << 20)}, "a.sandrun")
    yield imported("bytes of a capture", "(2|2048)", {"a.pcap": (pcap, 3 << 30)}, "a.sandrun")
    yield imported("depth of XML", "200", {"a.xml": xml(nested(
        201, "<Inverter>{}</Inverter>".format, "<AlwaysSuccess/>"))}, "out")
    yield imported("attributes of XML", "200", {"a.xml": xml(f"<Go {attributes}/>")}, "out")
    yield imported("bytes of a log", "256", {"a.dislog": (
        b"# Start, ENCODING_BASE64\n", 257 << 20)}, "a.sandrun")
    udp = struct.pack(">12xH2BH5xB10x4H", 0x800, 0x45, 0, 172, 17, 3000, 3000, 152, 0) + state(1)
    packet = struct.pack("<4I", 0, 0, len(udp), len(udp)) + udp
    yield imported("PDUs", "3000000", {"a.pcap": pcap + packet * 3_000_000}, "a.sandrun")
    yield mapped("nodes of a map", "a.osm.pbf", osm_pbf(626))
    yield mapped("nodes of a map in XML", "a.osm", b'<osm version="0.6">%s\n%s</osm>' % (
        b'<bounds minlat="-0.01" minlon="-0.01" maxlat="0.01" maxlon="0.01"/>',
        b'<node id="1234567" lat="0.0001234" lon="0.0004321"/>\n' * 5_000_001))
    yield exercise("entities of DIS", "10000", 10001, 1)
    yield exercise("seconds of DIS", "86400", 1, 86401)
    yield exercise("poses of DIS", "100000000", 1200, 86000)


def oversizes():
    for family in of_files, of_behaviors, of_translations, of_scenes, of_runs, of_imports:
        yield from family()
