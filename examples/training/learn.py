#!/usr/bin/env python3
"""Teaches a linear policy to beat a robot, by the cross-entropy method and with NumPy alone."""

import argparse
from typing import Any

import gymnasium
import jarena
import numpy as np
from numpy.typing import NDArray

Env = gymnasium.Env[Any, Any]
Array = NDArray[np.float64]

POPULATION, ELITE = 100, 15
# Training uses lower seeds only.
TEST_SEEDS = range(1_000_000, 1_000_010)


def play(env: Env, weights: Array | None, seed: int, rounds: int) -> Array:
    """Both sides' points in a battle's first rounds. Without weights, the actions are random."""
    points = np.zeros(2)
    for number in range(rounds):
        observation, info = env.reset(seed=None if number else seed)
        terminated = truncated = False
        while not (terminated or truncated):
            action = (
                env.action_space.sample() if weights is None else weights @ observation
            )
            observation, _, terminated, truncated, info = env.step(action)
        points += info["score"], info["opponent_score"]
    return points


def share(env: Env, weights: Array | None) -> float:
    """The agent's share of the points in battles that it has not trained on."""
    points = np.sum(
        [play(env, weights, seed, rounds=35) for seed in TEST_SEEDS], axis=0
    )
    return float(points[0] / points.sum())


def learn(env: Env, generations: int, random: np.random.Generator) -> Array:
    """Each generation tries many policies on one battle, and moves towards the best of them."""
    mean = np.zeros(
        (env.action_space.sample().size, env.observation_space.sample().size)
    )
    spread = np.ones_like(mean)
    for generation in range(generations):
        policies = random.normal(mean, spread, (POPULATION, *mean.shape))
        seed = int(random.integers(TEST_SEEDS.start))
        points = np.array([play(env, weights, seed, rounds=4) for weights in policies])
        best = policies[np.argsort(points[:, 1] - points[:, 0])[:ELITE]]
        # The added spread keeps the search from settling too early.
        mean, spread = best.mean(axis=0), np.sqrt(best.var(axis=0) + 0.01)
        print(
            f"Generation {generation + 1}: {points[:, 0].sum() / points.sum():.0%}",
            flush=True,
        )
    return mean


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--opponent", default="demo.Patrol")
    parser.add_argument("--generations", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    with gymnasium.make("jarena/Duel-v0", opponent=options.opponent, hold=4) as env:
        env.action_space.seed(options.seed)
        before = share(env, None)
        weights = learn(env, options.generations, np.random.default_rng(options.seed))
        print(
            f"Random: {before:.1%} of the points. Trained: {share(env, weights):.1%}."
        )
        recording: jarena.Recording = env.get_wrapper_attr("recording")()
    np.save("weights.npy", weights)
    recording.save("trained.jrec")
    print(
        "The policy is in weights.npy. To watch its last round: jarena replay trained.jrec"
    )


if __name__ == "__main__":
    main()
