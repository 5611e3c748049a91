"""Past the limits of documents and options."""

import json

from .making import MAN, RUN, WAIT, Oversize, chain, document, nested, node, numbered, scene, tree


def call(stem):
    return node("Subtree", file=f"{stem}.tree.json") if stem else WAIT


def of_files():
    (name, text), = tree(WAIT).items()
    yield Oversize("bytes of a document", "32", {name: text + " " * (32 << 20)})
    yield Oversize("nesting of JSON", "512", {name: "[" * 10 ** 6})
    (name, text), = document("human").items()
    yield Oversize("bytes of a profile", "1048576", {name: text + " " * (1 << 20)})
    long = node("Sequence", *[WAIT] * 100)
    yield Oversize("documents", "5000", chain(5000, lambda stem, _: tree(long, f"trees/{stem}")),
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
    yield Oversize("depth of a sum", "100", condition("1" + " + 1" * 101 + " > 0"))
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
    yield Oversize("results of a task", "32", document("task", "Many", results=numbered(
        33, lambda name: {"name": name, "type": "number", "value": 1})))
    yield Oversize("depth of a declaration", "6", {"Deep.task.lua": "return {a = {{{{{{{1}}}}}}}}"})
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
    yield Oversize("an exported file", "256", tree(WAIT) | {"out/a.xml": (b"<", 257 << 20)},
                   ("export", "a.tree.json", "--to", "out"))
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
    yield Oversize("objects by their counts", "50000", scene(
        *numbered(6, lambda name: MAN | {"name": name, "count": 9000})))
    yield Oversize("a cue's time", "604800", scene(director=[{"at": 604801}]))
    yield Oversize("a height", "12000", scene(terrain={"heights": [[0, 0], [0, 12001]]}))
    yield Oversize("points of a stroke", "200", scene(
        terrain={"strokes": [{"points": [[0, 0]] * 201}]}))
    yield Oversize("coverage of strokes", "500", scene(
        terrain={"strokes": [{"radius": 2000, "points": [[0, 0]]}] * 501}))
    yield Oversize("an enterable building", "100", scene(
        {"name": "B", "prefab": "house", "size": [101, 10, 3]}))
    yield Oversize("floors", "10", scene({"name": "B", "prefab": "house", "floors": 11}))
    yield Oversize("rooms", "8", scene({"name": "B", "prefab": "house", "rooms": [9, 1]}))
    yield Oversize("bytes of a model", "32", scene(MAN | {"model": "a.obj"}) | {
        "a.obj": (b"v 0 0 0\n", 33 << 20)}, status=0)
    yield Oversize("steps of a path", "32", scene(MAN), (*RUN, "--set", "A" + ".a" * 33 + "=1"))
    yield Oversize("pairs of a question", "7 arguments", scene(expect=[
        {"name": "E", "never": "happened('shot'" + ", 'hit', True" * 3 + ")"}]))
    yield Oversize("tries to scatter", "no room", scene(
        {"name": "Yard", "prefab": "area", "points": [[0, 0], [90, 0], [90, 90], [0, 90]]},
        {"name": "B", "prefab": "building", "count": 10000, "scatter_in": "Yard"}), RUN)
    yield Oversize("steps of a hit chance", "32", document(
        "prefab", name="a", extends="rifle", properties={
            "hit_chance": [[meters, 1] for meters in range(33)]}))
    yield Oversize("expected steps", "100", scene(
        expect=[{"name": "E", "in_order": ["True"] * 101}]))


def of_studies():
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
    yield Oversize("rows above the headings", "100", designed("note\n" * 101 + "f\n1"))
    yield Oversize("rows of a design", "200", designed("f\n" + "1\n" * 201, seeds=1000))
    yield debugged("breakpoints", "200", breakpoints=[{"on": "event", "subject": "shot"}] * 201)
    yield debugged("hits", "1000000000", breakpoints=[
        {"on": "event", "subject": "shot", "rule": "only", "hits": 1000000001}])
    yield debugged("watches", "100", watches=[{"expression": "time"}] * 101)
