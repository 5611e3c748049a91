#!/usr/bin/env python3
"""Times the refusal past each limit, and how commands grow when their input grows tenfold."""

import argparse
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "tests" / "support"))
from oversize import overreaches, oversizes, serving  # noqa: E402
from oversize.making import MAN, WAIT, document, node, scene, tree  # noqa: E402

CAPPED = ["prlimit", f"--as={2 << 30}"]
TRIES = 3


@dataclass
class Cost:
    seconds: float
    megabytes: float


@dataclass
class Job:
    """Its last command is measured, and the others prepare for it."""

    files: dict[str, str]
    commands: list[str]


def cost_of(program: Path, words: list[str], folder: str, status: int) -> Cost:
    """GNU time gives the memory, since a child of this script would inherit its peak."""
    began = time.monotonic()
    done = subprocess.run(
        [*CAPPED, "time", "--format=%M", program, *words],
        cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if done.returncode != status:
        sys.exit(f"sandtable {' '.join(words)} exited with {done.returncode}:\n{done.stderr}")
    return Cost(time.monotonic() - began, int(done.stderr.splitlines()[-1]) / 1024)


def refusals_of_commands(program: Path) -> Iterator[tuple[float, str]]:
    for case in oversizes():
        with tempfile.TemporaryDirectory() as folder:
            words = case.command_in(Path(folder))
            tries = [cost_of(program, words, folder, case.status) for _ in range(TRIES)]
            yield min(cost.seconds for cost in tries), case.what


def refusals_of_agents(program: Path) -> Iterator[tuple[float, str]]:
    for case in overreaches():
        tries = []
        for _ in range(TRIES):
            with serving([*CAPPED, program]) as connect:
                tries.append(timeit.timeit(case.prepare(connect), number=1))
        yield min(tries), case.what


def print_slowest(title: str, refusals: Iterator[tuple[float, str]], count: int) -> None:
    ranked = sorted(refusals, reverse=True)
    print(f"The slowest of {len(ranked)} refusals {title}")
    for seconds, what in ranked[:count]:
        print(f"  {what:<28} {seconds:5.2f} s", flush=True)


def guarded_steps(count: int) -> dict[str, str]:
    step = node("Sequence", node("Condition", test="time < 5"), *[node("Log", message="Go")] * 8)
    files: dict[str, str] = tree(node("Selector", *[step] * (count // 10)))
    return files


def walkers(count: int, seconds: int) -> dict[str, str]:
    """Rows of people who go to and fro, as densely however many they are."""
    legs = [node("MoveTo", target=f"{{self.position + [0, {north}]}}") for north in (30, -30)]
    people = [MAN | {"name": f"A{rank}", "position": [rank % 50 * 8 - 200, rank // 50 * 40 - 900],
                     "behaviors": [{"file": "a.tree.json"}]} for rank in range(count)]
    files: dict[str, str] = scene(*people, duration=seconds, terrain={"size": [600, 2000]})
    files.update(tree(node("Forever", node("Sequence", *legs, WAIT))))
    return files


def battle(entities: int) -> dict[str, str]:
    """Sectors of the expeditionary unit's front, each about the size of the patrol."""
    command = [str(ROOT / "tools" / "make-meu"), "--sectors", str(entities // 144)]
    return {"a.scene.json": subprocess.check_output(command, text=True)}


def jobs() -> Iterator[tuple[str, int, Callable[[int], Job]]]:
    """Each with the size to start from."""
    run, record = "run a.scene.json", "run a.scene.json --record a.sandrun"
    export = "export a.tree.json --to out"
    yield "check, nodes", 1000, lambda size: Job(guarded_steps(size), ["check a.tree.json"])
    yield "export, nodes", 1000, lambda size: Job(guarded_steps(size), [export])
    yield "diff, nodes", 1000, lambda size: Job(
        guarded_steps(size), ["diff a.tree.json a.tree.json"])
    yield "import of XML, nodes", 1000, lambda size: Job(
        guarded_steps(size), [f"{export} --format btcpp", "import out/a.xml --to mine"])
    yield "check, files", 100, lambda size: Job(
        {name: text for rank in range(size) for name, text in tree(WAIT, f"t{rank}").items()},
        ["check ."])
    yield "run, people", 200, lambda size: Job(walkers(size, 30), [run])
    yield "run, a battle", 144, lambda size: Job(battle(size), [f"{run} --until 30"])
    yield "verify, people", 200, lambda size: Job(walkers(size, 15), ["verify a.scene.json"])
    yield "recording, seconds", 120, lambda size: Job(walkers(30, size), [record])
    yield "show, seconds", 120, lambda size: Job(walkers(30, size), [record, "show a.sandrun"])
    yield "import of DIS, seconds", 120, lambda size: Job(
        walkers(30, size), ["dis a.scene.json --to a.pcap", "import a.pcap --to a.sandrun"])
    yield "study, runs", 50, lambda size: Job(
        walkers(5, 30) | document("study", name="D", scene="a.scene.json", seeds=size,
                                  measures=[{"name": "end", "value": "time"}]),
        ["study a.study.json --to out --threads 1"])


def cost_of_job(program: Path, job: Job) -> Cost:
    tries = []
    for _ in range(TRIES):
        with tempfile.TemporaryDirectory() as folder:
            for name, text in job.files.items():
                Path(folder, name).write_text(text)
            tries.append([cost_of(program, line.split(), folder, 0) for line in job.commands][-1])
    return min(tries, key=lambda cost: cost.seconds)


def time_growth(program: Path) -> None:
    print("At ten times the size")
    for what, size, make in jobs():
        small, large = (cost_of_job(program, make(size * times)) for times in (1, 10))
        print(f"  {what:<24} {size * 10:>6}: {large.seconds:5.2f} s, "
              f"{large.seconds / small.seconds:4.1f} x; {large.megabytes:4.0f} MB, "
              f"{large.megabytes / small.megabytes:4.1f} x", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="such as build/bin/sandtable")
    program = parser.parse_args().program.resolve()
    print_slowest("by commands", refusals_of_commands(program), 10)
    print_slowest("of agents", refusals_of_agents(program), 3)
    time_growth(program)


if __name__ == "__main__":
    main()
