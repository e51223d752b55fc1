"""Keyword arguments that are options of the program."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any, Literal, TypedDict

StrPath = str | os.PathLike[str]


class Rules(TypedDict, total=False):
    rounds: int
    field: tuple[int, int]
    gun_cooling_rate: float
    inactivity_time: int
    hide_enemy_names: bool
    sentry_border_size: int
    start_positions: str
    hitbox: Literal["square", "circle"]
    work_limit: int


class Machine(TypedDict, total=False):
    folders: StrPath | list[StrPath]
    source_path: StrPath | list[StrPath]
    lib: StrPath | list[StrPath]
    stall_limit: int
    time_limit: int
    heap: int


def plain(value: Any) -> Any:
    """A path as text, and one of NumPy's values as Python's own."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return value.tolist() if hasattr(value, "tolist") else value


def given(options: Mapping[str, object]) -> dict[str, object]:
    """The options that are not `None`, as plain values."""
    return {key: plain(value) for key, value in options.items() if value is not None}


def flags(options: Mapping[str, object]) -> list[str]:
    """Options as the program's words. A list repeats its option."""
    words = []
    for key, value in given(options).items():
        flag = "--" + {"folders": "robots"}.get(key, key).replace("_", "-")
        values = value if isinstance(value, list | tuple) else [value]
        if key == "field":
            words.append(f"{flag}={'x'.join(map(str, values))}")
        elif value is True:
            words.append(flag)
        elif value is not False:
            words.extend(f"{flag}={plain(one)}" for one in values)
    return words
