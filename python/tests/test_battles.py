import dataclasses
import json
import sys

import numpy
import pytest

import jarena

DUEL = ["demo.Patrol", "demo.Rammer"]


def test_a_result_has_every_field_of_the_commands_json(program, source):
    robots = [source("throw new Error();"), "demo.Rammer"]
    result = jarena.battle(robots, rounds=2, seed=-3, field=(500, 400), hide_enemy_names=True)
    options = ["--rounds=2", "--seed=-3", "--field=500x400", "--hide-enemy-names", "--json"]
    printed = json.loads(program("battle", *robots, *options))
    assert dataclasses.asdict(result) == printed | {
        "label": None,
        "battle": None,
        "recording": None,
    }
    assert result.incidents[0].kind == "crash"


@pytest.mark.parametrize(
    ("robots", "options", "message"),
    [
        (["demo.Nope"], {}, 'no robot or team is named "demo.Nope"'),
        (["--help"], {}, 'no robot or team is named "--help"'),
        (DUEL, {"field": (1, 600)}, "width is 1"),
        (DUEL, {"field": 800}, "--field"),
        (DUEL, {"round": 3}, "--round"),
        ("demo.Patrol", {}, "a list of robots"),
    ],
)
def test_bad_input_raises_the_programs_message(robots, options, message):
    with pytest.raises(jarena.BadInput, match=message):
        jarena.battle(robots, **options)


def test_a_compilers_message_arrives_whole(source):
    with pytest.raises(jarena.BadInput, match=r"(?s)cannot find symbol.*fly\(\)"):
        jarena.battle([source("fly();"), "demo.Target"])


def test_a_batch_plays_what_single_battles_do(source, tmp_path):
    source("ahead(50);")
    battles = [
        {"robots": DUEL, "seed": numpy.int64(1), "rounds": None, "label": {"try": "é"}},
        ["my.Bot", "demo.Target"],
    ]
    results = jarena.batch(iter(battles), rounds=2, seed=7, folders=tmp_path, jobs=2)
    assert results[0].hash == jarena.battle(DUEL, rounds=2, seed=1).hash
    assert results[1] == jarena.battle(battles[1], rounds=2, seed=7, folders=[tmp_path])
    table = results.to_pandas()
    assert list(table["battle"]) == [0, 0, 1, 1]
    assert list(table["seed"]) == [1, 1, 7, 7]
    assert table["label.try"][0] == "é"
    assert table["statistics.shots"][1] == results[0].results[1].statistics.shots > 0
    assert list(results[0].to_pandas()["id"]) == [row.id for row in results[0].results]


def test_a_bad_battle_does_not_cost_the_others():
    with pytest.raises(jarena.BadInput, match=r"^battle 1: no robot .*demo\.Nope") as caught:
        jarena.batch([DUEL, ["demo.Nope"], DUEL], rounds=1)
    assert list(caught.value.results.to_pandas()["battle"]) == [0, 0, 2, 2]


@pytest.mark.parametrize(
    ("battles", "message"),
    [
        (DUEL, "a list of battles"),
        ([{"robots": DUEL, "label": float("nan")}], "only what JSON can"),
        ([{"robots": DUEL, "label": object()}], "only what JSON can"),
    ],
)
def test_a_batch_of_the_wrong_shape_is_bad_input(battles, message):
    with pytest.raises(jarena.BadInput, match=message):
        jarena.batch(battles)


def test_an_interrupted_batch_keeps_its_results(monkeypatch):
    def interrupt(_, done):
        if done == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr("jarena._progress.Progress.show", interrupt)
    with pytest.raises(KeyboardInterrupt) as caught:
        jarena.batch([DUEL] * 1000, rounds=1)
    assert len(caught.value.results) == 2


@pytest.mark.parametrize(
    ("in_notebook", "progress", "shows"),
    [(False, None, False), (True, None, True), (False, True, True), (True, False, False)],
)
def test_progress_shows_where_it_is_watched(in_notebook, progress, shows, capsys, monkeypatch):
    monkeypatch.setattr("jarena._progress.QUIET_SECONDS", 0)
    if in_notebook:
        monkeypatch.setitem(sys.modules, "ipykernel", None)
    jarena.batch([DUEL] * 3, rounds=1, progress=progress)
    last_line = capsys.readouterr().err.split("\r")[-1]
    assert last_line == ("3/3 battles, 0:00:00 left\n" if shows else "")
