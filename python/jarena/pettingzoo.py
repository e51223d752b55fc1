"""The PettingZoo environment, for self-play and teams."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gymnasium import Space
from gymnasium.utils import EzPickle, seeding
from pettingzoo.utils.env import ParallelEnv

from ._episodes import EnvironmentOptions, Episodes, Features, Opponents
from ._errors import BadInput
from ._recordings import Recording

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["RobotParallelEnv", "parallel_env"]

Infos = dict[str, dict[str, Any]]


class RobotParallelEnv(ParallelEnv[str, Features, Any], EzPickle):
    """Agents against each other, and against classic robots. An episode is a round.

    `teams` has the size of each side. A dead agent stays until the episode ends, so that it gets
    all of its side's reward.
    """

    def __init__(
        self,
        teams: Sequence[int] = (1, 1),
        opponent: Opponents | None = None,
        *,
        opponent_count: int | None = None,
        render_mode: None = None,
        **options: Unpack[EnvironmentOptions],
    ) -> None:
        if render_mode is not None:
            raise BadInput("there is no render mode; watch env.recording()")
        if "state" in options:
            raise BadInput("this environment needs no option state; call env.state()")
        EzPickle.__init__(self, teams, opponent, opponent_count=opponent_count, **options)
        if opponent_count is None:
            opponent_count = 0 if opponent is None else 1
        opponents = () if opponent is None else opponent
        self._episodes = episodes = Episodes(
            teams, opponents, opponent_count, state=True, **options
        )
        self.metadata = {"name": "jarena_v0", "render_modes": []}
        self.render_mode = None
        self._random = seeding.np_random()[0]
        self._state: Features | None = None
        self.possible_agents = [f"agent_{place}" for place in range(sum(teams))]
        self.agents: list[str] = []
        self.observation_names = episodes.observation_names
        self.observation_spaces = {
            agent: episodes.space_of(self.observation_names) for agent in self.possible_agents
        }
        self.action_spaces = {agent: episodes.actions.space() for agent in self.possible_agents}
        self.state_names = episodes.state_names
        self.state_space = episodes.space_of(self.state_names)

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Features], Infos]:
        """With a seed, it starts the battle that has it. Otherwise the next round follows."""
        if seed is not None:
            self._random = seeding.np_random(seed)[0]
        step = self._episodes.reset(seed, self._random)
        self.agents, self._state = list(self.possible_agents), step.state
        return self._by_agent(step.observations), self._by_agent(step.infos)

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[dict[str, Features], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        if not self.agents:
            raise BadInput("no episode is being played; call reset first")
        if actions.keys() != set(self.agents):
            raise BadInput(f"expected an action for each of {self.agents}, not {list(actions)}")
        self._episodes.send(self._episodes.request([actions[agent] for agent in self.agents]))
        step = self._episodes.receive()
        self._state = step.state
        if step.terminated or step.truncated:
            self.agents = []
        return (
            self._by_agent(step.observations),
            self._by_agent(step.rewards),
            dict.fromkeys(self.possible_agents, step.terminated),
            dict.fromkeys(self.possible_agents, step.truncated),
            self._by_agent(step.infos),
        )

    def state(self) -> Features:
        """The true state, for a critic."""
        if self._state is None:
            raise BadInput("no episode has begun; call reset first")
        return self._state

    def recording(self, *, previous: bool = False) -> Recording:
        """The last episode that has ended. During another one, it needs `previous`."""
        return self._episodes.recording(previous)

    def close(self) -> None:
        self._episodes.close()

    def _by_agent(self, values: Iterable[Any]) -> dict[str, Any]:
        return dict(zip(self.possible_agents, values, strict=True))


# The name that PettingZoo's users expect.
parallel_env = RobotParallelEnv
