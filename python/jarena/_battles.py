"""Playing one battle, or many."""

from __future__ import annotations

import json
import numbers
import os
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from ._errors import BadInput
from ._program import StrPath, flags, output_of, start
from ._progress import Progress
from ._recordings import Recording
from ._results import BattleResult, Results

if TYPE_CHECKING:
    from typing_extensions import Unpack


class _Rules(TypedDict, total=False):
    seed: int
    rounds: int
    field: tuple[int, int]
    gun_cooling_rate: float
    inactivity_time: int
    hide_enemy_names: bool
    sentry_border_size: int
    start_positions: str
    hitbox: Literal["square", "circle"]
    work_limit: int


class _Machine(TypedDict, total=False):
    folders: StrPath | list[StrPath]
    source_path: StrPath | list[StrPath]
    lib: StrPath | list[StrPath]
    data: StrPath
    stall_limit: int
    time_limit: int
    heap: int


class _Files(TypedDict, total=False):
    trace: StrPath
    console: StrPath


class BattleOptions(_Rules, _Machine, _Files, total=False):
    """The options of `jarena battle`. `folders` is its `--robots`."""

    paint: bool


class BatchOptions(_Rules, _Machine, total=False):
    """The options of `jarena batch`, and rules for the battles that do not give their own."""

    jobs: int
    fresh_classes: bool


class BattleSpecification(_Rules, _Files, total=False):
    """One line of `jarena batch`."""

    robots: Sequence[StrPath]
    label: Any
    record: StrPath


def battle(
    robots: Sequence[StrPath], *, record: bool | StrPath = False, **options: Unpack[BattleOptions]
) -> BattleResult:
    """Plays one battle of robots that are given as jars, sources or names.

    With `record`, the result has a `recording`. If that is a path, it is also written there.
    """
    given: dict[str, object] = {**options}
    if (field := options.get("field")) is not None:
        given["field"] = field if isinstance(field, str) else "x".join(map(str, field))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "battle.jrec") if record is True else record or None
        words = flags({**given, "record": path})
        output = output_of(["battle", "--json", *words, "--", *_names(robots)])
        return BattleResult.from_json(json.loads(output), Recording.read(path) if path else None)


def batch(
    battles: Iterable[BattleSpecification | Sequence[StrPath]],
    *,
    progress: bool | None = None,
    **options: Unpack[BatchOptions],
) -> Results:
    """Plays many battles on all cores. Each is a list of robots, or a dictionary with `robots`.

    If some cannot be played, the rest still are, and the exception has their `results`.
    """
    rules = {key: value for key, value in options.items() if key in _Rules.__annotations__}
    machine = {key: value for key, value in options.items() if key not in rules}
    lines = [json.dumps(_line(one, rules), default=_plain) + "\n" for one in battles]
    results = Results()
    with tempfile.TemporaryDirectory() as folder, closing(Progress(len(lines), progress)) as bar:
        path = Path(folder, "battles.jsonl")
        path.write_text("".join(lines), encoding="utf-8")
        with start(["batch", os.fspath(path), *flags(machine)]) as run:
            for done, line in enumerate(run.output, 1):
                fields = json.loads(line)
                if "error" not in fields:
                    results.append(BattleResult.from_json(fields))
                bar.show(done)
            if failure := run.failure():
                failure.results = results
                raise failure
    return results


def _names(robots: Sequence[StrPath]) -> list[str]:
    if isinstance(robots, str | os.PathLike):
        raise BadInput(f"expected a list of robots, such as [{os.fspath(robots)!r}, 'demo.Patrol']")
    return [os.fspath(robot) for robot in robots]


def _line(
    battle: BattleSpecification | Sequence[StrPath], rules: Mapping[str, object]
) -> dict[str, object]:
    return {**rules, **(battle if isinstance(battle, Mapping) else {"robots": _names(battle)})}


def _plain(value: Any) -> object:
    """What JSON has in place of a path, or of one of NumPy's numbers."""
    if isinstance(value, numbers.Real):
        return int(value) if isinstance(value, numbers.Integral) else float(value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise BadInput(f"a battle cannot hold {value!r}, which is no number, text, list or dictionary")
