import json
import socket


class Raw:
    """A client written from the manual alone."""

    def __init__(self, access):
        self.token = access["token"]
        self.socket = socket.create_connection((access["host"], access["port"]), timeout=30)
        self.lines = self.socket.makefile("rb")

    def send(self, **message):
        self.socket.sendall(json.dumps(message).encode() + b"\r\n")
        return self

    def hello(self, **more):
        return self.send(**{"type": "hello", "version": 1, "token": self.token, "name": "raw",
                            **more})

    def next(self, kind):
        for line in self.lines:
            if (message := json.loads(line))["type"] == kind:
                return message
        raise AssertionError(f"no {kind} came")

    def close(self):
        self.lines.close()
        self.socket.close()
