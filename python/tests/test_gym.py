import math
import pickle
import runpy

import gymnasium
import numpy as np
import pytest
from episodes import CIRCLING, ROOT, STILL, children, play, play_battle
from gymnasium.utils.env_checker import check_env, data_equivalence

import jarena


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("Duel", {}),
        ("Duel", {"actions": "discrete", "hold": 8, "auto_radar": False}),
        ("Duel", {"actions": "commands", "events": True}),
        ("Duel", {"opponent": ["demo.Target", "demo.Squad"], "state": True}),
        ("Melee", {"state": True}),
    ],
)
def test_gymnasium_accepts_the_environment(make, name, options):
    check_env(make(name, **options).unwrapped)


def twin(info):
    """The commands of Twin.java."""
    turn, status, commands = info["turn"], info["status"], {}
    if turn == 0:
        commands = {"adjust_gun_for_robot_turn": True, "max_velocity": 7, "max_turn_rate": 6.5}
    if turn % 25 == 0:
        ahead = -130 if turn % 75 == 0 else 170
        commands |= {"ahead": ahead, "turn_right": 37.3, "turn_radar_right": -11.1}
    scans = [event for event in info["events"] if event["type"] == "scanned_robot"]
    if not scans:
        return commands | {"turn_gun_right": 17.7}
    # Java hands over the nearest robot first, and the twin keeps the last.
    scan = max(scans, key=lambda event: event["distance"])
    aim = math.fmod(status["heading"] + scan["bearing"] - status["gun_heading"], 180)
    return commands | {"turn_gun_right": aim, "fire": 600 / scan["distance"]}


@pytest.mark.parametrize(
    ("opponents", "wins"),
    [(["demo.Patrol"], False), (["demo.Target"], True), (["demo.Rookie"] * 3, False)],
)
def test_an_agent_with_a_java_robots_commands_plays_its_battle(make, opponents, wins):
    java = ROOT / "tests/outside_robots/http_robots/twin/Twin.java"
    expected = jarena.battle([java, *opponents], rounds=6, seed=3)
    options = {"actions": "commands", "events": True, "play_to_end": True, "rounds": 6}
    env = make(opponent=opponents[0], opponent_count=len(opponents), **options)
    _, result = play_battle(env, twin, seed=3)
    assert result.hash == expected.hash
    assert bool(result.results[0].firsts) == wins


def test_a_held_continuous_action_is_a_java_robots_calls_on_each_turn(make, source):
    java = source(
        """setAdjustGunForRobotTurn(true); setAdjustRadarForGunTurn(true);
        while (true) {
          setMaxVelocity(4); setBack(1000); setTurnRight(5); setTurnGunLeft(20);
          setTurnRadarRight(11.25); setFire(0.75); execute();
        }"""
    )
    expected = jarena.battle([java, "demo.Rookie"], rounds=3, seed=2)
    env = make(opponent="demo.Rookie", rounds=3, hold=8, auto_radar=False, play_to_end=True)
    assert play_battle(env, [-0.5, 0.5, -7, 0.25, 0.25], seed=2)[1].hash == expected.hash


@pytest.mark.parametrize("count", [1, 3])
def test_holding_an_action_is_repeating_it(make, count):
    options = {"opponent": "demo.Orbiter", "opponent_count": count, "rounds": 2}
    single, expected = play_battle(make(**options), CIRCLING, seed=1)
    held, result = play_battle(make(hold=5, **options), CIRCLING, seed=1)
    assert result == expected
    assert [info["turn"] for _, _, info in held[0][:3]] == [0, 5, 10]
    assert held[1][-1][2]["turn"] == single[1][-1][2]["turn"]
    assert held[0][4][1] == sum(reward for _, reward, _ in single[0][16:21])


def test_commands_are_given_once_and_then_stand(make):
    env = make(opponent="demo.Target", actions="commands", events=True, hold=4)
    before = env.reset(seed=1)[1]["status"]["gun_heading"]
    after = env.step({"turn_gun_right": np.float32(30)})[4]["status"]["gun_heading"]
    assert (after - before) % 360 == pytest.approx(30)


def test_a_discrete_action_is_a_continuous_one(make):
    # The last of 3 speeds, the first of 3 turns, the fourth of 5 turns of the gun, and a shot.
    number = np.ravel_multi_index((2, 0, 3, 1), (3, 3, 5, 2))
    expected = play_battle(make(rounds=1, hold=8), [1, -1, 0.15, 2 / 3], seed=1)[1]
    assert play_battle(make(rounds=1, hold=8, actions="discrete"), number, seed=1)[1] == expected


@pytest.mark.parametrize("opponents", [["demo.Patrol"], ["demo.Rookie", "demo.Duo", "demo.Warden"]])
def test_rewards_add_up_to_the_battles_points(make, opponents):
    options = {"opponent": opponents, "opponent_count": len(opponents), "rounds": 3, "hold": 10}
    totals = {}
    for reward in "margin", "score", "win":
        episodes, result = play_battle(make(reward=reward, **options), CIRCLING, seed=4)
        totals[reward] = sum(reward for steps in episodes for _, reward, _ in steps)
    own, *others = result.results
    mean = np.mean([row.score for row in others if row.id != "demo.Warden"])
    assert own.score > 0
    assert totals["score"] == pytest.approx(own.score, abs=0.5)
    assert totals["margin"] == pytest.approx(own.score - mean, abs=1)
    assert totals["win"] == own.firsts - (3 - own.firsts)


def test_a_win_is_rewarded(make, source):
    env = make(opponent=source("while (true) fire(3);"), reward="win", hold=50, rounds=1)
    steps = play(env, STILL, seed=1)
    assert [reward for _, reward, _ in steps] == [0] * (len(steps) - 1) + [1]
    assert steps[-1][2]["won"] is True


def test_an_opponent_remembers_earlier_rounds_of_its_battle_only(make, source):
    learner = source("if (rounds++ > 0) ahead(50); while (true) doNothing();", "static int rounds;")
    env = make(opponent=learner, rounds=3, state=True, hold=3)
    velocity = env.unwrapped.state_names.index("robot_1.velocity")

    def start(seed=None):
        number = env.reset(seed=seed)[1]["round"]
        return number, bool(env.step(STILL)[4]["state"][velocity])

    fresh, later = (0, False), [(1, True), (2, True)]
    assert [start(1), start(), start(), start(), start(1)] == [fresh, *later, fresh, fresh]


def test_a_seed_gives_the_same_battles_wherever_the_last_was_left(make):
    def trace(env):
        episodes = [play(env, CIRCLING, seed) for seed in (7, None, None)]
        return [(one.tolist(), reward, info) for steps in episodes for one, reward, info in steps]

    env = make(opponent=["demo.Surfer", "demo.Orbiter", "demo.Weaver"], rounds=2, hold=20)
    expected = trace(env)
    processes = children()
    env.reset()
    env.step(STILL)
    assert trace(env) == expected
    assert children() == processes, "the worker is kept"


def test_opponents_are_drawn_from_the_list(make):
    names = ["demo.Target", "demo.Patrol", "demo.Rookie", "demo.Weaver"]
    env = make("Melee", opponent=names, opponent_count=3, inactivity_time=0)
    drawn = [env.reset(seed=seed)[1]["opponents"] for seed in range(12)]
    assert all(len(set(one)) == 3 for one in drawn)
    assert {one[0] for one in drawn} == set(names)


def test_a_set_of_opponents_is_drawn_from_in_a_fixed_order(make):
    names = ["demo.Orbiter", "demo.Patrol", "demo.Rookie", "demo.Target", "demo.Weaver"]
    envs = [make(opponent=kind(names), opponent_count=5) for kind in (set, list)]
    assert envs[0].reset(seed=1)[1] == envs[1].reset(seed=1)[1]


def test_any_episode_can_be_recorded(make, program, tmp_path):
    env = make(hold=10, rounds=3)
    with pytest.raises(jarena.BadInput, match="no finished episode"):
        env.unwrapped.recording()
    env.reset(seed=1)
    recordings, ends = [], [None]
    for _ in range(2):
        env.reset()
        recordings.append(env.unwrapped.recording())
        env.step(CIRCLING)
        with pytest.raises(jarena.BadInput, match="has not ended"):
            env.unwrapped.recording()
        assert env.unwrapped.recording(previous=True) == recordings[-1]
        info, terminated = {}, False
        while not terminated:
            _, _, terminated, _, info = env.step(CIRCLING)
        ends.append(info)
    recordings.append(env.unwrapped.recording())

    for number, (recording, end) in enumerate(zip(recordings, ends, strict=True)):
        recording.save(tmp_path / "episode.jrec")
        verdict = program("replay", tmp_path / "episode.jrec", "--verify")
        assert number == 0 or ends[-1]["result"].round_hashes[number] in verdict
        assert recording.trace()["turn"].max() == (end["turn"] if end else 1) + 150


def test_an_opponents_failure_is_an_incident_and_a_warning(make, capsys):
    staller = ROOT / "tests/pool/robots/rogue/Staller.java"
    env = make(opponent=staller, rounds=3, hold=8, stall_limit=1)
    episodes, result = play_battle(env, CIRCLING, seed=1)
    assert [steps[-1][2]["won"] for steps in episodes[1:]] == [True, True]
    assert result.incidents[0].evicted
    env.close()
    assert "warning: rogue.Staller* took too long and was sent off" in capsys.readouterr().err


def test_a_broken_opponent_is_named_once_before_its_battle_ends(make, source, capsys):
    env = make(opponent=source("throw new Error();"), hold=100)
    play(env, STILL, seed=1)
    play(env, STILL)
    env.close()
    assert capsys.readouterr().err.count("warning: my.Bot* has dropped out of a round") == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"opponent": ["a.Ghost", "demo.Patrol", "b.Ghost"]}, "\na.Ghost: .*\nb.Ghost: "),
        ({"opponent": []}, "the list of opponents is empty"),
        ({"opponent": None}, "must be a jar, a source or a name"),
        ({"opponent_count": 0}, "needs two sides"),
        ({"opponent": "demo.Squad", "opponent_count": 60}, "1 to 256 robots"),
        ({"hold": 0}, "hold is 0, but must be a whole number"),
        ({"actions": "fuzzy"}, "must be one of"),
        ({"field": (10, 10)}, "width is 10"),
        ({"seed": 1}, "no option seed"),
    ],
)
def test_a_bad_option_names_its_cause(make, options, message):
    with pytest.raises(jarena.BadInput, match=message):
        make(**options)
    assert children() == set()


@pytest.mark.parametrize(
    ("kind", "good", "bad", "message"),
    [
        ("continuous", STILL, [0, math.nan, 0, 0], "turn is not a number"),
        ("continuous", STILL, [0, 0], "an action is the numbers"),
        ("continuous", STILL, {"ahead": 1}, "an action is the numbers"),
        ("discrete", 0, -1, "from 0 to 89"),
        ("discrete", 0, 1.5, "from 0 to 89"),
        ("commands", {}, {"jump": 1}, "unknown field `jump`"),
        ("commands", {}, {"fire": "big"}, "fire: invalid type"),
        ("commands", {}, {"ahead": math.inf}, "finite numbers"),
    ],
)
def test_a_bad_action_is_refused_and_the_episode_goes_on(make, kind, good, bad, message):
    env = make(actions=kind).unwrapped
    with pytest.raises(jarena.BadInput, match="call reset first"):
        env.step(good)
    env.reset(seed=1)
    with pytest.raises(jarena.BadInput, match=message):
        env.step(bad)
    assert env.step(good)[4]["turn"] == 1


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_a_vector_environment_plays_as_single_ones_do(mode):
    options = {"num_envs": 2, "hold": 80, "rounds": 2, "max_episode_steps": 11, "state": True}
    own = gymnasium.make_vec("jarena/Duel-v0", autoreset_mode=mode, **options)
    plain = gymnasium.make_vec(
        "jarena/Duel-v0",
        vectorization_mode="sync",
        vector_kwargs={"autoreset_mode": mode},
        **options,
    )
    assert data_equivalence(own.reset(seed=5), plain.reset(seed=5), exact=True)
    own.action_space.seed(1)
    ends = np.zeros(2)
    for _ in range(80):
        actions = own.action_space.sample()
        step = own.step(actions)
        assert data_equivalence(step, plain.step(actions), exact=True)
        ends += step[2].sum(), step[3].sum()
    assert ends.all(), "episodes were both terminated and truncated"
    own.close()
    plain.close()
    assert children() == set()


def test_a_pickled_environment_is_a_new_one_with_its_options(make):
    env = make(opponent="demo.Rookie", hold=3).unwrapped
    with pickle.loads(pickle.dumps(env)) as copy:
        assert copy.reset(seed=1)[1]["opponents"] == ["demo.Rookie"]
        assert copy.step(STILL)[4]["turn"] == 3


def test_the_example_learns(make):
    example = runpy.run_path(str(ROOT / "examples/training/learn.py"))
    example["learn"].__globals__.update(POPULATION=12, ELITE=3)
    env = make(opponent="demo.Target", hold=8, inactivity_time=50)
    weights = example["learn"](env, 3, np.random.default_rng(1))
    trained, idle = (example["play"](env, one, 0, 4) for one in (weights, 0 * weights))
    assert trained[0] > idle[0]
