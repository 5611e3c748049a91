"""Replays recorded runs through their exports, for `sandtable verify --jython`.

    jython replay.py JOB.json RESULTS.json

It stands in for adapter.py. A question gets the answer that the entity got in the run, and each
deed must be the one that came next there. src/study/testimony.h describes the recording.
"""

import imp
import io
import json
import os
import sys
import threading
import time

from java.io import BufferedReader, FileInputStream, InputStreamReader
from java.lang import Runtime, Thread, Throwable
from java.lang.management import ManagementFactory

OUTCOMES = {None: "went on", True: "ended with success", False: "ended with failure"}


class Difference(BaseException):
    """The export did otherwise than the run. No `except Exception` in node code can hide it."""

    def __init__(self, expected, actual, node=None):
        self.expected, self.actual, self.node = expected, actual, node


def cause_of(error):
    words = [word if isinstance(word, unicode) else str(word).decode("utf-8", "replace")
             for word in getattr(error, "args", [error])]
    return u"%s: %s" % (type(error).__name__, u", ".join(words))


def frozen(value):
    """A key that is equal only for values of one type. It trusts no function of the export."""
    if isinstance(value, bool):
        return "bool", value
    if value is None or isinstance(value, (float, int, long, basestring)):
        return value
    if isinstance(value, (list, tuple)):
        return ("list",) + tuple([frozen(item) for item in value])
    if isinstance(value, dict):
        return frozenset([(name, frozen(item)) for name, item in value.items()])
    if hasattr(value, "kind"):
        return "object", value.name, value.kind
    return "position", value.x, value.y


def shown(value):
    if isinstance(value, list):
        return u"[%s]" % u", ".join(map(shown, value))
    if isinstance(value, dict):
        return u"{%s}" % u", ".join(u"%s: %s" % (key, shown(value[key])) for key in sorted(value))
    if isinstance(value, basestring):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, float):
        return repr(value)[:-2] if repr(value).endswith(".0") else repr(value)
    return value.name if hasattr(value, "kind") else repr(value)


def shown_call(function, arguments):
    if isinstance(arguments, dict):
        parts = [u"%s=%s" % (name, shown(arguments[name])) for name in sorted(arguments)]
    else:
        parts = map(shown, arguments)
    return u"%s(%s)" % (function, u", ".join(parts))


class Order(object):
    def __init__(self, behavior, deed, out):
        self.behavior, self.deed, self.out, self.status = behavior, deed, out, "running"

    def cancel(self):
        self.behavior.cancelled.append(self.deed["order"])

    def collect(self):
        deed = self.behavior.do("collect", {"of": self.deed["call"]})
        if self.out is not None:
            self.out.give(self.behavior.run.decoded(deed["results"]))


class Behavior(object):
    """One behavior of the run, with the tracker that must do as it did."""

    def __init__(self, run, start):
        self.run, self.start, self.tracker = run, start, None
        self.answers, self.orders, self.events = {}, {}, []
        self.deeds, self.cancelled, self.guess = [], [], None
        self.entity, self.now, self.acted = None, 0, False

    def replay(self, thought):
        self.deeds, self.cancelled, self.events, self.guess = [], [], [], None
        last = thought["tick"]
        for self.now in xrange(last - thought.get("quiet", 0), last):
            if self.tracker.tick(self.now) is not None or self.cancelled:
                self._check_ending({})
        self.now, self.deeds, self.guess = last, thought.get("deeds", []), None
        self._learn(thought)
        for number, status in thought.get("ended", ()):
            self.orders[number].status = status
        if "entity" in thought:
            self.entity = thought["entity"]
            self._take_command()
        self.tracker.tick(self.now, self.events)
        self._check_ending(thought)

    def _check_ending(self, thought):
        if self.deeds or self.cancelled or "cancelled" in thought:
            self._check_rest(thought.get("cancelled", []))
        result, achieved = self.tracker.result, self.tracker.achieved
        if result != thought.get("result") or achieved != ("goal" in thought):
            raise Difference(
                "reached its goal" if "goal" in thought else OUTCOMES[thought.get("result")],
                "reached its goal" if achieved else OUTCOMES[result], thought.get("goal"))

    def _take_command(self):
        run = self.run
        entity = run.decoded({"object": self.entity})
        if self.tracker is None:
            self.tracker = run.tracker.Tracker(run.library, self.start["file"], entity,
                                               run.job["tick"], run.decoded(self.start["inputs"]))
            self.tracker.note_effect = self._note_effect
        self.tracker.entity = entity

    def _note_effect(self):
        """Sandtable spares the walk after an action that came to nothing, and so must this."""
        self.tracker.changed |= self.acted
        self.acted = False

    def _check_rest(self, cancelled):
        for deed in self.deeds:
            if not deed.get("optional"):
                raise Difference(self._account(deed), "did not", deed["node"])
        for number in sorted(set(cancelled) ^ set(self.cancelled)):
            deed = self.orders[number].deed
            accounts = ["did not", u"cancelled " + self._call_of(deed)]
            raise Difference(accounts[number in cancelled], accounts[number not in cancelled],
                             deed["node"])

    def _learn(self, news):
        for event in news.get("events", ()):
            self.events.append(self.run.library.events.get(event, event))
        for function, arguments, answer in news.get("senses", ()):
            self.answers[function, frozen(self.run.decoded(arguments))] = answer

    def _call_of(self, deed):
        return shown_call(deed["call"], self.run.decoded(deed["arguments"]))

    def _account(self, deed):
        return (u"ordered " if "order" in deed else u"did ") + self._call_of(deed)

    def ask(self, function, arguments, otherwise):
        """What the run never asked cannot matter to a faithful HTN, so any answer will do."""
        key = function, frozen(arguments)
        if key not in self.answers:
            self.guess = function, arguments
        return self.answers.get(key, otherwise)

    def do(self, function, arguments, verb=u"did "):
        """The next deed of the run, which must be this one."""
        while self.deeds:
            deed = self.deeds.pop(0)
            self._learn(deed)
            compared = dict((name, value) for name, value in arguments.items()
                            if name != deed.get("unchecked"))
            if (function, frozen(compared)) == (deed["call"],
                                                frozen(self.run.decoded(deed["arguments"]))):
                self.run.deeds += 1
                self.run.files.update(goal.root.file for goal in self.tracker.walking)
                return deed
            if not deed.get("optional"):
                raise Difference(self._account(deed), verb + shown_call(function, arguments),
                                 deed["node"])
        raise Difference("did nothing more", verb + shown_call(function, arguments))

    def report(self, difference):
        """Where the tracker stands is where it went wrong, or else what it holds."""
        actual = difference.actual
        if self.guess:
            actual += u", after asking %s, which the run never asked" % shown_call(*self.guess)
        report = {"tick": self.now, "entity": self.entity, "behavior": self.start["name"],
                  "expected": difference.expected, "node": difference.node, "actual": actual}
        if self.tracker is not None:
            goal = (self.tracker.walking or [self.tracker.goal])[-1]
            node = goal.node if self.tracker.walking else goal.held or goal.node
            report["element"] = {"file": node.file, "line": node.line, "name": node.get("name"),
                                 "source": node.get("source")}
        return report


class Run(object):
    """One recording, and the export that it goes through."""

    def __init__(self, job):
        self.job = job
        self.behavior = None  # The one that is thinking.
        self.deeds, self.files = 0, set()

    def replay(self):
        sys.modules["adapter"] = self._adapter()
        try:
            self.st, self.tracker = load_modules(self.job["support"], self.job["tracker"])
            self.library = self.tracker.Library(self.job["folder"], self.job.get("names"))
        except (Exception, Throwable) as error:
            return {"error": u"the export's Python does not load: " + cause_of(error)}
        first = self._first_difference()
        return {"deeds": self.deeds, "files": sorted(self.files), "difference": first}

    def _first_difference(self):
        """A behavior's quiet ticks come late in the recording, so all of it must be read."""
        behaviors, first = {}, None
        lines = BufferedReader(InputStreamReader(FileInputStream(self.job["recording"]), "UTF-8"))
        for line in iter(lines.readLine, None):
            thought = json.loads(line)
            if "start" in thought:
                behaviors[thought["behavior"]] = Behavior(self, thought["start"])
            behavior = behaviors.get(thought["behavior"])
            if behavior and not (first and behavior.now >= first["tick"]):
                report = self._replay(behavior, thought)
                if report:
                    del behaviors[thought["behavior"]]
                    first = first if first and first["tick"] <= report["tick"] else report
        lines.close()
        return first

    def _replay(self, behavior, thought):
        self.behavior = behavior
        try:
            behavior.replay(thought)
        except Difference as difference:
            return behavior.report(difference)
        except (Exception, SystemExit, Throwable) as error:
            return behavior.report(Difference("went on", u"raised " + cause_of(error)))
        return None

    def decoded(self, value):
        if isinstance(value, list):
            return [self.decoded(item) for item in value]
        if not isinstance(value, dict):
            return float(value) if type(value) in (int, long) else value
        if "object" in value:
            return self.st.Object(value["object"], self.job["objects"][value["object"]])
        if "position" in value:
            return self.st.Position(*value["position"])
        if "fault" in value:
            raise self.st.Fault(value["fault"])
        return dict((name, self.decoded(item)) for name, item in value["fields"].items())

    # The adapter's functions, by kind.

    def _adapter(self):
        adapter = imp.new_module("adapter")
        for name, (kind, otherwise) in self.job["functions"].items():
            setattr(adapter, name, getattr(self, "_" + kind)(name, otherwise))
        adapter.object_kind = self.job["objects"].get
        position = self._builtin("object_position", {"position": [0, 0]})
        adapter.object_position = lambda thing: position(None, thing)
        locate = self._builtin("earth_position", None)
        adapter.earth_position = lambda text: locate(None, text)
        return adapter

    def _builtin(self, name, otherwise):
        return lambda goal, *arguments: self.decoded(self.behavior.ask(name, arguments, otherwise))

    def _question(self, name, otherwise):
        def ask(goal, out=None, **arguments):
            return self._answer(self.behavior.ask(name, arguments, otherwise), out)
        return ask

    def _instant(self, name, _):
        def act(goal, out=None, **arguments):
            deed = self.behavior.do(name, arguments)
            self.behavior.acted = not deed.get("optional")
            return self._answer(deed.get("results"), out)
        return act

    def _lasting(self, name, _):
        def place(goal, out=None, **arguments):
            deed = self.behavior.do(name, arguments, u"ordered ")
            order = self.behavior.orders[deed["order"]] = Order(self.behavior, deed, out)
            return order
        return place

    def _answer(self, results, out):
        return results is not None and (out is None or out.give(self.decoded(results)))


_modules = {}


def load_modules(support, tracker):
    """Exports whose modules have the same text share them, since compiling takes a second."""
    sources = []
    for path in (support, tracker):
        with io.open(path, "rb") as file:
            sources.append(file.read())
    key = tuple(sources)
    for name, source in zip(("sandtable_support", "goal_tracker"), sources):
        if (name, key) not in _modules:
            module = imp.new_module(name)
            eval(compile(source, name + ".py", "exec", 0, True), module.__dict__)
            _modules[name, key] = module
        sys.modules[name] = _modules[name, key]
    return sys.modules["sandtable_support"], sys.modules["goal_tracker"]


def finish(path, results):
    with io.open(path, "wb") as file:
        file.write(json.dumps(results, ensure_ascii=False).encode("utf-8", "replace"))
    Runtime.getRuntime().halt(0)


def watch(runs, thread, patience, results_path):
    """Ends it all if the thread spends too long on one tick. Each dot is a sign of progress."""
    seen, since = None, 0
    while True:
        time.sleep(0.2)
        run, spent = runs[-1], ManagementFactory.getThreadMXBean().getThreadCpuTime(thread) / 1e9
        behavior = run.behavior
        place = run, behavior, behavior and behavior.now
        if place != seen:
            seen, since = place, spent
            with io.open(os.path.join(os.path.dirname(results_path), "pulse"), "ab") as pulse:
                pulse.write(b".")
        elif spent - since > patience:
            stuck = behavior and behavior.report(Difference("", ""))
            finish(results_path, {"stuck": stuck or {}})


def main(job_path, results_path):
    with io.open(job_path, encoding="utf-8") as file:
        job = json.load(file)
    runs, results = [Run(None)], []
    watchdog = threading.Thread(target=watch, args=(
        runs, Thread.currentThread().getId(), job["patience"], results_path))
    watchdog.daemon = True
    watchdog.start()
    for each in job["runs"]:
        runs.append(Run(dict(each, functions=job["functions"])))
        results.append(runs[-1].replay())
        del runs[0]
    finish(results_path, {"runs": results})


if __name__ == "__main__":
    main(*sys.argv[1:])
