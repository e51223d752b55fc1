"""Recordings, their viewer, and traces as tables."""

from __future__ import annotations

import html
import json
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from ._errors import BadInput
from ._fields import frame
from ._options import StrPath, flags
from ._program import output_of

if TYPE_CHECKING:
    import pandas

Table = Literal["robots", "bullets", "events"]

# What a table has even without rows. There is always a robot.
_COLUMNS = {
    "robots": [],
    "bullets": ["owner", "x", "y", "heading", "power", "id"],
    "events": ["robot", "type"],
}


def read_trace(path: StrPath, table: Table = "robots") -> pandas.DataFrame:
    """A trace file as a table, with a row for each robot, bullet or event on each turn."""
    try:
        with open(path, "rb") as lines:
            return _trace_frame(lines, table)
    except (json.JSONDecodeError, UnicodeError, KeyError, TypeError) as cause:
        advice = "for a recording, use Recording.read(path).trace()"
        raise BadInput(f"{os.fspath(path)} is not a whole trace; {advice}") from cause


def _trace_frame(lines: Iterable[bytes], table: Table) -> pandas.DataFrame:
    if table not in _COLUMNS:
        raise BadInput(f"a trace has no table {table!r}, only {', '.join(_COLUMNS)}")

    def rows() -> Iterator[dict[str, Any]]:
        for line in lines:
            turn = json.loads(line)
            for place, row in enumerate(turn[table]):
                number = {"robot": place} if table == "robots" else {}
                yield {"round": turn["round"], "turn": turn["turn"], **number, **row}

    return frame(rows(), ["round", "turn", *_COLUMNS[table]])


@dataclass(frozen=True)
class Recording:
    """A recorded battle. As a notebook cell's value, it shows the viewer."""

    data: bytes = field(repr=False)

    @classmethod
    def read(cls, path: StrPath) -> Recording:
        return cls(Path(path).read_bytes())

    def save(self, path: StrPath) -> None:
        """Writes the file that `jarena replay` shows."""
        Path(path).write_bytes(self.data)

    def trace(self, table: Table = "robots") -> pandas.DataFrame:
        """The same table as `read_trace` makes of the battle's trace."""
        with self._file() as path:
            trace = output_of(["replay", os.fspath(path), "--trace=-"])
        return _trace_frame(trace.splitlines(), table)

    def html(self) -> str:
        """The viewer and the battle, as one page."""
        with self._file() as path:
            page = path.with_suffix(".html")
            output_of(["replay", os.fspath(path), *flags({"html": page})])
            return page.read_text(encoding="utf-8")

    @contextmanager
    def _file(self) -> Iterator[Path]:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "battle.jrec")
            self.save(path)
            yield path

    def _repr_html_(self) -> str:
        # The page has strangers' text in it, so it gets no access to the notebook.
        return (
            '<iframe title="Battle" sandbox="allow-scripts allow-downloads"'
            ' style="width:100%;height:720px;border:0"'
            f' srcdoc="{html.escape(self.html())}"></iframe>'
        )
