import subprocess
import sysconfig
from pathlib import Path

import pytest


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

    def write(code):
        path = tmp_path / "my" / "Bot.java"
        path.parent.mkdir(exist_ok=True)
        body = f"public void run() {{ {code} }}"
        path.write_text(f"package my; public class Bot extends robocode.Robot {{ {body} }}")
        return path

    return write
