"""A client for Sandtable's agent protocol, version 1. It needs only Python 3.9.

    with Client.from_file("access.json", name="scout") as client:
        client.claim("A11")
        for turn in client.turns():
            if turn.tick == 0:
                turn.order("A11", "MoveTo", {"target": [0, 50]}, reason="The store is there.")
"""

from __future__ import annotations

import json
import socket
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Optional, TypedDict

Json = dict[str, Any]


class Contact(TypedDict):
    name: str
    position: list[float]
    in_sight: bool
    age: float


class Notice(TypedDict):
    event: str
    subject: Optional[str]
    position: list[float]
    time: float


class Message(TypedDict):
    message: str
    sender: Optional[str]
    data: Json


class Feedback(TypedDict):
    id: str
    task: str
    result: Literal["success", "failure", "refused"]
    reason: str
    results: Json


class Percepts(TypedDict):
    self: Json
    feedback: list[Feedback]
    contacts: list[Contact]
    sounds: list[Notice]
    events: list[Notice]
    messages: list[Message]


class ProtocolError(Exception):
    """The server's answer to something that it could not accept."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(f"{message} ({code})")
        self.code = code


class RunEnded(Exception):
    """The run ended before the server answered."""


@dataclass
class Turn:
    """One set of percepts, and the orders that will be the reply."""

    tick: int
    time: float
    rewound: bool
    scene: Json
    entities: dict[str, Percepts]
    orders: list[Json] = field(default_factory=list)

    def order(self, entity: str, task: str, args: Json | None = None, *, id: str = "",
              reason: str = "") -> None:
        """It takes the place of the order with the same id, which is the task's name if none."""
        self.orders.append({"entity": entity, "id": id or task, "task": task, "args": args or {},
                            "reason": reason})

    def cancel(self, entity: str, id: str) -> None:
        self.orders.append({"entity": entity, "cancel": id})

    def explain(self, entity: str, reason: str) -> None:
        """The Why panel shows it, a line at a time."""
        self.orders.append({"entity": entity, "reason": reason})


class Client:
    def __init__(self, host: str, port: int, token: str, name: str, rate: float = 10) -> None:
        """`rate` is how many percepts it wants in a simulated second."""
        self._socket = socket.create_connection((host, port))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._lines = self._socket.makefile("rb")
        self._percepts: Json | None = None
        self.map: list[Json] = []
        self.fallbacks = 0  # How often it has been too late.
        try:
            self.welcome = self._request("welcome", type="hello", version=1, token=token,
                                         name=name, rate=rate)
        except BaseException:
            self.close()
            raise

    @classmethod
    def from_file(cls, path: str | Path, name: str, rate: float = 10, wait: float = 30) -> Client:
        """Connects as an access file says. The file may take `wait` seconds to appear."""
        deadline = time.monotonic() + wait
        while not Path(path).exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        access = json.loads(Path(path).read_text(encoding="utf-8"))
        return cls(access["host"], access["port"], access["token"], name, rate)

    def claim(self, *names: str) -> list[str]:
        """Takes over people, vehicles or whole units. Returns all whom it now has."""
        return list(self._request("claimed", type="claim", entities=names)["entities"])

    def release(self, *names: str) -> list[str]:
        return list(self._request("claimed", type="release", entities=names)["entities"])

    def ask(self, entity: str, task: str, args: Json | None = None) -> Json | None:
        """The results of a condition or a query, or None if it failed."""
        answer = self._request("answer", type="query", entity=entity, task=task, args=args or {})
        return dict(answer["results"]) if answer["result"] == "success" else None

    def catalog(self) -> list[Json]:
        return list(self._request("catalog", type="catalog")["tasks"])

    def turns(self) -> Iterator[Turn]:
        """Until the run ends. A turn's orders are sent when the next is asked for."""
        try:
            while True:
                while self._percepts is None:
                    self._receive()
                message, self._percepts = self._percepts, None
                self.map = message.get("map", self.map)
                turn = Turn(message["tick"], message["time"], message["rewound"],
                            message["scene"], message["entities"])
                yield turn
                self._send(type="reply", tick=turn.tick, orders=turn.orders)
        except RunEnded:
            return

    def close(self) -> None:
        self._lines.close()
        self._socket.close()

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def _send(self, **message: Any) -> None:
        try:
            self._socket.sendall(json.dumps(message, allow_nan=False).encode() + b"\n")
        except ConnectionError:
            pass  # What the server said last tells why.

    def _request(self, answer: str, **message: Any) -> Json:
        self._send(**message)
        while (received := self._receive())["type"] != answer:
            pass
        return received

    def _receive(self) -> Json:
        line = self._lines.readline()
        if not line.endswith(b"\n"):
            raise ConnectionError("the server has gone")
        message: Json = json.loads(line)
        if message["type"] == "error":
            raise ProtocolError(message["code"], message["message"])
        if message["type"] == "end":
            raise RunEnded
        if message["type"] == "percepts":
            self._percepts = message
        self.fallbacks += message["type"] == "fallback"
        return message
