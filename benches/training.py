"""Turns for each second of processor time, in a Gymnasium environment with random actions.

The time is that of Python, the program and its workers, from their start to their end. Only the
turns of episodes count, not the 150 that follow a round's decision.

    python benches/training.py OPPONENT.jar --hold 8
"""

import argparse
import itertools
import os
import time

import gymnasium
import jarena  # noqa: F401


def play_single(options: argparse.Namespace) -> int:
    with gymnasium.make(
        "jarena/Duel-v0", opponent=options.opponent, hold=options.hold
    ) as env:
        env.action_space.seed(1)
        actions = itertools.cycle([env.action_space.sample() for _ in range(1000)])
        env.reset(seed=1)
        turns = 0
        while turns < options.turns:
            _, _, terminated, truncated, info = env.step(next(actions))
            if terminated or truncated:
                turns += info["turn"]
                env.reset()
    return turns


def play_vector(options: argparse.Namespace) -> int:
    envs = gymnasium.make_vec(
        "jarena/Duel-v0", options.envs, opponent=options.opponent, hold=options.hold
    )
    envs.action_space.seed(1)
    actions = itertools.cycle([envs.action_space.sample() for _ in range(1000)])
    envs.reset(seed=1)
    turns = 0
    while turns < options.turns:
        _, _, terminated, _, info = envs.step(next(actions))
        turns += int(info["turn"] @ terminated)
    envs.close()
    return turns


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("opponent")
    parser.add_argument("--hold", type=int, default=1)
    parser.add_argument("--turns", type=int, default=1_000_000)
    parser.add_argument(
        "--envs", type=int, help="use a vector environment of this size"
    )
    options = parser.parse_args()

    start = time.perf_counter()
    turns = play_vector(options) if options.envs else play_single(options)
    elapsed, times = time.perf_counter() - start, os.times()
    own, children = (
        times.user + times.system,
        times.children_user + times.children_system,
    )
    print(
        f"{turns / (own + children):,.0f} turns a second of processor time"
        f" ({own / (own + children):.0%} of it Python's), {turns / elapsed:,.0f} by the clock"
    )


if __name__ == "__main__":
    main()
