#!/usr/bin/env python3
"""usage: fire_team.py ACCESS_FILE NAME...

An example agent: up to four soldiers who keep formation on their leader, obey his orders, and fire
at the weakest enemy in sight. The first two are the first pair.
"""

from __future__ import annotations

import sys
from dataclasses import dataclass

from sandtable_client import Client, Json, Percepts, ProtocolError, RunEnded, Turn

# For each place in the team: degrees from the leader's front, and meters from him.
SLOTS = {"box": [(-45, 6), (-135, 6), (45, 6), (135, 6)],
         "line": [(-90, 4), (-90, 8), (90, 4), (90, 8)]}


@dataclass
class Soldier:
    name: str
    place: int
    formation: str = "box"
    holding: bool = False
    last_move: Json | None = None

    def think(self, turn: Turn, client: Client) -> None:
        percepts = turn.entities[self.name]
        if percepts["self"]["in_action"]:
            self.obey(turn, percepts)
            self.move(turn, percepts["self"])
            self.fight(turn, percepts, client)

    def obey(self, turn: Turn, percepts: Percepts) -> None:
        for message in percepts["messages"]:
            if message["message"] != "order":
                continue
            turn.order(self.name, "TakeMessage", {"message": "order"})
            what, pair = message["data"].get("what"), message["data"].get("pair")
            if what in SLOTS or what == "follow":
                self.formation = what if what in SLOTS else self.formation
                self.holding = False
            elif what == "hold":
                self.holding = self.holding or pair in (None, 0, self.place // 2 + 1)
            elif what in ("hold_fire", "fire_at_will"):
                rules = "hold" if what == "hold_fire" else "free"
                turn.order(self.name, "SetRulesOfEngagement", {"rules": rules})

    def move(self, turn: Turn, own: Json) -> None:
        bearing, distance = SLOTS[self.formation][self.place]
        stays = self.holding or own["leader"] in (None, self.name)
        move = {} if stays else {"follow": own["leader"], "bearing": bearing, "distance": distance}
        if move != self.last_move or "legs" not in own["running"]:
            self.last_move = move
            reason = ("I was told to hold here, or have nobody to follow." if stays else
                      f"My place in the {self.formation} is {distance} m from {own['leader']}.")
            turn.order(self.name, "HoldPosition" if stays else "Steer", move, id="legs",
                       reason=reason)

    def fight(self, turn: Turn, percepts: Percepts, client: Client) -> None:
        seen = [contact for contact in percepts["contacts"] if contact["in_sight"]]
        if not seen or percepts["self"]["rules"] == "hold" or "gun" in percepts["self"]["running"]:
            return
        if found := client.ask(self.name, "FindWeakestEnemy"):
            turn.order(self.name, "Engage", {"target": found["enemy"], "patience": 1}, id="gun",
                       reason=f"I may fire.\nOf the {len(seen)} in sight, {found['enemy']} is the "
                              "weakest.")


def main(access_file: str, *names: str) -> None:
    team = [Soldier(name, place) for place, name in enumerate(names)]
    with Client.from_file(access_file, name="fire team") as client:
        client.claim(*names)
        for turn in client.turns():
            for soldier in team:
                soldier.think(turn, client)


if __name__ == "__main__":
    if not 3 <= len(sys.argv) <= 6:
        sys.exit(__doc__)
    try:
        main(*sys.argv[1:])
    except RunEnded:
        pass
    except (OSError, ProtocolError) as error:
        sys.exit(f"fire_team.py: {error}")
