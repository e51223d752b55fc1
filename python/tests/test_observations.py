import math
from contextlib import closing

import pytest
from episodes import CIRCLING, STILL, named, play

from jarena.pettingzoo import parallel_env

# The agent faces north, and the opponent stands 300 to its east and faces south.
APART = "(200,300,0),(500,300,180)"


def observe(env, action):
    return named(env.unwrapped.observation_names, env.step(action)[0])


def test_an_opponent_that_the_radar_has_not_met_leaves_no_trace(make):
    def observations(positions):
        env = make(opponent="demo.Weaver", start_positions=positions, auto_radar=False, state=True)
        env.reset(seed=1)
        steps = [env.step([0.1, 0, 0, 0, 0]) for _ in range(20)]
        return [step[0].tolist() for step in steps], steps[-1][4]["state"].tolist()

    one, other = observations(APART), observations("(200,300,0),(600,100,45)")
    assert one[0] == other[0]
    assert one[1] != other[1]


def test_an_observation_has_the_robot_and_what_it_scanned(make, source):
    opponent = source("setMaxVelocity(2); ahead(1000);")
    env = make(opponent=opponent, start_positions=APART, auto_radar=False)
    env.reset(seed=1)
    for _ in range(3):
        seen = observe(env, [0, 0, 0.5, 0, 1])
    # It has driven 1, 2 and 2 to the south.
    direction = math.atan2(300, -5)
    expected = {
        "alive": 1,
        "x": -0.5,
        "heading_cos": 1,
        "energy": 1,
        "gun_heat": 2.7,
        "gun_bearing_sin": 0.5,
        "gun_bearing_cos": math.cos(math.radians(30)),
        "radar_bearing_sin": math.sin(math.radians(135)),
        "radar_bearing_cos": math.cos(math.radians(135)),
        "wall_ahead": 0.282,
        "wall_behind": 0.282,
        "others": 1,
        "turn": 0.003,
        "other_0.seen": 1,
        "other_0.distance": math.hypot(300, 5) / 1000,
        "other_0.bearing_sin": math.sin(direction),
        "other_0.bearing_cos": math.cos(direction),
        "other_0.gun_offset": direction - math.radians(30),
        "other_0.radar_offset": direction - math.radians(135),
        "other_0.heading_sin": math.sin(math.pi - direction),
        "other_0.heading_cos": math.cos(math.pi - direction),
        "other_0.velocity_right": math.sin(math.pi - direction) / 4,
        "other_0.velocity_away": math.cos(math.pi - direction) / 4,
        "other_0.energy": 1,
    }
    assert seen == pytest.approx(dict.fromkeys(seen, 0) | expected, abs=1e-6)

    for _ in range(5):
        later = observe(env, [0, 0, 0, 0, 0])
    assert later["other_0.age"] == 0.5
    assert later["other_0.distance"] == seen["other_0.distance"]


def test_what_happens_during_a_held_action_is_told_once(make, source):
    opponent = source("turnGunRight(90); while (getGunHeat() > 0) doNothing(); fire(2);")
    env = make(opponent=opponent, start_positions="(200,300,90),(500,300,180)", hold=35)
    env.reset(seed=1)
    first, second, third = (observe(env, STILL) for _ in range(3))
    assert first["other_0.energy_drop"] == pytest.approx(0.2)
    assert (second["damage_taken"], second["shot_bearing_cos"]) == (1, 1)
    assert (third["damage_taken"], third["shot_bearing_cos"], third["other_0.energy_drop"]) == (
        0,
    ) * 3

    shots = [observe(env, [0, 0, 0, 1]), observe(env, STILL)]
    assert sum(one["damage_dealt"] for one in shots) == pytest.approx(3 * 1.6)
    assert [one["other_0.energy_drop"] for one in shots] == [0, 0]
    backwards = observe(env, [-1, 0, 0, 0])
    assert (backwards["hit_wall"], backwards["wall_behind"]) == (1, 0)


def test_the_automatic_radar_stays_on_a_duels_opponent(make):
    env = make(opponent="demo.Orbiter", rounds=1)
    age = env.unwrapped.observation_names.index("other_0.age")
    ages = [observation[age] for observation, _, _ in play(env, CIRCLING, seed=1)[10:]]
    assert ages.count(0) > 0.99 * len(ages)


def test_a_melees_robots_come_nearest_first_until_they_die(make):
    env = make("Melee", opponent="demo.Orbiter", opponent_count=4, hold=8)
    counts = set()
    for observation, _, _ in play(env, [1, 0.3, 0, 0], seed=2)[3:-1]:
        assert observation in env.observation_space
        seen = named(env.unwrapped.observation_names, observation)
        places = [place for place in range(4) if seen[f"other_{place}.seen"]]
        distances = [seen[f"other_{place}.distance"] for place in places]
        assert places == list(range(round(4 * seen["others"])))
        assert distances == sorted(distances)
        counts.add(len(places))
    assert len(counts) > 1


def test_the_true_state_has_bullets(make, source):
    opponent = source("while (getGunHeat() > 0) doNothing(); fire(2);")
    env = make(opponent=opponent, start_positions=APART, hold=32, state=True)
    env.reset(seed=1)
    state = named(env.unwrapped.state_names, env.step(STILL)[4]["state"])
    bullets = {
        name: value for name, value in state.items() if "bullet" in name and abs(value) > 1e-9
    }
    expected = {"power": 2, "x": 0.25, "y": -2 * 14 / 300, "heading_cos": -1}
    assert bullets == pytest.approx(
        {f"robot_1.bullet_0.{key}": one for key, one in expected.items()}
    )
    assert state["robot_1.energy"] == pytest.approx(0.98)


def test_a_sentry_is_not_followed_or_counted(make):
    env = make(opponent=["demo.Target", "demo.Warden"], opponent_count=2, events=True)
    for seed in range(1, 6):
        env.reset(seed=seed)
        assert observe(env, STILL)["others"] == 1
        events = [env.step(STILL)[4]["events"] for _ in range(20)][-1]
        assert "demo.Target" in [event.get("name") for event in events]


def test_every_shot_shows_as_a_drop_while_both_sides_hit():
    with closing(parallel_env(start_positions="(200,300,90),(400,300,270)")) as env:
        env.reset(seed=1)
        heat, shots, shots_amid_hits = 3, 0, 0
        for turn in range(300):
            powers = {"agent_0": 0.1 + turn % 7 / 50, "agent_1": 0.1 + turn % 11 / 50}
            step = env.step({agent: [0, 0, 0, power] for agent, power in powers.items()})
            seen, other = (named(env.observation_names, one) for one in step[0].values())
            has_fired = other["gun_heat"] > heat
            heat = other["gun_heat"]
            expected = 0.3 * powers["agent_1"] if has_fired else 0
            assert seen["other_0.energy_drop"] == pytest.approx(expected, abs=1e-6)
            shots += has_fired
            shots_amid_hits += has_fired and seen["damage_dealt"] + seen["damage_taken"] > 0
    assert shots > shots_amid_hits > 0
