"""Runs the `jarena` program, and reads what it prints."""

from __future__ import annotations

import functools
import importlib.metadata
import io
import os
import subprocess
import sys
import threading
import weakref
from collections.abc import Iterable
from contextlib import closing, suppress
from typing import IO, cast

from ._errors import BadInput, JarenaError

# Two of the program's exit statuses. Windows also gives the first to a killed program.
REFUSED = 1
BAD_INPUT = 2

_NEW_PROCESS_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)


@functools.cache
def _program() -> str:
    """The program in this package's wheel, whether or not it is on the path."""
    with suppress(importlib.metadata.PackageNotFoundError):
        for file in importlib.metadata.files("jarena") or ():
            if file.name in ("jarena", "jarena.exe"):
                return os.path.abspath(str(file.locate()))
    raise JarenaError("the jarena program is missing; install jarena's wheel")


class Run:
    """One run of the program. It ends when it is closed, or with this process."""

    def __init__(self, arguments: Iterable[str], *, takes_requests: bool = False) -> None:
        """A program that takes requests is out of Ctrl-C's reach, since it outlasts each call."""
        self._process = subprocess.Popen(
            [_program(), *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=None if takes_requests else {**os.environ, "JARENA_ENDS_WITH_INPUT": "1"},
            start_new_session=takes_requests,
            creationflags=_NEW_PROCESS_GROUP if takes_requests else 0,
        )
        self.input = cast(io.BufferedWriter, self._process.stdin)
        self.output = cast(io.BufferedReader, self._process.stdout)
        _runs.add(self)
        self._error: list[str] = []
        self._listener = threading.Thread(
            target=self._listen, args=[self._process.stderr], daemon=True
        )
        self._listener.start()

    def _listen(self, stream: IO[bytes]) -> None:
        """Passes warnings and news on. An error, which may have many lines, is kept."""
        with io.TextIOWrapper(stream, encoding="utf-8", errors="replace") as lines:
            for line in lines:
                if line.startswith("error: ") or (self._error and not line.startswith("warning: ")):
                    self._error.append(line.removeprefix("error: "))
                elif sys.stderr:
                    sys.stderr.write(line)

    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def wait(self) -> int:
        """Waits for the end, and gives the exit status."""
        status = self._process.wait()
        self._listener.join()
        return status

    def error(self, complaint: str = "") -> JarenaError:
        """Why it ended. Takes the message, if the program has given it in its output."""
        status = self.wait()
        message = complaint or "".join(self._error).strip() or f"jarena ended with status {status}"
        return BadInput(message) if status == BAD_INPUT else JarenaError(message)

    def close(self) -> None:
        self.input.raw.close()
        self.output.raw.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(5)
        self._process.kill()
        self._process.wait()
        # The collector can close a run on any thread.
        if threading.current_thread() is not self._listener:
            self._listener.join(1)


_runs: weakref.WeakSet[Run] = weakref.WeakSet()


def _leave_runs() -> None:
    """A forked process must not hold an input open, or the program would outlive its owner."""
    for run in _runs:
        run.input.raw.close()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_leave_runs)


def output_of(arguments: Iterable[str]) -> bytes:
    with closing(Run(arguments)) as run:
        output = run.output.read()
        if run.wait():
            raise run.error()
    return output
