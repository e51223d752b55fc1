"""Playing one battle, or many."""

from __future__ import annotations

import json
import os
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from ._errors import BadInput, JarenaError
from ._options import Machine, Rules, StrPath, flags, given, plain
from ._program import Run, output_of
from ._progress import Progress
from ._recordings import Recording
from ._results import BattleResult, Results

if TYPE_CHECKING:
    from typing_extensions import Unpack


class _Rules(Rules, total=False):
    seed: int


class _Machine(Machine, total=False):
    data: StrPath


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
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "battle.jrec") if record is True else record or None
        words = flags({**options, "record": path})
        output = output_of(["battle", "--json", *words, "--", *_names(robots)])
        return BattleResult.from_json(json.loads(output), Recording.read(path) if path else None)


def batch(
    battles: Iterable[BattleSpecification | Sequence[StrPath]],
    *,
    progress: bool | None = None,
    **options: Unpack[BatchOptions],
) -> Results:
    """Plays many battles on all cores. Each is a list of robots, or a dictionary with `robots`.

    If some cannot be played, the rest still are. That exception, or a `KeyboardInterrupt`, then
    has the `results` so far.
    """
    rules = {key: value for key, value in given(options).items() if key in _Rules.__annotations__}
    machine = {key: value for key, value in options.items() if key not in rules}
    lines = [_line(one, rules) for one in battles]
    results = Results()
    try:
        with closing(Progress(len(lines), progress)) as bar:
            _play(lines, flags(machine), results, bar)
    except (JarenaError, KeyboardInterrupt) as stop:
        vars(stop)["results"] = results
        raise
    return results


def _play(lines: list[str], options: list[str], results: Results, bar: Progress) -> None:
    errors: list[str] = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "battles.jsonl")
        path.write_text("\n".join(lines), encoding="utf-8")
        with closing(Run(["batch", os.fspath(path), *options])) as run:
            for place, line in enumerate(run.output):
                fields = json.loads(line)
                if "error" in fields:
                    errors.append(f"battle {place}: {fields['error'].partition(': ')[2]}")
                else:
                    results.append(replace(BattleResult.from_json(fields), battle=place))
                bar.show(place + 1)
            more = f" ({len(errors)} battles failed)" if len(errors) > 1 else ""
            is_whole = len(results) + len(errors) == len(lines)
            if run.wait():
                raise run.error(errors[0] + more if errors and is_whole else "")


def _names(robots: Sequence[StrPath]) -> list[str]:
    if isinstance(robots, str | os.PathLike):
        raise BadInput(f"expected a list of robots, such as [{os.fspath(robots)!r}, 'demo.Patrol']")
    return [os.fspath(robot) for robot in robots]


def _line(battle: BattleSpecification | Sequence[StrPath], rules: Mapping[str, object]) -> str:
    if isinstance(battle, str | os.PathLike):
        raise BadInput(f"expected a list of battles, each a list or a dictionary, not {battle!r}")
    own = given(battle) if isinstance(battle, Mapping) else {"robots": _names(battle)}
    try:
        return json.dumps({**rules, **own}, default=plain, allow_nan=False)
    except (TypeError, ValueError) as cause:
        raise BadInput(f"a battle can hold only what JSON can, unlike {battle!r}") from cause
