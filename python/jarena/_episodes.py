"""What the Gymnasium and the PettingZoo environments share: agents that play round after round."""

from __future__ import annotations

import json
import os
import struct
from collections.abc import Iterable, Sequence
from collections.abc import Set as AbstractSet
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, get_args

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._actions import ActionKind, actions_of
from ._errors import BadInput
from ._options import Machine, Rules, StrPath, given
from ._recordings import Recording
from ._results import BattleResult
from ._session import Session, json_request

if TYPE_CHECKING:
    from typing_extensions import Unpack

Features = NDArray[np.float32]
Opponents = StrPath | Iterable[StrPath]
RewardKind = Literal["margin", "score", "win"]

# As in the rumble.
_ROUNDS = 35
# The stages of an episode.
_PLAYING, _TERMINATED, _TRUNCATED = range(3)


class _ProgramOptions(Rules, Machine, total=False):
    pass


class EnvironmentOptions(_ProgramOptions, total=False):
    """What every environment takes. The rest are the options of `jarena battle`."""

    actions: ActionKind
    hold: int
    auto_radar: bool | None
    reward: RewardKind
    events: bool
    play_to_end: bool
    busy_wait: bool


class Step(NamedTuple):
    """The lists have an item for each agent."""

    observations: list[Features]
    rewards: list[float]
    terminated: bool
    truncated: bool
    infos: list[dict[str, Any]]
    state: Features | None


class Episodes:
    def __init__(
        self,
        teams: Sequence[int],
        opponent: Opponents,
        opponent_count: int,
        *,
        state: bool,
        actions: ActionKind = "continuous",
        hold: int = 1,
        auto_radar: bool | None = None,
        reward: RewardKind = "margin",
        events: bool = False,
        play_to_end: bool = False,
        busy_wait: bool = True,
        **options: Unpack[_ProgramOptions],
    ) -> None:
        for name, value, kind in ("actions", actions, ActionKind), ("reward", reward, RewardKind):
            if value not in get_args(kind):
                raise BadInput(f"{name} is {value!r}, but must be one of {get_args(kind)}")
        if unknown := options.keys() - _ProgramOptions.__annotations__.keys():
            raise BadInput(f"an environment has no option {min(unknown)}")
        if not isinstance(teams, Sequence):
            raise BadInput(f"teams is {teams!r}, but must be a list of sizes, such as [1, 1]")
        setup = {
            "teams": [_whole("a team's size", size, 1, 255) for size in teams],
            "opponents": _names(opponent),
            "opponent_count": _whole("opponent_count", opponent_count, 0, 255),
            "hold": _whole("hold", hold, 1, 1_000_000),
            "auto_radar": actions != "commands" if auto_radar is None else auto_radar,
            "play_to_end": play_to_end,
            "state": state,
            "events": events,
        }
        self._start = partial(Session, setup, {"rounds": _ROUNDS, **given(options)}, busy_wait)
        self._session = self._start()
        description = self._session.description
        self.observation_names: list[str] = description["observation"]
        self.state_names: list[str] = description["state"]
        self.actions = actions_of(actions, description["action"])
        self._reward = reward
        self._agents = sum(teams)
        self._header = struct.Struct("<BII" + "dd?" * self._agents)
        self._state_size = len(self.state_names) if state else 0
        self._round = self._turn = 0
        self._is_under_way = False
        self._returns = [0.0] * self._agents

    def space_of(self, names: Sequence[str]) -> spaces.Space[Any]:
        limit = self._session.description["limit"]
        return spaces.Box(-limit, limit, (len(names),), np.float32)

    def reset(self, seed: int | None, random: np.random.Generator) -> Step:
        """With a seed, it starts the battle that has it. Otherwise the next round follows."""
        if not self._session.is_usable():
            self._session.close()
            self._session = self._start()
        # JavaScript can read a seed of this size.
        next_seed = random.integers(1 << 53) if seed is None else seed
        reset = {"seed": next_seed, "starts_battle": seed is not None}
        self._session.send(json_request({"reset": reset}))
        return self.receive()

    def request(self, actions: Sequence[Any]) -> bytes:
        """Checks each agent's action, and sends nothing."""
        return self.actions.request(actions, self._round, self._turn)

    def send(self, request: bytes) -> None:
        self._session.send(request)

    def receive(self) -> Step:
        """Reads what `src/remote/training/step.rs` writes."""
        answer = self._session.receive()
        stage, self._round, self._turn, *scores = self._header.unpack_from(answer)
        self._is_under_way = stage == _PLAYING and self._turn > 0
        size = len(self.observation_names)
        count = size * self._agents + self._state_size
        numbers = np.frombuffer(answer, "<f4", count, self._header.size)
        details = answer[self._header.size + numbers.nbytes :]
        observations, rewards, infos = [], [], []
        for agent in range(self._agents):
            score, opponent_score, has_won = scores[3 * agent : 3 * agent + 3]
            info = {
                "round": self._round,
                "turn": self._turn,
                "score": score,
                "opponent_score": opponent_score,
            }
            if stage == _TERMINATED:
                info["won"] = has_won
            so_far = self._return(score, opponent_score, info.get("won"))
            rewards.append(so_far - self._returns[agent])
            self._returns[agent] = so_far
            if details != b"{}":
                info |= _details_for(agent, json.loads(details))
            observations.append(numbers[agent * size : (agent + 1) * size].copy())
            infos.append(info)
        state = numbers[-self._state_size :].copy() if self._state_size else None
        return Step(observations, rewards, stage == _TERMINATED, stage == _TRUNCATED, infos, state)

    def _return(self, score: float, opponent_score: float, has_won: bool | None) -> float:
        """The sum of an episode's rewards so far."""
        if self._reward == "win":
            return {None: 0.0, True: 1.0, False: -1.0}[has_won]
        return score - opponent_score if self._reward == "margin" else score

    def recording(self, previous: bool) -> Recording:
        if self._is_under_way and not previous:
            raise BadInput(
                "the episode's round has not ended; call reset first, which ends it,"
                " or give previous=True for the episode before it"
            )
        self._session.send(json_request("recording"))
        return Recording(self._session.receive())

    def close(self) -> None:
        self._session.close()


def _names(opponent: Opponents) -> list[str]:
    try:
        one_or_many = [opponent] if isinstance(opponent, str | os.PathLike) else opponent
        names = [os.fspath(one) for one in one_or_many]
    except TypeError:
        expected = "a jar, a source or a name, or a list of these"
        raise BadInput(f"opponent is {opponent!r}, but must be {expected}") from None
    # A set's order changes from run to run, and so would what a seed draws.
    return sorted(names) if isinstance(opponent, AbstractSet) else names


def _whole(name: str, value: object, lowest: int, highest: int) -> int:
    if isinstance(value, int | np.integer) and lowest <= value <= highest:
        return int(value)
    raise BadInput(f"{name} is {value!r}, but must be a whole number from {lowest} to {highest}")


def _details_for(agent: int, details: dict[str, Any]) -> dict[str, Any]:
    info: dict[str, Any] = details.get("battle", {})
    if "agents" in details:
        info |= details["agents"][agent]
    if "result" in details:
        info["result"] = BattleResult.from_json(details["result"])
    return info
