"""Outside agents that each go just past one limit."""

import json
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from raw_client import Raw

from .making import MAN, Oversize, scene


@dataclass
class Overreach:
    what: str
    limit: str  # What the answer must say.
    prepare: Callable  # Takes `connect`, and gives a function that oversteps and gives the answer.


@contextmanager
def serving(program):
    """Runs a scene in lock-step on loopback, and gives a function that connects to it."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        words = Oversize("", "", scene(MAN, MAN | {"name": "B", "position": [5, 0]}), (
            "run", "a.scene.json", "--listen", 0, "--access", "access.json")).command_in(folder)
        server = stack.enter_context(subprocess.Popen(
            [*program, *words], cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
        stack.callback(server.kill)
        while not (folder / "access.json").exists() and server.poll() is None:
            time.sleep(0.01)
        access = json.loads((folder / "access.json").read_text())
        yield lambda: stack.enter_context(closing(Raw(access)))


def greeted(connect, name="raw"):
    client = connect().hello(name=name)
    client.next("welcome")
    return client


def in_command(connect, entity="A"):
    client = greeted(connect, entity).send(type="claim", entities=[entity])
    client.next("percepts")
    return client


def sending(data, join=greeted):
    def prepare(connect):
        client = join(connect)

        def overstep():
            client.socket.sendall(data)
            return client.next("error")["message"]
        return overstep
    return prepare


def ordering(*replies):
    def prepare(connect):
        client = in_command(connect)

        def overstep():
            tick = 0
            for orders in replies:
                client.send(type="reply", tick=tick, orders=[
                    {"entity": "A", "task": "Wait", "args": {"seconds": 9}} | order
                    for order in orders])
                percepts = client.next("percepts")
                tick = percepts["tick"]
            return " ".join(each["reason"] for each in percepts["entities"]["A"]["feedback"])
        return overstep
    return prepare


def one_more_connection(connect):
    for number in range(64):
        greeted(connect, f"agent {number}")
    return lambda: connect().next("error")["message"]


def long_name(connect):
    return lambda: connect().hello(name="x" * 65).next("error")["message"]


def high_rate(connect):
    return lambda: connect().hello(rate=1001).next("error")["message"]


def ahead_of_another(connect):
    in_command(connect, "B")
    return in_command(connect).send(type="reply", tick=0)


def reading_nothing(connect):
    """Each answer is as long as its question, since it repeats the id."""
    in_command(connect, "B")  # So that the run waits, and does not end.
    client = in_command(connect)

    def overstep():
        with suppress(ConnectionError):
            for _ in range(100):
                client.send(type="query", entity="A", task="CanSeeEnemy", id="x" * 500_000)
            return "kept"
        greeted(connect, "another")  # The server has outlived it.
        return "dropped"
    return overstep


def overreaches():
    def waits(count):
        return [{"id": f"wait {number}"} for number in range(count)]

    release = b'{"type": "release", "entities": ["A"]}\n'
    yield Overreach("connections", "64", one_more_connection)
    yield Overreach("an agent's name", "64", long_name)
    yield Overreach("a rate of percepts", "1000", high_rate)
    yield Overreach("a line", "1048576", sending(b"x" * ((1 << 20) + 1)))
    yield Overreach("a rate of messages", "between two ticks", sending(release * 257))
    yield Overreach("early messages", "next percepts", sending(release * 65, ahead_of_another))
    yield Overreach("a backlog", "dropped", reading_nothing)
    yield Overreach("orders in a reply", "32 orders in a reply", ordering(waits(33)))
    yield Overreach("running orders", "32 orders are running", ordering(waits(32), [{}]))
    yield Overreach("an order's id", "64", ordering([{"id": "x" * 65}]))
    yield Overreach("an order's reason", "2000", ordering([{"reason": "x" * 2001}]))
    yield Overreach("an order's arguments", "4096", ordering([{"args": {"seconds": "x" * 4096}}]))
