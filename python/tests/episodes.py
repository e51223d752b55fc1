"""What the tests of environments share."""

from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]
STILL = [0, 0, 0, 0]
CIRCLING = [0.5, 0.5, 0.25, 0.5]


def play(env, action, seed=None):
    """One episode, as a list of observation, reward and info. `action` may be a function of info."""
    observation, info = env.reset(seed=seed)
    steps, is_over = [(observation, 0, info)], False
    while not is_over:
        chosen = action(info) if callable(action) else action
        observation, reward, terminated, truncated, info = env.step(chosen)
        steps.append((observation, reward, info))
        is_over = terminated or truncated
    return steps


def play_battle(env, action, seed):
    """Its episodes, and its result."""
    episodes = [play(env, action, seed)]
    while "result" not in episodes[-1][-1][2]:
        episodes.append(play(env, action))
    return episodes, episodes[-1][-1][2]["result"]


def named(names, numbers):
    return dict(zip(names, numbers.tolist(), strict=True))


def children():
    return set(psutil.Process().children(recursive=True))
