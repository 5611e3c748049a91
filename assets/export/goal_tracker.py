"""A reference goal tracker: it loads the exported XML and runs it, under Jython 2.7.

    library = goal_tracker.Library("export")
    tracker = goal_tracker.Tracker(library, "patrol.xml", entity, tick_length=0.1)
    while tracker.tick(now, events) is None:
        ...

It follows the execution rules in Sandtable's manual, and reaches your simulation only through
adapter.py. Every export writes this file anew.
"""

from __future__ import division

import io
import json
import math
import os

from java.io import FileInputStream
from javax.xml.stream import XMLInputFactory, XMLStreamException

import sandtable_support as st

NODE_KINDS = ("compound", "constraint", "primitive", "goal", "interrupt_goal")


class LoadError(Exception):
    """A file is not an HTN that can run. Its one argument says where and why."""


class Element(object):
    """An element of the XML, known by the profile's keys and not by the site's names."""

    def __init__(self, kind, attributes, parent, file, line):
        self.kind, self.attributes, self.parent = kind, attributes, parent
        self.file, self.line = file, line
        self.get = attributes.get
        self.reference = self.get("id") or self.get("name")
        self.text = u""
        self.parts = []
        self.children = []  # The parts that are nodes.
        self.code = None

    def all(self, *kinds):
        return [part for part in self.parts if part.kind in kinds]

    def one(self, *kinds):
        if not self.all(*kinds):
            raise self.error(u"it has no %s" % kinds[0])
        return self.all(*kinds)[0]

    def error(self, cause):
        return LoadError(u"%s:%d: %s" % (self.file, self.line, cause))


class Triggers(object):
    """What a node replans on. A site may give several of the profile's events one name."""

    def __init__(self, elements, events):
        self.names = frozenset(element.get("event") for element in elements)
        self.keys = frozenset(key for key, name in events.items() if name in self.names)
        self.interval = min([float(element.get("interval", 0)) for element in elements
                             if element.get("event") == events["poll"]] or [0])


class Library(object):
    """The files of one export. `names` is the target profile, if not that of its names.json."""

    def __init__(self, folder, names=None):
        if names is None:
            with io.open(os.path.join(folder, "names.json"), encoding="utf-8") as text:
                names = json.load(text)
        self.folder, self.events = folder, names["events"]
        self._kinds = dict((name, key) for key, name in names["elements"].items())
        self._attributes = dict((name, key) for key, name in names["attributes"].items())
        self._files = {}

    def load(self, name):
        """The file's outermost element, with its code compiled and its imports run."""
        if name not in self._files:
            file = self._parse(name)
            file.globals = {}
            for imports in file.all("imports"):
                eval(_compiled(imports, "exec"), file.globals)
            self._files[name] = file
        return self._files[name]

    def _parse(self, name):
        path = os.path.join(self.folder, name)
        if not os.path.isfile(path):
            raise LoadError(u"%s: there is no such file" % name)
        factory = XMLInputFactory.newInstance()
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, False)
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, False)
        stream = FileInputStream(path)
        try:
            return self._read(factory.createXMLStreamReader(stream), name)
        except XMLStreamException as error:
            line = error.getLocation().getLineNumber() if error.getLocation() else 1
            raise LoadError(u"%s:%d: %s" % (name, line, error.getMessage().split("Message: ")[-1]))
        finally:
            stream.close()

    def _read(self, reader, name):
        document = element = Element(None, {}, None, name, 1)
        while reader.hasNext():
            event = reader.next()
            if event == reader.START_ELEMENT:
                element = self._open(reader, element)
            elif event == reader.END_ELEMENT:
                _prepare(element, self.events)
                element = element.parent
            elif event in (reader.CHARACTERS, reader.CDATA):
                element.text += reader.getText()
        return document.one("file")

    def _open(self, reader, parent):
        attributes = dict(
            (self._attributes.get(reader.getAttributeLocalName(i)), reader.getAttributeValue(i))
            for i in range(reader.getAttributeCount()))
        element = Element(self._kinds.get(reader.getLocalName()), attributes, parent, parent.file,
                          reader.getLocation().getLineNumber())
        if element.kind is None:
            raise element.error(u"the profile has no element '%s'" % reader.getLocalName())
        parent.parts.append(element)
        return element


def _prepare(element, events):
    element.children = element.all(*NODE_KINDS)
    if element.kind in NODE_KINDS:
        element.triggers = Triggers(element.all("trigger"), events)
    if element.kind in NODE_KINDS and element.kind != "compound":
        mode = "eval" if element.kind == "constraint" else "exec"
        element.code = _compiled(element.one("code"), mode)
    elif element.kind == "variable" and element.all("code"):
        element.code = _compiled(element.one("code"), "eval")


_code = {}  # Jython makes a Java class of each piece, which is slow.


def _compiled(element, mode):
    key = element.text.strip(), mode
    if key not in _code:
        try:
            _code[key] = compile(key[0], "<node>", mode, 0, True)
        except SyntaxError as error:
            raise element.error(u"the code does not compile: %s" % error.msg)
    return _code[key]


class DataMap(dict):
    """One file's variables and timers, at one place where it is added."""

    def __init__(self, tracker, file):
        self.tracker, self.file, self.deadlines = tracker, file, {}
        tracker.data_maps.append(self)

    def reset(self, goal, inputs):
        """Gives each variable its input or else its default. A persistent one gets that once."""
        for variable in self.file.one("data_map").all("variable"):
            name = variable.get("name")
            if name in inputs:
                self[name] = inputs[name]
            elif name not in self or not variable.get("memory"):
                try:
                    self[name] = variable.code and eval(variable.code, goal.globals)
                except st.Fault:
                    self[name] = None

    def __setitem__(self, name, value):
        if not self.tracker.changed and not st.equal(self.get(name), value):
            self.tracker.changed = True
        dict.__setitem__(self, name, value)


class FailedOrder(object):
    """Stands for an order whose arguments had no value."""

    def __init__(self, tracker):
        self._tracker, self._placed = tracker, tracker.now

    @property
    def status(self):
        return "failed" if self._tracker.now > self._placed else "running"

    def cancel(self):
        pass


class SuspendedOrder(object):
    """Stands for an order that is to be placed anew."""

    status = "running"

    def cancel(self):
        pass


class Goal(object):
    """One HTN at one place where it is added. Node code knows it as `goal`."""

    def __init__(self, tracker, data, htn):
        self.tracker, self.data, self.root = tracker, data, htn.one(*NODE_KINDS)
        self.globals = dict(data.file.globals, goal=self, data=data)
        self.node = self.root  # The one whose code is running.
        self.held = self._order = None
        self._idle = True
        self._added, self._awaited, self._agains = {}, [], []

    @property
    def entity(self):
        return self.tracker.entity

    def is_due(self):
        """Whether a trigger has fired, of the held goal or of an HTN that it waits for."""
        if self.held is None:
            return False
        for goal in self._awaited:
            if goal.is_due():
                return True
        finished = self._order is not None and self._order.status != "running"
        return self.tracker.has_fired(self.held.triggers, finished)

    def walk(self):
        """Returns True or False if the HTN ended, and None if it goes on."""
        self.tracker.walking.append(self)
        while True:
            self._was, self._was_idle = self.held, self._idle
            self._outcome = None if self._order is None else self._order.status
            self._result, self._again = False, False
            self._visit_from(self.held if self._resumes() else self.root)
            if self._result is not None:
                self.drop()
                break
            turn = self.held, self.tracker.now
            if not self._again or turn in self._agains:
                break
            self._agains = [old for old in self._agains if old[1] == turn[1]] + [turn]
        self.tracker.walking.pop()
        return self._result

    def drop(self):
        self._release()
        self._agains = []
        self._drop_added([])

    def suspend(self):
        for goal in self._awaited:
            goal.suspend()
        if self._order is not None and self._order.status == "running":
            self._order.cancel()
            self._order = SuspendedOrder()

    def _resumes(self):
        """A stacked primitive is taken up where it stands, unless it polls or a trigger fired."""
        if self.held is None or not self.held.get("stacked"):
            return False
        triggers = self.held.triggers
        return not ("poll" in triggers.keys or self.tracker.has_fired(triggers, False))

    def _visit_from(self, node):
        """Visits the node, and then all that come after it."""
        ended = self._visit(node)
        while not ended and node is not self.root:
            siblings = node.parent.children
            ended = any(self._visit(later) for later in siblings[siblings.index(node) + 1:])
            node = node.parent

    def _visit(self, node):
        """Returns whether the walk ends at this node or under it."""
        self.node, kind = node, node.kind
        if kind == "constraint":
            if not eval(node.code, self.globals):
                return False
        elif kind != "compound":
            eval(node.code, self.globals)
            if node.get("effect"):
                self.tracker.note_effect()
            if self.tracker.achieved:
                self._result = True
            return self._result is not False or kind != "primitive"
        for child in node.children:
            if self._visit(child):
                return True
        return False

    def _hold(self, idle, start=None, awaited=()):
        if (self.held is not self.node or self._outcome in ("succeeded", "failed")
                or isinstance(self._order, SuspendedOrder)):
            self._release()
            self.held, self._idle, self.tracker.changed = self.node, idle, True
            try:
                self._order = start and start()
            except st.Fault:
                self._order = FailedOrder(self.tracker)
        self._result = None
        self._awaited = list(awaited)
        self._drop_added(self._awaited)

    def _stack(self, result, start=None, awaited=()):
        """Holds a stacked primitive until it has a result."""
        if result is None:
            self._hold(False, start, awaited)
        elif self.held is self.node:
            self._release()
        return result

    def _release(self):
        if self._order is not None and self._order.status == "running":
            self._order.cancel()
        if self.held is not None:
            self.tracker.changed = True
        self.held = self._order = None
        self._idle, self._awaited = True, []

    def _drop_added(self, kept):
        for goal in self._added.values():
            if goal.held is not None and goal not in kept:
                goal.drop()

    def _added_by(self, names):
        return [goal for node, goal in self._added.items() if node.reference in names]

    def _stood(self, name, *outcomes):
        return self._outcome in outcomes and self._was.reference == name

    # What node code calls. Tests see what was held when the walk began.

    def idle(self):
        return self._was_idle

    def inside(self, name):
        node = self._was
        while node is not None and node.reference != name:
            node = None if node is self.root else node.parent
        return node is not None

    def running(self, name):
        return self._stood(name, "running")

    def succeeded(self, name):
        return self._stood(name, "succeeded")

    def failed(self, name):
        return self._stood(name, "failed")

    def finished(self, name):
        return self._stood(name, "succeeded", "failed")

    def expired(self, timer):
        return self.data.deadlines.get(timer, self.tracker.now) <= self.tracker.now

    def start_timer(self, timer, seconds):
        deadline = self.tracker.now + self.tracker.ticks_in(seconds)
        if self.data.deadlines.get(timer) != deadline:
            self.data.deadlines[timer], self.tracker.changed = deadline, True

    def collect(self, name):
        if self.held is self._was and self.succeeded(name):
            self._order.collect()

    def stop(self):
        for goal in self._awaited:
            if goal.held is not None:
                goal.drop()
        self._release()

    def addGoal(self, name=None, file=None, inputs=dict, outputs=()):
        if self.node not in self._added:
            self._added[self.node] = self.tracker.goal_for(file) if file else self._nested(name)
        goal = self._added[self.node]
        if file and goal.held is None:
            try:
                goal.data.reset(goal, inputs())
            except st.Fault:
                return False
        result = goal.walk()
        if result and not self.tracker.achieved:
            for output, variable in outputs:
                self.data[variable] = goal.data[output]
        return self._stack(result, awaited=[goal]) if self.node.get("stacked") else result

    def _nested(self, name):
        for htn in self.data.file.all("htn", "nested_htn")[1:]:
            if htn.get("name") == name:
                return Goal(self.tracker, self.data, htn)
        raise self.node.error(u"there is no nested HTN '%s'" % name)

    def order(self, start):
        self._hold(False, start)

    def pause(self):
        self._hold(True)

    def again(self, names=()):
        self._hold(True, awaited=self._added_by(names))
        self._again = True

    def wait_for(self, names):
        self._hold(False, awaited=self._added_by(names))

    def drop_added(self, names):
        for goal in self._added_by(names):
            if goal.held is not None:
                goal.drop()

    def suspend_added(self, names):
        for goal in self._added_by(names):
            goal.suspend()

    def work_on(self, start, collect=False):
        ended = self.held is self.node and self._outcome != "running"
        if ended and collect and self._outcome == "succeeded":
            self._order.collect()
        return self._stack(self._outcome == "succeeded" if ended else None, start)

    def finish(self, succeeded):
        self._result = bool(succeeded)

    def achieve(self):
        self.tracker.achieved = True


class Tracker(object):
    """Runs one behavior for one entity. Set `entity` anew when the command passes to another."""

    def __init__(self, library, file, entity, tick_length, inputs=None):
        self.library, self.entity, self.tick_length = library, entity, tick_length
        self.now = self.last_walk = None
        self.result = None
        self.achieved = False
        self.events = ()
        self.changed = self.last_walk_changed = False
        self.data_maps = []
        self.walking = []  # The goals that are being walked, outermost first.
        self.goal = self.goal_for(file)
        self.goal.data.reset(self.goal, inputs or {})

    def tick(self, now, events=()):
        """Call this on every tick, with its number and the site's names for what has happened.

        Returns True or False once the behavior has ended, and None while it goes on.
        """
        self.now, self.events = now, events
        if self.result is None and (self.last_walk is None or self.goal.is_due()
                                    or (events and self.library.events["intervention"] in events)):
            self.changed = False
            self.result = self.goal.walk()
            self.last_walk, self.last_walk_changed = now, self.changed
        return self.result

    def stop(self):
        """Ends the behavior with failure, and cancels its orders."""
        self.goal.drop()
        self.result = False

    def has_fired(self, triggers, finished):
        keys = triggers.keys
        return ((finished and "action_finished" in keys) or "next_tick" in keys
                or (self.last_walk_changed and "changed" in keys)
                or (self.events and not triggers.names.isdisjoint(self.events))
                or ("timer" in keys and self._timer_ran_out())
                or ("poll" in keys
                    and self.now - self.last_walk >= self.ticks_in(triggers.interval)))

    def note_effect(self):
        """A primitive that has an effect has run."""
        self.changed = True

    def ticks_in(self, seconds):
        """Rounds up, but not for an error in the last digits."""
        return max(0, int(math.ceil(seconds / self.tick_length - 1e-6)))

    def goal_for(self, name):
        file = self.library.load(name)
        return Goal(self, DataMap(self, file), file.one("htn", "nested_htn"))

    def _timer_ran_out(self):
        return any(self.last_walk < deadline <= self.now
                   for data in self.data_maps for deadline in data.deadlines.values())
