import dataclasses
import html

import pytest

import jarena


def test_a_recording_and_a_trace_file_give_the_same_tables(program, tmp_path):
    trace, path = tmp_path / "trace.jsonl", tmp_path / "battle.jrec"
    robots = ["demo.Patrol", "demo.Rammer"]
    result = jarena.battle(robots, rounds=2, seed=1, record=True, trace=trace)
    for table in ["robots", "bullets", "events"]:
        assert result.recording.trace(table).equals(jarena.read_trace(trace, table))
    assert list(jarena.read_trace(trace).groupby("robot").size()) == [result.turns] * 2
    own = jarena.read_trace(trace, "bullets").query("owner == 0")
    assert 0 < len(own.groupby(["round", "id"])) <= result.results[0].statistics.shots
    result.recording.save(path)
    assert result.hash in program("replay", path, "--verify")


def test_a_notebook_gets_the_viewer_or_the_scores_as_text():
    result = jarena.battle(["demo.Patrol", "demo.Target"], rounds=1, record=True)
    page = result._repr_html_().split('srcdoc="')[1].split('"')[0]
    assert html.unescape(page) == result.recording.html()
    row = dataclasses.replace(result.results[0], name="<b>")
    unrecorded = dataclasses.replace(result, recording=None, results=[row])
    assert f"<td>&lt;b&gt;<td>{row.score}" in unrecorded._repr_html_()


def test_a_damaged_recording_is_bad_input():
    with pytest.raises(jarena.BadInput, match="cannot replay"):
        jarena.Recording(b"nonsense").html()


def test_a_batch_records_a_battle_without_bullets(tmp_path):
    path = tmp_path / "battle.jrec"
    jarena.batch([{"robots": ["demo.Target"] * 2, "record": path}], rounds=1)
    assert jarena.Recording.read(path).trace("bullets").query("owner == 0").empty
    with pytest.raises(jarena.BadInput, match=r"battle\.jrec is not a whole trace"):
        jarena.read_trace(path)
