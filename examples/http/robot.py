#!/usr/bin/env python3
"""A robot for `jarena arena`. It circles its enemy, and leads it with the gun."""

import argparse
import json
import math
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlsplit

Json = dict[str, Any]


def relative(degrees: float) -> float:
    """The same direction, from -180 to 180."""
    return (degrees + 180) % 360 - 180


def decide(me: Json, events: list[Json], turn: int) -> Json:
    """The commands for one turn."""
    scans = [event for event in events if event["type"] == "scanned_robot"]
    if not scans:
        return {"turn_radar_right": 45, "adjust_radar_for_gun_turn": True}
    enemy = scans[-1]
    direction = me["heading"] + enemy["bearing"]
    power = 3 if enemy["distance"] < 200 else 1.5
    sideways = enemy["velocity"] * math.sin(math.radians(enemy["heading"] - direction))
    lead = math.degrees(math.asin(sideways / (20 - 3 * power)))
    aim = relative(direction + lead - me["gun_heading"])
    way = 1 if turn % 70 < 35 else -1
    closing = 30 if enemy["distance"] > 150 else 0
    return {
        "ahead": 100 * way,
        "turn_right": relative(enemy["bearing"] + 90 - closing * way),
        "adjust_gun_for_robot_turn": True,
        "turn_gun_right": aim,
        "turn_radar_right": 2 * relative(direction - me["radar_heading"]),
        "scan": True,
        "fire": power if abs(aim) < 5 else None,
    }


class Arena:
    """One kept-alive connection."""

    def __init__(self, server: str) -> None:
        self.connection = HTTPConnection(urlsplit(server).netloc)
        self.token = ""

    def ask(self, path: str, body: Json | None = None) -> Json:
        """POSTs the body, or GETs without one. Status 202 means: ask again."""
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
        headers = {"Authorization": f"Bearer {self.token}"}
        while True:
            self.connection.request(method, f"/api/v1{path}", data, headers)
            response = self.connection.getresponse()
            answer: Json = json.load(response)
            if response.status >= 400:
                raise SystemExit(f"{answer['code']}: {answer['message']}")
            if response.status != 202:
                return answer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", default="http://127.0.0.1:8080")
    parser.add_argument("--name", default="Python")
    parser.add_argument("--join", metavar="ID", help="enter this battle, not a new one")
    parser.add_argument("--opponent", default="demo.Orbiter")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    arena = Arena(options.server)
    wish = {"opponents": [options.opponent], "rounds": options.rounds, "start_when": 1}
    battle = f"/battles/{options.join or arena.ask('/battles', wish)['id']}"
    arena.token = arena.ask(f"{battle}/robots", {"name": options.name})["token"]

    seen = arena.ask(f"{battle}/turn")
    while not seen["finished"]:
        commands = decide(seen["state"], seen["events"], seen["turn"])
        commands.update(round=seen["round"], turn=seen["turn"])
        seen = arena.ask(f"{battle}/turn", commands)

    status = arena.ask(battle)
    for row in status["result"]["results"]:
        print(f"{row['name']}: {row['score']}")
    print(f"Replay: {options.server.rstrip('/')}{status['links']['replay']}")


if __name__ == "__main__":
    try:
        main()
    except ConnectionError as error:
        raise SystemExit(f"Is `jarena arena` running? {error}") from error
