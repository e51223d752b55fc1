import signal
import subprocess
import sys
import time

import psutil
import pytest

DUEL = "['demo.Patrol', 'demo.Rammer']"


@pytest.mark.skipif(sys.platform == "win32", reason="it sends Unix signals")
@pytest.mark.parametrize("stop", ["SIGKILL", "SIGINT"])
@pytest.mark.parametrize("call", [f"battle({DUEL}", f"batch([{DUEL}]"])
def test_no_process_outlives_python(call, stop):
    code = f"import jarena; jarena.{call}, rounds=1000000)"
    with subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.DEVNULL) as python:
        # The program, a supervisor and a worker.
        while len(started := psutil.Process(python.pid).children(recursive=True)) < 3:
            assert python.poll() is None
            time.sleep(0.1)
        python.send_signal(getattr(signal, stop))
    deadline = time.monotonic() + 60
    while (left := [one for one in started if is_running(one)]) and time.monotonic() < deadline:
        time.sleep(0.1)
    for process in left:
        process.kill()
    assert left == []


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
