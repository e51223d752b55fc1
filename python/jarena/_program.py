"""Runs the `jarena` program, and reads what it prints."""

from __future__ import annotations

import functools
import importlib.metadata
import io
import os
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import IO, Any

from ._errors import BadInput, JarenaError

StrPath = str | os.PathLike[str]

# Two of the program's exit statuses. Windows also gives the first to a killed program.
REFUSED = 1
BAD_INPUT = 2


@functools.cache
def _program() -> str:
    """The program in this package's wheel, whether or not it is on the path."""
    with suppress(importlib.metadata.PackageNotFoundError):
        for file in importlib.metadata.files("jarena") or ():
            if file.name in ("jarena", "jarena.exe"):
                return os.path.abspath(str(file.locate()))
    raise JarenaError("the jarena program is missing; install jarena's wheel")


def plain(value: Any) -> Any:
    """A path as text, and one of NumPy's values as Python's own."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return value.tolist() if hasattr(value, "tolist") else value


def flags(options: Mapping[str, object]) -> list[str]:
    """Keyword arguments as the program's options. A list repeats its option."""
    words = []
    for key, value in options.items():
        flag = "--" + {"folders": "robots"}.get(key, key).replace("_", "-")
        for one in map(plain, value if isinstance(value, list | tuple) else [value]):
            if one is True:
                words.append(flag)
            elif one is not None and one is not False:
                words.append(f"{flag}={one}")
    return words


class Run:
    """One run of the program."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdout and process.stderr
        self.output: IO[bytes] = process.stdout
        self._process = process
        self._error: list[str] = []
        self._listener = threading.Thread(target=self._listen, args=[process.stderr], daemon=True)
        self._listener.start()

    def _listen(self, stream: IO[bytes]) -> None:
        """Passes warnings and news on. An error, which may have many lines, is kept."""
        with io.TextIOWrapper(stream, encoding="utf-8", errors="replace") as lines:
            for line in lines:
                if line.startswith("error: ") or (self._error and not line.startswith("warning: ")):
                    self._error.append(line.removeprefix("error: "))
                elif sys.stderr:
                    sys.stderr.write(line)

    def failure(self, complaint: str = "") -> JarenaError | None:
        """Waits for the end. Takes the message, if the program has given it in its output."""
        status = self._process.wait()
        self._listener.join()
        if status == 0 or (status == REFUSED and complaint):
            return None
        message = complaint or "".join(self._error).strip() or f"jarena ended with status {status}"
        return BadInput(message) if status == BAD_INPUT else JarenaError(message)


@contextmanager
def start(arguments: Iterable[str]) -> Iterator[Run]:
    """The program ends with the block, or with this process."""
    process = subprocess.Popen(
        [_program(), *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env={**os.environ, "JARENA_ENDS_WITH_INPUT": "1"},
    )
    assert process.stdin and process.stdout
    try:
        yield Run(process)
    finally:
        process.stdin.close()
        process.stdout.close()
        # A process that was forked meanwhile holds the input open.
        with suppress(subprocess.TimeoutExpired):
            process.wait(1)
        process.kill()
        process.wait()


def output_of(arguments: Iterable[str]) -> bytes:
    with start(arguments) as run:
        output = run.output.read()
        if failure := run.failure():
            raise failure
    return output
