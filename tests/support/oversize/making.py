"""What the cases are made of."""

import json
from dataclasses import dataclass, field

WAIT = {"type": "Wait", "args": {"seconds": 1}}
MAN = {"name": "A", "prefab": "soldier"}
RUN = ("run", "a.scene.json")


@dataclass
class Oversize:
    """A file's content is text, bytes, a list of its pieces, or a pair of its start and its size.

    Without `words`, the first file is checked.
    """

    what: str
    limit: str  # What the message must say.
    files: dict = field(default_factory=dict)
    words: tuple = ()
    program: str = "sandtable"  # Which does the refusing. Not every build has every one.
    status: int = 2  # With 0 the command goes on, and tells of the refusal.

    def command_in(self, folder):
        for name, content in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("wb") as file:
                if isinstance(content, tuple):
                    file.write(content[0])
                    file.truncate(content[1])
                elif isinstance(content, list):
                    file.writelines(content)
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
