import gc
import os
import signal
import subprocess
import sys
import time

import gymnasium
import psutil
import pytest
from episodes import CIRCLING, ROOT, STILL, children, play_battle

import jarena

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="they send Unix signals")

DUEL = "['demo.Patrol', 'demo.Rammer']"
STALLER = str(ROOT / "tests/pool/robots/rogue/Staller.java")


@pytest.mark.parametrize("stop", ["SIGKILL", "SIGINT"])
@pytest.mark.parametrize(
    "code",
    [
        f"jarena.battle({DUEL}, rounds=1000000)",
        f"jarena.batch([{DUEL}], rounds=1000000)",
        "env = gymnasium.make('jarena/Duel-v0'); env.reset(); time.sleep(1000)",
    ],
)
def test_no_process_outlives_python(code, stop):
    with python_with(code) as python:
        # The program, a supervisor and a worker.
        while len(started := psutil.Process(python.pid).children(recursive=True)) < 3:
            assert python.poll() is None
            time.sleep(0.1)
        python.send_signal(getattr(signal, stop))
    assert survivors(started) == []


def test_neither_a_stalled_robot_nor_a_fork_keeps_a_killed_pythons_worker():
    code = f"""
env = gymnasium.make('jarena/Duel-v0', opponent={STALLER!r}, hold=10, stall_limit=1000)
env.reset(); env.reset()
if not (fork := os.fork()):
    time.sleep(1000)
print(fork, flush=True)
env.step([0, 0, 0, 0])"""
    with python_with(code) as python:
        fork = psutil.Process(int(python.stdout.readline()))
        started = set(psutil.Process(python.pid).children(recursive=True)) - {fork}
        time.sleep(1)
        python.kill()
    left = survivors(started)
    fork.kill()
    assert (len(started), left) == (3, [])


def test_a_closed_or_collected_environment_leaves_no_process():
    for end in (lambda envs: envs[0].close(), list.clear):
        envs = [gymnasium.make("jarena/Duel-v0")]
        envs[0].reset()
        envs[0].step(STILL)
        started = children()
        end(envs)
        gc.collect()
        assert (len(started), list(filter(is_running, started))) == (3, [])


def test_an_environment_outlasts_ctrl_c():
    code = """
env = gymnasium.make('jarena/Duel-v0')
env.reset()
try:
    os.killpg(0, signal.SIGINT)
    time.sleep(1000)
except KeyboardInterrupt:
    time.sleep(0.5)
    print(env.step([0, 0, 0, 0])[4]['turn'])"""
    with python_with(code) as python:
        assert python.stdout.read() == b"1\n"


def test_an_interrupted_step_needs_a_reset(make):
    env = make(opponent=STALLER, hold=10, stall_limit=1000)
    env.reset()
    env.reset()
    earlier = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.alarm(1)
    with pytest.raises(KeyboardInterrupt):
        env.step(STILL)
    signal.signal(signal.SIGALRM, earlier)
    with pytest.raises(jarena.JarenaError, match="call reset"):
        env.step(STILL)
    env.reset()
    assert (env.step(STILL)[4]["turn"], len(children())) == (10, 3)


def test_a_reset_replaces_a_killed_program(make):
    env = make()
    (program,) = psutil.Process().children()
    program.kill()
    os.waitid(os.P_PID, program.pid, os.WEXITED | os.WNOWAIT)
    assert env.reset(seed=1)[1]["turn"] == 0


def test_a_lost_worker_changes_nothing(make):
    env = make(opponent="demo.Surfer", hold=7, rounds=3)
    expected = play_battle(env, CIRCLING, seed=1)[1]

    def act(info):
        if (info["round"], info["turn"]) == (1, 70):
            worker().kill()
        return CIRCLING

    before = worker()
    assert play_battle(env, act, seed=1)[1] == expected
    assert worker() != before


def test_a_battle_whose_workers_crash_is_truncated(make):
    env = make(hold=7)
    env.reset(seed=1)
    env.reset()
    env.step(STILL)
    for is_last in False, True:
        (crashed := worker()).send_signal(signal.SIGABRT)
        assert survivors([crashed]) == []
        assert env.step(STILL)[2:4] == (False, is_last)
    with pytest.raises(jarena.BadInput, match="no finished episode"):
        env.unwrapped.recording()
    assert env.reset()[1]["round"] == 0
    assert env.step(STILL)[4]["turn"] == 7


def python_with(code):
    # A shell's background job starts with Ctrl-C ignored.
    start = "signal.signal(signal.SIGINT, signal.default_int_handler)"
    command = [sys.executable, "-c", f"import gymnasium, jarena, os, signal, time\n{start}\n{code}"]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    return subprocess.Popen(command, start_new_session=True, **streams)


def worker():
    (found,) = [one for one in children() if not one.children()]
    return found


def survivors(processes):
    """Those that are still running after a minute. They are killed."""
    deadline = time.monotonic() + 60
    while (left := list(filter(is_running, processes))) and time.monotonic() < deadline:
        time.sleep(0.1)
    for process in left:
        process.kill()
    return left


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
