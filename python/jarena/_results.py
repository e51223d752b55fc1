"""How battles went. The fields are those of `jarena battle --json`."""

from __future__ import annotations

import html
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from ._fields import build, frame
from ._recordings import Recording

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True)
class Statistics:
    shots: int
    hits: int
    hits_taken: int
    damage_taken: float
    wall_hits: int
    rams: int
    turns: int
    work_mean: int
    work_max: int
    work_max_round: int
    work_max_turn: int
    turns_over_allowance: int
    estimated_skips: int


@dataclass(frozen=True)
class ResultRow:
    """One robot's or team's points."""

    name: str
    id: str
    rank: int
    score: int
    survival: int
    survival_bonus: int
    bullet_damage: int
    bullet_bonus: int
    ram_damage: int
    ram_bonus: int
    firsts: int
    seconds: int
    thirds: int
    statistics: Statistics


@dataclass(frozen=True)
class Incident:
    """Something that went wrong with a robot."""

    robot: str
    contestant: int
    round: int
    turn: int
    kind: str
    message: str
    evicted: bool
    after_decision: bool


@dataclass(frozen=True)
class BattleResult:
    seed: int
    rounds: int
    turns: int
    hash: str
    round_hashes: list[str]
    repeatable: bool
    painted: bool
    rules_version: int
    sandbox_version: int
    java: str
    incidents: list[Incident]
    results: list[ResultRow]
    """In entry order."""
    label: Any = None
    """What the battle was given in a batch."""
    battle: int | None = field(default=None, compare=False)
    """Its place among a batch's battles, from 0."""
    recording: Recording | None = field(default=None, compare=False, repr=False)

    @classmethod
    def from_json(
        cls, fields: Mapping[str, Any], recording: Recording | None = None
    ) -> BattleResult:
        """Takes a parsed line of `jarena battle --json` or `jarena batch`."""
        rows = [
            build(ResultRow, row, statistics=build(Statistics, row["statistics"]))
            for row in fields["results"]
        ]
        incidents = [build(Incident, incident) for incident in fields["incidents"]]
        return build(cls, fields, results=rows, incidents=incidents, recording=recording)

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each contestant."""
        return frame(self._rows())

    def _rows(self) -> Iterator[dict[str, Any]]:
        battle = {"seed": self.seed, "rounds": self.rounds, "turns": self.turns, "hash": self.hash}
        in_batch = {"battle": self.battle, "label": self.label}
        battle |= {key: value for key, value in in_batch.items() if value is not None}
        for place, row in enumerate(self.results):
            yield {"contestant": place, **asdict(row), **battle}

    def _repr_html_(self) -> str:
        """What a notebook shows: the viewer if the battle is recorded, and else the scores."""
        if self.recording:
            return self.recording._repr_html_()
        rows = "".join(
            f"<tr><td>{row.rank}<td>{html.escape(row.name)}<td>{row.score}<td>{row.firsts}"
            for row in sorted(self.results, key=lambda row: row.rank)
        )
        return f"<table><tr><th>Rank<th>Robot<th>Score<th>Rounds won{rows}</table>"


class Results(list[BattleResult]):
    """A batch's results, in the order of its battles."""

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each contestant of each battle."""
        return frame(row for result in self for row in result._rows())
