"""The kinds of action, each with its space and its request."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np
from gymnasium import Space, spaces

from ._errors import BadInput
from ._session import json_request, numbers_request

ActionKind = Literal["continuous", "discrete", "commands"]

# A discrete action is a continuous one with these values.
_CHOICES = {
    "speed": (-1, 0, 1),
    "turn": (-1, 0, 1),
    "gun_turn": (-1, -0.15, 0, 0.15, 1),
    "fire": (0, 2 / 3),
    "radar_turn": (-1, 0, 1),
}
# What a sample of commands is drawn from. An action may go beyond that.
_COMMANDS = {
    "ahead": (-200, 200),
    "turn_right": (-180, 180),
    "turn_gun_right": (-180, 180),
    "turn_radar_right": (-180, 180),
    "fire": (0, 3),
}


class Continuous:
    def __init__(self, names: Sequence[str]) -> None:
        self._names = names

    def space(self) -> Space[Any]:
        return spaces.Box(-1, 1, (len(self._names),), np.float32)

    def request(self, actions: Sequence[Any], round_: int, turn: int) -> bytes:
        try:
            numbers = np.array(actions, "<f8")
            if numbers.shape[1:] == (len(self._names),):
                return numbers_request(numbers.tobytes())
        except (TypeError, ValueError):
            pass
        raise BadInput(f"an action is the numbers {list(self._names)}, unlike {_show(actions)}")


class Discrete:
    def __init__(self, names: Sequence[str]) -> None:
        rows = itertools.product(*(_CHOICES[name] for name in names))
        self._rows = {place: np.array(row, "<f8").tobytes() for place, row in enumerate(rows)}

    def space(self) -> Space[Any]:
        return spaces.Discrete(len(self._rows))

    def request(self, actions: Sequence[Any], round_: int, turn: int) -> bytes:
        try:
            return numbers_request(b"".join([self._rows[operator.index(one)] for one in actions]))
        except (TypeError, KeyError):
            expected = f"a whole number from 0 to {len(self._rows) - 1}"
            raise BadInput(f"an action is {expected}, unlike {_show(actions)}") from None


class Commands:
    def space(self) -> Space[Any]:
        limits = _COMMANDS.items()
        return spaces.Dict({name: spaces.Box(*both, (), np.float64) for name, both in limits})

    def request(self, actions: Sequence[Any], round_: int, turn: int) -> bytes:
        if not all(isinstance(one, Mapping) for one in actions):
            raise BadInput(f"an action is a dictionary of commands, unlike {_show(actions)}")
        now = {"round": round_, "turn": turn}
        return json_request({"commands": [{**one, **now} for one in actions]})


def actions_of(kind: ActionKind, names: Sequence[str]) -> Continuous | Discrete | Commands:
    """Takes the names of a continuous action's numbers."""
    if kind == "commands":
        return Commands()
    return Discrete(names) if kind == "discrete" else Continuous(names)


def _show(actions: Sequence[Any]) -> str:
    return ", ".join(map(repr, actions))
