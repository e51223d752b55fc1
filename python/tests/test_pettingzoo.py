from contextlib import closing

import pytest
from episodes import CIRCLING, STILL, children, named
from pettingzoo.test import parallel_api_test, parallel_seed_test

import jarena
from jarena.pettingzoo import parallel_env


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"teams": [1, 1, 1], "actions": "discrete"},
        {"teams": [2, 2], "actions": "commands"},
        {"teams": [2], "opponent": "demo.Duo"},
    ],
)
def test_pettingzoo_accepts_the_environment(options):
    with closing(parallel_env(hold=8, **options)) as env:
        parallel_api_test(env)
        assert env.agents == []
        assert env.state() in env.state_space
    parallel_seed_test(lambda: parallel_env(hold=8, **options), 50)


def test_self_play_needs_no_worker_and_one_agents_gain_is_the_others_loss():
    with closing(parallel_env(hold=5, rounds=1)) as env:
        env.reset(seed=1)
        assert len(children()) == 1
        total = 0
        while env.agents:
            _, rewards, _, _, infos = env.step({"agent_0": CIRCLING, "agent_1": STILL})
            assert rewards["agent_0"] == -rewards["agent_1"]
            total += rewards["agent_0"]
    first, second = infos["agent_0"]["result"].results
    assert total == pytest.approx(first.score - second.score, abs=1)
    assert infos["agent_0"]["won"] != infos["agent_1"]["won"]


def test_a_team_shares_its_reward_with_its_dead_and_knows_its_members():
    with closing(parallel_env([2], "demo.Duo", hold=10, rounds=1)) as env:
        observations, _ = env.reset(seed=1)
        energies = [named(env.observation_names, one)["energy"] for one in observations.values()]
        assert energies == [2, 1], "the first leads"
        steps = []
        while env.agents:
            steps.append(env.step(dict.fromkeys(env.agents, CIRCLING)))
    seen = named(env.observation_names, steps[1][0]["agent_1"])
    assert sorted(seen[f"other_{place}.teammate"] for place in range(3)) == [0, 0, 1]
    assert all(rewards["agent_0"] == rewards["agent_1"] for _, rewards, *_ in steps)
    assert sorted(one.any() for one in steps[-2][0].values()) == [False, True]
    own, other = steps[-1][4]["agent_0"]["result"].results
    total = sum(rewards["agent_0"] for _, rewards, *_ in steps)
    assert total == pytest.approx(own.score - other.score, abs=1)


def test_bad_input_names_its_cause():
    for teams, message in [([2], "needs two sides"), ([], "needs an agent"), (2, "teams")]:
        with pytest.raises(jarena.BadInput, match=message):
            parallel_env(teams)
    with closing(parallel_env()) as env:
        env.reset()
        with pytest.raises(jarena.BadInput, match="an action for each"):
            env.step({"agent_0": STILL})
