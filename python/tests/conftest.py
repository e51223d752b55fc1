import subprocess
import sysconfig
from pathlib import Path

import gymnasium
import pytest

import jarena  # noqa: F401


@pytest.fixture(scope="session")
def program():
    """Runs the wheel's program as a command, and gives what it prints."""

    def run(*arguments):
        command = [Path(sysconfig.get_path("scripts"), "jarena"), *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    return run


@pytest.fixture
def source(tmp_path):
    """Writes a robot, my.Bot, with this in its `run`."""

    def write(code, fields=""):
        path = tmp_path / "my" / "Bot.java"
        path.parent.mkdir(exist_ok=True)
        body = f"{fields} public void run() {{ {code} }}"
        path.write_text(f"package my; public class Bot extends robocode.AdvancedRobot {{ {body} }}")
        return path

    return write


@pytest.fixture
def make():
    """Makes environments, which are closed after the test."""
    made = []

    def make(name="Duel", **options):
        made.append(gymnasium.make(f"jarena/{name}-v0", **options))
        return made[-1]

    yield make
    for env in made:
        env.close()
