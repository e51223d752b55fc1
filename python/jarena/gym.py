"""The Gymnasium environments, which `gymnasium.make` and `gymnasium.make_vec` build."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from gymnasium.utils import EzPickle
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.vector.utils import iterate
from gymnasium.wrappers import TimeLimit

from ._episodes import EnvironmentOptions, Episodes, Features, Opponents, Step
from ._errors import BadInput
from ._recordings import Recording

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["EnvironmentOptions", "RobotEnv", "RobotVectorEnv"]


class RobotEnv(gymnasium.Env[Features, Any], EzPickle):
    """One agent against classic robots. An episode is a round."""

    def __init__(
        self,
        opponent: Opponents,
        *,
        opponent_count: int = 1,
        state: bool = False,
        render_mode: None = None,
        **options: Unpack[EnvironmentOptions],
    ) -> None:
        if render_mode is not None:
            # Stable-Baselines3 asks for images, and asks again without after a TypeError.
            raise TypeError("there is no render mode; watch env.unwrapped.recording()")
        EzPickle.__init__(self, opponent, opponent_count=opponent_count, state=state, **options)
        self._episodes = Episodes([1], opponent, opponent_count, state=state, **options)
        self._has_sent_action = False
        self.observation_names = self._episodes.observation_names
        self.observation_space = self._episodes.space_of(self.observation_names)
        self.state_names = self._episodes.state_names
        self.state_space = self._episodes.space_of(self.state_names)
        self.action_space = self._episodes.actions.space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Features, dict[str, Any]]:
        """With a seed, it starts the battle that has it. Otherwise the next round follows."""
        super().reset(seed=seed)
        self._has_sent_action = False
        step = self._episodes.reset(seed, self.np_random)
        return step.observations[0], _info(step)

    def step(self, action: Any) -> tuple[Features, float, bool, bool, dict[str, Any]]:
        if not self._has_sent_action:
            self._episodes.send(self._episodes.request([action]))
        self._has_sent_action = False
        step = self._episodes.receive()
        return step.observations[0], step.rewards[0], step.terminated, step.truncated, _info(step)

    def recording(self, *, previous: bool = False) -> Recording:
        """The last episode that has ended. During another one, it needs `previous`."""
        return self._episodes.recording(previous)

    def close(self) -> None:
        self._episodes.close()


def _info(step: Step) -> dict[str, Any]:
    return step.infos[0] if step.state is None else {**step.infos[0], "state": step.state}


class RobotVectorEnv(SyncVectorEnv):
    """Environments whose workers play at the same time: all get their actions before one is read."""

    def __init__(
        self,
        num_envs: int = 1,
        *,
        max_episode_steps: int | None = None,
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
        **options: Any,
    ) -> None:
        if num_envs < 1:
            raise BadInput(f"num_envs is {num_envs}, but must be 1 or more")
        # Polling would take cores from the other environments' workers.
        options.setdefault("busy_wait", num_envs == 1)
        self._robots: list[RobotEnv] = []

        def make() -> gymnasium.Env[Features, Any]:
            self._robots.append(env := RobotEnv(**options))
            return TimeLimit(env, max_episode_steps) if max_episode_steps else env

        super().__init__([make] * num_envs, autoreset_mode=autoreset_mode)

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        each = list(iterate(self.action_space, actions))
        if len(each) != self.num_envs:
            raise BadInput(f"expected {self.num_envs} actions, not {len(each)}")
        is_same_step = self.autoreset_mode == AutoresetMode.SAME_STEP
        is_playing = np.logical_or(is_same_step, ~self._autoreset_envs).tolist()
        requests = [
            (env, env._episodes.request([action]))
            for env, action, plays in zip(self._robots, each, is_playing, strict=True)
            if plays
        ]
        for env, request in requests:
            env._episodes.send(request)
            env._has_sent_action = True
        return super().step(actions)
