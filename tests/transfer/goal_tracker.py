"""Walks exported XML as docs/export.md says that a target must, in a world of only a clock."""

from java.io import File
from javax.xml.parsers import DocumentBuilderFactory

import adapter
import sandtable_support as st

TICK = 0.25

_files = {}


class Node(object):
    def __init__(self, element, parent=None):
        self.tag, self.parent, self.get = element.getTagName(), parent, element.getAttribute
        self.text = element.getTextContent() if self.tag in ("Python", "Imports") else None
        parts = element.getChildNodes()
        self.parts = [Node(parts.item(i), self) for i in range(parts.getLength())
                      if parts.item(i).getNodeType() == element.ELEMENT_NODE]
        self.children = [part for part in self.parts
                         if part.tag.endswith("Task") or part.tag == "Constraint"]
        self.triggers = [part.get("event") for part in self.all("ReplanTrigger")]
        self.reference = self.get("id") or self.get("name")
        mode = "eval" if self.tag in ("Constraint", "Variable") else "exec"
        self.code = [compile(part.text, "<node>", mode) for part in self.all("Python")]

    def all(self, tag):
        return [part for part in self.parts if part.tag == tag]

    def descendants(self):
        return [self] + [node for part in self.parts for node in part.descendants()]


def load(name):
    if name not in _files:
        builder = DocumentBuilderFactory.newInstance().newDocumentBuilder()
        _files[name] = Node(builder.parse(File(name)).getDocumentElement())
    return _files[name]


class DataMap(dict):
    """One file's variables and timers, at one place where it is added."""

    def __init__(self, behavior, source):
        self.behavior, self.source, self.timers = behavior, source, {}
        self.reset(True)

    def reset(self, persistent_too):
        for variable in self.source.all("DataMap")[0].parts:
            if persistent_too or not variable.get("persistent"):
                self[variable.get("name")] = eval(variable.code[0]) if variable.code else None

    def __setitem__(self, name, value):
        self.behavior.changed |= not st.equal(self.get(name), value)
        dict.__setitem__(self, name, value)


class FailedOrder(object):
    def __init__(self, behavior):
        self.behavior, self.placed = behavior, behavior.tick

    @property
    def status(self):
        return "failed" if self.behavior.tick > self.placed else "running"

    def cancel(self):
        pass


class Goal(object):
    def __init__(self, behavior, data, htn):
        self.behavior, self.data, self.root = behavior, data, htn.children[0]
        self.held = self.action = self.how = None
        self.added, self.awaited = {}, []

    def walk(self):
        """Returns True or False if the HTN ended, and None if it goes on."""
        while True:
            self.was, self.was_how = self.held, self.how
            self.outcome = self.action and self.action.status
            self.result = False
            self._visit(self.root)
            if self.result is not None:
                self.drop()
                return self.result
            if self.how != "again" or (self, self.held) in self.behavior.agains:
                return None
            self.behavior.agains.append((self, self.held))

    def _visit(self, node):
        """Returns whether the walk ends here."""
        self.node = node
        self.behavior.changed |= bool(node.get("hasEffect"))
        names = {"goal": self, "data": self.data, "adapter": adapter, "st": st}
        value = eval(node.code[0], names) if node.code else None
        if self.behavior.achieved:
            self.result = True
        if self.behavior.achieved or node.tag in ("GoalTask", "InterruptGoalTask"):
            return True
        return (value or node.tag != "Constraint") and any(
            self._visit(child) for child in node.children)

    def due(self):
        behavior, triggers = self.behavior, self.held.triggers
        return (any(goal.held and goal.due() for goal in self.awaited)
                or ("ActionFinished" in triggers and self.action.status != "running")
                or "Poll" in triggers or "NextTick" in triggers
                or ("UnitVariableChanged" in triggers and behavior.signaled)
                or ("PlanChanged" in triggers and behavior.changed)
                or ("TimerExpired" in triggers and behavior.tick in behavior.deadlines))

    def drop(self):
        for goal in self.added.values():
            goal.drop()
        self.behavior.agains = [again for again in self.behavior.agains if again[0] is not self]
        self._release()

    def _release(self):
        if self.action and self.action.status == "running":
            self.action.cancel()
        self.behavior.changed |= self.held is not None
        self.held = self.action = self.how = None
        self.awaited = []

    def _hold(self, how, start=None, awaited=()):
        if self.held is not self.node or self.outcome in ("succeeded", "failed"):
            self._release()
            self.held, self.how, self.behavior.changed = self.node, how, True
            try:
                self.action = start and start()
            except st.Fault:
                self.action = FailedOrder(self.behavior)
        self.result = None
        self.awaited = [goal for node, goal in self.added.items() if node.reference in awaited]
        for goal in set(self.added.values()) - set(self.awaited):
            goal.drop()

    def _was(self, name, *outcomes):
        return bool(self.was) and self.was.reference == name and self.outcome in outcomes

    # What node code calls.

    def idle(self):
        return self.was_how in (None, "pause", "again")

    def inside(self, name):
        node = self.was
        while node and node is not self.root.parent and node.reference != name:
            node = node.parent
        return node not in (None, self.root.parent)

    def running(self, name):
        return self._was(name, "running")

    def succeeded(self, name):
        return self._was(name, "succeeded")

    def failed(self, name):
        return self._was(name, "failed")

    def finished(self, name):
        return self._was(name, "succeeded", "failed")

    def expired(self, timer):
        return self.data.timers.get(timer, 0) <= self.behavior.tick

    def start_timer(self, timer, seconds):
        self.data.timers[timer] = self.behavior.after(seconds)
        self.behavior.deadlines.add(self.data.timers[timer])
        self.behavior.changed = True

    def order(self, start):
        self._hold("order", start)

    def pause(self):
        self._hold("pause")

    def again(self):
        self._hold("again")

    def wait_for(self, names):
        self._hold("wait", awaited=names)

    def stop(self):
        for goal in self.awaited:
            goal.drop()
        self._release()

    def collect(self, name):
        if self.held is self.was and self.succeeded(name):
            self.action.collect()

    def finish(self, succeeded):
        self.result = succeeded

    def achieve(self):
        self.behavior.achieved = True

    def addGoal(self, nested=None, file=None, inputs=dict, outputs=()):
        if self.node not in self.added:
            data = DataMap(self.behavior, load(file)) if file else self.data
            htn, = (data.source.all("HTN") if file else
                    [htn for htn in data.source.all("NestedHTN") if htn.get("name") == nested])
            self.added[self.node] = Goal(self.behavior, data, htn)
        goal = self.added[self.node]
        if file and not goal.held:
            try:
                values = inputs()
            except st.Fault:
                return False
            goal.data.reset(False)
            goal.data.update(values)
        result = goal.walk()
        for output, variable in outputs if result else ():
            self.data[variable] = goal.data[output]
        return result


class Behavior(object):
    def __init__(self, name):
        self.tick, self.deadlines, self.achieved, self.changed = 0, set(), False, False
        self.shared, self.written = {}, {}
        self.goal = Goal(self, DataMap(self, load(name)), load(name).all("HTN")[0])

    def after(self, seconds):
        return self.tick + int(-(-seconds // TICK))

    def run(self, ticks):
        for self.tick in range(1, ticks + 1):
            self.signaled = any(self.shared.get(name, self) != self.written[name]
                                for name in self.written)
            self.shared.update(self.written)
            if self.tick == 1 or self.goal.due():
                self.changed, self.agains = False, []
                if self.goal.walk() is not None:
                    return
