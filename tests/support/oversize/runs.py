"""Past the limits that only a run meets. The node fails, and the run goes on."""

from .making import MAN, RUN, Oversize, node, scene, tree


def running(what, limit, root, files=None, others=(), **keys):
    doer = MAN | {"behaviors": [{"file": "a.tree.json"}], "position": [0, -400]}
    world = scene(doer, *others, duration=2, terrain={"size": [1000, 1000]})
    return Oversize(what, limit, world | tree(root, **keys) | (files or {}), RUN, status=0)


def of_values():
    def growing(what, limit, kind, first, step):
        root = node("Repeat", node("Set", variable="v", value=step), times=30)
        return running(what, limit, root, variables={"v": {"type": kind, "default": first}})

    yield growing("a text that grows", "250000", "text", "x", "{v + v}")
    yield growing("a list that grows", "10000", "list[number]", [1], "{v + v}")
    yield growing("texts of a list", "250000", "list[text]", ["x" * 1000], "{v + v}")
    yield growing("a list that deepens", "16", "any", 1, "{[v]}")


def of_calls():
    def called(what, limit, body):
        script = f"return {{tick = function(args, state, results) {body} end}}"
        return running(what, limit, node("Own"), {"tasks/Own.task.lua": script})

    yield called("steps of a call", "200000", "while true do end")
    yield called("steps of a pattern", "200000", "string.find(string.rep('a', 9000), '.*.*.*b')")
    yield called("memory of a call", "4",
                 "local all = {} for i = 1, 1000 do all[i] = string.rep('x', 60000) .. i end")
    yield called("a string of a call", "65536", "string.rep('x', 66000)")
    yield called("questions of a call", "1000", "for i = 1, 1001 do ask('CanSeeEnemy') end")
    yield called("orders of a call", "32", "for i = 1, 33 do order('Log', {message = 'Go'}) end")
    yield called("bytes of a state", "16384", "state.all = string.rep('x', 16385)")
    yield called("bytes of results", "16384", "results.all = string.rep('x', 16385)")
    yield called("depth of a state", "8", "state.all = {{{{{{{{{1}}}}}}}}}")


def of_groups():
    def led(what, limit, prefab, task, argument):
        members = [{"name": f"M{rank}", "prefab": prefab, "parent": "U",
                    "position": [rank % 40 * 10, rank // 40 * 10]} for rank in range(limit + 1)]
        return running(what, str(limit), node(task, target=[0, 400], **{argument: "U"}),
                       others=[{"name": "U", "prefab": "unit"}, *members])

    yield led("a formation", 1000, "soldier", "MoveInFormation", "who")
    yield led("a convoy", 200, "truck", "MoveInConvoy", "vehicles")
